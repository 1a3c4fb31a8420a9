"""What nbval cannot see in the stored lessons."""

import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from tests.lessons import FOLDER, LESSONS, ROOT, cells, tagged

every_lesson = pytest.mark.parametrize("name", LESSONS)


def outputs(name):
    return [output for cell in cells(name, "code") for output in cell.outputs]


@every_lesson
def test_it_is_stored_executed_in_order_and_without_warnings(name):
    counts = [cell.execution_count for cell in cells(name, "code")]
    assert counts == list(range(1, len(counts) + 1))
    assert outputs(name)
    for output in outputs(name):
        assert output.output_type != "error"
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
            assert len(output.metadata["image/png"]["alt"].split()) >= 8


@every_lesson
def test_only_live_figures_escape_nbval(name):
    for cell in cells(name, "code"):
        tags = cell.metadata.get("tags", [])
        assert any(tag.startswith("nbval") for tag in tags) == ("live" in tags)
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


@pytest.mark.parametrize("name", list(LESSONS)[1:10])
def test_every_cell_has_a_slide_type(name):
    types = [cell.metadata["slideshow"]["slide_type"] for cell in LESSONS[name].cells]
    assert types[0] == "slide"
    assert set(types) <= {"slide", "", "fragment", "skip"}  # the deck drops a "-"


def test_nbval_fails_when_a_stored_number_is_not_the_computed_one(tmp_path):
    lesson = nbformat.read(FOLDER / "01_screening.ipynb", as_version=4)
    lesson.cells = lesson.cells[:9]
    number, table = (lesson.cells[at].outputs[0].data for at in (5, 8))
    for data in (number, table):
        data["text/plain"] = data["text/plain"].replace("95", "96")
    nbformat.write(lesson, tmp_path / "changed.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert b"2 failed, 2 passed" in result.stdout
    assert b"Cell outputs differ" in result.stdout
