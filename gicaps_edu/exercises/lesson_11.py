"""Exercises of lesson 11: what a model learns from synthetic samples."""

from functools import partial
from typing import Any

import numpy as np
from imblearn.over_sampling import SMOTE
from sklearn.metrics import balanced_accuracy_score
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.exercises.answers import Function, apart, as_number, run
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Fix,
    Predict,
    Write,
)
from gicaps_edu.experiments.boundary import MODELS, fresh_points, learn
from gicaps_edu.experiments.shapes import draw_shape

HIGHEST_RATE, N_RUNS = 0.02, 5

CONTROL = (
    "Return SMOTE's balanced accuracy minus a baseline's. The baseline must have as "
    "many minority rows as SMOTE has, and none in a new place."
)


def _trains_on_copies(worth_of_place: Function) -> bool:
    """Is the model ever fitted to the real rows, balanced by repeating them?"""
    (X, y), found = draw_shape("overlap"), []
    real = set(map(tuple, X))

    class Watched(KNeighborsClassifier):
        def fit(self, rows: Points, labels: Indices) -> "Watched":
            balanced = np.sum(labels) == np.sum(y == 0)
            found.append(balanced and set(map(tuple, np.asarray(rows))) == real)
            return super().fit(rows, labels)

    run(worth_of_place, Watched(), (X, y), X, y)
    return any(found)


def _judge_place(worth_of_place: Function) -> Fault:
    # On both shapes the count is worth much, and on the ring the place is too.
    cases = [("overlap", "Logistic regression"), ("ring", "k-NN")]
    worth, reported = np.empty((2, len(cases)))
    for i, (shape, model) in enumerate(cases):
        train, (X_test, y_test) = draw_shape(shape), fresh_points(shape)
        smote, copies = (
            balanced_accuracy_score(y_test, learn(train, model, method).calls(X_test))
            for method in ("SMOTE", "Copies")
        )
        worth[i] = smote - copies
        answer = run(worth_of_place, MODELS[model], train, X_test, y_test)
        reported[i] = as_number(answer)

    def errors(values: Floats) -> Floats:
        return np.abs(values - worth)

    # A share and percentage points are the same answer. A sampler's seed adds noise.
    if min(errors(reported).max(), errors(reported / 100).max()) <= 0.025:
        if _trains_on_copies(worth_of_place):
            return None
        return "about the right number, but from another baseline", CONTROL
    i = int(errors(reported).argmax())
    shape, model = cases[i]
    outcome = f"{reported[i]:.3f}, where the place is worth {worth[i]:.3f}"
    return f"{outcome} ({model}, {shape})", CONTROL


def _judge_bridge(answer: Any) -> Fault:
    if not isinstance(answer, SMOTE):
        return (
            "no SMOTE",
            "Give imbalanced-learn's SMOTE(...), with one setting changed.",
        )
    fits = [
        run(partial(learn, seed=seed), "clusters", "k-NN", answer)
        for seed in range(N_RUNS)
    ]
    n_rows, balanced = len(fits[0].X_fitted), 2 * np.sum(fits[0].y == 0)
    if n_rows != balanced:
        hint = "The classes must end equally large. Leave sampling_strategy alone."
        return f"{n_rows} rows in place of {balanced}", hint
    rate = sum(fit.rates()[1] for fit in fits) / N_RUNS
    if rate < HIGHEST_RATE:
        return None
    return f"a false positive rate of {apart(rate, HIGHEST_RATE, 1, '%')}", (
        "The small cluster has 3 points. Lower k_neighbors, until each of them finds "
        "all its neighbours in its own cluster."
    )


