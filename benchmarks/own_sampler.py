"""A sampler of one's own on the study's folds, set against the stored results."""

import hashlib
import inspect
import pkgutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks import study_plan as plan
from gicaps_edu.evaluation.learner import BASELINE, TUNED
from gicaps_edu.evaluation.scores import SCORES
from gicaps_edu.experiments.study import differences_from, stored

COMPARISONS = [
    *(("average_precision", other) for other in (BASELINE, "SMOTE", "GICaPS")),
    *(("f1", other) for other in (BASELINE, TUNED, "SMOTE", "GICaPS")),
]


@dataclass
class FromFunction:
    """A function (real, majority, n_new, seed), which `simulate` takes too."""

    function: Callable
    random_state: int | None = None

    def fit_resample(self, X: np.ndarray, y: np.ndarray) -> tuple:
        real, majority = X[y == 1], X[y == 0]
        n_new = len(majority) - len(real)
        new = self.function(real, majority, n_new, self.random_state)
        return np.vstack([X, new]), np.append(y, np.ones(len(new), dtype=int))


def find(name: str) -> Any:
    """The sampler that "module:name" names: a class, an instance or a function."""
    if ":" not in name:
        raise ValueError(f"{name!r} is not MODULE:CLASS, as in my_sampler:MySampler.")
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise ValueError(
            f"Cannot import {name}: {error}. For a class MySampler in the file "
            "my_sampler.py, in this folder, write my_sampler:MySampler."
        ) from error
    if not hasattr(found, "fit_resample"):
        if isinstance(found, type) or not callable(found):
            raise ValueError(f"{name} is no sampler: it needs fit_resample(X, y).")
        return FromFunction(found)
    try:
        return found() if isinstance(found, type) else found
    except TypeError as error:
        raise ValueError(
            f"{name} needs arguments: {error}. Make an instance in its module, and "
            "give that instance's name in place of the class's."
        ) from error


def fingerprint(name: str) -> str:
    """Changes with the sampler's code, so that an edit never resumes an old run."""
    home = inspect.getmodule(type(find(name)))
    sources = set()
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        installed = file.startswith((sys.prefix, sys.base_prefix))
        if Path(file).is_file() and (module is home or not installed):
            sources.add(Path(file).read_bytes())
    return hashlib.sha256(b"".join([name.encode(), *sorted(sources)])).hexdigest()[:16]


def problems(quick: bool) -> list[str]:
    """The study's problems or, if `quick`, the first of each family."""
    included = stored("study_problems").query("included")
    return list((included.drop_duplicates("family") if quick else included)["problem"])


def measure(name: str, problem: str) -> dict[str, pd.DataFrame]:
    """The sampler's scores on one problem, with each of the study's learners."""
    return {"scores": plan.measure_scores(*plan.load(problem), {name: find(name)})}


def report(name: str, scores: pd.DataFrame) -> str:
    """The sampler's paired differences, and the problems on which it failed."""
    failures = scores[scores["failed"] != ""].drop_duplicates("problem")
    n_problems = scores["problem"].nunique()
    lines = [f"{name} failed on {len(failures)} of {n_problems} problems."]
    for reason, rows in failures.groupby("failed", sort=False):
        lines += [f"- {reason}", f"  on {', '.join(rows['problem'])}"]
    if len(failures) == n_problems:
        return "\n".join(lines)
    gains = differences_from(scores, COMPARISONS)
    n_families, n_left = gains[["families", "problems"]].iloc[0]
    if n_families < 2:
        return "\n".join([*lines, "A confidence interval needs two families."])
    gains["clear"] = np.select(
        [gains["low"] > 0, gains["high"] < 0], ["better", "worse"], "no"
    )
    table = gains.drop(columns=["families", "problems"]).rename(index=SCORES)
    return "\n".join(
        [
            f"{name} minus the stored results, on {n_left} problems in {n_families} "
            "families:\n",
            table.rename_axis(["score", "minus"]).to_string(
                float_format="{:+z.3f}".format
            ),
            f"\nThe {len(table)} confidence intervals hold together with 95% "
            "confidence. F1 is at a threshold of 0.5, unless it is tuned.\n",
            *lines,
        ]
    )
