"""After Run All, any cell run again gives what it gave, with exercises answered or not.

Choose one notebook with `-k`, such as `-k 08_`.
"""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from checks import going_back
from checks.going_back import faults
from checks.rerun import as_in_a_notebook
from tests.lessons import LESSONS

IMPORTS = """
from pathlib import Path
import matplotlib.pyplot as plt, numpy as np, pandas as pd
from sklearn.linear_model import LinearRegression
"""
FIT = "float(model.fit([[0], [1]], [0, {}]).coef_[0])"
UNSAFE = {
    "a name is reused": ["x = 1", "x", "x = 2"],
    "even for an equal value": ["x = 1", "x", "x = 1"],
    "by a loop": ["x = 1", "x", "for x in [2]: pass"],
    "by an earlier cell": ["x = 1", "x = 2", "x"],
    "and read in a function": ["x = 1", "def f(): return x", "f()", "x = 2"],
    "or in a hidden answer": ["x = 1", "with hidden_answer():\n    x", "x = 2"],
    "a name is deleted": ["x = 1", "x", "del x"],
    "a builtin is hidden": ["max(1, 2)", "max = 3"],
    "an import is replaced": [
        "from math import sin",
        "sin(1)",
        "from numpy import sin",
    ],
    "a cell builds on itself": ["x = 1", "x += 1"],
    "a list grows": ["rows = []", "rows.append(1)\nrows"],
    "under another name": ["a = [1]\nb = {'a': a}", "b", "a[0] = 2"],
    "a column is added": ["t = pd.DataFrame({'a': [1]})", "t", "t['b'] = 2"],
    "chance moves on": ["rng = np.random.default_rng(0)", "x = rng.random()", "x"],
    "so does global chance": [
        "np.random.seed(0)",
        "np.random.rand()",
        "np.random.rand()",
    ],
    "a generator is used up": ["g = (i for i in [1, 2])", "list(g)"],
    "only a figure shows it": ["a = [1, 2]", "plt.plot(a)\nplt.show()", "a.reverse()"],
    "a model is emptied": ["model = LinearRegression()", FIT.format(1), "model.coef_"],
    "an option is set": ["np.ones(1) / 3", "np.set_printoptions(precision=1)"],
    "a file is replaced": [
        "f = Path('a')\nf.write_text('1')",
        "f.read_text()",
        "Path('a').write_text('22')",
    ],
}
SAFE = {
    "a cell's own names": ["x = 1\nx", "x = 2\nx", "for x in [3]: print(x)"],
    "a repeated import": ["np.pi", "import numpy as np", "np.e"],
    "a model fitted afresh": ["model = LinearRegression()", *map(FIT.format, (1, 2))],
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path):
    with as_in_a_notebook(tmp_path):
        yield


def notebook(sources):
    return new_notebook(cells=[new_code_cell(text) for text in [IMPORTS, *sources]])


@pytest.mark.parametrize("name", LESSONS)
def test_any_cell_can_be_run_again(name):
    found = faults(LESSONS[name])
    assert not found, "\n".join(found)


@pytest.mark.parametrize("case", UNSAFE | SAFE)
def test_the_check_tells_unsafe_from_safe(case):
    assert bool(faults(notebook((UNSAFE | SAFE)[case]))) == (case in UNSAFE)


@pytest.mark.parametrize(("starter", "solved"), [("miss", "cost"), ("cost", "miss")])
def test_the_check_tries_an_exercise_answered_and_not(starter, solved, monkeypatch):
    solution = f'{solved} = 49\ncheck("cost", {solved})\n'
    monkeypatch.setattr(going_back, "solution_text", lambda _: solution)
    exercise = f'{starter} = ...\ncheck("cost", {starter})'
    lesson = notebook(["miss, check = 10, print", "miss", exercise])
    lesson.cells[-1].metadata.tags = ["exercise"]
    assert faults(lesson) == ["`miss` is assigned in [1, 3], and used in [2]."]


def test_the_check_runs_an_untouched_cell_only_once(monkeypatch):
    ran, execute = [], going_back.execute
    monkeypatch.setattr(going_back, "execute", lambda *a: ran.append(a) or execute(*a))
    lesson = notebook(["t = pd.DataFrame({'a': [1]})", "t['a'].sum()"])
    assert not faults(lesson) and len(ran) == 3 + 2
