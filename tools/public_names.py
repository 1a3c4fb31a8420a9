"""List the package's public names, with their parameters.

uv run python -m tools.public_names > tests/public_names.txt
"""

import inspect
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import gicaps_edu


def public_modules() -> Iterator[ModuleType]:
    """Every module that has an `__all__`."""
    yield gicaps_edu
    for found in pkgutil.walk_packages(gicaps_edu.__path__, "gicaps_edu."):
        # Read before importing: a private module may need an extra.
        if "\n__all__ = " in Path(find_spec(found.name).origin).read_text("utf-8"):
            yield import_module(found.name)


def parameters(thing: Any) -> list[str]:
    """A callable's parameter names, with "=" after those that have a default."""
    if not callable(thing):
        return []
    found = inspect.signature(thing).parameters.values()
    return [p.name + ("" if p.default is p.empty else "=") for p in found]


if __name__ == "__main__":
    for module in public_modules():
        for name in module.__all__:
            print(f"{module.__name__}:{name}", *parameters(getattr(module, name)))
