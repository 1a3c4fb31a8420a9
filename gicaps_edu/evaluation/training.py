"""Fit each method on one set of training rows, and score it on inner folds.

Calibration and tuned thresholds need scores for real rows, from models that never saw
those rows. Methods share whatever fits they have in common.
"""

from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone

from gicaps_edu._seeding import seeded
from gicaps_edu._types import Floats, Indices, Mask
from gicaps_edu.evaluation import goals, models
from gicaps_edu.evaluation.learner import TUNED, Learner, how_it_learns
from gicaps_edu.evaluation.preparation import Prepared, prepare
from gicaps_edu.evaluation.study import Study, hashes

INNER_FOLDS = 3
LEVEL_ROWS = 1_000  # so many rows show how much higher one model scores than another
MANY_EQUAL = 10  # rows: fewer are no reason to refuse a goal


class HeldOut(NamedTuple):
    """The inner folds' test rows. `truth` and `scores` have a column per class."""

    rows: Indices
    truth: Mask
    scores: Floats
    lines: list  # which calibrate these scores


class Training:
    """Training rows and a model. The rows that will test it are not here."""

    def __init__(self, study: Study, model: Any, seed: int) -> None:
        self.study, self.model, self.seed = study, model, seed
        self._folds = partial(study.inner_splits, seed=seed)
        self._learners: dict[Any, Learner] = {}
        self._held_out: dict[Any, HeldOut] = {}

    def fit(self, classifier: Any) -> Any:
        """A fitted copy of a RemedyClassifier whose model is this one."""
        return clone(classifier)._learn(self)

    @cached_property
    def prepared(self) -> Prepared | None:
        """The rows after the model's own steps, and as numbers."""
        if models.is_fitted(self.model):
            return None
        return prepare(seeded(self.model, self.seed), self.study.X, self.study.y)

    def learner(self, method: Any) -> Learner:
        """The model, after learning from all of these rows with a method."""
        study, key = self.study, _key(method)
        if key not in self._learners:
            folds = self._folds if study.rule.binds else None
            learner = Learner(self.model, how_it_learns(method), seed=self.seed)
            self._learners[key] = learner.fit(study.X, study.y, self.prepared, folds)
        return self._learners[key]

    def held_out(self, method: Any) -> HeldOut:
        """Scores for real rows, from models that never saw them."""
        if (key := _key(method)) not in self._held_out:
            rows = np.concatenate([test for _, _, test in self._inner])
            truth = self.study.y[rows, None] == np.unique(self.study.y)
            scores = np.vstack(
                [self._scores(t.learner(method), test) for t, _, test in self._inner]
            )
            is_probability = hasattr(self.learner(method), "predict_proba")
            lines = goals.learn_calibration(truth, scores, is_probability)
            self._held_out[key] = HeldOut(rows, truth, scores, lines)
        return self._held_out[key]

    def calibration(self, method: Any) -> tuple[list, str]:
        """The lines that calibrate `learner(method)`, and a note if they are rough."""
        learner, y = self.learner(method), self.study.y
        try:
            lines = self.held_out(method).lines
        except (ValueError, RuntimeError) as error:  # ADASYN raises the second
            if not hasattr(learner, "predict_proba"):
                raise
            prevalence = np.unique(y, return_counts=True)[1] / len(y)
            scores = self._scores(learner, slice(None))
            return goals.with_means(scores, prevalence), (
                "The inner folds failed, so the probabilities were only scaled to the "
                f"training rows' prevalence. {error}"
            )
        if not learner.dropped_rows_:
            return lines, ""
        # The lines suit the inner models. A model that kept other rows scores higher or
        # lower by luck, so make it agree with them on rows that both could learn from.
        ours, theirs = [], []
        for inner, train, _ in self._inner:
            rows = train[:: 1 + len(train) // LEVEL_ROWS]
            ours.append(self._scores(learner, rows))
            theirs.append(self._scores(inner.learner(method), rows))
        means = goals.calibrated(np.vstack(theirs), lines).mean(axis=0)
        return goals.with_means(np.vstack(ours), means, lines), ""

    def tuned(self, goal: goals.Goal, position: int | None, calibrate: bool) -> Any:
        """The best threshold for the class at `position`, or one for each class."""
        _, truth, scores, lines = self.held_out(TUNED)
        scores = goals.calibrated(scores, lines if calibrate else None)
        if position is None:
            return np.array(list(map(goals.best_threshold, truth.T, scores.T)))
        return goal.tuned_threshold(truth[:, position], scores[:, position])

    def goal_threshold(
        self, method: Any, goal: goals.Goal, position: int, lines: list | None
    ) -> float:
        """The threshold for a recall or a capacity. `lines` calibrate the model."""
        held, row_hashes = self.held_out(method), hashes(self.study.X)

        def scores(learner: Learner, lines: list | None) -> Floats:
            p = goals.calibrated(self._scores(learner, slice(None)), lines)
            return goals.untied(p[:, position], row_hashes)

        final, moved = scores(self.learner(method), lines), []
        odds = bool(lines) or hasattr(self.learner(method), "predict_proba")
        for training, train, test in self._inner:
            inner = scores(training.learner(method), lines and held.lines)
            both = inner[train], final[train]
            moved.append(goals.on_final_scale(inner[test], *both, odds))
        truth, units = held.truth[:, position], self.study.rule.units[held.rows]
        threshold = goal.tuned_threshold(truth, np.concatenate(moved), units)
        flagged = float(np.mean(final > threshold))
        _refuse_if_tied(goal, row_hashes[np.argsort(-final)], flagged)
        return -np.inf if flagged == 1 else threshold

    @cached_property
    def _inner(self) -> list[tuple["Training", Indices, Indices]]:
        # Medians and scales may be shared. What knows labels or later rows may not.
        share = self.study.rule.times is None and all(
            map(models.ignores_labels, models.split(self.model)[0])
        )
        inner = []
        for train, test in self._folds(INNER_FOLDS):
            training = Training(self.study.take(train), self.model, self.seed)
            if share and self.prepared:
                training.prepared = self.prepared.take(train)
            inner.append((training, train, test))
        return inner

    def _scores(self, learner: Learner, rows: Indices | slice) -> Floats:
        scores = learner.scores(learner.rows(self.study.X.iloc[rows]))
        if scores is None:
            raise TypeError(
                "A threshold or calibration needs predict_proba or decision_function."
            )
        return scores


def _refuse_if_tied(goal: goals.Goal, ranked: np.ndarray, flagged: float) -> None:
    """No threshold parts equal rows. `ranked` has their hashes, highest score first."""
    if goal.capacity is None:
        last, far_off = ranked[-1], flagged == 1
    else:
        last = ranked[int(goal.capacity * len(ranked))]
        far_off = abs(flagged - goal.capacity) > goal.capacity / 2
    if far_off and (n := np.sum(ranked == last)) >= MANY_EQUAL:
        raise ValueError(
            f"The goal is that {goal}, but {flagged:.1%} would be flagged: {n:,} of "
            f"the {len(ranked):,} rows are equal, so their scores tie at the "
            f"threshold. Add a feature that tells them apart, or change {goal.name}."
        )


def _key(method: Any) -> Any:
    return how_it_learns(method) if isinstance(method, str) else id(method)
