"""The settings that lesson 9 invites a learner to change."""

from checks.rerun import Change, vary

QUICK = {
    "draw_people(100_000": "draw_people(20_000",
    "n_draws=30": "n_draws=3",
    "n_draws=20": "n_draws=3",
    "n_draws=100)": "n_draws=3)",
    "n_draws=100,": "n_draws=3,",
    '["SMOTE", "GICaPS"], miss_cost': '["SMOTE"], n_repeats=1, miss_cost',
}
GOALS = "min_recall, capacity = 0.9, 0.05"


def follows_the_cost(run, miss):
    assert f"costs {miss:g}, the rule gives a threshold of {1 / (1 + miss):.2g}." in (
        run.said
    )
    best = run.names["curves"]["No resampling"].idxmin()
    assert best > 0 and f"cheapest at {best:.2g}," in run.said
    assert f"a cost of {miss:g} asks for {miss / 19:.2f}." in run.said


def the_nearest_amount_is_cheapest(run, amounts):
    assert f"Of those that we tried, {amounts[1]:g} is cheapest." in run.said
    assert "The amount hardly changes the ranking" in run.said


def meets_the_goals(run, goals):
    (min_recall, capacity), reached = goals, run.names["reached"]
    assert reached["min_recall"]["recall"] > min_recall - 0.02
    assert abs(reached["capacity"]["share flagged"] - capacity) < 0.2 * capacity + 0.005
    assert "obvious threshold falls short" in run.said


def is_safe(run, n):
    assert run.names["short"]["Safe threshold"] < 0.13
    assert (n < 22) == ("the safe one is 0." in run.said)


def still_inflates(run, _):
    assert "far below the diagonal" in run.said + run.retracted
    assert "times as many ill people" in run.said


CHANGES = [
    *vary("miss = 9", "miss = {}", [0.5, 2, 19, 99, 500], follows_the_cost, QUICK),
    *vary(
        GOALS,
        "min_recall, capacity = {}",
        [(0.55, 0.01), (0.8, 0.2), (0.97, 0.6)],
        meets_the_goals,
        QUICK,
    ),
    *vary(
        "[0.1, 0.25, 0.5, 0.75, 1]",
        "{}",
        [[1, 0.45, 0.06], (0.06, 0.2)],
        the_nearest_amount_is_cheapest,
        QUICK,
    ),
    *vary("n = 100 ", "n = {} ", [5, 21, 22, 50, 1_000], is_safe, QUICK),
    *vary("2_000, seed=0", "{}, seed=7", [500, 5_000], still_inflates, QUICK),
    Change(QUICK | {"misses=(4, 19, 99)": "misses=(2, 50)"}, ("at miss = 50:",)),
    Change(
        QUICK | {"recalibrate=False": 'recalibrate="auto"'},
        retracts=("times as many ill people", "far below the diagonal"),
    ),
]
