"""Groups, order and reading rules reach `compare` and `fit`, or the call stops."""

import pickle

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu import RemedyClassifier, compare, read_table
from gicaps_edu.evaluation.decision import recommend
from gicaps_edu.sampling import OnTable
from gicaps_edu.tables import save_run, save_table, tidy

pytestmark = pytest.mark.filterwarnings("ignore:.* is an ID")
QUICK = {"model": KNeighborsClassifier(), "methods": [], "n_splits": 3, "n_repeats": 1}


def visits(name="patient_id", seed=0, n=120, each=5):
    """Like visits of each patient, in shuffled rows. Each patient's label is noise."""
    rng = np.random.default_rng(seed)
    who = rng.permutation(np.repeat(np.arange(n), rng.integers(each - 1, each + 2, n)))
    rows = rng.normal(size=(n, 4))[who] + rng.normal(0, 0.02, (len(who), 4))
    X = pd.DataFrame(rows, columns=list("abcd"))
    X[name] = rng.permutation(9 * n)[who] + 1000
    X["day"] = pd.Timestamp("2024") + pd.to_timedelta(
        5 * who + rng.integers(9, size=len(who)), "D"
    )
    return X, pd.Series(np.where(rng.random(n) < 0.3, "ill", "well")[who], name="y")


def beats_chance(X, y, **options):
    return recommend(compare(X, y, **QUICK, **options)).beats_chance


def both(change):
    return lambda t, _: (change(t.X), change(t.y))


def by_pandas(path):
    X = pd.read_csv(path)
    return X, X.pop("y")


def parts(table):
    return table.X, table.y


def halves_joined(one):
    return pd.concat([one[300:], one[:300]], ignore_index=True)


def shuffled(one):
    return one.sample(frac=1, random_state=0)


def saved_alone(t, path):
    return read_table(save_run(path.parent, {"X.csv": t.X})["X.csv"], None)[0], t.y


KEPT = {
    "as it is": both(lambda one: one),
    "shuffled": both(shuffled),
    "split": lambda t, _: parts(t.split()[0]),
    "limits, imputed": lambda t, _: parts(t.within({"a": (-2, 2)}).fill_gaps()),
    "a column changed": lambda t, _: (t.X.assign(a=2 * t.X["a"]), t.y),
    "labels changed": lambda t, _: (t.X, np.asarray(t.y == "ill")),
    "tidied twice": lambda t, _: parts(tidy(t.X, t.y)),
    "saved": lambda t, path: read_table(t.save(path), "y"),
    "a workbook": lambda t, path: read_table(t.save(path.with_suffix(".xlsx")), "y"),
    "saved, pandas": lambda t, path: by_pandas(save_table(path, t.X, t.y)),
    "saved, tidied": lambda t, path: parts(tidy(*read_table(t.save(path), "y"))),
    "X in a run": saved_alone,
    "undersampled": lambda t, _: parts(t.balance(RandomUnderSampler(random_state=0))),
    "balanced, tidied": lambda t, _: parts(
        tidy(*parts(t.balance(SMOTE(random_state=0))))
    ),
    "balanced, saved, tidied": lambda t, path: parts(
        tidy(*read_table(t.balance(SMOTE(random_state=0)).save(path), "y"))
    ),
}
STOPPED = {
    "an array": lambda t, _: (t.X.to_numpy(), t.y),
    "renumbered": both(lambda one: shuffled(one).reset_index(drop=True)),
    "joined": both(halves_joined),
    "pickled": both(lambda one: pickle.loads(pickle.dumps(one))),
    "merged": lambda t, _: (t.X.merge(pd.DataFrame({"e": [1]}), how="cross"), t.y),
}
WAYS = {
    "found": lambda X, y: tidy(X.drop(columns="day"), y),
    "named": lambda X, y: tidy(
        X.drop(columns="day").rename(columns={"patient_id": "q"}), y, groups="q"
    ),
    "values": lambda X, y: tidy(X[list("abcd")], y, groups=X["patient_id"].to_numpy()),
    "dropped": lambda X, y: tidy(X, y, drop=["patient_id", "day"]),
    "in order": lambda X, y: tidy(X, y, order="day"),
}


def test_noise_beats_chance_without_its_groups():
    assert beats_chance(*parts(tidy(*visits(), groups=None)))


