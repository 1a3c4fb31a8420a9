"""A learner changes a lesson's settings: it runs to its end, and says nothing false."""

import copy
import re
from typing import NamedTuple

import pytest
from nbclient import NotebookClient

from gicaps_edu.lesson import NO_LONGER
from tests.lessons import LESSONS, shown


class Change(NamedTuple):
    lesson: str
    edits: dict[str, str]  # in cells that the learner sees
    says: tuple[str, ...] = ()  # patterns of sentences that follow the settings
    retracts: tuple[str, ...] = ()  # claims that must be reported, and no longer made


FEWER_DRAWS_7 = {"n_draws=50": "n_draws=5", "n_draws=3": "n_draws=1"}
CHANGES = [
    Change(
        "00",
        {
            "scenes()": "scenes(7)",
            "GICaPS(random_state=0), scene": "GICaPS(margin=0), scene",
        },
    ),
    Change(
        "01",
        {
            "= 5, 95": "= 20, 180",
            "careful[-6:]": "careful[-2:]",
            "prevalence=0.05, threshold=50": "prevalence=0.3, threshold=60",
            "rare_cancer(seed=0)": "rare_cancer(seed=3)",
            "threshold = 0.5": "threshold = 0.2",
            "n_draws=100": "n_draws=10",
        },
        ("90% accurate, and it sends 20 of", "makes 3 mistakes", "leaves 40 rows"),
        ("accuracy prefers the useless test", "less than half"),
    ),
    Change(
        "02",
        {
            "position = 0.4": "position = 0.9",
            "scenes()": "scenes(4)",
            "SMOTE(random_state": "SMOTE(k_neighbors=3, random_state",
            "third.real, k=5": "third.real, k=9",
            "n_draws=1000": "n_draws=60",
            "in (1, 3, 9)": "in (2, 7)",
            "seed=0, k=5, n_minority=10": "seed=1, k=3, n_minority=30",
        },
        (r"at \(430, 390\)", "With k = 9, 45 pairs"),
        ("They do, point for point", "skips the long diagonals"),
    ),
    Change(
        "03",
        {
            "scenes()": "scenes(4)",
            "[2, 3, 10, 30]": "[3, 5, 50]",
            "n_draws=1000": "n_draws=40",
            "rho = 0.6": "rho = -0.5",
            "= 10, 100": "= 8, 20",
            "= 2, 30": "= 5, 12",
            "drift_draws(100,": "drift_draws(20,",
        },
        ("-0.5 that is 0.500", "with 3 features"),
        ("almost cured",),
    ),
    Change(
        "04",
        {
            "n_new = 290": "n_new = 100",
            "n_draws=1000": "n_draws=100",
            "[2.0, 3.0]": "[4.0, 9.0]",
            "= 304, 305": "= 300, 301",
        },
        ("u is 12 / 16, or 0.75",),
        ("the longest of all", "Another 0 majority points"),
    ),
    Change(
        "05",
        {
            "scenes()": "scenes(2)",
            "H = 300": "H = 20",
            "row_a = 304": "row_a = 301",
            "= 308, 307": "= 300, 302",
            "n_draws=500": "n_draws=20",
        },
        ("from row 300 to row 302 gets",),
        ("evenly spaced",),
    ),
    Change(
        "06",
        {
            "n_draws=150": "n_draws=10",
            "308, 305, Nv=12": "301, 302, Nv=5",
            "n_partners = 10": "n_partners = 25",
            "n_draws=30": "n_draws=5",
            "= 999": "= 50",
            "cap = 3": "cap = 1.5",
            'shares="row", random_state=seed': 'shares="length", random_state=seed',
            "n_draws=200": "n_draws=10",
            "majority_high = 500": "majority_high = 220",
            "n_repeats=4": "n_repeats=1",
            "Regression()": 'Regression(class_weight="balanced")',
        },
        ("with a cap of 1.5", "majority up to 220"),
        (
            "the bridge is gone",
            "drifts less than SMOTE",
            "stays in the overlap",
            "little more than copying",
            "more than doubles",
        ),
    ),
    Change(
        "07",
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
        "07",
        FEWER_DRAWS_7 | {"shrink_to()": "shrink_to(40)", "n_deals = 6": "n_deals = 1"},
        ("drops 33% of that class",),
    ),
    Change(
        "08",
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
    Change(
        "09",
        {
            "miss = 9": "miss = 19",
            "n_draws=30": "n_draws=3",
            "n_draws=100)": "n_draws=10)",
            "n_draws=100, misses=(4, 19, 99)": "n_draws=10, misses=(2, 50)",
            '"Class weights", "SMOTE"': '"SMOTEENN", "ADASYN"',
        },
        ("19 false alarms, so the rule gives a threshold of 0.05", "at miss = 50:"),
    ),
    Change(
        "09",
        {
            "draw_people(2_000": "draw_people(400",
            "draw_people(100_000": "draw_people(10_000",
            "SMOTE(random_state=0)": "SMOTE(sampling_strategy=0.06, random_state=0)",
            "miss = 9": "miss = 0.5",
            "n_draws=30": "n_draws=3",
            "n_draws=100)": "n_draws=3)",
            "n_draws=100,": "n_draws=3,",
        },
        ("a threshold of 0.67",),
        ("They lie far below it",),
    ),
    Change(
        "11",
        {
            "seed = 0": "seed = 3",
            "threshold = y.mean()": "threshold = 0.4",
            "k_neighbors=5": "k_neighbors=2",
            "n_draws=15": "n_draws=2",
        },
        ("a mean over 2 draws",),
        ("The two models agree", "The bridge becomes a region"),
    ),
    Change(
        "12",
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
    Change("appendix", {"SEED = None": "SEED = 7"}),
]


def changed(change):
    """The lesson up to its exercises, with the learner's edits."""
    (name,) = (name for name in LESSONS if name.startswith(change.lesson))
    lesson = copy.deepcopy(LESSONS[name])
    for place, cell in enumerate(lesson.cells):
        if cell.source.startswith("## Exercises"):
            del lesson.cells[place:]
    code = [cell for cell in lesson.cells if cell.cell_type == "code"]
    unfolded = [cell for cell in code if "jupyter" not in cell.metadata]
    for old, new in change.edits.items():
        (cell,) = (cell for cell in unfolded if old in cell.source)  # in one place
        cell.source = cell.source.replace(old, new)
    return lesson


@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change.lesson)
def test_sentences_follow_the_settings(change, tmp_path):
    lesson = changed(change)
    NotebookClient(lesson, kernel_name="python3").execute(cwd=tmp_path)
    outputs = [output for cell in lesson.cells for output in shown(cell)]
    assert not [output for output in outputs if "Warning" in output.get("text", "")]
    paragraphs = [
        " ".join(
            output.get("data", {}).get("text/markdown", output.get("text", "")).split()
        )
        for output in outputs
    ]
    paragraphs = [text for text in paragraphs if not text.startswith("```")]
    retracted = "\n".join(text for text in paragraphs if NO_LONGER in text)
    said = "\n".join(text for text in paragraphs if NO_LONGER not in text)
    print(said, retracted, sep="\n\n")  # shown if the test fails
    assert not re.search(r"\bnan\b", said)
    for pattern in change.says:
        assert re.search(pattern, said)
    for words in change.retracts:
        assert words in retracted and words not in said
