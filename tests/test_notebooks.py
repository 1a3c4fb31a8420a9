"""What nbval cannot see in the stored lessons."""

import ast
import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from gicaps_edu.lesson import ASK, NO_LONGER
from tests.lessons import FOLDER, LESSONS, ROOT, cells, shown, tagged
from tools.store_lessons import failed_claims, run

NUMBERED = {int(name[:2]): name for name in LESSONS if name[:2].isdigit()}
OPTIONAL = {7, 11, 12}
PROMPT = "**Predict first"
GLOSSARY = (FOLDER / "glossary.md").read_text(encoding="utf-8")
# JupyterLab keeps a heading's capitals in its anchor, and the website does not.
ANCHORS = {
    heading.replace(" ", "-")
    for heading in re.findall(r"^#+ ([a-z\d -]+)$", GLOSSARY, re.MULTILINE)
}

every_notebook = pytest.mark.parametrize("name", LESSONS)
every_lesson = pytest.mark.parametrize("name", NUMBERED.values())


def outputs(name):
    return [output for cell in cells(name, "code") for output in shown(cell)]


def without_this_package(name):
    """The code cells between that heading and the next."""
    found, heading = [], ""
    for cell in LESSONS[name].cells:
        if cell.cell_type == "markdown":
            heading = [heading, *re.findall(r"^#+ (.+)$", cell.source, re.M)][-1]
        elif heading == "Without this package":
            found.append(cell)
    return found


def asserts(cell):
    return any(
        isinstance(node, ast.Assert) for node in ast.walk(ast.parse(cell.source))
    )


def lessons_linked(text):
    return [int(number) for number in re.findall(r"\]\((\d\d)_\w+\.ipynb", text)]


def prerequisites(number):
    """The lessons in the first sentence of "Before this", but for lesson 0."""
    opening = LESSONS[NUMBERED[number]].cells[0].source
    sentence = re.search(r"\*\*Before this:\*\*(.+?)\.(\s|$)", opening)[1]
    return set(lessons_linked(sentence)) - {0}


@every_notebook
def test_it_is_stored_executed_in_order_and_without_warnings(name):
    counts = [cell.execution_count for cell in cells(name, "code")]
    assert counts == list(range(1, len(counts) + 1))
    assert outputs(name)
    for output in outputs(name):
        assert output["output_type"] != "error"
        assert output.get("name") != "stderr"


@every_notebook
def test_it_holds_no_widget_state_hidden_rows_or_local_paths(name):
    stored = json.dumps(LESSONS[name])
    for unwanted in ["vnd.jupyter.widget", "<th>...</th>", "site-packages", "/tmp/"]:
        assert unwanted not in stored
    assert not re.search(r"rows x \d+ columns", stored)  # how pandas ends a cut table
    assert ROOT.as_posix() not in stored


@every_notebook
def test_every_figure_has_alternative_text(name):
    for output in outputs(name):
        if "image/png" in output.get("data", {}):
            alt = output["metadata"]["image/png"]["alt"]
            assert len(alt) >= 40 and not alt.startswith("<Figure")


@every_notebook
def test_only_live_figures_and_a_runs_number_escape_nbval(name):
    for cell in cells(name, "code"):
        tags = cell.metadata.get("tags", [])
        escapes = any(tag.startswith("nbval") for tag in tags)
        assert escapes == ("live" in tags or "saves" in tags)
        assert "NBVAL" not in cell.source


@every_lesson
def test_a_live_figure_stands_near_a_static_one(name):
    for live in tagged(name, "live"):
        at = LESSONS[name].cells.index(live)
        near = json.dumps(LESSONS[name].cells[max(0, at - 6) : at + 3])
        assert "image/png" in near


@every_notebook
def test_links_lead_somewhere_in_a_learners_copy(name):
    text = "\n".join(cell.source for cell in cells(name, "markdown"))
    links = re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", text)
    assert any(file == "glossary.md" for file, _ in links)
    for file, anchor in links:
        assert file == "glossary.md" or file.removesuffix(".ipynb") in LESSONS
        assert anchor in {"", *ANCHORS}