EXERCISES: list[Exercise] = [
    Write(
        name="call_as_if_balanced",
        solution="""
            import numpy as np


            # Balancing moves the boundary to about where the plain model's probability
            # equals the prevalence, and the mean of 0s and 1s is the prevalence.
            def flag_as_if_balanced(probability, y_train):
                return probability > np.mean(y_train)


            check("call_as_if_balanced", flag_as_if_balanced)
        """,
        cases=lambda: [
            {"probability": np.array(p), "y_train": np.repeat([0, 1], counts)}
            for p, counts in [
                ([0.1, 0.3, 0.6], [3, 1]),
                ([0.02, 0.051, 0.2, 0.9], [19, 1]),
                ([0.45, 0.39, 0.1], [6, 4]),
            ]
        ],
        hint="Compare each probability with the minority's share of the training rows.",
        mistakes=[
            (
                lambda p, y: p > 0.5,
                "That is the plain model's default threshold. Balancing lowers it.",
            ),
            (
                lambda p, y: p > y.sum() / (y == 0).sum(),
                "You divided by the majority's size. Divide by the number of all rows.",
            ),
            (
                lambda p, y: p > p.mean(),
                "The threshold comes from the training labels, not from predictions.",
            ),
        ],
    ),
    Predict(
        name="share_on_the_bridge",
        question="far-apart clusters of 4 and 6 minority points, k = 5",
        solution="""
            # SMOTE chooses evenly among 10 × 5 pairs of a point and a neighbour. Each
            # point of the small cluster has 3 neighbours in it, and 2 in the other.
            answer = 4 * 2 / (10 * 5)
            check("share_on_the_bridge", answer)
        """,
        tolerance=0.005,
        hint="Of the 10 × 5 choices of a point and a neighbour, how many cross the "
        "gap? Give a share from 0 to 1.",
        mistakes=[
            (0.4, "Only some neighbours of the small cluster's points are far away."),
            (0.08, "A point is not its own neighbour: 3 are near it, not 4."),
            (16, "That is the percentage. Give it as a share, from 0 to 1."),
        ],
    ),
    Choose(
        name="forest_and_copies",
        solution="""
            # A tree splits until each box holds one class. It has already fenced off
            # the minority point, and twenty copies fit inside the same fence.
            answer = "d"
            check("forest_and_copies", answer)
        """,
        wrong={
            "a": "A forest keeps repeated rows, so more of its trees see each point.",
            "b": "Without resampling, the forest missed much of the minority.",
            "c": "That would hold for SMOTE's points too, and they move it a long way.",
        },
    ),
    Fix(
        name="worth_of_place",
        solution="""
            from imblearn.over_sampling import SMOTE, RandomOverSampler
            from sklearn.metrics import balanced_accuracy_score


            def worth_of_place(model, train, X_test, y_test):
                def score(X, y):
                    predicted = model.fit(X, y).predict(X_test)
                    return balanced_accuracy_score(y_test, predicted)

                # Copies have SMOTE's count, so only the place differs.
                smote = SMOTE(random_state=0).fit_resample(*train)
                copies = RandomOverSampler(random_state=0).fit_resample(*train)
                return score(*smote) - score(*copies)


            check("worth_of_place", worth_of_place)
        """,
        judge=_judge_place,
        hint="The function must return one number: a difference of two scores.",
    ),
    Choose(
        name="moved_or_better",
        solution="""
            # Recall rose and the ranking did not, so the boundary may only have moved.
            # A threshold moves it too, with no synthetic samples.
            answer = "a"
            check("moved_or_better", answer)
        """,
        wrong={
            "b": "Then average precision would have risen. More recall alone is what "
            "any lower threshold gives.",
            "c": "Average precision ignores the threshold. The predictions did change.",
            "d": "More points move the boundary further. Nothing here suggests that "
            "they would improve the ranking.",
        },
    ),
    Challenge(
        name="take_down_the_bridge",
        solution="""
            from imblearn.over_sampling import SMOTE

            # Each point of the small cluster has two neighbours in that cluster.
            sampler = SMOTE(k_neighbors=2)
            check("take_down_the_bridge", sampler)
        """,
        judge=_judge_bridge,
        hint="Give a sampler such as SMOTE(k_neighbors=4). The minority has 12 points.",
    ),
]
