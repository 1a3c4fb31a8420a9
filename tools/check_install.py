"""Install the course outside the checkout, from a wheel and from git, and try it.

uv run python tools/check_install.py

It needs uv and git, and may download dependencies. The git route installs HEAD.
"""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
LOAD_ALL = (
    "from gicaps_edu.datasets import *; [load_dataset(name) for name in DATASETS]"
)


def run(folder: Path, *command: str | Path) -> None:
    subprocess.run(command, cwd=folder, check=True)


def try_install(source: str, folder: Path) -> None:
    """Install into an empty folder, and use both commands there."""
    folder.mkdir()
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    run(folder, "uv", "venv", "--quiet", "--python", python, "env")
    run(folder, "uv", "pip", "install", "--quiet", "--python", "env", source)
    run(folder, programs / "python", "-c", LOAD_ALL)
    run(folder, programs / "gicaps-edu", "start", "lessons", "--no-launch")
    run(folder, programs / "gicaps-edu", "figures", "figures")
    for lesson in (ROOT / "notebooks").glob("*.ipynb"):
        assert (folder / "lessons" / lesson.name).is_file(), f"{lesson.name} is missing"
    assert (folder / "figures" / "smote-vs-gicaps.png").stat().st_size > 10_000


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        scratch = Path(name)
        run(ROOT, "uv", "build", "--quiet", "--out-dir", scratch)
        try_install(str(next(scratch.glob("*.whl"))), scratch / "from wheel")
        try_install(f"git+{ROOT.as_uri()}", scratch / "from git")
    print("Both installations work.")
