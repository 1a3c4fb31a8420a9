"""The code that a lesson gains in Colab.

Each function's source is copied into a cell, so it holds its own imports.
"""


def install_course(address: str) -> None:
    """Add the course and the libraries that are missing, and replace nothing."""
    import subprocess
    import sys
    from importlib import invalidate_caches, metadata
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from packaging.requirements import Requirement

    def version(name: str) -> str:
        return next((found.version for found in metadata.distributions(name=name)), "")

    def pip_install(*arguments: str) -> None:
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-input"]
        pip = subprocess.run([*command, *arguments], capture_output=True, text=True)
        invalidate_caches()
        if pip.returncode:
            raise RuntimeError(
                f"The course could not be installed from {address}\n"
                "The cells below will not work yet. Run this cell again, and if it "
                f"still fails, show your lecturer what pip said:\n{pip.stderr[-1500:]}"
            )

    if not version("gicaps-edu"):
        pip_install("--no-deps", f"gicaps-edu @ {address}")
    missing = []
    for need in map(Requirement, metadata.requires("gicaps-edu") or []):
        if need.name == "jupyterlab" or (need.marker and not need.marker.evaluate()):
            continue
        if not (here := version(need.name)):
            missing.append(str(need))
        elif not need.specifier.contains(here, prereleases=True):
            print(f"The course expects {need}, and this is {here}. A cell may fail.")
    if missing:
        # A library that is replaced once it is loaded breaks until a restart.
        names = {found.name for found in metadata.distributions()}
        with TemporaryDirectory() as folder:
            held = Path(folder, "held.txt")
            held.write_text("\n".join(f"{n}==={version(n)}" for n in names if n))
            pip_install("--constraint", str(held), *missing)
    print("The course is ready.")


def upload_table(wanted: bool) -> None:
    """Ask for a file, and say how the lesson is to find it."""
    if not wanted:
        print("For a file of your own, tick UPLOAD and run this cell again.")
        return
    from google.colab import files

    if not (names := list(files.upload())):
        print("No file arrived. Run this cell again to choose one.")
        return
    print("Now untick UPLOAD. In the next cell, set LABEL, and this path:")
    for name in names:
        print(f"PATH = {name!r}")


def download_results(wanted: bool, saved: dict) -> None:
    """Send the run's folder to the browser, as one file."""
    if not wanted:
        print("Colab will delete these files. Tick DOWNLOAD and run this cell again.")
        return
    from shutil import make_archive

    from google.colab import files

    run = next(iter(saved.values())).parent
    files.download(make_archive(f"{run.parent}-{run.name}", "zip", run))
