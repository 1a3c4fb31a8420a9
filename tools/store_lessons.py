"""Run lessons from the top and store them with their outputs.

uv run python tools/store_lessons.py [NOTEBOOK ...] [--figures FOLDER]
"""

import argparse
import base64
import os
import re
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def run(path: Path) -> nbformat.NotebookNode:
    """Run a lesson in a copy of its folder, where it may write files."""
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:
        shutil.copytree(path.parent, folder, dirs_exist_ok=True)
        client = NotebookClient(
            notebook, kernel_name="python3", record_timing=False, coalesce_streams=True
        )
        client.execute(cwd=folder, env=os.environ | {"TQDM_DISABLE": "1"})
    return notebook


def is_prose(cell: nbformat.NotebookNode) -> bool:
    """Does the cell only check the text's claims, or write a paragraph of it?"""
    outputs = [output.get("data", {}) for output in cell.outputs]
    if not outputs:
        return re.search(r"^\s*assert ", cell.source, re.MULTILINE) is not None
    return "say(" in cell.source and all("text/markdown" in data for data in outputs)


def tidy(notebook: nbformat.NotebookNode) -> None:
    """Drop what differs between machines, fold prose cells, and copy out alt text."""
    notebook.metadata = nbformat.from_dict(METADATA)  # widget state goes with the rest
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata.pop("mystnb", None)
        cell.metadata.pop("jupyter", None)
        if cell.cell_type == "code" and is_prose(cell):
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if WIDGET in data:
                output.data = {"text/plain": "Run this cell to use the live figure."}
            if "image/png" in data:
                data.pop("text/html", None)  # a second copy of the picture
                cell.metadata["mystnb"] = {"image": {"alt": data["text/plain"]}}


def save_figures(notebook: nbformat.NotebookNode, folder: Path, name: str) -> None:
    """Write each stored figure as a file, to look at."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, cell in enumerate(notebook.cells):
        for index, output in enumerate(cell.get("outputs", [])):
            if png := output.get("data", {}).get("image/png"):
                file = folder / f"{name}-{number:03}-{index}.png"
                file.write_bytes(base64.b64decode(png))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all")
    parser.add_argument("--figures", type=Path, help="also write the figures here")
    arguments = parser.parse_args()
    for path in arguments.notebooks or sorted(NOTEBOOKS.glob("*.ipynb")):
        start = time.perf_counter()
        notebook = run(path)
        tidy(notebook)
        nbformat.write(notebook, path)
        if arguments.figures:
            save_figures(notebook, arguments.figures, path.stem)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
