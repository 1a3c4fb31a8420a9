"""Build the website from the README, the lessons, the manual and the docstrings.

uv run --group site python -m tools.build_site

It goes to build/site, and works offline. A warning is an error.
"""

import inspect
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sphinx.cmd.build import build_main

from tools.public_names import public_modules

ROOT = Path(__file__).parents[1]
SITE = ROOT / "build" / "site"
CREDITS = "gicaps_edu/datasets/SOURCES.md"
MANUAL = [
    "installing",
    "findings",
    "teaching",
    "sampler",
    "compare",
    "evidence",
    "audit",
    "files",
    "contributing",
]


def gather(pages: Path) -> None:
    """Copy the pages in the repository's layout, so that their links hold."""
    shutil.copytree(ROOT / "docs", pages / "docs")
    for file in [CREDITS, "notebooks/glossary.md"]:
        (pages / file).parent.mkdir(parents=True)
        shutil.copy(ROOT / file, pages / file)
    lessons = sorted((ROOT / "notebooks").glob("*.ipynb"))
    for lesson in lessons:
        nbformat.write(for_reading(lesson), pages / "notebooks" / lesson.name)
    (pages / "api.rst").write_text(api_reference(), encoding="utf-8")
    contents = {
        "Lessons": [
            *(f"notebooks/{one.stem}" for one in lessons),
            "notebooks/glossary",
        ],
        "Manual": [f"docs/{page}" for page in MANUAL],
        "Reference": ["api", CREDITS],
    }
    index = [(ROOT / "README.md").read_text(encoding="utf-8")]
    for caption, names in contents.items():
        index += ["```{toctree}", ":hidden:", f":caption: {caption}", *names, "```"]
    (pages / "index.md").write_text("\n".join(index), encoding="utf-8")


def for_reading(lesson: Path) -> nbformat.NotebookNode:
    """A lesson without the code of its prose, and with a note for each live figure."""
    notebook = nbformat.read(lesson, as_version=4)
    for position, cell in enumerate(notebook.cells):
        tags = cell.metadata.setdefault("tags", [])
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            tags.append("hide-input" if cell.outputs else "hide-cell")
        if "live" in tags:
            note = "```{note}\nIn JupyterLab, a live figure stands here.\n```"
            notebook.cells[position] = nbformat.v4.new_markdown_cell(note)
    return notebook


def api_reference() -> str:
    """A section for each public module, and each name at its shortest import path."""
    lines, seen = ["API reference", "=" * 13, ""], set()
    for module in public_modules():
        lines += [module.__name__, "-" * len(module.__name__), ""]
        lines += [f".. automodule:: {module.__name__}", ""]
        for name in module.__all__:
            thing = getattr(module, name)
            if inspect.isfunction(thing) and thing not in seen:
                lines += [f".. autofunction:: {name}", ""]
            elif inspect.isclass(thing) and thing not in seen:
                lines += [f".. autoclass:: {name}", "", *_our_methods(thing)]
            elif not callable(thing) and not inspect.ismodule(thing):
                lines += [f".. py:data:: {name}", f"   :value: {thing!r}", ""]
            if callable(thing):
                seen.add(thing)
    return "\n".join(lines)


def _our_methods(kind: type) -> list[str]:
    """Not those that scikit-learn and matplotlib add, which link to their manuals."""
    return [
        f"   .. automethod:: {name}\n"
        for name, method in inspect.getmembers(kind, inspect.isfunction)
        if method.__module__.startswith("gicaps_edu") and not name.startswith("_")
    ]


if __name__ == "__main__":
    shutil.rmtree(SITE, ignore_errors=True)
    with TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        gather(pages)
        options = ["-W", "-q", "-c", pages / "docs", "-d", Path(scratch, "trees")]
        if failure := build_main([str(part) for part in [*options, pages, SITE]]):
            raise SystemExit(failure)
    print(f"Open {SITE / 'index.html'}")
