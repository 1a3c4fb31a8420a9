"""The settings that lesson 12 invites a learner to change."""

from checks.rerun import Change, vary

FEW = {"n_runs = 20": "n_runs = 4"}


def every_rule_agrees_with_the_library(run, _):
    assert "False" not in run.said and run.said.count("True") == 6


def few_neighbours_see_no_border(run, m):
    every_rule_agrees_with_the_library(run, m)
    assert (f"With {m} neighbours, it is usually in danger" in run.said) == (m >= 4)
    # With 20, the false positive rate no longer rises.
    assert ("The bridge is thicker" in run.said) == (m == 8)


def the_sizes_are_the_learners(run, sizes):
    assert list(run.names["south"].index) == list(sizes)
    assert f"a quarter of the {min(sizes)} patients" in run.said
    assert f"With {max(sizes)} patients" in run.said


CHANGES = [
    *vary("seed = 0", "seed = {}", [1, 2, 3], every_rule_agrees_with_the_library, FEW),
    *vary("m = 10", "m = {}", [2, 3, 8, 20], few_neighbours_see_no_border, FEW),
    *vary(
        "12, 120",
        "{}",
        [(8, 200), (120, 12), (12, 40)],
        the_sizes_are_the_learners,
        FEW,
    ),
    Change(
        {'strategy = "auto"': 'strategy = "all"', **FEW},
        ("over 4 runs", "Tomek links agrees: True ENN agrees: True"),
        ("The wrong label stays",),
    ),
]
