"""Every figure and table of the article, in its order, from any settings or data."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from gicaps_edu import article
from gicaps_edu._progress import progress
from gicaps_edu._types import Points
from gicaps_edu._writing import create
from gicaps_edu.article import Scene
from gicaps_edu.article.own_data import MAX_COLUMNS
from gicaps_edu.article.recipe import MAX_MINORITY
from gicaps_edu.article.scenario import Scenario
from gicaps_edu.article.story import simulated_scenes
from gicaps_edu.experiments.drift import correlation_table
from gicaps_edu.plots.diagrams import (
    plot_no_mans_land,
    plot_projection_diagram,
    plot_smote_principle,
)
from gicaps_edu.plots.feet import plot_projection_feet, plot_projection_points
from gicaps_edu.plots.names import short_names
from gicaps_edu.plots.overlap import plot_overlap, plot_overlay, plot_side_by_side
from gicaps_edu.plots.printing import as_file, check_print
from gicaps_edu.plots.scenes import (
    plot_classes,
    plot_smote,
    plot_smote_minority,
    plot_smote_panels,
)
from gicaps_edu.plots.style import Picture

__all__ = ["article_figures", "write_figures"]

DIMENSIONS = (2, 3, 10)
MAX_ROWS, MAX_VALUES, MAX_PANELS = 1_000_000, 20_000_000, 9
NOTES = "about-these-figures.txt"
OURS = re.compile(  # the files that one export may write and the next leave out
    r"correlations-\d+d\.csv|(smote-(three-draws|by-dimension|\d+d-vs-\d+d)"
    r"|comparison-original|projection-(points|feet))\.(png|svg|pdf)"
)


class Figures(dict[str, Picture | pd.DataFrame]):
    """Figures and tables by name. `notes` says what is left out or added, and why."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[str] = []


class Story(NamedTuple):
    """The data for each part of the article."""

    draws: list[Scene]  # of two features; the article goes on with the last
    by_dimension: dict[int, Scene]
    overlap: Scene


def article_figures(
    seed: int | None = None,
    *,
    scenario: Scenario | None = None,
    data: tuple[Any, Any] | None = None,
    k: int = 5,
    H: int | None = None,
    dimensions: Sequence[int] = DIMENSIONS,
) -> Figures:
    """The article's figures and tables by name, in a dict that also has `notes`.

    Parameters
    ----------
    seed
        For the simulated data and the samplers. Without one, the article's own
        scenario gets data that were picked to resemble it, and any other gets 0.
    scenario
        Class sizes, shape and correlation, as a `simulation.Scenario`.
    data
        Your own (X, y), in place of a scenario. X has two or more numeric columns, and
        the first two are drawn. The rarest class is the minority.
    k
        The number of neighbours, for SMOTE and for V in the article's GICaPS.
    H
        How many samples GICaPS should generate. By default, the majority's size.
    dimensions
        The numbers of features for the part on correlation.
    """
    dimensions = sorted({_whole(n, "A dimension", 2, MAX_COLUMNS) for n in dimensions})
    if not 1 <= len(dimensions) <= MAX_PANELS:
        raise ValueError(f"Give 1 to {MAX_PANELS} dimensions, not {len(dimensions)}.")
    if not (seed is None or isinstance(seed, Integral)):
        raise TypeError(f"seed must be a whole number, not {seed!r}.")
    _whole(k, "k", 1, MAX_ROWS)
    if H is not None:
        _whole(H, "H", 1, MAX_ROWS)
    figures = Figures()
    if data is None:
        story = _simulated(scenario or Scenario(), seed, k, dimensions)
    elif scenario is None:
        story = _from_table(data, seed or 0, k, dimensions, figures.notes)
    else:
        raise ValueError("Give a scenario to simulate, or data of your own; not both.")
    _add_smote(figures, story.draws)
    _add_correlations(figures, story.by_dimension)
    _add_overlap(figures, story.overlap)
    _add_projection(figures, story.draws[-1])
    if data is None:
        figures["comparison-original"] = plot_classes(story.overlap)
    _add_comparison(figures, story.overlap, H or len(story.overlap.majority))
    return figures


