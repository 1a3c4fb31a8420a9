"""Run a lesson again and again with edits, in this process, and collect what it says.

A statement runs only when its text or a value that it reads is new. Figures are built
but never rendered, and live figures and exercises are left out.
"""

import ast
import io
import warnings
from collections.abc import Callable
from contextlib import chdir, contextmanager, redirect_stdout
from copy import deepcopy
from types import FunctionType, ModuleType
from typing import Any, NamedTuple
from unittest.mock import patch

import joblib
import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import sklearn
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from gicaps_edu.lesson import NO_LONGER, set_up


class Run(NamedTuple):
    said: str  # sentences, printed text, tables, and each figure's titles and alt text
    retracted: str  # the claims that no longer hold
    names: dict[str, Any]  # the lesson's variables at its end


class Change(NamedTuple):
    edits: dict[str, str]  # each old text stands in one cell that the learner sees
    says: tuple[str, ...] = ()  # patterns of sentences that follow the settings
    retracts: tuple[str, ...] = ()  # claims that must be reported, and no longer made
    check: Callable[[Run], None] | None = None  # asserts anything else


def vary(old, template, values, check=None, also=None):
    """One change for each value of a setting: `old` becomes `template.format(value)`.

    `check(run, value)` asserts what must hold. `also` has further edits for every
    run, such as fewer repeats.
    """
    return [
        Change(
            {old: template.format(value), **(also or {})},
            check=check and (lambda run, value=value: check(run, value)),
        )
        for value in values
    ]


@contextmanager
def as_in_a_notebook(folder):
    """Work in the folder, and afterwards undo whatever a lesson has set."""
    mpl.use("agg")
    options = pd.option_context("display.precision", 3, "display.max_columns", 40)
    with (
        np.printoptions(),
        sklearn.config_context(),
        mpl.rc_context(),
        options,
        chdir(folder),
    ):
        set_up()
        yield


def statements(source):
    """A cell's statements, with those of a hidden answer taken out of it."""
    for node in ast.parse(source).body:
        hides = isinstance(node, ast.With) and "hidden_answer" in ast.dump(
            node.items[0]
        )
        yield from node.body if hides else [node]


def execute(node, names):
    """Run a statement as a notebook would. Returns its texts and its figures."""
    shown = []

    def display(*objects, **_):
        given = (each for each in objects if each is not None)
        shown.extend(each if isinstance(each, Figure) else repr(each) for each in given)

    names.update(display=display, __name__="lesson")
    with (
        patch("gicaps_edu.lesson.display", display),
        patch.object(plt, "show", lambda: display(plt.gcf())),
        redirect_stdout(io.StringIO()) as printed,
        warnings.catch_warnings(action="error"),
    ):
        for unseen in DeprecationWarning, PendingDeprecationWarning:  # as in a notebook
            warnings.simplefilter("ignore", unseen)
        if isinstance(node, ast.Expr):
            display(eval(compile(ast.Expression(node.value), "", "eval"), names))
        else:
            exec(compile(ast.Module([node], []), "", "exec"), names)
    del names["display"], names["__name__"]  # the next statement gets its own
    return [printed.getvalue(), *shown]


def is_data(value):
    """Can it be copied and hashed? Code and drawings are known by their origin."""
    if isinstance(value, np.ndarray) and value.dtype == object and value.size:
        value = value.flat[0]
    return not isinstance(value, ModuleType | FunctionType | type | Artist)


def as_text(shown):
    if isinstance(shown, str):
        return shown
    titles = [shown.get_suptitle(), *(ax.get_title() for ax in shown.axes)]
    return " | ".join([*titles, getattr(shown, "alt", "")])


class Lesson:
    """A notebook's code, and the results of the statements run so far."""

    def __init__(self, notebook):
        self.cells, self.results, self.names = [], {}, {}
        for cell in notebook.cells:
            left_out = {"live", "exercise"} & {*cell.metadata.get("tags", [])}
            if cell.cell_type == "code" and not left_out:
                self.cells.append(cell)

    def run(self, edits):
        """What the lesson says after a learner's edits. A warning is an error."""
        sources = [cell.source for cell in self.cells]
        seen = [
            i for i, cell in enumerate(self.cells) if "jupyter" not in cell.metadata
        ]
        for old, new in edits.items():
            places = [i for i in seen if old in sources[i]]
            assert len(places) == 1, f"{old!r} is in {len(places)} unfolded cells"
            sources[places[0]] = sources[places[0]].replace(old, new)
        self.names.clear()  # the same dict, since the lesson's functions look in it
        versions, texts = {}, []
        for node in (node for source in sources for node in statements(source)):
            read = self._read_by(node)
            key = joblib.hash([ast.dump(node), [(n, versions.get(n)) for n in read]])
            if key not in self.results:
                self.results[key] = self._execute(node, read, key)
            values, new_versions, shown = self.results[key]
            self.names.update(values)
            versions.update(new_versions)
            texts += shown
        texts = [" ".join(t.split()) for t in texts if t and not t.startswith("```")]
        said = "\n".join(text for text in texts if NO_LONGER not in text)
        retracted = "\n".join(text for text in texts if NO_LONGER in text)
        return Run(said, retracted, dict(self.names))

    def _read_by(self, node):
        """The names in a statement, and in the lesson's functions that it names."""
        nodes = list(ast.walk(node))
        updated = [n.target for n in nodes if isinstance(n, ast.AugAssign)]
        found = {
            n.id
            for n in nodes
            if isinstance(n, ast.Name) and (isinstance(n.ctx, ast.Load) or n in updated)
        }
        values = [self.names.get(name) for name in found]
        codes = [v.__code__ for v in values if self._is_own_function(v)]
        for code in codes:
            new = set(code.co_names) - found
            found |= new
            values = [self.names.get(name) for name in new]
            codes += [v.__code__ for v in values if self._is_own_function(v)]
            codes += [inner for inner in code.co_consts if hasattr(inner, "co_names")]
        return sorted(found & self.names.keys())

    def _is_own_function(self, value):
        return isinstance(value, FunctionType) and value.__globals__ is self.names

    def _execute(self, node, read, key):
        """Run a statement on copies. Returns what it changed, and what it showed."""
        data = {name: self.names[name] for name in read if is_data(self.names[name])}
        self.names.update(deepcopy(data))
        before = dict(self.names)
        shown = execute(node, self.names)
        plt.close("all")
        stored = {
            n.id
            for n in ast.walk(node)
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        values = {
            name: value
            for name, value in self.names.items()
            if name in data or name in stored or before.get(name, before) is not value
        }
        new_versions = {name: self._version(values[name], key) for name in values}
        return values, new_versions, list(map(as_text, shown))

    @staticmethod
    def _version(value, origin):
        """The same for equal data, so that what follows from it need not run again."""
        try:
            return joblib.hash(value) if is_data(value) else origin
        except Exception:  # it holds something that cannot be pickled
            return origin
