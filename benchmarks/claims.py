"""Each step from SMOTE to GICaPS, on 1,000 runs of the article's overlap scenario.

uv run python benchmarks/claims.py
"""

from collections.abc import Iterator
from typing import Any

from gicaps_edu import GICaPS, article, measures
from gicaps_edu.article.scenario import NARROW_HIGH
from gicaps_edu.experiments.draws import many_draws, summarise
from gicaps_edu.experiments.overlap import METHODS, STEP_LABELS, STEPS, new_points

BY_ROW = 'GICaPS, `shares="row"`'
FORMATS = {
    "In the overlap": ".1%",
    "Intrusion": ".1%",
    "Mean gap": ".1f",
    "Correlation drift": ".3f",
    "Novelty": ".2f",
}


def one_run(seed: int) -> Iterator[dict[str, Any]]:
    X, y = article.draw(seed, majority_high=NARROW_HIGH)
    real, others = X[y == article.MINORITY], X[y == article.MAJORITY]
    synthetic = {step: METHODS[step](X, y, seed) for step in STEPS}
    by_row = GICaPS(shares="row", standardize=False, random_state=seed)
    synthetic[BY_ROW] = new_points(by_row, X, y)
    for method, new in synthetic.items():
        yield {
            "method": method,
            "In the overlap": article.in_overlap(new).mean(),
            "Intrusion": measures.intrusion(real, new, others),
            "Mean gap": measures.mean_gap(real, new),
            "Correlation drift": measures.correlation_drift(real, new),
            "Novelty": measures.novelty(real, new),
        }


if __name__ == "__main__":
    draws = many_draws(one_run, n_draws=1000)
    print("|", " | ".join(["Method", *FORMATS]), "|")
    print("|---" * (1 + len(FORMATS)) + "|")
    for method in [*STEPS, BY_ROW]:
        cells = []
        for measure, style in FORMATS.items():
            mean, _, high = summarise(draws, measure, by="method").loc[method]
            cells.append(f"{mean:{style}} ± {high - mean:{style}}")
        label = STEP_LABELS.get(method, method).replace("\n", " ")
        print("|", " | ".join([label, *cells]), "|")