def write_figures(
    folder: Path,
    seed: int | None = None,
    *,
    format: str = "png",
    width: float | None = None,
    **settings: Any,
) -> list[Path]:
    """Write each figure, and each table as CSV, in place of an earlier export.

    `format` is "png", "svg" or "pdf", `width` is in centimetres, and `settings` are
    those of `article_figures`. Its notes, if any, go in a text file.
    """
    check_print(format, width)
    folder, figures = Path(folder), article_figures(seed, **settings)
    files = {}
    for name in progress(figures, "Files"):
        item = figures[name]
        if isinstance(item, pd.DataFrame):
            files[f"{name}.csv"] = _as_csv(item)
        else:
            files[f"{name}.{format}"] = as_file(item, item.alt, format, width)
    earlier = [file.name for file in folder.glob("*") if OURS.fullmatch(file.name)]
    if left := sorted(name for name in earlier if Path(name).stem not in figures):
        figures.notes.append(f"Kept from an earlier export: {', '.join(left)}.")
    if figures.notes or (folder / NOTES).exists():  # earlier notes would mislead
        files[NOTES] = "\n".join(figures.notes or ["Nothing is left out."]).encode()
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        create(folder / name, content, replace=True)
    return [folder / name for name in files]


def _as_csv(table: pd.DataFrame) -> bytes:
    def as_text(name: str) -> str:  # so that no spreadsheet runs it as a formula
        return re.sub(r"^(?=\s*[=+\-@＝＋－＠])", "'", name)

    text = table.rename(index=as_text, columns=as_text).to_csv(float_format="%.3f")
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # as Excel needs


def _whole(value: Any, name: str, least: int, most: int) -> int:
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        raise ValueError(
            f"{name} must be a whole number from {least} to {most:,}, not {value!r}."
        )
    return int(value)


def _check_size(n_rows: int, n_features: int) -> None:
    if n_rows > MAX_ROWS or n_rows * n_features > MAX_VALUES:
        raise ValueError(
            f"The figures take up to {MAX_ROWS:,} rows and {MAX_VALUES:,} values, not "
            f"{n_rows:,} rows of {n_features:,} features."
        )


def _simulated(
    scenario: Scenario, seed: int | None, k: int, dimensions: list[int]
) -> Story:
    if scenario.n_features > 2:
        n_features = _whole(scenario.n_features, "n_features", 2, MAX_COLUMNS)
        dimensions = sorted({*dimensions, n_features})
    _check_size(scenario.n_minority + scenario.n_majority, dimensions[-1])
    _whole(
        k, f"With {scenario.n_minority} minority rows, k", 1, scenario.n_minority - 1
    )
    if seed is None and scenario == Scenario() and dimensions[-1] <= max(DIMENSIONS):
        scenes = article.scenes()
    else:
        widest = replace(scenario, n_features=dimensions[-1])
        scenes = simulated_scenes(widest, seed or 0)
    draws = scenes.first_draw, scenes.second_draw, scenes.two_features
    own_seed = {2: scenes.two_features, 3: scenes.three_features}
    grown = {n: own_seed.get(n) or scenes.ten_features.first(n) for n in dimensions}
    return Story(
        [replace(scene, k=k) for scene in draws],
        {n: replace(scene, k=k) for n, scene in grown.items()},
        replace(scenes.overlap, k=k),
    )


def _from_table(
    data: tuple[Any, Any], seed: int, k: int, dimensions: list[int], notes: list[str]
) -> Story:
    if not (isinstance(data, tuple | list) and len(data) == 2):
        raise ValueError("data must be a pair (X, y): the features, and the labels.")
    scene = Scene.from_table(*data, seed, k)
    _check_size(*scene.X.shape)
    names, two = scene.features, scene.first(2)
    dimensions = sorted({min(n, len(names)) for n in dimensions})
    notes += [
        f"The minority is the rarest class, {scene.label!r}, with {len(scene.real):,} "
        f"rows. All other rows are the majority.",
        f"The axes are {names[0]!r} and {names[1]!r}. Distances are measured in each "
        "column's standard deviations.",
        "smote-three-draws is left out: your table is one data set.",
        "comparison-original is left out: it would repeat original-data.",
    ]
    if dimensions[-1] > 2:
        more = ", ".join(map(repr, names[2 : dimensions[-1]]))
        notes.append(f"The part on correlation adds columns in this order: {more}.")
    return Story([two], {n: two if n == 2 else scene.first(n) for n in dimensions}, two)


