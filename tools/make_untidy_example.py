"""Make lesson 10's untidy file, and the next one, from the shipped red wines.

uv run python tools/make_untidy_example.py

gicaps_edu/datasets/SOURCES.md says what is real in it and what is made up.
"""

import numpy as np

from gicaps_edu import load_dataset
from gicaps_edu.tables import example_file

NAMES = {
    "fixed_acidity": "Fixed acidity",
    "volatile_acidity": "Volatile acidity",
    "residual_sugar": "Sugar",
    "total_sulfur_dioxide": "Total SO2",
    "density": "Density",
    "ph": "pH",
    "sulphates": "Sulphates",
    "alcohol": "Alcohol",
}
TITLE = "Red wines: tests and tasting (a teaching example, made untidy on purpose)"


def untidy_wines() -> bytes:
    """The file, as a spreadsheet with decimal commas would save it."""
    X, quality = load_dataset("wine_quality_red")
    rng = np.random.RandomState(0)  # its numbers stay the same in every NumPy
    poor = quality.isin(["quality_3", "quality_4"]).to_numpy()
    # Rows that repeat in the source get the same cellar and gaps, and so still repeat.
    wine = X.groupby(list(X), sort=False).ngroup().to_numpy()
    table = X[list(NAMES)].rename(columns=NAMES)
    table.loc[np.flatnonzero(poor)[10], "Alcohol"] *= 10  # a misplaced decimal mark
    table = table.map(lambda value: f"{value:g}".replace(".", ","))
    table.insert(0, "Sample", [f"W-{n:04}" for n in range(1, len(table) + 1)])
    table["Cellar"] = rng.choice(["Monção", "Lima", "Cávado"], len(table))[wine]
    table["Verdict"] = np.where(poor, "poor", "sound")

    table.loc[rng.choice(np.flatnonzero(poor), 6, replace=False), "Verdict"] = "Poor"
    table.loc[rng.choice(np.flatnonzero(~poor), 3, replace=False), "Verdict"] = ""
    for name, mark, n in [("Sugar", "?", 40), ("pH", "", 25), ("Sulphates", "NA", 12)]:
        table.loc[np.isin(wine, rng.choice(wine, n)), name] = mark
    padding = ";" * (table.shape[1] - 1)
    rows = table.to_csv(sep=";", index=False, lineterminator="\n")
    return f"{TITLE}{padding}\n{padding}\n{rows}".encode("utf-8-sig")


def next_wines() -> bytes:
    """Sixty wines with no verdict yet, each halfway between two of one quality."""
    X, quality = load_dataset("wine_quality_red")
    rng = np.random.RandomState(1)
    first = rng.choice(len(X), 60, replace=False)
    second = [rng.choice(np.flatnonzero(quality == quality[row])) for row in first]
    table = X[list(NAMES)].rename(columns=NAMES)
    table = (table.iloc[first].reset_index(drop=True) + table.to_numpy()[second]) / 2
    table.loc[7, "Alcohol"] *= 10
    table = table.map(lambda value: f"{value:.5g}".replace(".", ","))
    table.insert(0, "Sample", [f"W-{len(X) + n:04}" for n in range(1, 61)])
    table["Cellar"] = rng.choice(["MONÇÃO", "LIMA", "CÁVADO"], len(table))
    return table.to_csv(sep=";", index=False, lineterminator="\n").encode("utf-8-sig")


if __name__ == "__main__":
    example_file().write_bytes(untidy_wines())
    example_file().with_name("wine_lab_next.csv").write_bytes(next_wines())
