"""Ten public data sets, shipped with the package. SOURCES.md gives their credit."""

from importlib.resources import files

import pandas as pd

__all__ = ["DATASETS", "load_dataset"]

DATASETS = (
    "abalone_9_vs_18",
    "breast_cancer_wisconsin",
    "ecoli",
    "glass",
    "haberman",
    "ionosphere",
    "new_thyroid",
    "page_blocks",
    "wine_quality_red",
    "yeast",
)


def load_dataset(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """The features X and the labels y of one of `DATASETS`. Needs no network."""
    if name not in DATASETS:
        raise ValueError(
            f"There is no data set {name!r}. Choose from: {', '.join(DATASETS)}."
        )
    with files(__name__).joinpath(f"{name}.csv").open("rb") as file:
        table = pd.read_csv(file)
    return table.drop(columns="label"), table["label"]
