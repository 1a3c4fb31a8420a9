"""A seeded family of tables that are unlike the course's example.

`generate("visits", seed=1, sort=True)` gives one, with what is true of it, and its
`write(folder)` saves it as its kind of user would.
"""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Generated:
    table: pd.DataFrame  # as in the file, with the label last
    classes: pd.Series  # each row's true class, however its label is spelt
    file: str
    ids: list = field(default_factory=list)  # these are no features
    groups: str | None = None
    ticks: list = field(default_factory=list)
    dates: list = field(default_factory=list)
    key: str | None = None  # a measurement that differs in every row, and has no gaps

    @property
    def label(self):
        return self.table.columns[-1]

    def write(self, folder):
        path = folder / self.file
        if path.suffix == ".xlsx":
            self.table.to_excel(path, index=False, startrow=2)
        else:
            self.table.to_csv(path, index=False)
        return path


def _gaps(values, rng, share=0.05):
    return pd.Series(values).mask(rng.random(len(values)) < share)


def _rare(score, share, rng):
    noisy = score + rng.logistic(size=len(score))
    return noisy > np.quantile(noisy, 1 - share)


def _measured(rng, n, mean, spread):
    """Values with three decimals that all differ."""
    return (mean + spread * np.sort(rng.normal(size=n)) + np.arange(n) / 500).round(3)[
        rng.permutation(n)
    ]


def questionnaire(rng, n=500):
    """Four yes/no answers, so the rare class has no row of its own."""
    answers = rng.integers(0, 2, (n, 4))
    table = pd.DataFrame(answers, columns=["cough", "fever", "travel", "contact"])
    table["result"] = np.where(_rare(answers @ [1, 1, 0, 1], 0.134, rng), "pos", "neg")
    return Generated(table, table["result"], "answers.csv")


def worded_questionnaire(rng, n=400):
    """Not one number, and some answers left open."""
    scale = np.array(["never", "sometimes", "often"])
    answers = rng.integers(0, 3, (n, 4))
    table = pd.DataFrame({f"q{j}": _gaps(scale[answers[:, j]], rng) for j in range(4)})
    table["left"] = np.where(_rare(answers[:, 0], 0.15, rng), "yes", "no")
    return Generated(table, table["left"], "staff survey.csv")


def flags(rng, n=300):
    """Flags and counts with gaps, a tick, a gas called NO, and cases numbered first."""
    smoker, gas = rng.random(n) < 0.3, rng.poisson(25, n)
    ill = _rare(1.5 * smoker, 0.15, rng)
    number = np.empty(n, dtype=int)
    number[np.argsort(~ill, kind="stable")] = np.cumsum(rng.integers(1, 40, n)) + 1000
    table = pd.DataFrame(
        {
            "Patient No": number,
            "smoker": _gaps(smoker.astype(int), rng),
            "children": _gaps(rng.poisson(1.4, n), rng),
            "insulin": np.where(rng.random(n) < 0.25, 1, np.nan),
            "NO": gas,
            "weight": _measured(rng, n, 75, 12),
            "ward": _gaps(rng.choice(["north", "south", "east"], n), rng),
            "ill": ill.astype(int),
        }
    )
    about = {"ids": ["Patient No"], "ticks": ["insulin"], "key": "weight"}
    return Generated(table, table["ill"], "clinic.csv", **about)


def visits(rng, n=120):
    """Three visits of each patient, who keeps their label."""
    patient = np.repeat(np.arange(n), 3)
    age, days = rng.integers(30, 90, n), rng.integers(0, 700, 3 * n)
    table = pd.DataFrame(
        {
            "patient_id": (7 * rng.permutation(n) + 100)[patient],
            "day": (pd.Timestamp("2023-01-01") + pd.to_timedelta(days, "D")).astype(
                str
            ),
            "age": age[patient],
            "pressure": _measured(rng, 3 * n, 130, 15),
            "fasting": rng.random(3 * n) < 0.5,
            "outcome": np.where(_rare(age / 15, 0.2, rng), "stroke", "well")[patient],
        }
    )
    about = {"groups": "patient_id", "dates": ["day"], "key": "pressure"}
    return Generated(table, table["outcome"], "visits.csv", ["patient_id"], **about)


def three_classes(rng, n=330):
    """Labels typed by hand, and thirty rows that were entered twice."""
    kind = rng.choice(3, n - 30, p=[0.75, 0.15, 0.1])
    names = np.array(["no fault", "hairline crack", "dent"])
    table = pd.DataFrame(
        {
            "length": _measured(rng, n - 30, 40, 3),
            "depth": _gaps((kind + rng.normal(size=n - 30)).round(2), rng),
            "shift": rng.choice(["day", "night"], n - 30),
            "fault": names[kind],
        }
    )
    table = pd.concat([table, table[:30]], ignore_index=True)
    classes = table["fault"].copy()
    cracks = np.flatnonzero(classes == "hairline crack")
    table.loc[cracks[-3:], "fault"] = ["Hairline Crack", "hairline  crack", None]
    table.insert(0, "part", [f"P-{number:04}" for number in range(n)])
    return Generated(table, classes, "parts.csv", ["part"])


def japanese(rng, n=260):
    """A workbook with empty lines on top, marks for ticks, and long similar names."""
    before = _measured(rng, n, 130, 15)
    table = pd.DataFrame(
        {
            "患者番号": 5000 + 3 * rng.permutation(n),
            "収縮期血圧の測定値（治療開始前・朝の安静時）": before,
            "収縮期血圧の測定値（治療終了後・朝の安静時）": _gaps(
                (before - rng.normal(8, 9, n)).round(1), rng
            ),
            "喫煙": np.where(rng.random(n) < 0.3, "○", None),
            "通院回数": rng.poisson(3, n),
            "地域": _gaps(rng.choice(["東京", "大阪", "札幌"], n), rng),
            "検査日": pd.Timestamp("2024-04-01")
            + pd.to_timedelta(rng.integers(0, 90, n), "D"),
            "判定": np.where(_rare(before / 10, 0.15, rng), "陽性", "陰性"),
        }
    )
    about = {"ticks": ["喫煙"], "dates": ["検査日"], "key": table.columns[1]}
    return Generated(table, table["判定"], "健診.xlsx", ["患者番号"], **about)


MAKERS = [questionnaire, worded_questionnaire, flags, visits, three_classes, japanese]
FAMILY = {make.__name__: make for make in MAKERS}


def generate(name, seed=0, sort=False):
    """One table of the family: shuffled, or sorted with the rarest class first."""
    rng = np.random.default_rng(seed)
    made = FAMILY[name](rng)
    rows = rng.permutation(len(made.table))
    if sort:
        size = made.classes.map(made.classes.value_counts())
        rows = np.argsort(size.to_numpy(), kind="stable")
    table, classes = (
        part.iloc[rows].reset_index(drop=True) for part in (made.table, made.classes)
    )
    return replace(made, table=table, classes=classes)


def check_possible(made, features):
    """Every saved value is one that its column could have held."""
    for name, values in features.items():
        held = made.table[name].dropna()
        if name in made.dates:
            assert pd.to_datetime(values).isin(pd.to_datetime(held)).all()
        elif name in made.ticks:
            assert set(values) == {0, 1}
        elif held.dtype.kind not in "if":
            assert set(values) <= {*held, "missing"}
        else:
            assert values.between(held.min(), held.max()).all()
            assert (values % 1 == 0).all() == (held % 1 == 0).all()
