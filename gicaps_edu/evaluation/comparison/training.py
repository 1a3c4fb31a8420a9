"""What the methods of one fold share, so that nothing is learnt twice."""

from functools import cached_property
from typing import Any

import numpy as np

from gicaps_edu._intake.splitting import Split
from gicaps_edu._types import Floats, Mask
from gicaps_edu.evaluation.comparison import models
from gicaps_edu.evaluation.comparison.learner import Learner
from gicaps_edu.evaluation.comparison.preparation import Prepared, prepare
from gicaps_edu.evaluation.comparison.remedies import BAGGING, SAMPLERS, how_it_learns
from gicaps_edu.evaluation.study import Study

INNER_FOLDS = 3


class Training:
    """Training rows and a model. The rows that will score it are not here."""

    def __init__(self, study: Study, model: Any, seed: int) -> None:
        self.study, self.model, self.seed = study, model, seed
        self.steps = models.split(models.seeded(model, seed))[0]
        self._learners: dict[Any, Learner] = {}
        self._unseen: dict[Any, tuple[Mask, Floats]] = {}

    @cached_property
    def prepared(self) -> Prepared:
        """The rows after the model's own steps, and as numbers."""
        return prepare(self.steps, self.study.X, self.study.y)

    def learner(self, method: Any) -> Learner:
        """The model, after learning from all of these rows with a method."""
        study, key = self.study, _key(method)
        if key not in self._learners:
            learner = Learner(self.model, how_it_learns(method), seed=self.seed)
            self._learners[key] = learner.fit(
                study.X, study.y, self.prepared, self._folds if self._ruled else None
            )
        return self._learners[key]

    def unseen(self, method: Any) -> tuple[Mask, Floats]:
        """Real rows' classes, and their scores from models that had not seen them."""
        if _key(method) not in self._unseen:
            rows, scores = [], []
            for inner, test in self._inner:
                learner = inner.learner(method)
                rows.append(test)
                scores.append(learner.scores(learner.rows(self.study.X.iloc[test])))
            truth = self.study.y[np.concatenate(rows), None] == np.unique(self.study.y)
            self._unseen[_key(method)] = truth, np.vstack(scores)  # type: ignore[arg-type]
        return self._unseen[_key(method)]

    def folds_beyond_reach(self, method: Any) -> list[str]:
        """A note for each part of the model whose own folds we cannot keep clean."""
        notes, last = [], models.split(self.model)[1]
        resamples = not isinstance(method, str) or method in SAMPLERS
        for part in models.own_folds(self.model):
            name = type(part).__name__
            if part is last and hasattr(part, "cv") and method != BAGGING:
                continue  # it is given its folds
            if resamples and hasattr(part, "predict") and not hasattr(part, "cv"):
                notes.append(f"{name} holds rows out itself, and some may be invented.")
            elif self._ruled:
                notes.append(
                    f"{name} holds rows out itself, ignoring groups and order."
                )
        return notes

    @property
    def _ruled(self) -> bool:
        return self.study.rule.binds

    @cached_property
    def _inner(self) -> list[tuple["Training", np.ndarray]]:
        # Medians and scales may be shared. What knows labels or later rows may not.
        share = self.study.rule.times is None and all(
            map(models.ignores_labels, self.steps)
        )
        inner = []
        for train, test in self._folds(INNER_FOLDS):
            training = Training(self.study.take(train), self.model, self.seed)
            if share:
                training.prepared = self.prepared.take(train)
            inner.append((training, test))
        return inner

    def _folds(self, n_splits: int) -> list[Split]:
        """Up to so many inner folds, each of which can learn every class."""
        return self.study.inner_splits(n_splits, self.seed)


def _key(method: Any) -> Any:
    return how_it_learns(method) if isinstance(method, str) else id(method)
