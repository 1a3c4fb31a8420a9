"""Look inside a user's model: what it wraps, what it does already, what it needs."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTEN
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    StackingClassifier,
    VotingClassifier,
)
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import (
    FixedThresholdClassifier,
    TunedThresholdClassifierCV,
    check_cv,
    train_test_split,
)
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.class_weight import compute_sample_weight

from gicaps_edu._intake.splitting import Split
from gicaps_edu._types import Indices

WRAPPERS = (
    CalibratedClassifierCV,
    FixedThresholdClassifier,
    StackingClassifier,
    TunedThresholdClassifierCV,
    VotingClassifier,
)
Folds: TypeAlias = Callable[[int], list[Split]]  # so many, keeping rows together
STOPS_ABOVE = 10_000  # rows: the meaning of early_stopping="auto" in scikit-learn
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


def is_fitted(model: Any) -> bool:
    """Does the model hold a classifier that has learnt already, and cannot again?"""
    frozen = (one for one in parts(model) if isinstance(one, FrozenEstimator))
    return any(map(is_classifier, frozen))


def known_columns(model: Any) -> list[str]:
    """The names of the columns that a fitted classifier learnt from, if it has any."""
    names = (getattr(one, "feature_names_in_", []) for one in parts(model))
    return list(dict.fromkeys(name for some in names for name in some))


def takes_texts(model: Any) -> bool:
    """Is the first step a text vectoriser, which takes one column and not a table?"""
    if is_wrapper(model) and hasattr(model, "estimator"):
        return takes_texts(model.estimator)
    first = flatten(model)[0]
    return comes_from(first, "sklearn") and hasattr(first, "build_analyzer")


def as_input(model: Any, X: Any) -> Any:
    """A list or Series of texts as a table of one column, if the model takes texts."""
    if (
        not takes_texts(model)
        or isinstance(X, dict)
        or np.ndim(np.asarray(X, dtype=object)) != 1
    ):
        return X
    return pd.Series(X).to_frame("text")


def needs_counts(model: Any) -> bool:
    """Does it, like MultinomialNB, refuse the negative numbers of standardising?"""
    ours = (one for one in parts(model) if type(one).__module__.startswith("sklearn."))
    return any(get_tags(one).input_tags.positive_only for one in ours)


def columns_used(model: Any, methods: list, columns: pd.Index) -> list:
    """The columns that a model or a sampler picks itself, so none may be left out."""
    if is_fitted(model) or takes_texts(model):
        return known_columns(model) or list(columns)
    picked = []
    for one in (
        p for m in (model, *methods) if not isinstance(m, str) for p in parts(m)
    ):
        if isinstance(one, ColumnTransformer):
            picked += [which for *_, which in one.transformers if not callable(which)]
        picked.append(getattr(one, "categorical_features", None))
    picks = [one for which in picked if which is not None for one in np.ravel(which)]
    by_name = all(isinstance(one, str) for one in picks)
    return [name for name in columns if not by_name or name in picks]


def names_columns(estimator: Any) -> bool:
    """Does a sampler or a classifier refer to the user's columns?"""
    for one in flatten(estimator):
        categorical = getattr(one, "categorical_features", None)
        by_type = isinstance(categorical, str) and categorical == "from_dtype"
        by_name = isinstance(getattr(one, "monotonic_cst", None), dict)
        if isinstance(one, SMOTEN) or by_name or not (categorical is None or by_type):
            return True
    return False


def reads_columns(model: Any, table: pd.DataFrame) -> bool:
    """Does the model name columns, or read this table's categories itself?"""
    reads_categories = (
        comes_from(model, "lightgbm")
        or getattr(model, "categorical_features", None) is not None
        or getattr(model, "enable_categorical", False)
    )
    has_text = any(dtype.kind not in "biufmM" for dtype in table.dtypes)
    return names_columns(model) or (bool(reads_categories) and has_text)


def needs_plain_names(model: Any) -> bool:
    """LightGBM and XGBoost refuse a column's name such as "weight [kg]"."""
    return any(comes_from(flatten(model)[-1], one) for one in ("lightgbm", "xgboost"))


def needs_coded_labels(model: Any, y: np.ndarray) -> bool:
    """XGBoost takes no labels but 0, 1, 2, …"""
    if not any(comes_from(part, "xgboost") for part in parts(model)):
        return False
    classes = np.unique(y).tolist()
    return classes != list(range(len(classes)))


def set_folds(
    model: Any, folds: Folds | None, y: np.ndarray, origins: Indices | None
) -> None:
    """Make a model's own folds keep rows together, and hold real rows only.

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


def take_over_early_stopping(
    model: Any, y: np.ndarray, folds: Folds | None, seed: int
) -> Split | None:
    """Keep boosting from choosing validation rows, and give ours if it needs any.

    Its own choice would take synthetic rows, and split groups.
    """
    if not _stops_on_held_out_rows(model):
        return None
    stops, size = model.early_stopping, model.validation_fraction
    model.set_params(early_stopping=False)
    if stops == "auto" and len(y) <= STOPS_ABOVE:
        return None
    if folds is not None:
        return folds(max(2, round(1 / size if size < 1 else len(y) / size)))[-1]
    rows = np.arange(len(y))
    return train_test_split(rows, test_size=size, stratify=y, random_state=seed)


def fit_until_no_gain(
    model: Any, X: Any, y: np.ndarray, X_valid: Any, y_valid: np.ndarray
) -> None:
    """Add trees, `n_iter_no_change` at a time, while the validation loss falls."""
    # The validation rows are weighted to the class balance that the model learns.
    learnt = pd.Series(compute_sample_weight(model.class_weight, y)).groupby(y).sum()
    weights = (
        compute_sample_weight("balanced", y_valid) * learnt.loc[y_valid].to_numpy()
    )
    most, step, best = model.max_iter, model.n_iter_no_change, np.inf
    for n_trees in range(step, most + step, step):
        model.set_params(warm_start=True, max_iter=min(n_trees, most)).fit(X, y)
        p = model.predict_proba(X_valid)
        loss = log_loss(y_valid, p, sample_weight=weights, labels=model.classes_)
        if loss > best - model.tol:
            break
        best = loss
    model.set_params(warm_start=False)


def unreachable_folds(model: Any, bagged: bool, resampled: bool, binds: bool) -> list:
    """A note for each part that picks validation rows itself, and may pick badly."""
    notes, last = [], split(model)[1]
    for part in [] if is_fitted(model) else parts(model):
        has_cv = getattr(part, "cv", "prefit") != "prefit"
        hidden = (
            getattr(part, "early_stopping", False) is True
            or getattr(part, "probability", False) is True
            or (hasattr(part, "n_estimators") and vars(part).get("n_iter_no_change"))
        )
        reached = part is last and (has_cv or _stops_on_held_out_rows(part))
        if (reached and not bagged) or not (has_cv or hidden):
            continue
        what = f"{type(part).__name__} holds rows out itself"
        if resampled and hidden:
            notes.append(f"{what}, and some may be synthetic.")
        elif binds:
            notes.append(f"{what}, ignoring groups, equal rows and order.")
    return notes


def _stops_on_held_out_rows(model: Any) -> bool:
    is_boosting = isinstance(model, HistGradientBoostingClassifier)
    return is_boosting and bool(model.early_stopping and model.validation_fraction)
