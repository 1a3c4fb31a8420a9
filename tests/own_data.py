"""Run lesson 10 as a learner would, and hold what it saved against their table."""

import ast
import re
from contextlib import chdir, nullcontext, redirect_stdout
from io import StringIO
from unittest.mock import patch

import joblib
import numpy as np
import pandas as pd
import pytest

from gicaps_edu import read_table
from gicaps_edu.lesson import NO_LONGER
from gicaps_edu.plots.style import Picture
from tests.generated import check_possible
from tests.lessons import LESSONS

# A warning of compare's that any small table may bring. All others are failures.
tolerant = pytest.mark.filterwarnings("error::UserWarning", "ignore:ADASYN failed")


def run_lesson(folder, edits, draw=False):
    """The lesson's names after its last step, with all that it showed in `screen`.

    Each edit replaces text that stands in just one cell, which the learner can see.
    The reports' pictures are left empty, unless `draw` is set.
    """
    cells = LESSONS["10_your_own_data"].cells
    end = next(n for n, c in enumerate(cells) if c.source.startswith("## Exercises"))
    cells = [cell for cell in cells[:end] if cell.cell_type == "code"]
    sources = [cell.source for cell in cells]
    for old, new in edits.items():
        (at,) = (n for n, cell in enumerate(cells) if old in cell.source)
        assert "jupyter" not in cells[at].metadata
        sources[at] = sources[at].replace(old, new)
    names, screen = {"display": print}, StringIO()
    with (
        chdir(folder),
        redirect_stdout(screen),
        patch("sys.displayhook", _print),
        patch("gicaps_edu.lesson.set_up"),  # it changes global settings
        patch("gicaps_edu.lesson.display", _print),
        nullcontext() if draw else patch.object(Picture, "png", return_value=b""),
    ):
        for source in sources:
            cell = ast.parse(source)
            exec(compile(ast.Module(cell.body[:-1], []), "cell", "exec"), names)
            exec(compile(ast.Interactive(cell.body[-1:]), "cell", "single"), names)
    saved = {name: folder / path for name, path in names["saved"].items()}
    return names | {"screen": screen.getvalue(), "saved": saved}


def _print(shown, raw=False, **_):
    if shown is not None:
        print(shown["text/plain"] if raw else shown)


def two_lines(made, folder):
    """Write a generated table beside the lesson, and give the edits that name it."""
    return {
        "PATH = example_file()": f"PATH = {made.write(folder).name!r}",
        'LABEL = "verdict"': f"LABEL = {made.label!r}",
    }


def check_run(made, folder, lesson):
    """What must hold after a run on a generated table with the usual choices."""
    screen = lesson["screen"]
    assert not re.search(rf"wine|\bnan\b|{NO_LONGER}", screen)
    saved = lesson["saved"]
    assert all(f"run-1/{name}" in screen for name in saved)
    assert set(saved.values()) == {p for p in folder.glob("my_results/*/*/*")}
    assert made.file in saved["report.html"].read_text("utf-8")
    assert made.file in saved["audit.html"].read_text("utf-8")

    balanced, test = (pd.read_csv(saved[n]) for n in ("balanced.csv", "test.csv"))
    invented = balanced.pop("invented")
    assert list(balanced) == list(test) == list(made.table.columns.drop(made.ids))
    assert balanced[made.label].value_counts().nunique() == 1
    assert set(balanced[made.label]) == set(test[made.label]) == set(made.classes)
    check_possible(made, balanced[invented].iloc[:, :-1])

    rows = [lesson[side].X.index for side in ("train", "test")]
    assert sorted([*rows[0], *rows[1]]) == list(made.table[made.label].dropna().index)
    for part, held, name in zip(
        (balanced[~invented], test), rows, ("balanced", "test"), strict=True
    ):
        decisions = saved[f"{name}_decisions.txt"].read_text("utf-8")
        check_real(made, part, held, "".join(decisions.split()))
    features = [part.iloc[:, :-1] for part in (balanced[~invented], test)]
    assert features[0].merge(features[1]).empty
    if made.groups:
        assert not set.intersection(*(set(made.table[made.groups][r]) for r in rows))
    check_model(made, folder, lesson)


def check_real(made, part, rows, decisions):
    """Each saved value is the file's, or else the decisions name its column."""
    assert part.notna().all(axis=None)
    assert part[made.label].tolist() == made.classes[rows].tolist()
    for name, column in made.table.loc[rows].iloc[:, :-1].items():
        if name in made.ids or name in made.ticks or column.hasnans:
            assert repr(name).replace(" ", "") in decisions
        if name in made.ticks:
            assert part[name].tolist() == column.notna().tolist()
        elif name not in made.ids:
            read = pd.to_datetime if name in made.dates else pd.Series
            values = read(part[name]).set_axis(rows)[column.notna()]
            assert values.tolist() == read(column).dropna().tolist()


def check_model(made, folder, lesson):
    """The saved model, on rows as the file holds them, makes the reported calls."""
    model, test = joblib.load(lesson["saved"]["model.joblib"]), lesson["test"]
    assert model.positive_ == made.classes.value_counts().idxmin()
    raw = read_table(folder / made.file, made.label)[0].loc[test.X.index]
    assert np.allclose(model.predict_proba(raw), lesson["model"].predict_proba(test.X))
    called = model.predict(raw) == model.positive_
    truth = made.classes[raw.index].to_numpy() == model.positive_
    report = lesson["saved"]["report.html"].read_text("utf-8")
    check = report.split("The last check")[1].split("The data, and how")[0]
    assert f">{np.sum(called & truth)} found" in check
    assert f">{np.sum(called & ~truth)} false alarm" in check
    compared = lesson["decision"].run.truth.loc[0]
    assert len(compared) == len(lesson["train"].X)  # and so no row that was set aside
