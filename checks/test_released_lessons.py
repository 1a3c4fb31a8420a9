"""A learner's copy of a release's lessons must run to its end on today's package."""

import re
import subprocess

import nbformat
import pytest
from nbclient import NotebookClient

from gicaps_edu.exercises import solution_text
from tests.lessons import ROOT

RELEASES = ["5d437f9", "aaa9f6f", "d8d860b"]
# These import experiments.quality. CHANGELOG.md gives the upgrade step.
BROKEN = ("5d437f9:notebooks/08_", "5d437f9:notebooks/09_")


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8")


RELEASED = [
    pytest.param(
        f"{release}:{path}", marks=[pytest.mark.core] * (release == RELEASES[-1])
    )
    for release in RELEASES
    for path in git("ls-tree", "--name-only", release, "notebooks/").split()
    if path.endswith(".ipynb") and not f"{release}:{path}".startswith(BROKEN)
]


@pytest.mark.parametrize("lesson", RELEASED)
def test_a_released_lesson_runs_to_its_end_and_takes_our_solutions(lesson, tmp_path):
    notebook = nbformat.reads(git("show", lesson), as_version=4)
    names = re.findall(r'check\("(\w+)"', "".join(c.source for c in notebook.cells))
    pasted = [nbformat.v4.new_code_cell(solution_text(name)) for name in names]
    notebook.cells += pasted
    NotebookClient(notebook, kernel_name="python3").execute(cwd=tmp_path)
    for cell in pasted:
        assert cell.outputs[-1].data["text/plain"].startswith("✓"), cell.source
