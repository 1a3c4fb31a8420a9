"""Save models, samplers and comparisons with their outputs, using a release's code.

    git archive d8d860b gicaps_edu | tar -x -C CODE
    PYTHONPATH=CODE python tests/released_models/write.py d8d860b tests/released_models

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
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.frozen import FrozenEstimator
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
RELEASES = "aaa9f6f", "d8d860b"


def file_name(release):
    return "_".join([release, *(one.__version__ for one in LIBRARIES)]) + ".joblib"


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


def clinic(n=200):
    """A file's text, with a rule of reading for every column."""
    rng = np.random.default_rng(1)
    glucose = rng.normal(110, 25, n).round()
    ill = glucose + rng.normal(0, 20, n) > 125
    table = {
        "patient_id": [f"P{i // 2}" for i in range(n)],
        "name": [f"Person {i}" for i in range(n)],
        "day": pd.date_range("2024-01-13", periods=n).strftime("%d/%m/%Y"),
        "glucose": np.where(rng.random(n) < 0.1, 0, glucose).astype(int),
        "weight": np.where(rng.random(n) < 0.05, 910, rng.normal(70, 9, n).round(1)),
        "code": rng.choice(["1.10", "1.1", "007", "V2"], n),
        "town": [f"Town {i} West" for i in rng.geometric(0.03, n)],
        "smoker": rng.choice(["x", ""], n),
        "state": np.where(ill, "ill", "well"),
    }
    return pd.DataFrame(table).to_csv(index=False, sep=";", decimal=",")


def clinic_tables():
    """The first 160 rows with a schema, and all rows as text."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "clinic.csv").write_text(clinic())
        told = {"missing": {"glucose": [0]}, "dates": ["day"], "text": ["code"]}
        X, y = read_table(path, "state", **told)
    X, y = X[:160], y[:160]
    tidied = tidy(X, y).within({"weight": (0, 300)})
    texts = pd.read_csv(io.StringIO(clinic()), sep=";", dtype=str)
    return {"untidied": (X, y), "tidied": (tidied.X, tidied.y)}, texts


def models(release):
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
    first = {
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
    if release == "aaa9f6f":
        return first
    recall, capacity = {"min_recall": 0.8}, {"capacity": 0.1}
    texts = make_column_transformer((TfidfVectorizer(), "town"))
    return first | {
        "recall": ("mixed", recall),
        "capacity": ("mixed", smote | capacity),
        "recall, tied scores": ("mixed", {"model": tree} | recall),
        "capacity, tied scores": ("mixed", {"model": tree} | capacity),
        "capacity, scores only": ("mixed", {"model": LinearSVC()} | capacity),
        "undersampling": ("mixed", {"method": "Random undersampling"} | cost),
        "frozen": ("numbers", dict(cost)),
        "an untidied file": ("untidied", recall),
        "an untidied file, boosting": ("untidied", {"model": boosting} | capacity),
        "an untidied file, TF-IDF": ("untidied", {"model": make_pipeline(texts, tree)}),
        "a tidied file": ("tidied", {"method": "GICaPS"} | cost),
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


def comparisons(release):
    few = {"methods": ["SMOTE", "Tuned threshold"], "n_splits": 3, "n_repeats": 2}
    first = {
        "no goal": ("mixed", few),
        "cost": ("mixed", few | {"miss_cost": 5}),
        "calibrated": ("numbers", few | {"miss_cost": 5, "recalibrate": True}),
        "in order": ("mixed", few | {"order": "day"}),
        "three classes": ("three", few),
    }
    if release == "aaa9f6f":
        return first
    return first | {
        "recall": ("mixed", few | {"min_recall": 0.8}),
        "capacity": ("mixed", few | {"capacity": 0.2}),
        "groups": ("untidied", few | {"miss_cost": 5}),
    }


def pickled(anything):
    file = io.BytesIO()
    joblib.dump(anything, file)
    return file.getvalue()


def write(release, folder):
    data, saved = tables(), {}
    new_rows = {"ticks": data["raw ticks"][0]}
    if release != "aaa9f6f":
        files, texts = clinic_tables()
        data, new_rows = data | files, new_rows | dict.fromkeys(files, texts)
    for name, (table, settings) in models(release).items():
        if name == "frozen":
            settings["model"] = FrozenEstimator(LogisticRegression().fit(*data[table]))
        model = RemedyClassifier(**settings).fit(*data[table])
        X = new_rows.get(table, data[table][0])
        calls = "predict", "predict_proba", "decision_function"
        outputs = {c: getattr(model, c)(X) for c in calls if hasattr(model, c)}
        saved["model", name] = pickled(model), X, data[table][1], outputs
    for name, (table, sampler) in samplers().items():
        outputs = sampler.fit_resample(*data[table])
        saved["sampler", name] = pickled(sampler), *data[table], outputs
    for name, (table, settings) in comparisons(release).items():
        results = compare(*data[table], **settings)
        decision = recommend(results)
        outputs = results.to_dict("list"), decision.method, decision.scores["mean"]
        saved["comparison", name] = pickled(results), *data[table], outputs
    joblib.dump(saved, Path(folder) / file_name(release), compress=("xz", 6))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    write(*sys.argv[1:])
