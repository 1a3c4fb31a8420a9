"""The API reference, from the docstrings of the public names."""

import inspect

from tools.public_names import public_modules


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
