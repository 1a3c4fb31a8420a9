"""Run lesson 10 as a learner would, and hold what it saved against their table."""

import ast
import re
import subprocess
import sys
from contextlib import chdir, nullcontext, redirect_stdout
from dataclasses import replace
from io import StringIO
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from gicaps_edu.lesson import NO_LONGER
from gicaps_edu.plots.style import Picture
from tests.generated import check_possible
from tests.lessons import LESSONS

# A warning of compare's that any small table may bring. All others are failures.
tolerant = pytest.mark.filterwarnings("error::UserWarning", "ignore:ADASYN failed")
CELLS = LESSONS["10_your_own_data"].cells
GOAL = 'GOAL = {"miss_cost": 10}\n'
NEW_PATH = 'PATH.with_name("wine_lab_next.csv") if example else None'
LIMITS = '{"Alcohol": (0, 20)} if example else {}'
QUICK = {'"n_splits": 5, "n_repeats": 2': '"n_splits": 3, "n_repeats": 1'}


def run_lesson(folder, edits, draw=False):
    """The lesson's names after its last step, with all that it showed in `screen`.

    Each edit replaces text that stands in just one cell, which the learner can see.
    The reports' pictures are left empty, unless `draw` is set.
    """
    end = next(n for n, cell in enumerate(CELLS) if "## Exercises" in cell.source)
    cells = [cell for cell in CELLS[:end] if cell.cell_type == "code"]
    cells = [cell for cell in cells if "block_costs" not in cell.source]  # fixed data
    sources = [cell.source for cell in cells]
    for old, new in edits.items():
        (at,) = (n for n, cell in enumerate(cells) if old in f"{cell.source}\n")
        assert "jupyter" not in cells[at].metadata
        sources[at] = f"{sources[at]}\n".replace(old, new)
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
    saved = names["saved"] | names["saved_tables"]
    saved = {name: folder / path for name, path in saved.items()}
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
    screen, saved = lesson["screen"], lesson["saved"]
    assert not re.search(rf"wine|\bnan\b|{NO_LONGER}", screen)
    assert set(saved.values()) == set(folder.glob("my_results/**/run-1/*"))
    assert made.file in saved["report.html"].read_text("utf-8")
    assert made.file in saved["audit.html"].read_text("utf-8")
    assert lesson["model"].positive_ == made.classes.value_counts().idxmin()

    rows = [lesson[side].X.index for side in ("train", "test")]
    assert sorted([*rows[0], *rows[1]]) == list(made.table[made.label].dropna().index)
    if made.groups:
        assert not set.intersection(*(set(made.table[made.groups][r]) for r in rows))
    assert len(lesson["decision"].run.truth.loc[0]) == len(rows[0])  # and no test row
    check_balanced(made, saved, rows)

    # With no next file, the list is of the test rows, and so must match their counts.
    ranked = pd.read_csv(saved["ranked.csv"])
    check_ranked(
        ranked, lesson, as_meant(made).loc[rows[1]], made.ids, first_line(made)
    )
    truth = made.classes[ranked["line"] - first_line(made)] == lesson["POSITIVE"]
    counts = pd.crosstab(~truth.to_numpy(), ~ranked["flagged"].to_numpy())
    counts = counts.reindex(index=[False, True], columns=[False, True], fill_value=0)
    assert np.array_equal(counts, lesson["tested"].counts)


def first_line(made):
    """Where a generated file's rows begin. A workbook has two empty rows on top."""
    return 4 if made.file.endswith(".xlsx") else 2


def as_meant(made):
    """A generated table's features, as values that need no reading."""
    table = made.table.drop(columns=made.label)
    ticks = {name: table[name].notna().astype(int) for name in made.ticks}
    return table.assign(**ticks, **{n: pd.to_datetime(table[n]) for n in made.dates})


