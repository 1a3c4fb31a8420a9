"""Save models, samplers and comparisons with their outputs, using a release's code.

    git archive aaa9f6f gicaps_edu | tar -x -C RELEASE
    PYTHONPATH=RELEASE python tests/released_models/write.py tests/released_models

Each object is pickled apart from its outputs, so that one that no longer loads fails
its own test only.
"""

import io
import sys
import tempfile
import warnings
from pathlib import Path

import imblearn
import joblib
import numpy as np
import pandas as pd
import sklearn
from imblearn.over_sampling import SMOTE, SMOTENC
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier, VotingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from gicaps_edu import RemedyClassifier, compare, read_table
from gicaps_edu.evaluation.decision import recommend
from gicaps_edu.sampling import GICaPS, GICaPSUnderSampler, OnTable, shrink_to
from gicaps_edu.tables import tidy

LIBRARIES = imblearn, np, pd, sklearn
FILE = "aaa9f6f_{}.joblib".format("_".join(one.__version__ for one in LIBRARIES))


def tables(n=120):
    rng = np.random.default_rng(0)
    dose, ward = rng.normal(50, 10, n), rng.choice(["north", "North", "東"], n)
    ill = dose + 8 * (ward == "東") + rng.normal(0, 6, n) > 62
    y = pd.Series(np.where(ill, "ill", "well"), name="state")
    mixed = pd.DataFrame(
        {
            "ward": pd.Series(ward).mask(rng.random(n) < 0.05),
            "dose": pd.Series(dose).mask(rng.random(n) < 0.05),
            "day": pd.Timestamp("2024") + pd.to_timedelta(rng.permutation(n), "D"),
            "visits": rng.integers(1, 9, n),
            "code": rng.choice(["1.10", "1.1", "007", "V2"], n),
            "floor": pd.Categorical(rng.integers(1, 4, n)),
            "smoker": rng.random(n) < 0.3,
            "insulin": np.where(rng.random(n) < 0.2 + 0.4 * ill, 1, np.nan),
        }
    )
    numbers = pd.DataFrame({"dose": dose, "income": rng.normal(40_000, 9_000, n)})
    with tempfile.TemporaryDirectory() as folder:
        marks = np.where(mixed["insulin"] == 1, "x", "")
        numbers.assign(insulin=marks, state=y).to_csv(f"{folder}/t.csv", index=False)
        raw = read_table(f"{folder}/t.csv", label="state")
        tidied = tidy(*raw).X
    odd = numbers.assign(
        patient_id=np.arange(n) // 2 + 100,
        words=[*rng.integers(5, size=n - 2).tolist(), "?", "?"],
        empty=np.nan,
    )
    three = y.mask((y == "well") & (mixed["visits"] > 5), "tired")
    return {
        "mixed": (mixed, y),
        "numbers": (numbers, y),
        "array": (numbers.to_numpy(), ill.astype(int)),
        "three": (mixed, three),
        "raw ticks": raw,
        "ticks": (tidied, y),
        "odd": (odd, ill),
    }


def models():
    """By name: the table, and RemedyClassifier's arguments."""
    columns = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["ward", "code"]),
        (SimpleImputer(), ["dose", "insulin"]),
    )
    linear, tree = LogisticRegression(max_iter=999), DecisionTreeClassifier(max_depth=3)
    pipeline = make_pipeline(columns, linear)
    lone = make_pipeline(StandardScaler(), PCA(3), linear)
    search = GridSearchCV(pipeline, {"logisticregression__C": [0.1, 1]}, cv=2)
    boosting = HistGradientBoostingClassifier(max_iter=4, min_samples_leaf=5)
    vote = VotingClassifier([("a", pipeline), ("b", tree)], voting="soft")
    cost, calibrated = {"miss_cost": 5}, {"recalibrate": True}
    smote, tuned = {"method": "SMOTE"}, {"method": "Tuned threshold"}
    weights = {"method": "Class weights"}
    return {
        "plain": ("mixed", {}),
        "array": ("array", {"method": "ADASYN"}),
        "ticks": ("ticks", {}),
        "an ID, words and an empty column": ("odd", {}),
        "a cost that sets no threshold": ("mixed", cost),
        "threshold by cost": ("mixed", {"method": "Threshold by cost"} | cost),
        "tuned": ("numbers", tuned),
        "uncalibrated SMOTE": ("mixed", smote | cost),
        "calibrated GICaPS": ("mixed", {"method": "GICaPS"} | cost | calibrated),
        "own sampler": ("numbers", {"method": GICaPS()} | calibrated),
        "SMOTENC": ("mixed", {"method": SMOTENC(["ward", "code"], k_neighbors=3)}),
        "bagging": ("numbers", {"method": "Balanced bagging"}),
        "weighted votes": ("mixed", {"model": KNeighborsClassifier()} | weights),
        "scores only": ("mixed", {"model": LinearSVC()} | tuned),
        "calibrated scores": ("mixed", {"model": LinearSVC()} | smote | calibrated),
        "pipeline": ("mixed", {"model": pipeline} | smote),
        "pipeline of numbers": ("mixed", {"model": lone}),
        "search": ("mixed", {"model": search} | smote),
        "wrapper": ("mixed", {"model": CalibratedClassifierCV(tree, cv=2)} | smote),
        "vote": ("mixed", {"model": vote} | weights),
        "boosting": ("mixed", {"model": boosting} | smote),
        "three classes, tuned": ("three", tuned | calibrated),
        "one of three classes": ("three", {"positive": "ill"} | cost | calibrated),
    }


def samplers():
    seed = {"random_state": 0}
    return {
        "GICaPS": ("numbers", GICaPS(**seed)),
        "GICaPS, standardised": ("numbers", GICaPS(standardize=True, **seed)),
        "undersampler": ("numbers", GICaPSUnderSampler(**seed)),
        "common size": (
            "array",
            GICaPSUnderSampler(sampling_strategy=shrink_to(50), **seed),
        ),
        "OnTable": ("numbers", OnTable(SMOTE(**seed))),
    }


def comparisons():
    few = {"methods": ["SMOTE", "Tuned threshold"], "n_splits": 3, "n_repeats": 2}
    return {
        "no goal": ("mixed", few),
        "cost": ("mixed", few | {"miss_cost": 5}),
        "calibrated": ("numbers", few | {"miss_cost": 5, "recalibrate": True}),
        "in order": ("mixed", few | {"order": "day"}),
        "three classes": ("three", few),
    }


def pickled(anything):
    file = io.BytesIO()
    joblib.dump(anything, file)
    return file.getvalue()


def write(folder):
    data, saved = tables(), {}
    for name, (table, settings) in models().items():
        model = RemedyClassifier(**settings).fit(*data[table])
        X = data["raw ticks" if table == "ticks" else table][0]
        calls = "predict", "predict_proba", "decision_function"
        outputs = {c: getattr(model, c)(X) for c in calls if hasattr(model, c)}
        saved["model", name] = pickled(model), X, data[table][1], outputs
    for name, (table, sampler) in samplers().items():
        outputs = sampler.fit_resample(*data[table])
        saved["sampler", name] = pickled(sampler), *data[table], outputs
    for name, (table, settings) in comparisons().items():
        results = compare(*data[table], **settings)
        decision = recommend(results)
        outputs = results.to_dict("list"), decision.method, decision.scores["mean"]
        saved["comparison", name] = pickled(results), *data[table], outputs
    joblib.dump(saved, Path(folder) / FILE, compress=("xz", 6))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    write(sys.argv[1])
