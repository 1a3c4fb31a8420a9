"""The settings that lesson 8 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "pure_noise(seed=0)": "pure_noise(seed=9)",
            "Classifier(), Stratified": "Classifier(15), Stratified",
            "n_draws=20": "n_draws=3",
            '"ionosphere"': '"haberman"',
            "n_estimators=50": "n_estimators=5",
            "= study_scores()": "= study_scores().query('rare_rows >= 30')",
            '["SMOTE", "GICaPS", "Balanced bagging"]': '["ADASYN", "ProWSyn"]',
            "leaf = 5": "leaf = 40",
        },
        ("With leaves of 40 rows",),
        ("They do about as well",),
    ),
]
