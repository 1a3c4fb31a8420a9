"""The settings that lesson 7 invites a learner to change."""

from checks.rerun import Change

QUICK = {
    "n_runs = 50": "n_runs = 5",
    "n_draws=3": "n_draws=1",
    "[2, 3, 4, 5, 7, 10, 30], n_draws=10": "[2, 3], n_draws=2",
    "n_repeats = 6": "n_repeats = 2",
}
CHANGES = [
    *(Change({"seed = 0": f"seed = {seed}"} | QUICK) for seed in range(1, 9)),
    *(
        Change({"n_picks = 4": f"n_picks = {n}"} | QUICK, (f" {n} kept",))
        for n in (1, 10)
    ),
    Change(
        {"across + beside": "beside"} | QUICK,
        ("over the 2 repeats", "Projection blocks more", "makes no crossing"),
        ("blocks almost nothing",),
    ),
    Change({"[300, 370]": "[320, 200]"} | QUICK, retracts=("makes no crossing",)),
    Change({"across + beside": "across"} | QUICK),
    *(Change({"common_size = None": f"common_size = {n}"} | QUICK) for n in (30, 50)),
]
