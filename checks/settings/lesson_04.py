"""The settings that lesson 4 invites a learner to change."""

from checks.rerun import Change, vary
from gicaps_edu import article


def land_is_the_articles(run, value):
    names = run.names
    table = article.recipe_table(names["X"], names["y"]).set_index(["a", "b"])
    length, land = table.loc[(names["row_a"], names["row_b"]), ["length", "l"]]
    assert f"is {length:.0f} long, and your function gives l = {land:.0f}." in run.said
    assert ("picked" in run.said) == (names["SEED"] is None)
    assert not run.retracted


def angle_is_right(run, t):
    assert f"u = {(t[0] - 1) / 4:g}, " in run.said and "· ab = 0.00" in run.said


PAIRS = [f"{a}, {300 + (a + 3) % 10}" for a in range(300, 310)]
POINTS = [[4.0, 9.0], [-3.0, 1.0], [0.1, 0.7], [7.3, -2.0]]
CHANGES = [
    *vary("SEED = None", "SEED = {}", range(8), land_is_the_articles),
    *vary("= 304, 305", "= {}", PAIRS, land_is_the_articles),
    *vary("[2.0, 3.0]", "{}", POINTS, angle_is_right),
    Change({"n_minority=100": "n_minority=200"}, ("With 200 real samples",)),
    Change({"n_minority=100": "n_minority=8"}, retracts=("With 8 real samples",)),
]
