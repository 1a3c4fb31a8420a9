"""Run the commands of docs/homework.md, from the source to the exported marks."""

import multiprocessing
import os
import re
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from gicaps_edu.cli import main
from tests.classroom.homework_answers import RIGHT, WRONG, answer

Gradebook = pytest.importorskip("nbgrader.api").Gradebook
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no exchange.")

PAGE = (Path(__file__).parents[1] / "docs" / "homework.md").read_text("utf-8")
BLOCKS = [block.splitlines() for block in re.findall(r"```sh\n([^`]*)```", PAGE)]
[WRITE, ENTER, GENERATE], [RELEASE], [FETCH, SUBMIT], [COLLECT] = BLOCKS[:4]
[AUTOGRADE], [EXPORT], [FEEDBACK] = BLOCKS[4:]
[EXCHANGE] = re.findall(r"```ini\n([^`]*)```", PAGE)

ASSIGNMENTS = ["scores", "geometry", "decisions"]
# In each assignment, a slip that the open test misses, and a number left unanswered.
PARTLY = RIGHT | {n: WRONG[n] for n in ("share_called", "turning_point", "deal_folds")}
for number in "invented_recall", "mean_margin", "even_miss":
    del PARTLY[number]
ANSWERS = {"right": RIGHT, "partly": PARTLY, "empty": {}}
AUTOMATIC = {"right": [14, 14, 14], "partly": [9, 11, 10], "empty": [0, 0, 0]}
JUDGEMENT = {"right": 6, "partly": 2, "empty": 0}

# Importing nbgrader takes longer than most commands, so each is forked from one import.
NBGRADER = """
import os, sys
from nbgrader.apps.nbgraderapp import main
os.environ.clear()
os.environ.update(environment)
sys.argv = words
main()
"""


def nbgrader(line, name=""):
    program, *words = shlex.split(line.replace("scores", name))
    assert program == "nbgrader"
    values = {"words": [program, *words], "environment": dict(os.environ)}
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["pytest", "nbgrader.apps"])
    process = forks.Process(target=exec, args=(NBGRADER, values))
    process.start()
    process.join()
    assert process.exitcode == 0, line


@pytest.fixture
def exchange(tmp_path, monkeypatch):
    """A home and an exchange of this check's own."""
    home, exchange = tmp_path / "home", tmp_path / "exchange"
    home.mkdir()
    setting = re.sub(r'".*"', lambda _: repr(str(exchange)), EXCHANGE)
    (home / "nbgrader_config.py").write_text(setting, encoding="utf-8")
    for name in list(os.environ):
        if name.startswith(("JUPYTER", "IPYTHON", "XDG_")):
            monkeypatch.delenv(name)
    for name in "HOME", "JUPYTER_CONFIG_PATH":
        monkeypatch.setenv(name, str(home))
    return exchange


def write_answers(path, student):
    notebook = answer(nbformat.read(path, as_version=4), ANSWERS[student])
    if student != "empty":
        notebook.cells[-1].source = f"The judgement of {student}."
    nbformat.write(notebook, path)


def hand_in_by_exchange(name):
    nbgrader(RELEASE, name)
    for student in ANSWERS:
        desk = Path("..", student)
        desk.mkdir(exist_ok=True)
        with chdir(desk):
            nbgrader(FETCH, name)
            write_answers(Path(name, f"{name}.ipynb"), student)
            nbgrader(f"{SUBMIT} --student {student}", name)
    nbgrader(COLLECT, name)


def hand_in_by_hand(name):
    for student in ANSWERS:
        folder = Path("submitted", student, name)
        folder.mkdir(parents=True)
        path = shutil.copyfile(f"release/{name}/{name}.ipynb", folder / f"{name}.ipynb")
        write_answers(path, student)


def assert_nothing_is_given_away(name):
    source, release = (
        nbformat.read(f"{folder}/{name}/{name}.ipynb", as_version=4)
        for folder in ("source", "release")
    )
    files = {file.name for file in Path("release", name).iterdir()}
    assert files == {"data.csv", f"{name}.ipynb"}
    secrets = 0
    for whole, given in zip(source.cells, release.cells, strict=True):
        region = r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)(.*)END \1"
        if secret := re.search(region, whole.source, re.DOTALL):
            secrets += 1
            lines = {line.strip() for line in secret[2].splitlines()} - {"", "#"}
            assert not lines & {line.strip() for line in given.source.splitlines()}
    assert secrets >= 15  # seven answers or more, their tests, and the guide
    assert not re.search("SOLUTION|HIDDEN|SCHEME|Marking guide", str(release))


def exported_marks():
    nbgrader(EXPORT)
    table = pd.read_csv("marks.csv")
    assert set(table["max_score"]) == {20}
    marks = table.pivot(index="student_id", columns="assignment", values="score")
    return {student: list(row) for student, row in marks[ASSIGNMENTS].iterrows()}


@pytest.mark.parametrize(
    ("seed", "hand_in"), [("2031", hand_in_by_exchange), ("7", hand_in_by_hand)]
)
def test_from_source_to_marks(seed, hand_in, exchange, tmp_path, monkeypatch):
    (tmp_path / "my 授業").mkdir()
    monkeypatch.chdir(tmp_path / "my 授業")
    main(shlex.split(WRITE.replace("2031", seed))[1:])
    monkeypatch.chdir(ENTER.removeprefix("cd "))
    for name in ASSIGNMENTS:
        nbgrader(GENERATE, name)
        assert_nothing_is_given_away(name)
        hand_in(name)
        nbgrader(AUTOGRADE, name)
    assert exchange.exists() == (hand_in is hand_in_by_exchange)
    assert exported_marks() == AUTOMATIC

    with Gradebook("sqlite:///gradebook.db", "gicaps") as book:
        for name in ASSIGNMENTS:
            for student, mark in JUDGEMENT.items():
                grade = book.find_grade("judgement", name, name, student)
                assert grade.needs_manual_grade
                grade.manual_score = mark
        book.db.commit()
    assert exported_marks() == {
        student: [mark + JUDGEMENT[student] for mark in marks]
        for student, marks in AUTOMATIC.items()
    }

    nbgrader(FEEDBACK, "scores")
    page = Path("feedback/partly/scores/scores.html").read_text("utf-8")
    assert page.index("Marking guide") < page.index("The judgement of partly")
