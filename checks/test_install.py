"""Install the course outside the checkout, as the manual says, and use its commands.

This needs uv and git, and may download dependencies. The routes by git install HEAD.
"""

import os
import re
import shlex
import subprocess
from zipfile import ZipFile

import pytest

from tests.lessons import LESSONS, ROOT

LOAD_ALL = (
    "from gicaps_edu.datasets import *; [load_dataset(name) for name in DATASETS]"
)


OUTSIDE = ["PYTHONPATH", "VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in OUTSIDE}
ENVIRONMENT["UV_COMPILE_BYTECODE"] = "0"


def run(folder, *command):
    return subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True)


def install(folder, source):
    """Install into an empty folder, start the course, and return its programs."""
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    run(folder, "uv", "venv", "--quiet", "--python", python, "env")
    run(folder, "uv", "pip", "install", "--quiet", "--python", "env", source)
    run(folder, programs / "gicaps-edu", "start", "lessons", "--no-launch")
    assert {file.stem for file in (folder / "lessons").glob("*.ipynb")} == set(LESSONS)
    return programs


def first_commands(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return map(shlex.split, re.search(r"```sh\n([^`]*)```", text)[1].splitlines())


@pytest.mark.core
def test_a_students_wheel_has_no_answers_and_no_sphinx(tmp_path):
    run(ROOT, "uv", "build", "-q", "--out-dir", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        held = b"".join(map(archive.read, archive.namelist()))
    scripts = b"".join(file.read_bytes() for file in ROOT.glob("homework/*.py"))
    for secret in b"BEGIN SOLUTION", b"Marking guide", b"def unsafe_share":
        assert secret in scripts and secret not in held

    programs = install(tmp_path, wheel)
    assert not list(tmp_path.glob("env/**/sphinx"))
    for command in "homework", "slides":
        words = [programs / "gicaps-edu", command, "new"]
        said = subprocess.run(words, cwd=tmp_path, env=ENVIRONMENT, capture_output=True)
        assert said.returncode == 1 and not (tmp_path / "new").exists()
        assert f"uv run --extra {command} gicaps-edu".encode() in said.stderr


def test_a_git_url_gives_data_and_figures(tmp_path):
    programs = install(tmp_path, f"git+{ROOT.as_uri()}")
    run(tmp_path, programs / "python", "-c", LOAD_ALL)
    run(tmp_path, programs / "gicaps-edu", "figures", "figures")
    assert (tmp_path / "figures" / "smote-vs-gicaps.png").stat().st_size > 10_000


def test_a_teachers_commands_work_in_a_fresh_clone(tmp_path):
    run(tmp_path, "git", "clone", "--quiet", ROOT, "clone")
    clone = tmp_path / "clone"
    write, (_, course), generate = first_commands("homework.md")
    run(clone, *write)
    assert not list(clone.glob(".venv/**/sphinx"))
    run(clone / course, *generate)
    assert (clone / course / "release/scores/scores.ipynb").is_file()

    (slides,) = first_commands("teaching.md")
    run(clone, *slides)
    decks = {file.stem for file in (clone / slides[-1]).glob("*.html")}
    assert decks == {"demonstration", *list(LESSONS)[1:13]}
    assert not subprocess.check_output(["git", "status", "--porcelain"], cwd=clone)
