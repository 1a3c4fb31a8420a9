"""The numbers and verdicts that close the walkthrough, on 1,000 simulated data sets."""

import re
from functools import cache, partial
from itertools import chain, pairwise

import numpy as np
import pytest

from checks.rerun import Lesson, as_in_a_notebook
from gicaps_edu import GICaPS, article, measures, simulation
from gicaps_edu.simulation import Scenario, articles_gicaps, plain_smote, simulate
from gicaps_edu.simulation.methods import as_table
from tests.lessons import LESSONS, cells

SMOTE, ARTICLES, OURS = "SMOTE", "Article's", "Ours"
COPIES, REAL = "Copies", "Real samples"
COLUMNS = [COPIES, SMOTE, ARTICLES, OURS, REAL]
SAMPLERS = {
    SMOTE: plain_smote,
    ARTICLES: articles_gicaps,
    OURS: GICaPS(standardize=False),
}


def r(points):
    return np.corrcoef(points[:, :2].T)[0, 1]


MEASURES = {
    "centre": lambda run: measures.centre_share(run.real[:, :2], run.new[:, :2]),
    "gap": lambda run: measures.mean_gap(run.real, run.new),
    "drift": lambda run: abs(r(run.both) - r(run.real)),
    "rise": lambda run: r(run.both) - r(run.real),
    "error": lambda run: abs(r(run.both) - run.scenario.correlation),
    "square": lambda run: article.in_overlap(
        run.new, run.scenario.majority_high
    ).mean(),
    "central square": lambda run: article.in_overlap(run.new - 100).mean(),
}


def runs(samplers, names, high=300, **scenario):
    """A row for each data set, and a column for each measure and method."""
    chosen = {name: MEASURES[name] for name in names if name in MEASURES}
    if "truth" in names:
        chosen["truth"] = simulation.gap_to_truth
    results = simulate(samplers, Scenario(majority_high=high, **scenario), 1000, chosen)
    return results.pivot(index="seed", columns="method", values=list(chosen))


def segments(real, majority):
    """For each segment: a, b, its row of the article's table, and its samples' u."""
    X, y = as_table(real, majority)
    table = article.recipe_table(X, y)
    for segment in table.itertuples():
        places = np.array([step / segment.Nv for step in range(round(segment.Nv))])
        yield X[segment.a], X[segment.b], segment, places


def half_a_step_later(real, majority, n_new, seed):
    laid = segments(real, majority)
    return [a + (u + 0.5 / s.Nv) * (b - a) for a, b, s, places in laid for u in places]


def slips(seed):
    """No man's land as a share of all length; the shares of samples in it, and on a."""
    X, y = article.draw(seed, majority_high=300)
    laid = [(s, places) for _, _, s, places in segments(X[y == 0], X[y == 1])]
    return (
        sum(s.l for s, _ in laid) / sum(s.length for s, _ in laid),
        np.mean([s.land_start < u < s.land_end for s, places in laid for u in places]),
        np.mean([u == 0 for _, places in laid for u in places]),
    )


@cache
def measured():
    ablations = {
        "k=0": partial(articles_gicaps, k=0),
        "k=309": partial(articles_gicaps, k=309),
        "land=None": GICaPS(standardize=False, land=None),
    }
    every_pair = {"k=9": partial(plain_smote, k=9)}
    later, smote = {"later": half_a_step_later}, {SMOTE: plain_smote}
    return {
        "ten": runs(SAMPLERS | every_pair, [*MEASURES, "truth"]),
        "ablated": runs(ablations, ["square", "drift"]),
        "twenty": runs(SAMPLERS | later, ["gap"], n_minority=20)["gap"],
        "deep": runs(smote | {ARTICLES: articles_gicaps}, ["square"], 400)["square"],
        "wide": runs(smote, ["centre", "drift"], n_features=10),
        "related": runs(
            smote, ["rise"], n_minority=100, n_features=10, correlation=0.6
        )["rise"],
        "slips": np.mean([slips(seed) for seed in range(1000)], axis=0),
    }