@pytest.mark.parametrize("way", WAYS)
def test_on_grouped_noise_no_route_beats_chance(way, tmp_path):
    seed = list(WAYS).index(way)
    table = WAYS[way](*visits(seed=seed))
    routes = list(KEPT.items())
    for name, route in routes if way == "in order" else routes[seed % 2 :: 2]:
        results = compare(*route(table, tmp_path / "table.csv"), **QUICK)
        decision = recommend(results)
        assert not decision.beats_chance, name
        assert "groups is on both sides" in decision.run.split, name
        assert ("periods of time" in decision.run.split) == (way == "in order"), name
        assert decision.run.features == list("abcd"), name
    for route in STOPPED.values():
        for call in compare, RemedyClassifier().fit, tidy:
            with pytest.raises(ValueError, match=r"(groups|order)=table\."):
                call(*route(table, None))
    with pytest.raises(ValueError, match="already balanced"):
        compare(*parts(table.balance(SMOTE())))


def test_the_tidy_table_is_compared_as_the_untidied_one_and_so_is_the_way_on():
    X, y = visits()
    expected, table = compare(X, y, order="day", **QUICK), tidy(X, y, order="day")
    assert compare(table.X, table.y, **QUICK).equals(expected)
    given = {"groups": table.groups, "order": table.order}
    assert compare(table.X.to_numpy(), table.y, **given, **QUICK).equals(expected)


def test_a_model_in_a_search_gets_the_groups_of_its_rows():
    table = tidy(*visits())
    model = RemedyClassifier(KNeighborsClassifier(), min_recall=0.8)
    search = GridSearchCV(
        model, {}, scoring="recall_macro", cv=GroupKFold(2), error_score="raise"
    )
    fitted = search.fit(table.X, table.y, groups=table.groups).best_estimator_
    assert list(fitted.fingerprints_.groups) == ["patient_id"]


def test_a_saved_table_keeps_its_id_and_time_and_a_balanced_one_can_be_fitted(tmp_path):
    X, y = visits()
    table = tidy(X, y, order="day")
    saved = pd.read_csv(table.save(tmp_path / "t.csv"), parse_dates=["day"])
    assert saved[["patient_id", "day"]].to_dict() == X[["patient_id", "day"]].to_dict()
    balanced = table.balance(SMOTE())
    for rows in parts(balanced), read_table(balanced.save(tmp_path / "b.csv"), "y"):
        with pytest.warns(UserWarning, match="inflate"):
            assert RemedyClassifier().fit(*rows).schema_.named("feature") == [*"abcd"]


def test_a_summary_of_a_tidy_table_is_saved_as_it_is(tmp_path):
    X = tidy(*visits()).X
    saved = save_run(tmp_path, {"a.csv": X.describe(), "b.csv": X[["a"]] * 2})
    assert [list(pd.read_csv(path)) for path in saved.values()] == [
        ["index", *X],
        ["a"],
    ]


def test_a_row_without_a_time_is_left_out_and_reported():
    X, y = visits()
    X.loc[7, "day"] = pd.NaT
    with pytest.raises(ValueError, match="order= to tidy"):
        compare(X, y, order="day")
    table = tidy(X, y, order="day")
    assert ("order", (), (7,)) in [one[:3] for one in table.decisions]
    assert sum(len(side.X) for side in table.split()) > 0.9 * len(X)


WARDS = pd.DataFrame({"ward": ["a", "b"], "floor": [1, 2]})
JOINS = {
    "concat": lambda a, b: (pd.concat([a[0], b[0]]), pd.concat([a[1], b[1]])),
    "concat, with the label": lambda *months: (
        both := pd.concat([X.assign(y=y) for X, y in months], ignore_index=True),
        both.pop("y"),
    ),
    "merge": lambda a, _: (a[0].merge(WARDS, how="left"), a[1]),
    "join": lambda a, _: (a[0].join(WARDS.set_index("ward"), on="ward"), a[1]),
}


@pytest.mark.parametrize("join", JOINS)
def test_a_reading_rule_holds_through_a_join(join, tmp_path):
    rng, months = np.random.default_rng(0), []
    for month, places in ("may", 0), ("june", 1):  # so that their schemas differ
        glucose = rng.normal(110, 25, 200).round(places)
        ill = glucose + rng.normal(0, 20, 200) > 135
        glucose[::10] = 0
        rows = {"glucose": glucose, "ward": rng.choice(["a", "b"], 200), "y": ill}
        pd.DataFrame(rows).to_csv(path := tmp_path / f"{month}.csv", index=False)
        months.append(read_table(path, "y", missing={"glucose": [0]}))
    X, y = JOINS[join](*months)
    for rows in (X, y), parts(tidy(X, y)):
        model, row = RemedyClassifier().fit(*rows), {"ward": "a", "floor": 1}
        zero, blank, low = (
            model.predict_proba(row | {"glucose": g})[0, 1] for g in (0, None, 60)
        )
        assert zero == blank > 10 * low
    if "concat" in join:
        assert "may.csv" not in repr(tidy(X, y))


