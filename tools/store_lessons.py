"""Run lessons from the top and store them with their outputs.

uv run python tools/store_lessons.py [NOTEBOOK ...] [--figures FOLDER]
"""

import argparse
import base64
import os
import re
import shutil
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from PIL import Image

from gicaps_edu.lesson import NO_LONGER, unfold

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
PNG = re.compile(r'(?<=data:image/png;base64,)[^"]+')
ROLES = ("answer", "prose", "question", "with-figure")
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


def role(cell: nbformat.NotebookNode) -> str | None:
    """Which of ROLES a cell that has been run plays, if any."""
    if cell.cell_type == "markdown":
        return None
    if "with hidden_answer():" in cell.source:
        return "answer"
    speaks = re.search(r"^(say|claim)\(", cell.source, re.M)
    if speaks and all("text/markdown" in out.get("data", {}) for out in cell.outputs):
        return "prose"
    return None


def failed_claims(notebook: nbformat.NotebookNode) -> list[str]:
    """The lines in which a lesson that has been run says that a claim fails."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    text = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    return [line for line in text.splitlines() if NO_LONGER in line]


def smaller(png: str) -> str:
    """A base64 PNG in 256 colours, which takes a third of the room."""
    file = BytesIO()
    picture = Image.open(BytesIO(base64.b64decode(png))).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def tidy(notebook: nbformat.NotebookNode) -> None:
    """Drop what differs between machines, tag each cell's role, and fold its source."""
    notebook.metadata = nbformat.from_dict(METADATA)  # widget state goes with the rest
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        tags = [tag for tag in cell.metadata.pop("tags", []) if tag not in ROLES]
        for derived in ("mystnb", "jupyter", "cellView"):
            cell.metadata.pop(derived, None)
        if own := role(cell):
            tags.append(own)
        if tags:
            cell.metadata["tags"] = tags
        if own in ("answer", "prose"):  # for JupyterLab, and for Colab
            cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
        if cell.cell_type == "code":
            tidy_outputs(cell)


def tidy_outputs(cell: nbformat.NotebookNode) -> None:
    """Drop widgets, keep one small copy of each picture, and copy out its alt text."""
    cell.outputs = [out for out in cell.outputs if WIDGET not in out.get("data", {})]
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" in data:
            data.pop("text/html", None)
            data["image/png"] = smaller(data["image/png"])
            # Our pictures carry their description. Plain matplotlib's is the cell's.
            alt = cell.metadata.get("alt", data["text/plain"])
            output.metadata.setdefault("image/png", {})["alt"] = alt
            cell.metadata["mystnb"] = {"image": {"alt": alt}}
        elif "text/html" in data:
            data["text/html"] = PNG.sub(lambda png: smaller(png[0]), data["text/html"])


def save_figures(notebook: nbformat.NotebookNode, folder: Path, name: str) -> None:
    """Write each stored figure as a file, to look at."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, cell in enumerate(notebook.cells):
        outputs = [part for out in cell.get("outputs", []) for part in unfold(out)]
        for index, output in enumerate(outputs):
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
        if failed := failed_claims(notebook):
            raise SystemExit("\n".join([f"{path.name} is not stored.", *failed]))
        tidy(notebook)
        nbformat.write(notebook, path)
        if arguments.figures:
            save_figures(notebook, arguments.figures, path.stem)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
