"""Each step from SMOTE to GICaPS, on 1,000 draws of the article's overlap scenario.

uv run python benchmarks/claims.py
"""

from gicaps_edu.experiments.draws import summarise
from gicaps_edu.experiments.overlap import STEPS, overlap_draws

FORMATS = {"overlap": ".1%", "gap": ".1f", "drift": ".3f", "novelty": ".2f"}

if __name__ == "__main__":
    draws = overlap_draws(STEPS, n_draws=1000)
    print("| Method | In the overlap | Mean gap | Correlation drift | Novelty |")
    print("|---" * 5 + "|")
    for step in STEPS:
        cells = []
        for measure, style in FORMATS.items():
            mean, _, high = summarise(draws, measure, by="method").loc[step]
            cells.append(f"{mean:{style}} ± {high - mean:{style}}")
        print("|", " | ".join([step, *cells]), "|")
