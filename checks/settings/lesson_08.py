"""The settings that lesson 8 invites a learner to change."""

from checks.rerun import Change, vary
from gicaps_edu.experiments.study import study_scores

FEW = {"n_runs = 20": "n_runs = 3", "n_estimators=50": "n_estimators=5"}
EVERY_METHOD = list(study_scores()["method"].unique())


def only_the_leak_scores_well(run, _):
    assert run.names["leaky"] > 0.75 > run.names["honest"]
    assert "Run significance tests on real rows only" in run.said
    assert "Put feature selection in the pipeline" in run.said


def the_gains_are_this_sets(run, _):
    gains = run.names["weak_gains"].set_index(["score", "method"])["difference"]["f1"]
    assert f"SMOTE changes F1 by {gains['SMOTE']:+z.2f}" in run.said
    best = gains.idxmax() == "Tuned threshold" and gains.max() > 0
    assert ("The tuned threshold gains most" in run.said) == best


def each_method_has_a_line(run, methods):
    assert list(run.names["gains"]["Recall"].index[3:]) == methods
    assert "None clearly improves the ranking" in run.said


def only_small_leaves_are_praised(run, leaf):
    assert f"leaves of {leaf}," in run.said
    assert leaf < 20 or "Smaller leaves do about as well" not in run.said


CHANGES = [
    *vary("k = 0, 5", "k = {}", [(9, 1), (3, 15)], only_the_leak_scores_well, FEW),
    *vary(
        '"ionosphere"',
        "{!r}",
        ["haberman", "breast_cancer_wisconsin"],
        the_gains_are_this_sets,
        FEW,
    ),
    *vary(
        'shown += ["SMOTE", "GICaPS"]',
        "shown += {}",
        [EVERY_METHOD, ["Tuned threshold"], ["Threshold by cost"], ["smote"], []],
        each_method_has_a_line,
        FEW,
    ),
    *vary("leaf = 5", "leaf = {}", [1, 12, 50], only_small_leaves_are_praised, FEW),
    Change(FEW, ("on 117 real problems",)),
]
