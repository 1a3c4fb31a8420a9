"""Find the cells that would give something else if a learner ran them again.

The notebook runs once, and each exercise is followed by its solution. We note which
names every cell takes from other cells. A cell can then change in two ways only:

- a name that it takes is assigned in a second place, which is always a fault;
- an object that it takes, a library's setting or a file has changed since.

The second may be harmless, so such cells, and no others, are run again and compared.
"""

import io
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from types import FunctionType, ModuleType

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import sklearn
from joblib.hashing import NumpyHasher

from checks.rerun import execute, statements
from gicaps_edu.exercises import solution_text

CODE = ModuleType | FunctionType | type
UNKNOWN = float("nan")  # the fingerprint that equals no other


class Hasher(NumpyHasher):
    def save(self, value):
        """Code is known by its name, since a notebook's own cannot be pickled."""
        super().save(value.__name__ if isinstance(value, CODE) else value)


def fingerprint(value):
    with suppress(Exception):  # a generator, say, cannot be pickled
        return Hasher().hash(value)
    return UNKNOWN


def surroundings():
    """What a cell can change for the others without using a name."""
    files = {str(file): file.stat().st_mtime_ns for file in Path().rglob("*")}
    table = repr(pd.DataFrame(np.full((70, 50), np.pi)))  # shows pandas' options
    chance = np.random.get_state()  # noqa: NPY002
    settings = np.get_printoptions(), sklearn.get_config(), repr(mpl.rcParams), table
    return fingerprint([files, chance, settings])


class Names(dict):
    """A notebook's variables, which note what the running cell takes and assigns."""

    def start(self):
        self.taken, self.assigned = {}, set()

    def __getitem__(self, name):
        if name not in self.assigned and name not in self.taken and name != "display":
            self.taken[name] = fingerprint(self.get(name))
        return super().__getitem__(name)

    def __setitem__(self, name, value):
        self.assigned.add(name)
        super().__setitem__(name, value)

    def __delitem__(self, name):
        self.assigned.add(name)
        super().__delitem__(name)

    def changed(self, fingerprints):
        """Those of the names whose objects are no longer as they were."""
        return {n for n, was in fingerprints.items() if fingerprint(self.get(n)) != was}


@dataclass(eq=False)
class Cell:
    number: int
    source: str
    compared: bool = True

    def run(self, names):
        names.start()
        shown = [x for node in statements(self.source) for x in execute(node, names)]
        plt.close("all")
        return shown

    def run_first(self, names):
        self.shown = self.run(names)
        self.taken, self.altered = names.taken, names.changed(names.taken)
        self.assigned = {name: names.get(name) for name in names.assigned}
        self.made = {name: fingerprint(value) for name, value in self.assigned.items()}
        self.surroundings = surroundings()

    def gives_the_same(self, names, shared):
        """Run again, does it show the same, and hand the same on to other cells?"""
        try:
            shown = self.run(names)
        except Exception:
            return False
        made = {n: f for n, f in self.made.items() if n in shared and f is not UNKNOWN}
        looks_the_same = list(map(look, shown)) == list(map(look, self.shown))
        return looks_the_same and not names.changed(made)


def look(shown):
    """A text as it is, and a figure as its pixels."""
    if isinstance(shown, str):
        return re.sub(r" at 0x\w+", "", shown)
    shown.savefig(pixels := io.BytesIO(), format="raw", dpi=40)
    return pixels.getvalue()


def code_cells(notebook):
    for number, cell in enumerate(notebook.cells):
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code":
            yield Cell(number, cell.source, compared="nbval-ignore-output" not in tags)
        if "exercise" in tags:
            name = re.findall(r'^check\("(.+?)"', cell.source, re.M)[-1]
            # Grading is slow, and works on copies.
            yield Cell(number, solution_text(name).rpartition("\ncheck(")[0])


def reused_names(cells):
    """Names that a cell takes, and that are assigned twice, or only afterwards."""
    takers, places = defaultdict(list), defaultdict(dict)
    for cell in cells:
        for name in cell.taken:
            takers[name].append(cell.number)
        for name, value in cell.assigned.items():
            imported = isinstance(value, CODE)
            if not (imported and any(value is v for v in places[name].values())):
                places[name][cell.number] = value
    for name, numbers in takers.items():
        if len(places[name]) > 1 or any(n >= numbers[0] for n in places[name]):
            yield f"`{name}` is assigned in {[*places[name]]}, and used in {numbers}."


def changed_cells(cells, names):
    """Cells that give something else after Run All, or after one more cell."""
    shared = {name for cell in cells for name in cell.taken}
    compared, now = [cell for cell in cells if cell.compared], surroundings()
    stale = {cell: names.changed(cell.taken) for cell in compared}
    for cell in reversed(compared):
        may_differ = stale[cell] or cell.surroundings != now
        if may_differ and not cell.gives_the_same(names, shared):
            cause = sorted(stale[cell]) or "a setting or a file"
            yield f"Cell {cell.number} differs after Run All: {cause} changed."
    for name in sorted({name for cell in cells for name in cell.altered}):
        changers = [c for c in cells if name in c.altered or name in c.assigned]
        takers = [cell for cell in compared if name in cell.taken]
        for changer, cell in product(changers, takers):
            changer.run(names)
            if names.changed(cell.taken) and not cell.gives_the_same(names, shared):
                after = f"cell {changer.number}"
                yield f"Cell {cell.number} differs after {after}: `{name}` changed."


def faults(notebook):
    """Why a learner cannot go back in this notebook. Cells count from 0."""
    cells, names = list(code_cells(notebook)), Names()
    for cell in cells:
        cell.run_first(names)
    return list(reused_names(cells)) or list(changed_cells(cells, names))