def test_the_glossarys_links_lead_to_its_entries_and_its_index_has_them_all():
    entries, index = GLOSSARY.split("### japanese index")
    link = r"\]\(#([^)]+)\)"
    assert set(re.findall(link, entries)) <= ANCHORS
    assert set(re.findall(link, index)) == ANCHORS - {"japanese-index"}


@pytest.mark.parametrize("number", sorted(NUMBERED.keys() - {0}))
def test_the_time_counts_reading_and_exercises_apart(number):
    time = r"\*\*Time:\*\* \d+ minutes to read, and \d+ for the exercises\."
    assert re.search(time, LESSONS[NUMBERED[number]].cells[0].source)


@every_lesson
def test_the_first_cell_is_about_ten_lines(name):
    assert len(cells(name, "code")[0].source.splitlines()) <= 12


@every_notebook
def test_its_claims_hold(name):
    assert not failed_claims(LESSONS[name])


@every_lesson
def test_only_the_comparison_with_the_libraries_can_stop_a_lesson(name):
    plain = without_this_package(name)
    for cell in cells(name, "code"):
        assert cell in plain or not asserts(cell), cell.source


@pytest.mark.parametrize("number", [1, 2, 8, 9])
def test_the_libraries_alone_give_the_same_result(number):
    plain = without_this_package(NUMBERED[number])
    assert any(map(asserts, plain))
    for cell in plain:
        assert "gicaps_edu" not in cell.source
        assert not cell.metadata.get("jupyter", {}).get("source_hidden")


@every_lesson
def test_the_figure_that_it_is_named_for_is_seen_without_a_click(name):
    (cell,) = tagged(name, "main-figure")
    assert any("image/png" in output.get("data", {}) for output in cell.outputs)


@every_lesson
def test_it_asks_for_at_most_two_predictions(name):
    assert sum(cell.source.count(PROMPT) for cell in cells(name, "markdown")) <= 2


@every_lesson
def test_nothing_shows_between_a_question_and_its_hidden_answer(name):
    lesson, answers = LESSONS[name].cells, tagged(name, "answer")
    live = tagged(name, "live")
    questions = [
        cell
        for cell in cells(name, "markdown")
        if re.search(f"^{re.escape(PROMPT)}", cell.source, re.M)
    ]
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


@pytest.mark.parametrize("number", sorted(NUMBERED.keys() - {0}))
def test_each_route_of_lesson_0_holds_the_prerequisites_of_its_lessons(number):
    text = "\n".join(cell.source for cell in cells(NUMBERED[0], "markdown"))
    routes = map(lessons_linked, re.findall(r"^- \*\*Route .+$", text, re.M))
    earlier = [route[: route.index(number)] for route in routes if number in route]
    assert bool(earlier) == (number not in OPTIONAL)
    for lessons in earlier or [range(number)]:
        assert prerequisites(number) <= set(lessons)


@every_lesson
def test_an_answer_shows_only_a_neutral_line_and_a_shut_fold(name):
    for cell in tagged(name, "answer"):
        assert cell.metadata.jupyter.source_hidden
        assert cell.source.startswith("with hidden_answer():\n")
        (output,) = cell.outputs
        fold = rf"<details><summary[^>]*>{ASK}</summary>.+</details>"
        assert re.fullmatch(fold, output.data["text/html"], re.DOTALL)
        assert shown(cell)


@pytest.mark.slow
def test_nbval_fails_on_a_changed_number_even_if_hidden_and_on_a_failed_claim(tmp_path):
    sources = [
        "import pandas as pd\nfrom gicaps_edu.lesson import claim, hidden_answer",
        "95",
        "pd.DataFrame([95])",
        "with hidden_answer():\n    display(pd.DataFrame([95]))",
        "claim(95 % 2, 'It is odd.')",
    ]
    path = tmp_path / "changed.ipynb"
    nbformat.write(new_notebook(cells=list(map(new_code_cell, sources))), path)
    lesson = run(path)
    for cell in lesson.cells:
        cell.source = cell.source.replace("95", "96")
    nbformat.write(lesson, path)
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert b"4 failed, 1 passed" in result.stdout
    assert NO_LONGER.encode() in result.stdout
