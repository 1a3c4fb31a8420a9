"""Open what release aaa9f6f saved with joblib.

A pickle names each object's module and class. Those of that release lead here, where an
object takes today's class, and gains the attributes that it lacks.
"""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from gicaps_edu.evaluation.classifier import RemedyClassifier
from gicaps_edu.evaluation.learner import Learner
from gicaps_edu.evaluation.preparation import Preparation
from gicaps_edu.evaluation.results import Run


def _classifier(old: dict) -> dict:
    return old | {"min_recall": None, "capacity": None}


def _upgraded(today: type, upgrade: Callable[[dict], dict]) -> type:
    def restore(self: Any, state: dict) -> None:
        self.__class__ = today
        vars(self).update(upgrade(state))

    return type(today.__name__, (), {"__setstate__": restore})


def register() -> None:
    """Let pickle find the old modules."""
    for name, stand_in in {
        "classifier": _upgraded(RemedyClassifier, _classifier),
        "learner": Learner,
        "preparation": Preparation,
        "run": Run,
    }.items():
        module = ModuleType(f"gicaps_edu.evaluation.comparison.{name}")
        setattr(module, stand_in.__name__, stand_in)
        sys.modules[module.__name__] = module
