"""Lesson 8's analyses to mend: what must stay on one side of a split."""

import numpy as np
from imblearn import FunctionSampler
from imblearn.over_sampling import RandomOverSampler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu._types import Floats, Points
from gicaps_edu.exercises.answers import Function, as_number, as_points, run
from gicaps_edu.exercises.kinds import Fault, Mend
from gicaps_edu.experiments.risk import draw_people


def _judge_scaling(held_out_risks: Function) -> Fault:
    X, y = draw_people(800, seed=0)
    train, test = np.arange(0, 800, 2), np.arange(1, 800, 2)

    def risks(rows: Points) -> Floats:
        return as_points(run(held_out_risks, rows, y, train, test), test.shape)

    before, changed = risks(X), X.copy()
    changed[test[200:], 0] += 1000
    if not np.allclose(risks(changed)[:200], before[:200]):
        return "risks that change when the other test rows do", (
            "Some step learns from the test rows. Whatever has a fit, and not only the "
            "model, must be fitted on the training rows alone."
        )
    if np.abs(risks(X * [1024, 1]) - before).mean() > 0.01:
        hint = (
            "Nothing leaks, but k-NN needs its scaling. Scale both sets of rows alike."
        )
        return "risks that depend on a column's unit", hint
    if (auc := roc_auc_score(y[test], before)) < 0.7:
        hint = "Return each test row's risk of class 1, in the order of `test`."
        return f"risks with a ROC AUC of only {auc:.2f}", hint
    return None


HELD_OUT_RISKS = Mend(
    name="held_out_risks",
    starter="""
        from imblearn.over_sampling import SMOTE
        from imblearn.pipeline import make_pipeline
        from sklearn.neighbors import KNeighborsClassifier
        from sklearn.preprocessing import StandardScaler


        def held_out_risks(X, y, train, test):
            X = StandardScaler().fit_transform(X)
            model = make_pipeline(SMOTE(random_state=0), KNeighborsClassifier(15))
            model.fit(X[train], y[train])
            return model.predict_proba(X[test])[:, 1]


        check("held_out_risks", held_out_risks)
    """,
    solution="""
        from imblearn.over_sampling import SMOTE
        from imblearn.pipeline import make_pipeline
        from sklearn.neighbors import KNeighborsClassifier
        from sklearn.preprocessing import StandardScaler


        def held_out_risks(X, y, train, test):
            # A scaler learns too: a mean and a spread. So it belongs in the pipeline.
            model = make_pipeline(
                StandardScaler(), SMOTE(random_state=0), KNeighborsClassifier(15)
            )
            model.fit(X[train], y[train])
            return model.predict_proba(X[test])[:, 1]


        check("held_out_risks", held_out_risks)
    """,
    judge=_judge_scaling,
    hint="The function must run, and return one risk for each test row.",
)


def _judge_patients(auc_for_new_patients: Function) -> Fault:
    rng, n = np.random.default_rng(0), 1_200
    patient = rng.permutation(np.repeat(np.arange(n), 3))
    y = (patient < n // 5).astype(int)
    visits = rng.normal(size=(n, 3))[patient] + rng.normal(0, 0.01, size=(3 * n, 3))
    model = KNeighborsClassifier(1)
    for effect in 0, 1.3:  # of the illness on each reading
        X = visits + effect * y[:, None]
        reported = as_number(run(auc_for_new_patients, X, y, patient, model))
        true = cross_val_score(
            model, X, y, groups=patient, cv=GroupKFold(3), scoring="roc_auc"
        ).mean()
        if abs(reported - true) > 0.08:
            return f"a ROC AUC of {reported:.2f}; new patients give {true:.2f}", (
                "A patient's visits are alike, so all must be on one side of a split. "
                "StratifiedGroupKFold does that, when it is given groups=patient. "
                'And the score must stay "roc_auc".'
            )
    return None


AUC_FOR_NEW_PATIENTS = Mend(
    name="auc_for_new_patients",
    starter="""
        from sklearn.model_selection import StratifiedKFold, cross_val_score


        def auc_for_new_patients(X, y, patient, model):
            folds = StratifiedKFold(5, shuffle=True, random_state=0)
            return cross_val_score(model, X, y, cv=folds, scoring="roc_auc").mean()


        check("auc_for_new_patients", auc_for_new_patients)
    """,
    solution="""
        from sklearn.model_selection import StratifiedGroupKFold, cross_val_score


        def auc_for_new_patients(X, y, patient, model):
            # Split patients, not visits, or the model need only recognise them.
            folds = StratifiedGroupKFold(5, shuffle=True, random_state=0)
            return cross_val_score(
                model, X, y, groups=patient, cv=folds, scoring="roc_auc"
            ).mean()


        check("auc_for_new_patients", auc_for_new_patients)
    """,
    judge=_judge_patients,
    hint="The function must run, and return one number. A splitter that keeps groups "
    "together needs them: groups=patient.",
)


def _judge_pairing(gains_in_recall: Function) -> Fault:
    X, ill = draw_people(2_000, seed=0)
    y, model = ill.astype(int), LogisticRegression()

    def gains(sampler: object) -> Floats:
        result = run(gains_in_recall, X, y, sampler, model)
        return as_points(result, (max(np.size(result), 2),))

    if (noise := np.abs(gains(FunctionSampler())).max()) > 1e-9:
        return f"a difference of {noise:.2f}, for a sampler that changes nothing", (
            "Each difference must come from one fold, the same for both methods. "
            "A shuffle with no seed deals new folds each time that it is used."
        )
    if (gain := gains(RandomOverSampler(random_state=0)).mean()) < 0.3:
        hint = "Return the recall with the sampler minus the recall without it."
        return f"a gain of {gain:.2f} for copies, which raise recall greatly here", hint
    return None


GAINS_IN_RECALL = Mend(
    name="gains_in_recall",
    starter="""
        from imblearn.pipeline import make_pipeline
        from sklearn.model_selection import StratifiedKFold, cross_val_score


        def gains_in_recall(X, y, sampler, model):
            folds = StratifiedKFold(5, shuffle=True)
            pipeline = make_pipeline(sampler, model)
            resampled = cross_val_score(pipeline, X, y, cv=folds, scoring="recall")
            plain = cross_val_score(model, X, y, cv=folds, scoring="recall")
            return resampled - plain


        check("gains_in_recall", gains_in_recall)
    """,
    solution="""
        from imblearn.pipeline import make_pipeline
        from sklearn.model_selection import StratifiedKFold, cross_val_score


        def gains_in_recall(X, y, sampler, model):
            # With a seed, both methods get the same folds, and a fold's luck cancels.
            folds = StratifiedKFold(5, shuffle=True, random_state=0)
            pipeline = make_pipeline(sampler, model)
            resampled = cross_val_score(pipeline, X, y, cv=folds, scoring="recall")
            plain = cross_val_score(model, X, y, cv=folds, scoring="recall")
            return resampled - plain


        check("gains_in_recall", gains_in_recall)
    """,
    judge=_judge_pairing,
    hint="The function must run, and return one difference for each fold.",
)
