"""Choose a method, and say why in plain words."""

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import listing
from gicaps_edu.evaluation.curves import blind_costs, held_out_risks
from gicaps_edu.evaluation.differences import interval, mean_scores
from gicaps_edu.evaluation.learner import (
    AS_GIVEN,
    BAGGING,
    BASELINE,
    BY_COST,
    METHODS,
    TUNED,
    WEIGHTS,
)
from gicaps_edu.evaluation.results import run_of
from gicaps_edu.evaluation.scores import LOSSES, TITLES

WHAT_TO_DO = {
    BASELINE: "train the model on the rows as they are",
    AS_GIVEN: "keep the model as it is, with its own remedy",
    BY_COST: "leave the model as it is",
    TUNED: "leave the model as it is, and tune its threshold on held-out rows",
    WEIGHTS: "give each class the same total weight in training",
    BAGGING: "average ten models, each trained on a balanced sample",
}
FEW_POSITIVES = 30


def by_fold(results: pd.DataFrame, score: str) -> pd.DataFrame:
    """A column of fold scores for each method that has them all, simplest first."""
    table = results.pivot(index=["repeat", "fold"], columns="method", values=score)
    names = dict.fromkeys([*METHODS, *results["method"]])
    if score not in ("cost", "f1", "balanced_accuracy", "recall", "precision"):
        table = table.drop(columns=BY_COST, errors="ignore")  # its risks are the same
    table = table[[name for name in names if name in table]].dropna(axis=1)
    if table.columns.empty:
        why = next(filter(None, [*results["error"], *results["note"]]), "")
        raise ValueError(f"No method has {score!r} on every fold to choose by. {why}")
    return table


def clearly_better(results: pd.DataFrame, score: str) -> pd.DataFrame:
    """True where the row's method beats the column's by an interval clear of zero."""
    gains = by_fold(results, score) * (-1 if score in LOSSES else 1)
    beats = {
        b: [interval(gains[a] - gains[b], results)[0] > 0 for a in gains] for b in gains
    }
    return pd.DataFrame(beats, index=gains.columns)


def simplest_unbeaten(beats: pd.DataFrame) -> str:
    """There always is one, since nothing beats the method with the best mean."""
    return beats.columns[~beats.any()][0]


def advice(results: pd.DataFrame, score: str, beats: pd.DataFrame) -> list[str]:
    """What to use, on what evidence, and what to beware of."""
    method, run = simplest_unbeaten(beats), run_of(results)
    todo = WHAT_TO_DO.get(method, "resample the training rows with it")
    if run.recalibrate:
        todo += ", recalibrate its risks"
    if run.miss_cost is not None and (method == BY_COST or run.recalibrate):
        threshold = 1 / (1 + run.miss_cost)
        todo += f", and call a row when its risk is above {100 * threshold:.3g}%"
    sentences = [
        f"Use “{method}”: {todo}.",
        *_evidence(results, score, method, beats),
    ]
    if run.truth is not None:
        sentences += _against_no_model(results, method) + _of_risks(results, method)
        if (n := run.classes[results["positive"].iloc[0]]) < FEW_POSITIVES:
            sentences.append(
                f"Only {n} rows are positive, so differences may not show."
            )
    if run.miss_cost is None:
        sentences.append(
            "No cost of a miss was given. If you know how many false alarms a miss is "
            "worth, compare again with miss_cost: it may change the choice."
        )
    failed = mean_scores(results).get("failed", pd.Series(dtype=str))
    return sentences + [
        f"“{name}” was not considered, since it {why}"
        for name, why in failed[failed != ""].items()
    ]


def words_for(score: str) -> str:
    """A score's name inside a sentence."""
    title = TITLES[score]
    return title if score in ("f1", "roc_auc", "brier") else title.lower()


def _evidence(
    results: pd.DataFrame, score: str, method: str, beats: pd.DataFrame
) -> list[str]:
    folds, name = by_fold(results, score), words_for(score)
    means = folds.mean()
    worse = [other for other in folds if beats.loc[method, other]]
    alike = [other for other in folds if other not in (method, *worse)]
    sentences = [f"Its {name} on held-out rows is {means[method]:.3g}."]
    if worse:
        listed = listing((f"“{m}” ({means[m]:.3g})" for m in worse), most=12)
        sentences[0] += f" That is clearly better than {listed}."
    if alike:
        listed = listing((f"“{m}” ({means[m]:.3g})" for m in alike), most=12)
        sentences.append(
            f"There is no clear difference in {name} from {listed}. "
            f"“{method}” is the simplest method that no other clearly beats."
        )
    if len(folds) < 2:
        sentences.append(
            "One split gives no interval. Use more, to tell methods apart."
        )
    return sentences


def _against_no_model(results: pd.DataFrame, method: str) -> list[str]:
    miss_cost = run_of(results).miss_cost
    if miss_cost is None:
        return []
    truth = held_out_risks(results, repeat=None)[0].groupby(["repeat", "fold"])
    blind = pd.DataFrame({k: blind_costs(v.to_numpy(), miss_cost) for k, v in truth}).T
    policy, costs = blind.mean().idxmin(), by_fold(results, "cost")[method]
    saving = (blind[policy] - costs.rename_axis([None, None])).dropna()
    start = f"To {str(policy).lower()}, with no model, costs {blind[policy].mean():.3g}"
    if interval(saving, results)[0] > 0:
        return [f"{start}, which is clearly more."]
    return [f"{start}. The model is not clearly cheaper, so it may not be worth using."]


def _of_risks(results: pd.DataFrame, method: str) -> list[str]:
    """A warning if the risks add up to far more or fewer positives than there are."""
    if not run_of(results).are_risks:
        return []
    truth, risks = held_out_risks(results)
    mean, share = risks[method].mean(), truth.mean()
    chance = 2 * np.sqrt(share * (1 - share) / len(truth))
    if abs(mean - share) <= max(chance, share / 10):
        return []
    warning = (
        f"Its risks average {mean:.1%}, but {share:.1%} of these rows are positive, so "
        "do not quote them as risks."
    )
    return [warning + ("" if run_of(results).recalibrate else " Try recalibrate=True.")]
