"""What a user's model or sampler needs to be given: which table, labels and folds."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTEN
from sklearn.ensemble import StackingClassifier
from sklearn.model_selection import check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from gicaps_edu._intake.columns import kind_of
from gicaps_edu._intake.splitting import Split
from gicaps_edu._types import Indices
from gicaps_edu.evaluation.comparison.models import (
    comes_from,
    flatten,
    is_wrapper,
    parts,
)
from gicaps_edu.evaluation.comparison.preparation import holds_categories
from gicaps_edu.evaluation.comparison.remedies import BASELINE, WEIGHTS

Folds: TypeAlias = Callable[[int], list[Split]]  # so many, by groups and order


def remedy_inside(model: Any, method: Any, X: pd.DataFrame, y: np.ndarray) -> bool:
    """Is this a wrapper that would go wrong on prepared, resampled or weighted rows?"""
    if not is_wrapper(model):
        return False
    inside = parts(model)
    if coded_labels(model, y) or any(
        isinstance(part, Pipeline) or categories(part, X) for part in inside
    ):
        return True
    if method == WEIGHTS:
        return not all(has_fit_parameter(part, "sample_weight") for part in inside)
    return method != BASELINE and any(hasattr(part, "cv") for part in inside)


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
