"""The numbers in the walkthrough's closing tables, measured as the lessons do."""

import re

import numpy as np
import pandas as pd

from gicaps_edu import GICaPS, article, measures
from gicaps_edu.sampling import smote
from tests.lessons import cells


def measured(seed):
    row = {}
    for n in 10, 3, 2:
        X, y = article.draw(seed, n)
        real, new = X[y == 0, :2], smote(X[y == 0], 290, seed=seed).points[:, :2]
        row[f"drift {n}"] = measures.correlation_drift(real, new)
    row["centre"] = measures.centre_share(real, new)
    row["even"] = measures.centre_share(real, measures.fill_hull(real, 2000))
    row["emptier"] = row["centre"] < row["even"]

    X, y = article.draw(seed, majority_high=300)
    ours = GICaPS(standardize=False, random_state=seed).fit_resample(X, y)[0][len(X) :]
    recipe = article.oversample(X, y, random_state=seed)
    blind = article.oversample(X, y, random_state=seed, k=0)
    for name, points in dict(
        real=real, smote=new, recipe=recipe, blind=blind, ours=ours
    ).items():
        row[name] = article.in_overlap(points).mean()
    table = article.recipe_table(X, y)
    return row | {
        "gap smote": measures.mean_gap(real, new),
        "gap recipe": measures.mean_gap(real, recipe),
        "drift ours": measures.correlation_drift(real, ours),
        "land": table["l"].sum() / table["length"].sum(),
        "copies": np.mean(measures.distance_to_nearest(recipe, real) < 2**0.5),
    }


def test_the_tables_state_what_a_thousand_data_sets_give():
    m = pd.DataFrame(map(measured, range(1000))).mean()
    printed = article.printed_correlations().iloc[0]
    expected = f"""
        {m.centre:.0%} {m.even:.0%} {m.emptier:.0%}
        {m["drift 2"]:.3f} {printed.after_smote - printed.real:.3f}
        {m["drift 3"]:.3f} {m["drift 10"]:.3f}
        {m.real:.1%} {m.smote:.1%}
        {m["gap smote"]:.1f} {m["gap recipe"]:.1f}
        {m.recipe:.1%} {m.smote:.1%} {m.blind:.1%}
        {m.ours:.1%} {m["drift ours"]:.3f}
        {m.land:.0%} {m.copies:.0%}
    """
    closing = cells("article_walkthrough", "markdown")[-1].source
    tables = closing[closing.index("| The article says") :]
    assert re.findall(r"[\d.]+%|\d+\.\d+", tables) == expected.split(), m
