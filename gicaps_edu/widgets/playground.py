"""Draw two classes, and see what a model learns with and without resampling."""

from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from ipywidgets import Button, Dropdown, HBox, ToggleButtons, VBox, jslink

from gicaps_edu._types import Indices, Points
from gicaps_edu.experiments.boundary import MODELS, learn
from gicaps_edu.experiments.shapes import LIMITS, SHAPES, draw_shape
from gicaps_edu.plots.boundary import plot_boundaries
from gicaps_edu.plots.style import ROLES, Picture
from gicaps_edu.widgets.base import BROWSER
from gicaps_edu.widgets.sliders import LiveFigure

__all__ = ["live_playground"]

FIRST, OWN = "clusters", "your own"
METHODS = {  # as the list names them, and as `learn` does
    "Class weights": "Weights",
    "Random oversampling": "Copies",
    "SMOTE": "SMOTE",
    "GICaPS": "GICaPS",
}
CLASSES = ("majority", "minority")
FEWEST = 6  # of a class: SMOTE needs a point and five neighbours
MOST = 2000  # in all, so that an update stays quick


class Sheet(AnyWidget):
    """A click adds one dot [a0, a1, class], and a drag sprays many.

    The drawdata package would do, but its 0.5.2 never sends Python the first stroke.
    """

    _esm = (BROWSER / "sheet.js").read_text(encoding="utf-8")

    dots: Any = traitlets.List().tag(sync=True)
    brush = traitlets.Int().tag(sync=True)  # the class that is drawn
    side = traitlets.Float(LIMITS[1]).tag(sync=True)
    colours: Any = traitlets.List([ROLES[c].colour for c in CLASSES]).tag(sync=True)


def _dots(shape: str) -> list[list[float]]:
    X, y = draw_shape(shape)
    return np.column_stack([X.clip(*LIMITS), y]).tolist()


def _usable(dots: list[list[float]]) -> tuple[Points, Indices]:
    """The dots as X and y, or a sentence that says what to draw."""
    table = np.reshape(dots, (-1, 3))
    X, y = table[:, :2], table[:, 2].astype(np.intp)
    n_majority, n_minority = np.bincount(y, minlength=2)
    drawn = f"The sheet has {n_majority} majority and {n_minority} minority points."
    if min(n_majority, n_minority) < FEWEST:
        raise ValueError(f"{drawn} Draw at least {FEWEST} of each.")
    if len(y) > MOST:
        raise ValueError(f"{drawn} Undo some: the playground takes {MOST:,} in all.")
    if n_minority >= n_majority:
        raise ValueError(f"{drawn} Draw more of the majority, so that it is larger.")
    return X, y


class Playground(LiveFigure):
    """A sheet to draw on, beside the boundaries. A page offers only the shapes."""

    children: Any

    def __init__(self) -> None:
        self.sheet = Sheet(dots=_dots(FIRST))
        self._history = [self.sheet.dots]
        self._own: list[list[float]] = []  # the latest drawing
        self._shape = Dropdown(options=[*SHAPES, OWN], value=FIRST, description="Shape")
        super().__init__(
            self._before_and_after,
            ahead={"shape": SHAPES},
            shape=self._shape,
            method=Dropdown(options=list(METHODS), value="SMOTE", description="Method"),
            model=Dropdown(options=list(MODELS), value="k-NN", description="Model"),
        )
        self._shape.observe(self._shape_chosen, names="value")
        self.sheet.observe(self._sheet_changed, names="dots")
        lists, *result = self.children
        left = VBox([self._tools(), self.sheet], layout={"width": "310px"})
        right = VBox(result, layout={"flex": "1 1 400px"})
        self.children = [lists, HBox([left, right], layout={"flex_flow": "row wrap"})]

    def _tools(self) -> HBox:
        brush = ToggleButtons(options=CLASSES, style={"button_width": "80px"})
        self._link = jslink((brush, "index"), (self.sheet, "brush"))  # with no delay
        undo, clear = (
            Button(description=name, layout={"width": "62px"})
            for name in ("Undo", "Clear")
        )
        undo.on_click(self._undo)
        clear.on_click(lambda _: setattr(self.sheet, "dots", []))
        return HBox([brush, undo, clear])

    def _before_and_after(self, shape: str, method: str, model: str) -> Picture:
        points = _usable(self.sheet.dots) if shape == OWN else shape
        panels = {
            "No resampling": learn(points, model),
            method: learn(points, model, METHODS[method]),
        }
        return plot_boundaries(panels, f"{model}, before and after: {shape}")

    def _shape_chosen(self, _change: object) -> None:
        shape = self._shape.value
        self.sheet.dots = self._own if shape == OWN else _dots(shape)

    def _sheet_changed(self, _change: object) -> None:
        self._history.append(self.sheet.dots)
        shape = next((s for s in SHAPES if _dots(s) == self.sheet.dots), OWN)
        if shape == OWN:
            self._own = self.sheet.dots
        if shape == self._shape.value == OWN:
            self._redraw()
        self._shape.value = shape  # a change of which redraws too

    def _undo(self, _button: object = None) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self.sheet.dots = self._history.pop()  # which is recorded again


def live_playground() -> Playground:
    """A sheet to draw on, and lists for the shape, the method and the model."""
    return Playground()
