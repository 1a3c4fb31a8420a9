"""Look inside a user's model: what it wraps, what it does already, what it needs."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTEN
from sklearn.base import clone, is_regressor
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import StackingClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    FixedThresholdClassifier,
    TunedThresholdClassifierCV,
    check_cv,
)
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from gicaps_edu._intake.columns import kind_of
from gicaps_edu._intake.splitting import Split
from gicaps_edu._types import Indices
from gicaps_edu.evaluation.preparation import holds_categories

WRAPPERS = (
    CalibratedClassifierCV,
    FixedThresholdClassifier,
    StackingClassifier,
    TunedThresholdClassifierCV,
    VotingClassifier,
)
GRIDS = ("param_grid", "param_distributions")  # a search has one of these
# Settings that favour a class, in scikit-learn, XGBoost and LightGBM, and when not.
WEIGHTS: dict[str, list] = {
    "class_weight": [None],
    "scale_pos_weight": [None, 1],
    "is_unbalance": [None, 0],
}


def checked(model: Any) -> Any:
    """The model to use, or the reason that it cannot be one."""
    model = LogisticRegression(max_iter=1000) if model is None else model
    steps = flatten(model)
    if any(hasattr(step, "fit_resample") for step in steps):
        raise ValueError(
            "The model resamples, so 'No resampling' would not be true of it. Take its "
            "sampler out, and pass that in samplers=, or as RemedyClassifier's method."
        )
    if not steps or isinstance(steps[-1], type) or not offers(steps[-1], "predict"):
        raise TypeError(f"model must be a classifier, such as SVC(), not {model!r}.")
    if is_regressor(steps[-1]):
        raise TypeError(f"model must be a classifier, and {model!r} is a regressor.")
    return model


def offers(model: Any, method: str) -> bool:
    """Will the model have this method once it is fitted?"""
    last = flatten(model)[-1]
    # Until it is fitted, a stack hides the methods of its default logistic regression.
    stack = isinstance(last, StackingClassifier) and last.final_estimator is None
    return stack or hasattr(model, method)


def flatten(model: Any) -> list:
    """A model as a flat list of steps, with the classifier last."""
    if isinstance(model, Pipeline):
        return [inner for _, outer in model.steps for inner in flatten(outer)]
    return [] if model is None or model == "passthrough" else [model]


def split(model: Any) -> tuple[list, Any]:
    """The steps that prepare a table, and the rest, which starts at any sampler."""
    steps = flatten(model)
    for i, step in enumerate(steps):
        if hasattr(step, "fit_resample"):
            return steps[:i], type(model)(
                [(str(j), s) for j, s in enumerate(steps)][i:]
            )
    return steps[:-1], steps[-1]


def parts(model: Any) -> list:
    """The model, and every estimator inside it."""
    inside = model.get_params().values()
    return [model, *(part for part in inside if hasattr(part, "fit"))]


def seeded(estimator: Any, seed: int) -> Any:
    """A fresh copy, in which every random_state that was left at None is `seed`."""
    copy = clone(estimator)
    unset = [
        name
        for name, value in copy.get_params().items()
        if name.split("__")[-1] == "random_state" and value is None
    ]
    return copy.set_params(**dict.fromkeys(unset, seed))


def is_wrapper(model: Any) -> bool:
    """Is this a search, a calibration or the like, around classifiers of its own?"""
    if getattr(model, "cv", None) == "prefit" or getattr(model, "estimator", 0) is None:
        return False
    return isinstance(model, WRAPPERS) or any(hasattr(model, name) for name in GRIDS)


def wrapped(wrapper: Any, wrap: Callable[[Any], Any]) -> Any:
    """A copy in which each classifier is the parameter `model` of what `wrap` gives."""
    copy = clone(wrapper)
    if hasattr(copy, "estimators"):
        members = [(name, m if m == "drop" else wrap(m)) for name, m in copy.estimators]
        return copy.set_params(estimators=members)
    for name in GRIDS:
        if hasattr(copy, name):
            grids = [{f"model__{k}": v for k, v in g.items()} for g in _grids(copy)]
            setattr(copy, name, grids if len(grids) > 1 else grids[0])
    return copy.set_params(estimator=wrap(copy.estimator))


def fitted_members(wrapper: Any) -> list:
    """The classifiers that a wrapper has fitted."""
    members = [
        getattr(wrapper, name, None) for name in ("best_estimator_", "estimator_")
    ]
    members += [
        one.estimator for one in getattr(wrapper, "calibrated_classifiers_", [])
    ]
    return list(filter(None, [*members, *getattr(wrapper, "estimators_", [])]))


def comes_from(estimator: Any, library: str) -> bool:
    """Tell a library's estimators without importing it."""
    return any(c.__module__.split(".")[0] == library for c in type(estimator).__mro__)


def ignores_labels(step: Any) -> bool:
    """Is this step known to learn from X alone?"""
    return all(
        type(part).__module__.startswith("sklearn.")
        and not get_tags(part).target_tags.required
        for part in parts(step)
    )