def test_the_closing_section_states_what_was_measured():
    m = measured()
    ten, ablated, twenty, wide, rise = (
        m[name].mean() for name in ["ten", "ablated", "twenty", "wide", "related"]
    )
    table = [
        (ten["centre"], ".0%"),
        (ten["gap"], ".1f"),
        (twenty, ".1f"),
        (ten["truth"], ".1f"),
        (ten["drift"], ".3f"),
        (ten["error"], ".2f"),
        (ten["square"], ".1%"),
    ]
    empty, square = (m["ten"]["centre"] < 0.05).mean(), ablated["square"]
    deep = m["deep"].mean()
    central, (land, inside, on_a) = ten["central square"], m["slips"]
    expected = [format(row[name], form) for row, form in table for name in COLUMNS]
    expected += f"""
        5% {empty[SMOTE]:.0%}
        {ten["centre", "k=9"]:.0%} {ten["gap", "k=9"]:.1f}
        0.168 0.6 {rise[SMOTE]:.2f}
        {wide["centre", SMOTE]:.0%} {wide["drift", SMOTE]:.3f}
        {central[SMOTE]:.0%} {central[REAL]:.0%}
        {twenty["later"]:.1f}
        {square["k=0"]:.1%} {deep[ARTICLES]:.0%} {deep[SMOTE]:.0%} {deep[REAL]:.0%}
        {square["land=None"]:.1%}
        {land:.0%} {square["k=309"]:.1%} {inside:.0%} {on_a:.0%}
    """.split()
    closing = cells("article_walkthrough", "markdown")[-1].source
    stated = re.findall(r"[\d.]+%|\d+\.\d+", closing[closing.index("| Copies |") :])
    assert stated == expected


def test_each_verdict_is_clear_of_chance():
    m = measured()
    ten, ablated, twenty = m["ten"], m["ablated"], m["twenty"]
    centre, gap, drift, square = (ten[n] for n in ["centre", "gap", "drift", "square"])
    rising = [
        [centre[REAL], centre[SMOTE], centre["k=9"]],
        [centre[SMOTE], m["wide"]["centre", SMOTE]],
        [gap["k=9"], gap[SMOTE]],
        [gap[ARTICLES], gap[SMOTE]],
        [twenty["later"], twenty[SMOTE], twenty[ARTICLES]],
        [twenty[OURS], twenty[SMOTE]],
        *([ten["truth", n] for n in (REAL, own, COPIES)] for own in SAMPLERS),
        [drift[COPIES], drift[ARTICLES], drift[SMOTE], drift[OURS], drift[REAL]],
        [ablated["drift", "land=None"], drift[SMOTE]],
        [m["related"][COPIES], m["related"][SMOTE]],
        [m["related"][REAL], m["related"][SMOTE]],
        [square[OURS], square[ARTICLES], square[SMOTE], square[REAL]],
        [m["deep"][SMOTE], m["deep"][ARTICLES]],
        [ten["central square", REAL], ten["central square", SMOTE]],
    ]
    for low, high in chain.from_iterable(map(pairwise, rising)):
        assert (high - low).mean() > 2 * (high - low).sem(), (low.name, high.name)


def test_with_a_hundred_samples_the_articles_gicaps_generates_none():
    for seed in range(5):
        X, y = Scenario(n_minority=100, majority_high=300).draw(seed)
        assert round(article.recipe_table(X, y)["Nv"].max()) == 0


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_it_runs_to_its_end_with_an_ordinary_seed(seed, tmp_path):
    with as_in_a_notebook(tmp_path):
        edits = {"SEED = None": f"SEED = {seed}", "1000, 1200": "1000, 1005"}
        run = Lesson(LESSONS["article_walkthrough"]).run(edits)
    assert "our GICaPS" in run.said and "picked" not in run.said
