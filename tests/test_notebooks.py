"""What nbval cannot see in the stored lessons."""

import ast
import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from gicaps_edu.lesson import ASK, NO_LONGER
from tests.lessons import FOLDER, LESSONS, ROOT, cells, shown, tagged
from tools.store_lessons import failed_claims

every_lesson = pytest.mark.parametrize("name", LESSONS)


def outputs(name):
    return [output for cell in cells(name, "code") for output in shown(cell)]


@every_lesson
def test_it_is_stored_executed_in_order_and_without_warnings(name):
    counts = [cell.execution_count for cell in cells(name, "code")]
    assert counts == list(range(1, len(counts) + 1))
    assert outputs(name)
    for output in outputs(name):
        assert output["output_type"] != "error"
        assert output.get("name") != "stderr"


@every_lesson
def test_it_holds_no_widget_state_hidden_rows_or_local_paths(name):
    stored = json.dumps(LESSONS[name])
    for unwanted in ["vnd.jupyter.widget", "<th>...</th>", "site-packages", "/tmp/"]:
        assert unwanted not in stored
    assert not re.search(r"rows x \d+ columns", stored)  # how pandas ends a cut table
    assert ROOT.as_posix() not in stored


@every_lesson
def test_every_figure_has_alternative_text(name):
    for output in outputs(name):
        if "image/png" in output.get("data", {}):
            assert len(output["metadata"]["image/png"]["alt"].split()) >= 8


@every_lesson
def test_only_live_figures_and_a_runs_number_escape_nbval(name):
    for cell in cells(name, "code"):
        tags = cell.metadata.get("tags", [])
        escapes = any(tag.startswith("nbval") for tag in tags)
        assert escapes == ("live" in tags or "saves" in tags)
        assert "NBVAL" not in cell.source


@every_lesson
def test_a_live_figure_follows_a_prediction_and_a_static_figure(name):
    for live in tagged(name, "live"):
        at = LESSONS[name].cells.index(live)
        near = json.dumps(LESSONS[name].cells[max(0, at - 6) : at + 3])
        assert "Predict first" in near and "image/png" in near


@every_lesson
def test_links_lead_somewhere_in_a_learners_copy(name):
    glossary = (FOLDER / "glossary.md").read_text(encoding="utf-8")
    headings = re.findall(r"^#+ (.+)$", glossary, re.MULTILINE)
    anchors = {"", *(heading.replace(" ", "-") for heading in headings)}
    text = "\n".join(cell.source for cell in cells(name, "markdown"))
    links = re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", text)
    assert any(file == "glossary.md" for file, _ in links)
    for file, anchor in links:
        assert file == "glossary.md" or file.removesuffix(".ipynb") in LESSONS
        assert anchor in anchors


@every_lesson
def test_the_first_cell_is_about_ten_lines(name):
    assert len(cells(name, "code")[0].source.splitlines()) <= 12


@every_lesson
def test_claims_hold_and_none_can_stop_the_lesson(name):
    assert not failed_claims(LESSONS[name])
    for cell in cells(name, "code"):
        nodes = ast.walk(ast.parse(cell.source))
        assert not any(isinstance(node, ast.Assert) for node in nodes), cell.source


@every_lesson
def test_nothing_shows_between_a_question_and_its_hidden_answer(name):
    lesson, questions = LESSONS[name].cells, tagged(name, "question")
    text = [cell.source for cell in cells(name, "markdown")]
    assert len(questions) == sum("**Predict first" in source for source in text)
    answers, live = tagged(name, "answer"), tagged(name, "live")
    places = [
        lesson.index(cell)
        for pair in zip(questions, answers, strict=True)
        for cell in pair
    ]
    assert places == sorted(places)
    for question, answer in zip(places[::2], places[1::2], strict=True):
        between = lesson[question + 1 : answer]
        if not any(cell in live for cell in between):  # which the learner tries out
            assert all(cell.get("outputs") == [] for cell in between), between


@every_lesson
def test_an_answer_shows_only_a_neutral_line_and_a_shut_fold(name):
    for cell in tagged(name, "answer"):
        assert cell.metadata.jupyter.source_hidden
        assert cell.source.startswith("with hidden_answer():\n")
        (output,) = cell.outputs
        fold = rf"<details><summary[^>]*>{ASK}</summary>.+</details>"
        assert re.fullmatch(fold, output.data["text/html"], re.DOTALL)
        assert shown(cell)


def test_nbval_fails_on_a_changed_number_even_if_hidden_and_on_a_failed_claim(tmp_path):
    lesson = nbformat.read(FOLDER / "01_screening.ipynb", as_version=4)
    answer = tagged("01_screening", "answer")[0]
    lesson.cells = lesson.cells[: lesson.cells.index(answer) + 1]
    code = [cell for cell in lesson.cells if cell.cell_type == "code"]

    def cell_with(text):
        return next(cell for cell in code if text in cell.source)

    for text, stored in [
        ("np.mean(lazy == ill)", "95"),  # a number
        ("confusion_table(ill, lazy)", "95"),  # a table
        ("confusion_table(ill, careful)", "89"),  # a table in a hidden answer
    ]:
        data = cell_with(text).outputs[0].data
        data["text/plain"] = data["text/plain"].replace(stored, "96")
    claim = cell_with("claim(not lazy.any()")
    claim.source = claim.source.replace("not lazy", "lazy")
    nbformat.write(lesson, tmp_path / "changed.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert f"4 failed, {len(code) - 4} passed".encode() in result.stdout
    assert NO_LONGER.encode() in result.stdout