def own_remedies(model: Any) -> list[str]:
    """Whatever in the model already resamples, or weights the classes."""
    found = []
    for name, value in _settings(model):
        if hasattr(value, "fit_resample") or (
            hasattr(value, "predict")
            and comes_from(value, "imblearn")
            and not isinstance(value, Pipeline)
        ):
            found.append(type(value).__name__)
        elif name in WEIGHTS and value not in WEIGHTS[name]:
            found.append(f"{name}={value!r}")
    return list(dict.fromkeys(found))


def own_folds(model: Any) -> list:
    """The parts of a model that hold rows out to tune, stop or calibrate."""
    return [
        part
        for part in parts(model)
        if getattr(part, "cv", "prefit") != "prefit"
        or getattr(part, "early_stopping", False) is True
        or getattr(part, "probability", False) is True
    ]


def _settings(model: Any) -> Iterator[tuple[str, Any]]:
    """Every parameter at any depth, with each value that a search may give it."""
    yield "", model
    yield from ((k.split("__")[-1], v) for k, v in model.get_params().items())
    for grid in (grid for part in parts(model) for grid in _grids(part)):
        for key, values in grid.items():
            for value in [values] if hasattr(values, "rvs") else values:
                yield key.split("__")[-1], value
                if hasattr(value, "get_params"):
                    yield from _settings(value)


def _grids(search: Any) -> list[dict]:
    grids: Any = next(
        (getattr(search, name) for name in GRIDS if hasattr(search, name)), []
    )
    return [grids] if isinstance(grids, dict) else list(grids)


Folds: TypeAlias = Callable[[int], list[Split]]  # so many, by groups and order


def method_inside(
    model: Any, weights: bool, resamples: bool, X: pd.DataFrame, y: np.ndarray
) -> bool:
    """Is this a wrapper that would go wrong on prepared, resampled or weighted rows?"""
    if not is_wrapper(model):
        return False
    inside = parts(model)
    if coded_labels(model, y) or any(
        isinstance(part, Pipeline) or categories(part, X) for part in inside
    ):
        return True
    if weights:
        return not all(has_fit_parameter(part, "sample_weight") for part in inside)
    return resamples and any(hasattr(part, "cv") for part in inside)


def categories(model: Any, table: pd.DataFrame) -> bool:
    """Does the model name columns, or read this table's categories itself?"""
    reads_them = (
        comes_from(model, "lightgbm")
        or getattr(model, "categorical_features", None) is not None
        or getattr(model, "enable_categorical", False)
    )
    has_them = (holds_categories(kind_of(column)) for _, column in table.items())
    return _names_columns(model) or (bool(reads_them) and any(has_them))


def safe_names(model: Any, table: pd.DataFrame) -> pd.DataFrame:
    """LightGBM and XGBoost refuse a column's name such as "weight [kg]"."""
    if not any(comes_from(flatten(model)[-1], one) for one in ("lightgbm", "xgboost")):
        return table
    names = [re.sub(r'[][{}<":,\s]', "_", str(name)) for name in table]
    if len(set(names)) < len(names):
        names = [f"{name}_{j}" for j, name in enumerate(names)]
    return table.set_axis(names, axis=1)


def users_columns(sampler: Any) -> bool:
    """Must the sampler come before all preparation, because it names columns?"""
    return any(_names_columns(s) or isinstance(s, SMOTEN) for s in flatten(sampler))


def coded_labels(model: Any, y: np.ndarray) -> bool:
    """XGBoost takes no labels but 0, 1, 2, …"""
    if not any(comes_from(part, "xgboost") for part in parts(model)):
        return False
    classes = np.unique(y).tolist()
    return classes != list(range(len(classes)))


def set_folds(
    model: Any, folds: Folds | None, y: np.ndarray, origins: Indices | None
) -> None:
    """Make a model's own folds follow the groups and the order, and hold real rows.

    After resampling, `origins` gives each row's position in y, or NEW.
    """
    if getattr(model, "cv", "prefit") == "prefit":
        return
    if folds is not None:
        n = model.cv if isinstance(model.cv, int) else getattr(model.cv, "n_splits", 5)
        model.set_params(cv=folds(n))
        tests_all = isinstance(model, StackingClassifier) or not getattr(
            model, "ensemble", True
        )
        if tests_all and sum(len(test) for _, test in model.cv) < len(y):
            raise ValueError(
                f"This {type(model).__name__} must test on every training row, so it "
                "cannot keep to an order: the earliest rows have no past to learn from."
            )
    if origins is not None:
        splits = check_cv(model.cv, y, classifier=True).split(y[:, None], y)
        real = [
            tuple(np.flatnonzero(np.isin(origins, side)) for side in s) for s in splits
        ]
        model.set_params(cv=real)


def _names_columns(estimator: Any) -> bool:
    categorical = getattr(estimator, "categorical_features", None)
    by_type = isinstance(categorical, str) and categorical == "from_dtype"
    by_name = isinstance(getattr(estimator, "monotonic_cst", None), dict)
    return by_name or not (categorical is None or by_type)
