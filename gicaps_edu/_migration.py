"""Open what release aaa9f6f saved with joblib.

A pickle names each object's module and class. Those of that release lead here, where an
object takes today's class, and gains the attributes that it lacks.
"""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from gicaps_edu._intake.columns import Kind
from gicaps_edu._intake.schema import Column, Schema
from gicaps_edu.evaluation.classifier import RemedyClassifier
from gicaps_edu.evaluation.goals import Goal
from gicaps_edu.evaluation.learner import Learner
from gicaps_edu.evaluation.models import needs_plain_names
from gicaps_edu.evaluation.preparation import (
    Imputer,
    OwnColumns,
    Preparation,
    UserSteps,
)
from gicaps_edu.evaluation.results import Run


def _classifier(old: dict) -> dict:
    new: dict = {"min_recall": None, "capacity": None}
    if "columns_" in old:  # it was fitted
        new |= {"schema_": _schema(old), "seen_": None}
    return old | new


def _schema(old: dict) -> Schema:
    """What the first step knows of the columns. A user's own steps get them raw."""
    steps = (s for s in old["learner_"].steps_ if not isinstance(s, Imputer))
    first = next(steps, None)
    first = first.preparation if isinstance(first, OwnColumns) else first
    columns = [
        Column(name, Kind.TEXT, "left out") for name in old.pop("given_columns_")
    ]
    for j, name in enumerate(old.pop("columns_")):
        column = Column(name, Kind.TEXT, "feature", stated=True)
        if name in old["marks_"]:
            column = column._replace(kind=Kind.TICK)
        elif isinstance(first, Preparation) and j in first.categories:
            column = column._replace(categories=tuple(first.categories[j]))
        elif isinstance(first, Preparation):
            column = column._replace(kind=first.kinds[j])
        columns.append(column)
    return Schema().amended(*columns)


def _learner(old: dict) -> dict:
    if "steps_" not in old:  # a wrapper keeps one that was never fitted
        return old
    steps = [s if isinstance(s, Preparation) else UserSteps(s) for s in old["steps_"]]
    before, after = (_imputers(old.pop(name)) for name in ("fills_", "later_fills_"))
    last = old.pop("preparation_")
    own_columns = OwnColumns(last, needs_plain_names(old["model"]))
    end = {"numbers": [last], "columns": [own_columns], "table": []}[old.pop("form_")]
    return old | {"steps_": [*before, *steps, *after, *end]}


def _imputers(fills: dict) -> list[Imputer]:
    return [Imputer({name: float(v) for name, v in fills.items()})] if fills else []


def _preparation(old: dict) -> dict:
    return old | {"kinds": [Kind[name] for name in old["kinds"]]}


def _run(old: dict) -> dict:
    extras = old["extras"].assign(calibrated=old["recalibrate"])
    return old | {"goal": Goal(old["miss_cost"]), "extras": extras}


def _upgraded(today: type, upgrade: Callable[[dict], dict]) -> type:
    def restore(self: Any, state: dict) -> None:
        self.__class__ = today
        vars(self).update(upgrade(state))

    bases = (dict,) if issubclass(today, dict) else ()  # the same layout in memory
    return type(today.__name__, bases, {"__setstate__": restore})


def register() -> None:
    """Let pickle find the old modules."""
    for name, stand_in in {
        "classifier": _upgraded(RemedyClassifier, _classifier),
        "learner": _upgraded(Learner, _learner),
        "preparation": _upgraded(Preparation, _preparation),
        "run": _upgraded(Run, _run),
    }.items():
        module = ModuleType(f"gicaps_edu.evaluation.comparison.{name}")
        setattr(module, stand_in.__name__, stand_in)
        sys.modules[module.__name__] = module
