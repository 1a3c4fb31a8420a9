"""Tables whose true risks are known, for the tests of the model and the decision."""

import numpy as np
import pandas as pd
from scipy.special import expit


def known_risks(n, seed=0):
    """Two readings, labels, and each row's true risk. About one in ten is positive."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2))
    risk = expit(1.4 * X[:, 0] + 0.8 * X[:, 1] - 3)
    return X, (rng.random(n) < risk).astype(int), risk


def clinic(n=240, seed=0):
    """Text, dates and gaps, with text labels. The ward and the dose matter."""
    rng = np.random.default_rng(seed)
    dose, ward = rng.normal(50, 10, n), rng.choice(["north", "south", "東"], n)
    ill = rng.random(n) < expit((dose - 50) / 6 + 2 * (ward == "東") - 2.8)
    X = pd.DataFrame(
        {
            "ward": pd.Series(ward).mask(rng.random(n) < 0.05),
            "dose": pd.Series(dose).mask(rng.random(n) < 0.05),
            "day": pd.Timestamp("2024")
            + pd.to_timedelta(rng.integers(60, size=n), "D"),
            "visits": rng.integers(1, 9, n),
        }
    )
    return X, pd.Series(np.where(ill, "ill", "well"), name="state")
