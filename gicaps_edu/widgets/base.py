"""What every live figure does: it says how to wake it, and it can be a page's HTML."""

import sys
from pathlib import Path
from typing import Any

from IPython.display import display
from jinja2 import Environment, FileSystemLoader

BROWSER = Path(__file__).with_name("browser")
TEMPLATES = Environment(loader=FileSystemLoader(BROWSER), autoescape=True)
WIDGET = "application/vnd.jupyter.widget-view+json"
ARGUMENTS = "gicaps_live_arguments"  # a key in the metadata of a stored output
HOW_TO_WAKE = (
    "If this live figure is missing or does not answer, run all the cells above it, "
    "and then this one."
)
IN_JUPYTERLAB = (
    " In JupyterLab: click this cell, choose Run ▸ Run All Above Selected Cell, and "
    "press Shift+Enter."
)


class Live:
    """Mixed into a widget. A saved notebook keeps no widget, but keeps our note."""

    model_id: str

    def html(self) -> str:
        """The figure as HTML that needs no kernel, no network and no other file."""
        raise NotImplementedError

    def arguments(self) -> dict[str, Any]:
        """What its `live_…` function needs to make it again, as JSON can hold it."""
        return {}

    def _view_metadata(self) -> dict[str, Any]:
        return {}

    def _ipython_display_(self) -> None:
        how = HOW_TO_WAKE + ("" if "google.colab" in sys.modules else IN_JUPYTERLAB)
        note = TEMPLATES.get_template("wake.html").render(how_to_wake=how)
        display(
            {"text/html": note, "text/plain": how},
            metadata={ARGUMENTS: self.arguments()},
            raw=True,
        )
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        forms = {WIDGET: view, "text/plain": ""}
        display(forms, metadata=self._view_metadata(), raw=True)
