"""Scenarios and real tables that differ in scale, sign and size."""

import numpy as np
import pandas as pd

from gicaps_edu import load_dataset
from gicaps_edu.simulation import Scenario


def real(name, columns):
    X, y = load_dataset(name)
    return X[columns], y


def made_up(across=(0, 1), up=(0, 1), names=("age", "income"), labels=(1, 0)):
    """14 rare rows among 200, in two columns of a given (origin, unit)."""
    rare = np.arange(214) % 16 == 0
    values = np.random.default_rng(0).normal(size=(214, 2)) + rare[:, None]
    origin, unit = np.transpose([across, up])
    X = pd.DataFrame(origin + unit * values, columns=names)
    return X, pd.Series(np.where(rare, *labels), name="class")


SETTINGS = {
    "gaussian": dict(
        scenario=Scenario(30, 1000, shape="gaussian"), k=3, H=970, dimensions=(2, 5, 20)
    ),
    "correlated": dict(
        scenario=Scenario(100, 1000, correlation=0.8), dimensions=(2, 3, 5, 7, 10)
    ),
    "small": dict(scenario=Scenario(4, 12, correlation=-0.4), k=2, dimensions=(2,)),
    "abalone": dict(data=real("abalone_9_vs_18", ["length", "diameter", "height"])),
    "page_blocks": dict(data=real("page_blocks", ["area", "black_fraction"])),
    "ionosphere": dict(data=real("ionosphere", ["pulse_03_imag", "pulse_04_real"])),
}
