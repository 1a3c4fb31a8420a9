"""The handout route: the command, and then a browser's Print."""

from io import BytesIO

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from pypdf import PdfReader

from gicaps_edu.classroom.course import lesson_files
from gicaps_edu.cli import main
from gicaps_edu.lesson import ASK, unfold
from tools.browser import new_window

LESSONS = [file for file in lesson_files() if file.suffix == ".ipynb"]
PRINTABLE = {"width": 658, "height": 900}  # A4 within its margins, in CSS pixels


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts") / "my 授業"
    main(["handout", str(folder)])
    return folder


def stored_figures(lesson):
    return [
        output
        for cell in nbformat.read(lesson, as_version=4).cells
        if not {"live", "kernel-only"} & set(cell.metadata.get("tags", []))
        for folded in cell.get("outputs", [])
        for output in unfold(folded)
        if "image/png" in output.get("data", {})
    ]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda file: file.stem)
def test_the_printed_lesson_has_every_figure_and_no_markup(browser, folder, lesson):
    with new_window(browser, viewport=PRINTABLE, offline=True) as window:
        page = window.new_page()
        page.goto((folder / f"{lesson.stem}-handout.html").as_uri())
        assert (
            page.evaluate("document.documentElement.scrollWidth") <= PRINTABLE["width"]
        )
        printed = PdfReader(BytesIO(page.pdf(format="A4"))).pages
        prose = " ".join(page.locator("p").all_inner_texts())
    text = " ".join(sheet.extract_text() for sheet in printed)
    assert sum(len(sheet.images) for sheet in printed) >= len(stored_figures(lesson))
    assert len(text) > 1000
    assert "<span" not in text and ASK not in prose and "\\frac" not in text


def test_a_lecturers_own_notebook_becomes_a_handout_beside_an_earlier_one(tmp_path):
    pasted = new_markdown_cell("Week 3: $x^2$ ![](attachment:a.png)")
    pasted.attachments = {"a.png": {"image/png": "AAAA"}}
    nbformat.write(new_notebook(cells=[pasted]), tmp_path / "mine.ipynb")
    (tmp_path / "mine-handout.html").write_text("edited", "utf-8")
    main(["handout", str(tmp_path), str(tmp_path / "mine.ipynb")])
    assert (tmp_path / "mine-handout.html").read_text("utf-8") == "edited"
    page = (tmp_path / "mine-handout-2.html").read_text("utf-8")
    assert "Week 3" in page and "<msup>" in page
    assert 'src="data:image/png;base64,AAAA"' in page


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot read"),
        ("a,b\n1,2", "Cannot read"),
        ("[1]", "Cannot read"),
        (
            nbformat.writes(new_notebook(cells=[new_code_cell("1")])),
            "Run all its cells",
        ),
    ],
    ids=["missing", "text", "json", "never run"],
)
def test_what_cannot_be_a_handout_gets_a_message(tmp_path, content, cause):
    if content:
        (tmp_path / "mine.ipynb").write_text(content, "utf-8")
    with pytest.raises(SystemExit, match=cause):
        main(["handout", str(tmp_path / "out"), str(tmp_path / "mine.ipynb")])
    assert not (tmp_path / "out").exists()
