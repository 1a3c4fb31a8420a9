"""Evaluate the chosen model once, on a test set that played no part in the choice."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar
from scipy.stats import binom

from gicaps_edu._intake.aside import split_options
from gicaps_edu._intake.frames import as_frame, refuse_shuffled
from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.splitting import group_numbers, split_rule
from gicaps_edu._intake.wording import bullets, counted, listing, quote
from gicaps_edu._types import Indices, Mask
from gicaps_edu.evaluation.classifier import RemedyClassifier
from gicaps_edu.evaluation.goals import Goal
from gicaps_edu.evaluation.models import as_input
from gicaps_edu.evaluation.results import Run
from gicaps_edu.evaluation.scores import (
    LOSSES,
    confusion_cells,
    label_scores,
    measured,
    no_model_scores,
    of_goal,
)
from gicaps_edu.evaluation.study import Fingerprints, hashes

RESAMPLES = 2_000
NO_COINCIDENCE = 1e-4  # a p-value


@dataclass(frozen=True, repr=False)
class Evaluation:
    """A model on the test set. Each score has a value and a 95% confidence interval.

    The best rule that needs no model is judged by the goal's score, on the same rows.
    """

    counts: pd.DataFrame
    scores: pd.DataFrame
    threshold: float | None
    prevalence: float
    no_model_rule: str
    no_model_score: float
    beats_chance: bool
    summary: list[str]

    def __repr__(self) -> str:
        return bullets(self.summary)


def evaluate(
    model: RemedyClassifier, X: Any, y: Any, groups: Any, run: Run
) -> Evaluation:
    """Score a fitted model's predictions, unless the rows could flatter it."""
    if model.positive_ is None:
        raise ValueError("A test set is scored for one class. Pass compare positive=.")
    X = as_input(model.model, X) if model.model is not None else X
    flagged = model.predict(X) == model.positive_
    refuse_shuffled(X, y)
    truth = _truth(model, Labels(y, len(flagged)))
    features, learnt = model._features(X), getattr(model, "fingerprints_", None)
    known = [one for one in (learnt, run.fingerprints) if one is not None]
    if learnt and run.fingerprints:
        _refuse_other_splits(learnt, run.fingerprints)
    table, new = as_frame(X), ~_seen_rows(hashes(features), known)
    ids = _new_groups(table, split_options(table, y, groups=groups)["groups"], known)
    if len(np.unique(truth[new])) < 2:
        raise ValueError(
            f"The test set needs new rows of {model.positive_!r}, and of another class."
        )
    together = all(one.equal_together for one in known)
    units = split_rule(features, truth, ids, equal_together=together).units
    note = f"Left out: {counted(sum(~new))} of the test set with an equal training row."
    notes = [] if new.all() else [note]
    return _scored(truth[new], flagged[new], units[new], run.goal, model, notes)


def confusion(truth: Mask, flagged: Mask) -> pd.DataFrame:
    """How many positive rows, and how many others, were flagged."""
    counts = np.sum(confusion_cells(truth, flagged), axis=1).reshape(2, 2)
    classes = pd.Index(["positive", "other"], name="class")
    return pd.DataFrame(counts, classes, ["flagged", "not flagged"])


def _truth(model: RemedyClassifier, labels: Labels) -> Mask:
    classes = model.classes_.tolist()
    if unknown := [name for name in labels.names if name not in classes]:
        raise ValueError(
            f"The test set has labels that the model does not know: "
            f"{listing(map(repr, unknown))}. Spell them as in training: "
            f"{listing(map(repr, classes))}."
        )
    return np.array([name == model.positive_ for name in labels.names])[labels.codes]


def _refuse_other_splits(model: Fingerprints, compared: Fingerprints) -> None:
    for option, had in ("groups", "groups"), ("order", "ordered"):
        if getattr(compared, had) and not getattr(model, had):
            raise ValueError(
                f"The model was fitted without the {option} that compare used, so it "
                f"is not the one that was scored. Give fit the same {option}=."
            )


