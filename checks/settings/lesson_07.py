"""The settings that lesson 7 invites a learner to change."""

from checks.rerun import Change

FEWER_DRAWS_7 = {"n_draws=50": "n_draws=5", "n_draws=3": "n_draws=1"}
CHANGES = [
    Change(
        FEWER_DRAWS_7
        | {
            "town_and_villages(seed=0)": "town_and_villages(seed=5)",
            "in range(3)": "in range(1, 3)",
            "(village, 4)": "(village, 7)",
            "across + beside": "beside",
            "[2, 3, 4, 5, 7, 10, 30], n_draws=10": "[2, 3], n_draws=2",
            "shrink_to()": "shrink_to(50)",
            "n_deals = 6": "n_deals = 2",
        },
        ("drops 17% of that class", "over the 2 deals"),  # 50 of a fold's 60
        ("Only a group across", "the same as having no land", "0.1 of recall"),
    ),
    Change(
        FEWER_DRAWS_7 | {"shrink_to()": "shrink_to(40)", "n_deals = 6": "n_deals = 1"},
        ("drops 33% of that class",),
    ),
]