def _add_smote(figures: Figures, draws: list[Scene]) -> None:
    a, b = np.array([250.0, 300]), np.array([450.0, 400])
    figures["smote-principle"] = plot_smote_principle(a, b, 0.4)
    figures["original-data"] = plot_classes(draws[0])
    figures["smote-all-data"] = plot_smote(draws[0])
    figures["smote-minority-only"] = plot_smote_minority(draws[0])
    if len(draws) > 1:
        three = dict(zip(["First", "Second", "Third"], draws, strict=True))
        figures["smote-three-draws"] = plot_smote_panels(
            three, "SMOTE on three data sets"
        )


def _add_correlations(figures: Figures, by_dimension: dict[int, Scene]) -> None:
    panels: dict[str, Scene] = {}
    for n, scene in by_dimension.items():
        figures[f"correlations-{n}d"] = correlation_table(scene)
        panels[f"{n} features"] = scene
        pair = " and ".join(short_names(scene.features[:2], 20))
        gap = "\n" if len(pair) > 20 else " "
        title = f"The same {pair},{gap}with more features"
        if len(panels) == 2:
            name = f"smote-{min(by_dimension)}d-vs-{n}d"
            figures[name] = plot_smote_panels(panels, title)
    if len(panels) > 1:
        figures["smote-by-dimension"] = plot_smote_panels(panels, title)
    else:
        figures.notes.append(
            f"The figures by dimension are left out: they compare numbers of features, "
            f"and here there is only {n}."
        )


def _add_overlap(figures: Figures, scene: Scene) -> None:
    figures["overlap"] = plot_overlap(scene)
    if scene.square is None:
        figures.notes.append(
            "The shared square and its counts are left out: only simulated uniform "
            "classes that overlap share a square."
        )


def _add_projection(figures: Figures, scene: Scene) -> None:
    figures["no-mans-land"] = plot_no_mans_land()
    figures["projection-diagram"] = plot_projection_diagram()
    try:
        example = article.projection_example(scene)
    except ValueError as reason:
        figures.notes.append(
            f"projection-points and projection-feet are left out. {reason}"
        )
        return
    figures["projection-points"] = plot_projection_points(scene, example)
    figures["projection-feet"] = plot_projection_feet(
        example, scene.features, scene.unit
    )


def _add_comparison(figures: Figures, scene: Scene, H: int) -> None:
    recipe, note = _by_recipe(scene, H)
    new = {"smote": scene.smote_points, "recipe": recipe}
    if note:
        new["gicaps"] = scene.gicaps_points(H)
        note = f"{note} Ours is shown too."
        figures.notes.append(note)
    figures["smote-vs-gicaps"] = plot_side_by_side(scene, new, note)
    figures["smote-gicaps-overlay"] = plot_overlay(scene, new, note)


def _by_recipe(scene: Scene, H: int) -> tuple[Points, str]:
    """The article's GICaPS's samples, and a sentence if under half of H are new."""
    if len(scene.real) > MAX_MINORITY:
        return np.empty((0, 2)), (
            "The article's GICaPS generates nothing: it joins all pairs, and we run it "
            f"on up to {MAX_MINORITY:,} minority samples."
        )
    with warnings.catch_warnings():  # the figure says it instead
        warnings.filterwarnings("ignore", "The article's GICaPS generated")
        new = scene.recipe_points(H)
    generates = f"The article's GICaPS generates {len(new):,}"
    if len(new) < H / 2:
        why = "it rounds each segment's share, mostly to 0"
        return new, f"{generates} of {H:,} samples: {why}."
    nearest, _ = KDTree(scene.real / scene.unit).query(new / scene.unit, p=np.inf)
    on_real = int((nearest <= 1).sum())  # its noise is 0 to 1 in each feature
    if len(new) - on_real < H / 2:
        return (
            new,
            f"{generates} samples, but {on_real:,} only add noise to a real one.",
        )
    return new, ""
