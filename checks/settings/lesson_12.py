"""The settings that lesson 12 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "seed = 0": "seed = 3",
            "n_draws = 20": "n_draws = 4",
            '"] = BorderlineSMOTE()': '"] = BorderlineSMOTE(m_neighbors=3)',
            "TomekLinks()": 'TomekLinks(sampling_strategy="all")',
            "in (12, 120)": "in (8, 200)",
        },
        ("over 4 draws", "With 8 patients"),
        ("takes a small cluster for a border", "The wrong label stays"),
    ),
]
