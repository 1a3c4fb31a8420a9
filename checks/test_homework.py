"""Run the commands of docs/homework.md, from the source to the exported marks."""

import json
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
from bs4 import BeautifulSoup

from gicaps_edu.cli import main
from tests.classroom.homework_answers import RIGHT, WRONG, answer
from tests.classroom.mishaps import MISHAPS

Gradebook = pytest.importorskip("nbgrader.api").Gradebook
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no exchange.")

PAGE = (Path(__file__).parents[1] / "docs" / "homework.md").read_text("utf-8")
BLOCKS = [block.splitlines() for block in re.findall(r"```sh\n([^`]*)```", PAGE)]
[WRITE, ENTER, GENERATE], [AUTOGRADE], [EXPORT], [FEEDBACK], [AGAIN] = BLOCKS[:5]
[RELEASE], [FETCH, SUBMIT], [COLLECT], [RETURN] = BLOCKS[5:]
[EXCHANGE] = re.findall(r"```ini\n([^`]*)```", PAGE)

ASSIGNMENTS = ["scores", "geometry", "decisions"]
# In each assignment, a slip that the open test misses, and a number left unanswered.
PARTLY = RIGHT | {
    n: WRONG[n] for n in ("share_flagged", "turning_point", "assign_folds")
}
for number in "synthetic_recall", "mean_margin", "even_miss":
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


def nbgrader(line, name="scores"):
    program, *words = shlex.split(line.removeprefix("uv run ").replace("scores", name))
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


@pytest.fixture
def course(exchange, tmp_path, monkeypatch):
    """`checks/test_install.py` runs the first command through uv."""
    (tmp_path / "my 授業").mkdir()
    monkeypatch.chdir(tmp_path / "my 授業")
    main(shlex.split(WRITE.partition("gicaps-edu")[2]))
    monkeypatch.chdir(ENTER.removeprefix("cd "))


def test_from_source_to_marks(course, exchange):
    for name in ASSIGNMENTS:
        nbgrader(GENERATE, name)
        assert_nothing_is_given_away(name)
        hand_in_by_exchange(name)
        nbgrader(AUTOGRADE, name)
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
    html = Path("feedback/partly/scores/scores.html").read_text("utf-8")
    assert html.index("Marking guide") < html.index("The judgement of partly")
    guide = BeautifulSoup(html, "html.parser").find("strong", string="Marking guide.")
    assert len(guide.find_parent("div").select("li")) == 4
    assert not re.search(r"MARK SCHEME|\*\*", guide.find_parent("div").text)
    assert "Score: 11.0 / 20.0" in html

    with Gradebook("sqlite:///gradebook.db", "gicaps") as book:
        book.find_grade("judgement", "scores", "scores", "partly").manual_score = 5
        book.db.commit()
    shutil.copytree("release/scores", "submitted/by hand/scores")
    nbgrader(AUTOGRADE)
    nbgrader(FEEDBACK.removesuffix(" --force"))  # a new course's settings imply it
    nbgrader(RETURN)
    returned = [file.read_text("utf-8") for file in exchange.glob("*/feedback/*.html")]
    assert len(returned) == len(ANSWERS)
    (html,) = (page for page in returned if "The judgement of partly" in page)
    assert "Score: 14.0 / 20.0" in html


def before_its_return(code):
    """Right answers, but `share_flagged` and the number from it run this first."""
    first = "    x = real[:, 0]"
    changed = RIGHT["share_flagged"].replace(first, f"    {code}\n{first}")
    return RIGHT | {"share_flagged": changed}


DEAF = "\nwhile True:\n    try:\n        print('again')\n    except: pass"
NOISE = "import sys, tqdm; list(tqdm.trange(3)); print(file=sys.stderr); np.log(0)"
# Each student's answers, their marks, and a part of what the teacher must be told.
CODE = {
    "noisy": (before_its_return(f"{NOISE}; exit()"), 14, ""),
    "endless": (before_its_return("while True: pass"), 9, "share_flagged ran for over"),
    "deaf": (RIGHT | {"precision_at": RIGHT["precision_at"] + DEAF}, 14, "ran for"),
    "magic": (RIGHT | {"threshold": f"%%time\n{RIGHT['threshold']}"}, 14, ""),
    "crash": (before_its_return("import os; os._exit(1)"), 9, "crashed Python"),
}
FILES = {"renamed [2]": "宿題/scores (1).ipynb", "Tanaka, Yui": "scores.ipynb"}


def test_a_class_of_mishaps_is_marked_to_the_end(course):
    with Path("nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write("c.Execute.timeout = 10\n")
    nbgrader(GENERATE)

    def hand_in(student, answers=RIGHT, mishap=list):
        notebook = nbformat.read("release/scores/scores.ipynb", as_version=4)
        notebook.cells[-1].source = "I would ask for new people."
        notebook.cells = mishap(answer(notebook, answers).cells)
        file = Path("submitted", student, "scores", FILES.get(student, "scores.ipynb"))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(notebook), encoding="utf-8")
        return file

    expected = {mishap.__name__: (14, "") for mishap in MISHAPS}
    expected |= dict.fromkeys(["split", "reversed_", "retyped"], (14, "after a repair"))
    for mishap in MISHAPS:
        hand_in(mishap.__name__, mishap=mishap)
    for student, (answers, *outcome) in CODE.items():
        hand_in(student, answers)
        expected[student] = outcome
    hand_in("renamed [2]")
    broken = hand_in("Tanaka, Yui")
    broken.write_bytes(broken.read_bytes()[:900])
    printed = hand_in("pdf")
    printed.rename(printed.with_suffix(".pdf")).write_bytes(b"%PDF-1.7")
    Path("submitted/absent").mkdir()
    loose = hand_in("loose")
    loose.rename("submitted/loose/scores.ipynb")
    loose.parent.rmdir()
    expected |= {
        "absent": (0, "NOT MARKED: there is no folder scores"),
        "loose": (0, "move the work into it: scores.ipynb"),
        "renamed [2]": (14, "scores (1).ipynb"),
        "Tanaka, Yui": (0, "NOT MARKED: no notebook can be read"),
        "pdf": (0, "The folder holds scores.pdf"),
    }

    def submitted():
        return {f: f.read_bytes() for f in Path("submitted").rglob("*") if f.is_file()}

    def results():
        nbgrader(EXPORT)
        return pd.read_csv("marks.csv", index_col="student_id").fillna({"notes": ""})

    before = submitted()
    nbgrader(AUTOGRADE)
    assert submitted() == before
    table = results()
    assert table["score"].to_dict() == {s: marks for s, (marks, _) in expected.items()}
    for student, (_, note) in expected.items():
        assert note in table["notes"][student]
    notes = pd.read_csv("marking_notes.csv")
    unmarked = notes["student_id"][notes["note"].str.startswith("NOT MARKED")]
    assert set(unmarked) == {"absent", "loose", "pdf", "Tanaka, Yui"}
    with Gradebook("sqlite:///gradebook.db", "gicaps") as book:
        grade = book.find_grade("judgement", "scores", "scores", "renamed [2]")
        assert grade.needs_manual_grade

    hand_in("Tanaka, Yui")
    nbgrader(AGAIN)
    assert list(results().loc["Tanaka, Yui", ["score", "notes"]]) == [14, ""]
    nbgrader(AGAIN.replace("Tanaka, Yui", "renamed [2]"))  # which is in a subfolder
    assert results()["score"]["renamed [2]"] == 14
    nbgrader(FEEDBACK)
    assert Path("feedback/Tanaka, Yui/scores/scores.html").is_file()
