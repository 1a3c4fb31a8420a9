"""The package's layers, and the names that it has promised to keep."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module

import pytest

import gicaps_edu
from tests.lessons import LESSONS, ROOT, cells
from tools.public_names import parameters, public_modules

LAYERS = [
    {"_types", "_progress", "_writing", "_seeding"},
    {"geometry"},
    {"_intake"},
    {"sampling"},
    {"datasets", "tables", "article", "measures"},
    {"simulation"},
    {"evaluation"},
    {"experiments"},
    {"plots"},
    {"evaluation.page", "evaluation.auditing", "evaluation.decision", "_migration"},
    {"", "article_figures"},
    {"widgets", "exercises", "lesson", "classroom", "cli"},
]
LAYER = {part: number for number, parts in enumerate(LAYERS) for part in parts}
# The course is these parts and the other lessons, with all that they import.
COURSE = [
    "geometry",
    "sampling",
    "simulation",
    "article",
    "article_figures",
    "classroom",
]
APPLIED = {"tables", "evaluation", "_intake", "_migration"}
APPLIED_LESSONS = ("08", "09", "10")
# What a sampler needs to take a DataFrame and its labels.
SHARED_INTAKE = [
    "columns",
    "frames",
    "ids",
    "labels",
    "limits",
    "origins",
    "source",
    "wording",
]
FILES = {file.relative_to(ROOT) for file in (ROOT / "gicaps_edu").rglob("*.py")}
MODULES = {
    ".".join(file.with_suffix("").parts).removesuffix(".__init__"): ROOT / file
    for file in FILES
}
PROMISED = {
    words[0]: words[1:]
    for line in (ROOT / "tests" / "public_names.txt").read_text("utf-8").splitlines()
    if (words := line.split())
}


def imported(source):
    """The (module, name) of each of our imports, inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gicaps_edu"):
            yield from ((node.module, alias.name) for alias in node.names)


def layer(module):
    parts = module.split(".")[1:]
    return LAYER.get(".".join(parts[:2]), LAYER["".join(parts[:1])])


def modules_used(source):
    """Our modules that a text imports. A top-level name counts as its own module."""
    used = set()
    for module, name in imported(source):
        if f"{module}.{name}" in MODULES:
            module = f"{module}.{name}"
        elif module == "gicaps_edu":
            module = getattr(gicaps_edu, name).__module__
        used.add(module)
    return used


USES = {own: modules_used(file.read_text("utf-8")) for own, file in MODULES.items()}


def test_imports_run_one_way():
    upwards = [(a, b) for a in USES for b in USES[a] if layer(b) > layer(a)]
    assert upwards == []
    TopologicalSorter(USES).prepare()  # raises on a cycle


def part(module):
    return f"{module}.".split(".")[1]


def is_applied(module):
    shared = module in [f"gicaps_edu._intake.{name}" for name in SHARED_INTAKE]
    return part(module) in APPLIED and not shared


def crossings(modules):
    """Each chain of imports that leads from these modules to the applied side."""
    chains, seen = [[module] for module in sorted(modules)], set(modules)
    for chain in chains:
        if not is_applied(chain[-1]):
            further = USES[chain[-1]] - seen
            seen |= further
            chains += [[*chain, module] for module in further]
    return [" → ".join(chain) for chain in chains if is_applied(chain[-1])]


def test_the_courses_packages_never_import_the_applied_side():
    assert crossings({module for module in MODULES if part(module) in COURSE}) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_only_lessons_8_to_10_import_the_applied_side(lesson):
    used = modules_used("\n".join(cell.source for cell in cells(lesson, "code")))
    exercises = {f"gicaps_edu.exercises.lesson_{lesson[:2]}"} & MODULES.keys()
    found = crossings(used | exercises)
    assert bool(found) == lesson.startswith(APPLIED_LESSONS), found


def test_importing_loads_no_drawing_and_changes_no_setting():
    program = """
import sys, warnings
import imblearn, numpy as np, pandas as pd, sklearn

def settings():
    return repr([np.get_printoptions(), np.geterr(), np.random.get_state(),
                 sklearn.get_config(), pd.options.display.precision, warnings.filters])

before = settings()
import gicaps_edu
assert settings() == before
heavy = {"matplotlib", "seaborn", "IPython", "ipywidgets", "jupyterlab"}
assert not heavy & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_uses_only_public_names(lesson):
    source = "\n".join(cell.source for cell in cells(lesson, "code"))
    used = {f"{module}:{name}" for module, name in imported(source)}
    used |= {f"gicaps_edu.article:{n}" for n in re.findall(r"\barticle\.(\w+)", source)}
    assert used and used <= PROMISED.keys()


def test_every_promised_name_keeps_its_parameters():
    for path, promised in PROMISED.items():
        module, name = path.split(":")
        now = parameters(getattr(import_module(module), name))
        assert now[: len(promised)] == promised, path
        assert all(added.endswith("=") for added in now[len(promised) :]), path


def test_every_public_name_is_promised():
    public = {f"{m.__name__}:{name}" for m in public_modules() for name in m.__all__}
    assert public == PROMISED.keys()
