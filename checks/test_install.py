"""Install the course outside the checkout, as the manual says, and use its commands.

This needs uv and git, and may download dependencies. The git route installs HEAD.
"""

import os
import subprocess

import pytest

from tests.lessons import LESSONS, ROOT

LOAD_ALL = (
    "from gicaps_edu.datasets import *; [load_dataset(name) for name in DATASETS]"
)


@pytest.fixture
def install(tmp_path):
    """Install into an empty folder, and give a way to run its programs there."""
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    outside = ["PYTHONPATH", "VIRTUAL_ENV"]
    env = {name: value for name, value in os.environ.items() if name not in outside}

    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=env, check=True)

    def install_from(source):
        python = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
        run("uv", "venv", "--quiet", "--python", python, "env")
        run("uv", "pip", "install", "--quiet", "--python", "env", source)
        run(programs / "gicaps-edu", "start", "lessons", "--no-launch")
        copied = {file.stem for file in (tmp_path / "lessons").glob("*.ipynb")}
        assert copied == set(LESSONS)
        return lambda program, *arguments: run(programs / program, *arguments)

    return install_from


def test_the_wheel_writes_decks(install, tmp_path):
    subprocess.run(["uv", "build", "-q", "--out-dir", tmp_path], cwd=ROOT, check=True)
    run = install(next(tmp_path.glob("*.whl")))
    run("gicaps-edu", "slides", "decks")
    decks = {file.stem for file in (tmp_path / "decks").glob("*.html")}
    assert {"demonstration", *list(LESSONS)[1:10]} <= decks


def test_a_git_url_with_the_released_extra_gives_data_figures_and_homework(
    install, tmp_path
):
    run = install(f"gicaps-edu[slides] @ git+{ROOT.as_uri()}")
    run("python", "-c", LOAD_ALL)
    run("gicaps-edu", "figures", "figures")
    assert (tmp_path / "figures" / "smote-vs-gicaps.png").stat().st_size > 10_000
    run("gicaps-edu", "homework", "course")
    assert len(list(tmp_path.glob("course/source/*/*.ipynb"))) == 3