def with_rules(tmp_path):
    """A tidy table with a code for no value, limits and a tick box."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"血糖": rng.normal(110, 25, 200), "age": rng.normal(50, 9, 200)})
    X["smokes"] = rng.choice([1, 1, np.nan], 200)
    risk = X["血糖"] + 2 * X["age"] + 20 * X["smokes"].notna()
    X["y"] = risk + rng.normal(0, 20, 200) > 250
    X.loc[::10, "血糖"] = 0
    X.to_csv(tmp_path / "raw.csv", index=False)
    X, y = read_table(tmp_path / "raw.csv", "y", missing={"血糖": [0]})
    return tidy(X, y).within({"age": (None, 120)})


def first_row_deleted(t, path):
    pd.read_csv(t.save(path))[1:].to_csv(path, index=False)
    return read_table(path, "y")


def resampled_and_saved(t, path):
    real = parts(t.fill_gaps())
    rows = RandomUnderSampler(random_state=0).fit_resample(*real)
    return read_table(save_table(path, *rows, real=real), "y")


SAVED = {name: KEPT[name] for name in KEPT if "saved" in name}
SAVED |= {name: KEPT[name] for name in ("a workbook", "X in a run")}
SAVED |= {"edited": first_row_deleted, "resampled": resampled_and_saved}
SAVED["twice"] = lambda t, p: read_table(save_table(p, *KEPT["saved"](t, p)), "y")


@pytest.mark.parametrize("route", SAVED)
def test_reading_rules_hold_through_saving_or_the_call_stops(route, tmp_path):
    X, y = SAVED[route](with_rules(tmp_path), tmp_path / "table.csv")
    if route == "saved, pandas":
        for call in compare, RemedyClassifier().fit, tidy:
            with pytest.raises(ValueError, match="Read this file with read_table"):
                call(X, y)
        return
    model = RemedyClassifier().fit(X, y)
    assert model.schema_.named("feature") == ["血糖", "age", "smokes"]

    def risk(name, value):
        row = {"血糖": 120, "age": 55, "smokes": 1} | {name: value}
        return model.predict_proba(row)[0, 1]

    assert risk("血糖", 0) == risk("血糖", None) > risk("血糖", 60)
    assert risk("age", 121) == risk("age", None) < risk("age", 120)
    assert risk("smokes", None) == risk("smokes", 0) < risk("smokes", 1)


@pytest.mark.parametrize("n_rows", [2, 200])
def test_saved_rules_change_no_value_and_edited_ones_stop(n_rows, tmp_path):
    X, y = (part[:n_rows] for part in parts(with_rules(tmp_path)))
    back, _ = read_table(path := save_table(tmp_path / "t.csv", X, y), "y")
    assert back.equals(X)
    rules = [(one.missing, one.limits) for one in back.attrs["schema"]]
    assert rules[:2] == [(("0",), None), ((), (-np.inf, 120))]
    path.write_bytes(path.read_bytes().replace(b"[[", b"["))
    with pytest.raises(ValueError, match="'rules for read_table' cannot be read"):
        read_table(path, "y")


@pytest.mark.filterwarnings("ignore:.*inflate")
def test_a_synthetic_value_on_the_code_for_no_value_voids_no_rule(tmp_path):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(200, 3)), columns=[*"bcd"])
    X = X.assign(a=rng.integers(-3, 4, 200), y=rng.random(200) < 0.1)
    X.to_csv(tmp_path / "raw.csv", index=False)
    table = tidy(*read_table(tmp_path / "raw.csv", "y", missing={"a": [0]}))
    sampler = OnTable(SMOTE(random_state=0))
    assert (sampler.fit_resample(*parts(table.fill_gaps()))[0]["a"] == 0).any()
    balanced = table.balance(sampler)
    for rows in parts(balanced), read_table(balanced.save(tmp_path / "b.csv"), "y"):
        assert RemedyClassifier().fit(*rows).schema_["a"].missing == ("0",)
