"""Every figure and table of the article, in its order."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd

from gicaps_edu import article
from gicaps_edu._progress import progress
from gicaps_edu._writing import create
from gicaps_edu.experiments.drift import correlation_table
from gicaps_edu.plots.diagrams import (
    plot_no_mans_land,
    plot_projection_diagram,
    plot_smote_principle,
)
from gicaps_edu.plots.feet import plot_projection_feet, plot_projection_points
from gicaps_edu.plots.overlap import plot_overlap, plot_overlay, plot_side_by_side
from gicaps_edu.plots.scenes import (
    plot_classes,
    plot_smote,
    plot_smote_minority,
    plot_smote_panels,
)
from gicaps_edu.plots.style import Picture

__all__ = ["article_figures", "write_figures"]


def article_figures(seed: int | None = None) -> dict[str, Picture | pd.DataFrame]:
    """The figures and tables by name, for the data of `article.scenes(seed)`."""
    scenes = article.scenes(seed)
    first, two, overlap = scenes.first_draw, scenes.two_features, scenes.overlap
    three = {"First": first, "Second": scenes.second_draw, "Third": two}
    up_to_three = {"2 features": two, "3 features": scenes.three_features}
    up_to_ten = up_to_three | {"10 features": scenes.ten_features}
    by_dimension = "The same a0 and a1, with more features"
    example = article.projection_example(two)
    recipe = article.oversample(overlap.X, overlap.y, random_state=overlap.smote_seed)
    new = {"smote": overlap.smote_points, "recipe": recipe}
    a, b = np.array([250.0, 300]), np.array([450.0, 400])
    return {
        "smote-principle": plot_smote_principle(a, b, 0.4),
        "original-data": plot_classes(first),
        "smote-all-data": plot_smote(first),
        "smote-minority-only": plot_smote_minority(first),
        "smote-three-draws": plot_smote_panels(three, "SMOTE on three data sets"),
        "correlations-2d": correlation_table(two),
        "correlations-3d": correlation_table(scenes.three_features),
        "smote-2d-vs-3d": plot_smote_panels(up_to_three, by_dimension),
        "correlations-10d": correlation_table(scenes.ten_features),
        "smote-by-dimension": plot_smote_panels(up_to_ten, by_dimension),
        "overlap": plot_overlap(overlap),
        "no-mans-land": plot_no_mans_land(),
        "projection-diagram": plot_projection_diagram(),
        "projection-points": plot_projection_points(two, example),
        "projection-feet": plot_projection_feet(example),
        "comparison-original": plot_classes(overlap),
        "smote-vs-gicaps": plot_side_by_side(overlap, new),
        "smote-gicaps-overlay": plot_overlay(overlap, new),
    }


def write_figures(folder: Path, seed: int | None = None) -> list[Path]:
    """Write each figure as PNG and each table as CSV, in place of an earlier export."""
    figures = article_figures(seed)
    files = dict(_as_file(name, figures[name]) for name in progress(figures, "Files"))
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        create(folder / name, content, replace=True)
    return [folder / name for name in files]


def _as_file(name: str, item: Picture | pd.DataFrame) -> tuple[str, bytes]:
    if isinstance(item, pd.DataFrame):
        return f"{name}.csv", item.to_csv(float_format="%.3f").encode()
    file = BytesIO()
    item.savefig(file, format="png", dpi=120, metadata={"Description": item.alt})
    return f"{name}.png", file.getvalue()
