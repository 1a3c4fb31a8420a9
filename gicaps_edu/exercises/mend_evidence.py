"""Analyses to mend in lessons 2, 3 and 6: what counts as evidence."""

import numpy as np

from gicaps_edu import article
from gicaps_edu.exercises.answers import Function, as_number, as_points, run
from gicaps_edu.exercises.kinds import Fault, Mend
from gicaps_edu.measures import centre_share, fill_hull
from gicaps_edu.sampling import smote


def _judge_hole(size_of_the_hole: Function) -> Fault:
    tables = (article.draw(seed) for seed in range(40))
    draws = [X[y == article.MINORITY] for X, y in tables]
    holes = np.array(
        [
            centre_share(real, fill_hull(real, 2000))
            - centre_share(real, smote(real, 2000, seed=0).points)
            for real in draws
        ]
    )
    # On the second set, whose middles are the most crowded, the verdict turns round.
    for chosen in np.arange(len(draws)), np.argsort(holes)[:20]:
        reported = as_number(run(size_of_the_hole, [draws[i] for i in chosen]))
        true = holes[chosen].mean()
        if abs(reported - true) > 0.008:
            return f"{reported:.3f}, where these draws' mean is {true:.3f}", (
                "Every draw must count, with its own sign: those without a hole are "
                "evidence too."
            )
    return None


SIZE_OF_THE_HOLE = Mend(
    name="size_of_the_hole",
    solution="""
        from gicaps_edu.measures import centre_share, fill_hull
        from gicaps_edu.sampling import smote


        def size_of_the_hole(draws):
            holes = []
            for real in draws:
                new, even = smote(real, 2000, seed=0).points, fill_hull(real, 2000)
                # Keeping only the draws that agree would find a hole in any sampler.
                holes.append(centre_share(real, even) - centre_share(real, new))
            return sum(holes) / len(holes)


        check("size_of_the_hole", size_of_the_hole)
    """,
    judge=_judge_hole,
    hint="The function must run on any draws, and return one number: their mean hole.",
)


def _judge_relation(balance_and_describe: Function) -> Fault:
    for seed in 0, 1:
        X, y = article.draw(seed)
        ill = y == article.MINORITY
        rows, labels, r = run(balance_and_describe, X, ill)
        true = np.corrcoef(X[ill, 0], X[ill, 1])[0, 1]
        if abs(as_number(r) - true) > 0.001:
            return f"r = {as_number(r):.3f}, where the ill have r = {true:.3f}", (
                "SMOTE moves correlations. Read r from the real ill rows alone."
            )
        if len(rows) != len(labels) or np.mean(labels) != 0.5:
            return "the right r, but no balanced table", "Keep the resampling too."
    return None


BALANCE_AND_DESCRIBE = Mend(
    name="balance_and_describe",
    solution="""
        import numpy as np
        from imblearn.over_sampling import SMOTE


        def balance_and_describe(X, ill):
            # Invented rows are for the model. Facts about people come from real rows.
            r = np.corrcoef(X[ill, 0], X[ill, 1])[0, 1]
            X, ill = SMOTE(random_state=0).fit_resample(X, ill)
            return X, ill, r


        check("balance_and_describe", balance_and_describe)
    """,
    judge=_judge_relation,
    hint="The function must run, and return the balanced X and ill, and then r.",
)


def _judge_land(effect_of_the_land: Function) -> Fault:
    for seed in 92, 63:  # picked: on most draws the land does too little to be checked
        X, y = article.draw(seed, majority_high=300)
        shares = as_points(run(effect_of_the_land, X, y), (2,))
        true = [
            article.in_overlap(article.oversample(X, y, k=k)).mean() for k in (5, 0)
        ]
        outcome = f"{shares[0]:.1%} with the land, and {shares[1]:.1%} without"
        if abs(shares[0] - true[0]) > 0.011:
            return outcome, "The first share must be that of the recipe as it stands."
        if abs(shares[1] - true[1]) > 0.011:
            return outcome, (
                "The two runs must differ in the land and in nothing else. "
                "Which k leaves the recipe's V empty?"
            )
    return None


EFFECT_OF_THE_LAND = Mend(
    name="effect_of_the_land",
    solution="""
        from gicaps_edu import article


        def effect_of_the_land(X, y):
            with_land = article.oversample(X, y, H=300, k=5)
            # SMOTE has no land, but it has other pairs and other shares too.
            without = article.oversample(X, y, H=300, k=0)
            return [article.in_overlap(new).mean() for new in (with_land, without)]


        check("effect_of_the_land", effect_of_the_land)
    """,
    judge=_judge_land,
    hint="The function must run, and return two shares: with the land, and without.",
)