def check_ranked(ranked, lesson, meant, ids, first=2, ratio=1):
    """Each row has its IDs, and what the model gives to its meant values alone."""
    model, rows = lesson["model"], ranked["line"] - first
    assert sorted(rows) == sorted(meant.index)
    more = [] if ratio == 1 else ["uncorrected"]
    assert list(ranked) == [*ids, "line", "probability", "flagged", *more]
    assert ranked[ids].to_dict("list") == meant.loc[rows, ids].to_dict("list")
    assert ranked["probability"].is_monotonic_decreasing
    column, ranked = list(model.classes_).index(model.positive_), ranked.set_index(rows)
    for row in rows[:: 1 + len(rows) // 25]:
        p = model.predict_proba(meant.loc[[row]])[0, column]
        odds = ranked.at[row, "probability"] / (1 - ranked.at[row, "probability"])
        assert odds == pytest.approx(ratio * p / (1 - p))
    if miss := lesson["GOAL"].get("miss_cost"):
        above = ranked["probability"] > 1 / (1 + miss)
        assert lesson["model"].threshold_ is None or ranked["flagged"].equals(above)


def next_month(folder, saved, file):
    """The ranked list from a new process, made as the lesson says to make it."""
    (text,) = (cell.source for cell in CELLS if "joblib.load" in cell.source)
    (steps,) = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    ratio = saved["notes.txt"].read_text("utf-8").split("ratio = ")[1].strip()
    for old, new in {
        '"my_results/wine_lab/run-1/model.joblib"': repr(str(saved["model.joblib"])),
        '"next_month.csv"': repr(file),
        "ratio=1": f"ratio={ratio}",
    }.items():
        assert old in steps
        steps = steps.replace(old, new)
    code = ast.parse("\n".join(c.source for c in CELLS if c.cell_type == "code"))
    wanted = "corrected", "ranked_list"
    copied = [ast.unparse(n) for n in code.body if getattr(n, "name", "") in wanted]
    program = "\n".join([*copied, steps, "ranked.to_pickle('ranked.pickle')"])
    command = [sys.executable, "-W", "error::UserWarning", "-c", program]
    subprocess.run(command, cwd=folder, check=True)
    return pd.read_pickle(folder / "ranked.pickle")


def check_next_month(later, folder, lesson):
    """The saved model ranks new rows without labels, and better than chance."""
    meant = as_meant(later)
    unlabelled = later.table.drop(columns=later.label)
    file = replace(later, table=unlabelled, file=f"next {later.file}").write(folder)
    ranked = next_month(folder, lesson["saved"], file.name)
    check_ranked(ranked, lesson, meant, later.ids, first_line(later))
    truth = later.classes[ranked.index] == lesson["POSITIVE"]
    if later.file == "clinic.csv":  # its one weak feature is too little to learn from
        assert "do not rely on its ranked list" in lesson["screen"]
    else:
        assert roc_auc_score(truth, ranked["probability"]) > 0.55


def check_balanced(made, saved, rows):
    """The optional tables: real rows as the file has them, and possible new ones."""
    balanced, test = (pd.read_csv(saved[n]) for n in ("balanced.csv", "test.csv"))
    added = balanced.pop("invented")
    for part in (balanced, test) if made.ticks else ():
        assert made.ticks[0] in part.pop("rules for read_table")[0]
    if made.groups:  # they are saved too, so that the file is safe to read again
        for part, held in zip((balanced, test), rows, strict=True):
            assert part.pop("groups column")[0] == made.groups
            ids = part.pop(made.groups)[: len(held)]
            assert ids.tolist() == made.table[made.groups][held].tolist()
    assert list(balanced) == list(test) == list(made.table.columns.drop(made.ids))
    assert balanced[made.label].value_counts().nunique() == 1
    check_possible(made, balanced[added].iloc[:, :-1])
    for part, held in zip((balanced[~added], test), rows, strict=True):
        assert part.notna().all(axis=None)
        assert part[made.label].tolist() == made.classes[held].tolist()
        for name, column in as_meant(made).drop(columns=made.ids).loc[held].items():
            read = pd.to_datetime if name in made.dates else pd.Series
            values = read(part[name]).set_axis(held)[column.notna()]
            assert values.tolist() == column.dropna().tolist()
