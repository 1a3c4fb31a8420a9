"""A lesson's live figure for a deck or the website, where there is no kernel."""

import ast
import json
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from gicaps_edu.widgets.base import ARGUMENTS


def live_html(cell: Mapping[str, Any]) -> str:
    """Self-contained HTML for a stored cell that ends in a call `live_x(…)`.

    The lesson is not run: a figure leaves its arguments in the cell's output.
    """
    match ast.parse("".join(cell["source"])).body:
        case [*_, ast.Expr(ast.Call(ast.Name(name)) as call)] if name[:5] == "live_":
            notes = [output.get("metadata", {}) for output in cell["outputs"]]
        case _:
            raise ValueError("A live cell must end in a call such as live_smote().")
    arguments = next((note[ARGUMENTS] for note in notes if ARGUMENTS in note), None)
    if (call.args or call.keywords) and not arguments:
        raise ValueError(f"The cell's output lacks {name}'s arguments. Store it again.")
    return _html(name, json.dumps(arguments or {}))


@cache  # a figure may stand in its deck, in the demonstration and on the website
def _html(name: str, arguments: str) -> str:
    module = import_module(f"gicaps_edu.widgets.{name.removeprefix('live_')}")
    return str(getattr(module, name)(**json.loads(arguments)).html())