def _seen_rows(rows: np.ndarray, known: list[Fingerprints]) -> Mask:
    """Which test rows equal a training row. Too many for coincidence is an error."""
    seen = np.zeros(len(rows), dtype=bool)
    for one in known:
        again = np.isin(rows, one.rows)
        # A new row equals a training row about as often as those equal each other.
        repeated = pd.Series(one.rows).duplicated(keep=False).sum()
        rate = (repeated + 2 * np.sqrt(repeated) + 1) / len(one.rows)
        chance = binom.sf(again.sum() - 1, len(rows), min(rate, 1))
        if chance < NO_COINCIDENCE or np.array_equal(np.sort(rows), np.sort(one.rows)):
            raise ValueError(
                f"{again.sum():,} of these {counted(len(rows))} were used to choose or "
                "to train the model, so they cannot test it. Split off a test set "
                "first, and give compare and fit only the training rows."
            )
        seen |= again & one.equal_together
    return seen


def _new_groups(table: pd.DataFrame, groups: Any, known: list[Fingerprints]) -> list:
    """The test rows' IDs: those given, and those that training had in a column."""
    names = list(dict.fromkeys(name for one in known for name in one.groups))
    ids = [(table[name], [name]) for name in names if name in table]
    absent = [name for name in names if name not in table]
    if groups is None and absent:
        raise ValueError(
            f"The training rows came in groups, by {listing(map(quote, absent))}. Give "
            "the test rows' groups too, with groups=."
        )
    if groups is not None:
        ids.append((table[groups] if is_scalar(groups) else groups, absent))
    for column, names in ids:
        trained = [one.groups[n] for one in known for n in names if n in one.groups]
        if not trained:
            continue
        again = np.isin(hashes(column.to_frame()), np.concatenate(trained))
        if again.any():
            raise ValueError(
                f"{counted(again.sum())} of the test set belong to groups that were "
                f"used in training, such as {quote(column[again].iloc[0])}. Keep each "
                "group on one side, as tidy(X, y).split() does."
            )
    return [group_numbers(column) for column, _ in ids]


def _scored(
    truth: Mask, flagged: Mask, units: Indices, goal: Goal, model: Any, notes: list
) -> Evaluation:
    units = pd.factorize(units)[0]
    cells = [np.bincount(units, cell) for cell in confusion_cells(truth, flagged)]
    kinds, n = np.unique(np.column_stack(cells), axis=0, return_counts=True)
    # A Bayesian bootstrap of whole groups, with half a group added to each count. A
    # plain one would say that finding 8 of 8 leaves no doubt about recall.
    sizes = [np.bincount(units, rows)[units[rows]].mean() for rows in (truth, ~truth)]
    prior = np.diag(np.repeat(sizes, 2))
    rng = np.random.default_rng(0)
    weights = rng.gamma(np.r_[n, [0.5] * 4], size=(RESAMPLES, len(n) + 4))
    counts = np.vstack([n @ kinds, weights @ np.vstack([kinds, prior])])
    table = pd.DataFrame(label_scores(counts.T, goal))  # its first row is the real one
    shown = [goal.score, goal.beside, "f1", "recall", "precision"]
    table = table[list(dict.fromkeys(filter(None, shown)))]
    value, (low, high) = table.iloc[0], table.quantile([0.025, 0.975]).to_numpy()
    ends = {"low": np.minimum(low, value), "high": np.maximum(high, value)}
    scores = pd.DataFrame({"value": value, **ends}).rename_axis("score")

    prevalence, share = (counts[:, [0, j]].sum(1) / counts.sum(1) for j in (1, 2))
    rules = pd.DataFrame(no_model_scores(goal.score, prevalence, goal, share))
    gains = rules.rsub(table[goal.score], axis=0) * (-1 if goal.score in LOSSES else 1)
    rule, beats = gains.iloc[0].idxmin(), bool((gains.quantile(0.025) > 0).all())

    summary = [
        f"On the test set of {counted(len(truth))}, with a prevalence of "
        f"{truth.mean():.1%}, {measured(goal.score, *scores.loc[goal.score])}. {rule}, "
        f"which needs no model, gives {rules[rule][0]:.3g}. The model "
        + ("clearly beats that." if beats else "does not clearly beat that.")
    ]
    if goal.beside:
        summary.append(of_goal(goal, "the test set", *scores.loc[goal.beside]))
    return Evaluation(
        confusion(truth, flagged),
        scores,
        model.threshold_,
        float(truth.mean()),
        str(rule),
        float(rules[rule][0]),
        beats,
        summary + notes,
    )
