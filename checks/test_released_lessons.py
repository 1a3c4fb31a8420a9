"""A learner's copy of a release's lessons must run to its end on today's package."""

import subprocess

import nbformat
import pytest
from nbclient import NotebookClient

from tests.lessons import ROOT

RELEASES = ["5d437f9"]


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8")


RELEASED = [
    f"{release}:{path}"
    for release in RELEASES
    for path in git("ls-tree", "--name-only", release, "notebooks/").split()
    if path.endswith(".ipynb")
]


@pytest.mark.parametrize("lesson", RELEASED)
def test_a_released_lesson_runs_to_its_end(lesson, tmp_path):
    notebook = nbformat.reads(git("show", lesson), as_version=4)
    last = [cell for cell in notebook.cells if cell.cell_type == "code"][-1]
    last.execution_count = None
    NotebookClient(notebook, kernel_name="python3").execute(cwd=tmp_path)
    assert last.execution_count is not None
