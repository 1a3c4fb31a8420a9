"""The tables of docs/findings.md: each step from SMOTE to GICaPS, and their worth.

uv run python benchmarks/claims.py
"""

from functools import partial

import pandas as pd

from gicaps_edu import GICaPS
from gicaps_edu.experiments.draws import summarise
from gicaps_edu.experiments.overlap import METHODS, OVERLAP, STEP_LABELS, STEP_MEASURES
from gicaps_edu.experiments.worth import real_equivalent, worth_draws
from gicaps_edu.simulation import MEASURES, Scenario, plain_smote, simulate

STEPS = {
    "SMOTE": plain_smote,
    "SMOTE, k = 9": partial(plain_smote, k=9),
    **METHODS,
    "Ours, `land=None`": GICaPS(land=None, standardize=False),
    'Ours, `shares="row"`': GICaPS(shares="row", standardize=False),
}
COLUMNS = {  # each one's measure, and its format
    "In the overlap": (MEASURES["overlap"], ".1%"),
    "Intrusion": (MEASURES["intrusion"], ".1%"),
    "Mean gap": (STEP_MEASURES["gap"], ".1f"),
    "Gap to the truth": (MEASURES["gap_to_truth"], ".1f"),
    "Correlation drift": (MEASURES["drift"], ".3f"),
}
SCENARIOS = {
    "Uniform": OVERLAP,
    "Gaussian": Scenario(majority_high=300, shape="gaussian"),
    "Gaussian, 10 features": Scenario(n_features=10, shape="gaussian"),
    "Uniform, majority everywhere": Scenario(),
}


def show(table: pd.DataFrame) -> None:
    table = table.reset_index()
    print("\n|", " | ".join(table.columns), "|")
    print("|---" * table.shape[1] + "|")
    for row in table.itertuples(index=False):
        print("|", " | ".join(row).replace("\n", " "), "|")


def steps() -> pd.DataFrame:
    measures = {name: measure for name, (measure, _) in COLUMNS.items()}
    runs, cells = simulate(STEPS, OVERLAP, 1000, measures), {}
    for name, (_, style) in COLUMNS.items():
        means = summarise(runs, name, "method")
        cells[name] = {
            method: f"{mean:{style}} ± {high - mean:{style}}"
            for method, mean, _, high in means.itertuples()
        }
    return pd.DataFrame(cells).rename(STEP_LABELS).rename_axis("Method")


def worth(scenario: Scenario) -> pd.DataFrame:
    samplers = {"SMOTE": plain_smote, "Our GICaPS": GICaPS(standardize=False)}
    table = real_equivalent(worth_draws(samplers, scenario, 200))
    cells = table.apply(lambda row: "{:.0f} ({:.0f} to {:.0f})".format(*row), axis=1)
    cells = cells.mask(table["worth"].isna(), "no answer")
    wide = cells.unstack(["model", "score"], sort=False).loc[list(samplers)]
    return wide.set_axis(map(", ".join, wide.columns), axis=1)


if __name__ == "__main__":
    show(steps())
    tables = {name: worth(scenario) for name, scenario in SCENARIOS.items()}
    show(pd.concat(tables, names=["Scenario", "Sampler"]))
