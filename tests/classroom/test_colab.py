"""What `gicaps-edu colab` writes. checks/on_colabs_stack.py runs it."""

import ast
import re
import tomllib

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from packaging.requirements import Requirement

from gicaps_edu.classroom.colab import colab_lessons
from gicaps_edu.classroom.colab.cells import install_course
from gicaps_edu.classroom.colab.links import stand_alone
from gicaps_edu.classroom.course import lesson_files
from gicaps_edu.cli import main
from tests.lessons import LESSONS, ROOT

WHEEL = "https://example.org/downloads/gicaps_edu-1.0-py3-none-any.whl"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.fixture(scope="module")
def written():
    return {
        name.removesuffix(".ipynb"): nbformat.reads(content.decode(), 4)
        for name, content in colab_lessons(WHEEL).items()
    }


@pytest.fixture
def one_lesson(monkeypatch):
    first, *_, glossary = lesson_files()
    files = [first, glossary]
    monkeypatch.setattr("gicaps_edu.classroom.colab.lesson_files", lambda: files)
    return first.name


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_points_to_nothing_outside_itself(written, name):
    lesson = written[name]
    nbformat.validate(lesson)
    assert not re.search(r'glossary\.md|\.ipynb[)#"\\]', str(lesson))
    text = "\n".join(c.source for c in lesson.cells if c.cell_type == "markdown")
    ids = [cell.metadata.id for cell in lesson.cells]
    assert len(ids) == len(set(ids))
    links = set(re.findall(r"\]\((?!https?:)([^)]+)\)", text))
    assert links <= {f"#scrollTo={one}" for one in ids}
    local = r"JupyterLab|Kernel [→▸]|gicaps-edu start|grey line"
    local += r"|beside th\w+ notebook|C:\\|your computer"
    assert not re.findall(local, text), "Add the words to colab.REWORDED."


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_keeps_its_cells_and_its_folds(written, name):
    now = {cell.id: cell for cell in written[name].cells}
    assert next(iter(now)) == "install_course"
    old_ids = [cell.id for cell in LESSONS[name].cells]
    assert [one for one in now if one in old_ids] == old_ids
    for old in LESSONS[name].cells:
        if old.cell_type == "code":
            new, folded = now[old.id], "jupyter" in old.metadata
            assert new.source.startswith("# @title\n") == folded
            assert (new.metadata.get("cellView") == "form") == folded
            assert "](" in old.source or new.source.endswith(old.source)
            ast.parse(new.source)


def test_links_lead_to_the_terms_that_a_lesson_uses_and_back():
    glossary = "# Glossary\n\nRead on.\n\n## Scores\n\n" + "".join(
        f"### {term}\n\nAs [F1](#f1), for {term}.\n\n"
        for term in ("roc auc", "f1", "recall")
    )
    text = (
        "[Areas](glossary.md#roc-auc) of [lesson 1](01_a.ipynb). Next: [B](02_b.ipynb)"
    )
    cells = [
        new_markdown_cell(text, id="text"),
        new_code_cell('say(f"[Recall](glossary.md#recall) is {r[0]}")', id="code"),
    ]
    assert [cell.source for cell in stand_alone(cells, glossary)] == [
        "[Areas](#scrollTo=term-roc-auc) of lesson 1. Next: B (`02_b.ipynb`)",
        'say(f"Recall is {r[0]}")',
        "## Glossary\n\nRead on.",
        "**roc auc**\n\nAs F1, for roc auc.\n\n[Back to the lesson](#scrollTo=text)",
        "**recall**\n\nAs F1, for recall.\n\n[Back to the lesson](#scrollTo=code)",
    ]


@pytest.mark.parametrize(
    ("typed", "prefix"),
    [
        (f" {WHEEL}?download=1\n", ""),
        ("git+https://example.org/me/course@v1", ""),
        ("https://example.org/me/course.git", "git+"),
        ("https://example.org/me/course.git@v1", "git+"),
        ('https://example.org/授業/it\'s"$HOME"{x};a\\n&[b](c.ipynb)/a.whl', ""),
    ],
)
def test_the_address_stays_text(one_lesson, typed, prefix):
    first = nbformat.reads(colab_lessons(typed)[one_lesson].decode(), 4).cells[0]
    _, call = ast.parse(first.source).body
    assert [ast.literal_eval(a) for a in call.value.args] == [prefix + typed.strip()]


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "gicaps-edu",
        "dist/gicaps_edu-1.0-py3-none-any.whl",
        "https://example.org/me/course",
        "git@example.org:me/course.git",
        "https://example.org/my course/a.whl",
        "https://example.org/a\nb.whl",
    ],
)
def test_an_address_that_cannot_work_is_refused(tmp_path, typed):
    with pytest.raises(SystemExit, match="Colab could not install from"):
        main(["colab", str(tmp_path / "new"), "--install-from", typed])
    assert not list(tmp_path.iterdir())


def test_no_notebook_is_overwritten(one_lesson, tmp_path, capsys):
    command = ["colab", str(tmp_path), "--install-from", WHEEL]
    main(command)
    main(command)
    assert f"Kept {one_lesson} (unchanged)" in capsys.readouterr().out
    main([*command[:-1], "git+https://example.org/another"])
    assert f"Kept {one_lesson} (your version)" in capsys.readouterr().out
    assert WHEEL in (tmp_path / one_lesson).read_text("utf-8")


def test_a_library_out_of_bounds_is_named_and_left(monkeypatch, capsys):
    needs = ["numpy<1", "scipy", "absent; extra == 'dask'"]
    monkeypatch.setattr("importlib.metadata.requires", lambda _: needs)
    monkeypatch.setattr("subprocess.run", None)
    install_course(WHEEL)
    note, ready = capsys.readouterr().out.splitlines()
    assert note.startswith("The course expects numpy<1, and this is 2.")
    assert ready == "The course is ready."


def test_the_bounds_admit_colabs_stack():
    lines = (ROOT / ".ci" / "colab-requirements.txt").read_text("utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if "==" in line)
    needs = [n for n in map(Requirement, PROJECT["dependencies"]) if n.name in pins]
    assert needs and all(need.specifier.contains(pins[need.name]) for need in needs)


def test_conda_gets_the_same_dependencies():
    text = (ROOT / "environment.yml").read_text("utf-8")
    listed = re.findall(r"- (\S+)", text.replace("matplotlib-base", "matplotlib"))
    assert set(PROJECT["dependencies"]) <= set(listed)
