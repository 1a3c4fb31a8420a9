"""The samplers, compare, audit and find_problems read a table in the same way."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from imblearn import over_sampling as over
from imblearn import under_sampling as under
from imblearn.pipeline import make_pipeline
from pandas.testing import assert_frame_equal
from sklearn.linear_model import LogisticRegression

from gicaps_edu import GICaPS, GICaPSUnderSampler, article, audit, compare
from gicaps_edu.sampling import OnTable
from gicaps_edu.tables import find_problems

N = 90
RNG = np.random.default_rng(0)
Y = pd.Series(np.arange(N) % 5 == 0)
X = pd.DataFrame({"a": RNG.normal(size=N) + Y, "b": RNG.normal(size=N)})
MIXED = X.assign(
    smoker=RNG.integers(0, 2, N).astype(float),
    sign=RNG.choice([-1, 1], N),
    children=RNG.poisson(2, N).astype(float),
    insulin=RNG.choice([1, np.nan], N),
    patient_id=np.arange(N) // 3 * 10,
    ward=RNG.choice(["north", "south"], N),
    day=pd.date_range("2024", periods=N),
)
TOOLS = {
    "GICaPS": lambda X, y: GICaPS(random_state=0).fit_resample(X, y)[1],
    "under": lambda X, y: GICaPSUnderSampler(random_state=0).fit_resample(X, y)[1],
    "OnTable": lambda X, y: OnTable(over.SMOTE(random_state=0)).fit_resample(X, y)[1],
    "audit": lambda X, y: audit(X, y, over.SMOTE(random_state=0)).measures,
    "compare": lambda X, y: compare(X, y, methods=[], n_repeats=1)["f1"],
}


@pytest.fixture(params=TOOLS)
def tool(request):
    return TOOLS[request.param]


def test_two_fractions_are_classes(tool):
    found, expected = tool(X, Y + 0.5), tool(X, Y)
    if expected.ndim == 1 and expected.dtype == bool:  # a sampler's labels
        expected = expected + 0.5
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize(
    ("table", "y", "message"),
    [
        (X, X["b"], "measurements, not classes"),
        (X, X["b"].map("${:.2f}".format), "measurements, not classes"),
        (X, np.arange(N) * 7, "measurements, not classes"),
        (np.ones((N, 4, 4)), Y, r"flatten each row"),
        (X * 1e300, Y, "too large: 90 in column 'a'"),
        (X * 1e-150, Y, "too small: 90 in column 'a'"),
    ],
)
def test_the_same_refusals(tool, table, y, message):
    with pytest.raises(ValueError, match=message):
        tool(table, y)


def test_a_shuffled_index_stops_and_each_way_on_works(tool):
    shuffled = Y.sample(frac=1, random_state=0)
    for run in (find_problems, tool):
        with pytest.raises(ValueError, match=r"y.loc\[X.index\].*y.to_numpy\(\)"):
            run(X, shuffled)
    np.testing.assert_array_equal(tool(X, shuffled.loc[X.index]), tool(X, Y))
    by_position = shuffled.reset_index(drop=True)
    np.testing.assert_array_equal(tool(X, shuffled.to_numpy()), tool(X, by_position))


def test_pandas_output_and_polars_change_no_result(tool):
    table = MIXED.drop(columns="patient_id")
    expected = tool(table, Y)
    with sklearn.config_context(transform_output="pandas"):
        np.testing.assert_array_equal(tool(table, Y), expected)
    polars = pl.from_pandas(table), pl.from_pandas(Y)
    np.testing.assert_array_equal(tool(*polars), expected)
    assert find_problems(*polars) == find_problems(table, Y)


@pytest.mark.parametrize(
    "sampler",
    [
        GICaPS(random_state=0),
        GICaPS(random_state=0, jitter=0.3),
        OnTable(GICaPS(random_state=0)),
        OnTable(over.SVMSMOTE(random_state=0)),
        OnTable(over.SMOTENC(["ward", "smoker"], random_state=0)),
        OnTable(over.SMOTENC([7], random_state=0)),
        OnTable(over.SMOTEN(random_state=0)),
        OnTable(over.RandomOverSampler(shrinkage=2, random_state=0)),
        OnTable(make_pipeline(under.TomekLinks(), over.ADASYN(random_state=0))),
    ],
    ids=lambda sampler: type(getattr(sampler, "sampler", sampler)).__name__,
)
def test_new_rows_hold_possible_values(sampler):
    rows, y = sampler.fit_resample(MIXED, Y)
    assert len(rows) > N and rows.dtypes.equals(MIXED.dtypes)
    assert (rows["children"] % 1 == 0).all()
    for name in ["smoker", "sign", "insulin", "patient_id", "ward", "day"]:
        assert rows.loc[y, name].isin(MIXED.loc[Y, name]).all()


def test_on_table_is_the_sampler_itself_on_plain_numbers():
    smote = over.SMOTE(random_state=0)
    wrapped = OnTable(smote, standardize=False)
    assert_frame_equal(wrapped.fit_resample(X, Y)[0], smote.fit_resample(X, Y)[0])
    assert wrapped.origins_.tolist() == [*range(N), *[-1] * 54]
    model = make_pipeline(wrapped, LogisticRegression()).fit(X, Y)
    assert model.predict(X).mean() > Y.mean()


def test_an_undersampler_keeps_the_text_of_the_rows_that_it_chose():
    table = MIXED[["smoker", "day"]]
    sampler = under.RandomUnderSampler(random_state=0)
    kept = OnTable(sampler).fit_resample(table, Y)[0]
    assert kept["day"].tolist() == sampler.fit_resample(table, Y)[0]["day"].tolist()


def test_dummies_keep_one_category_in_a_centroid():
    table = X.join(pd.get_dummies(RNG.choice([*"uvwz"], N), dtype=float))
    sampler = under.ClusterCentroids(sampling_strategy={False: 3}, random_state=0)
    rows = OnTable(sampler).fit_resample(table, Y)[0]
    assert (rows[[*"uvwz"]].sum(axis=1) == 1).all()


def test_the_articles_floats_are_still_mixed_but_an_arrays_flags_are_not():
    points, y = article.draw(0)
    sampler = GICaPS(random_state=0)
    assert np.mean(sampler.fit_resample(points, y)[0][len(y) :] % 1 > 0) > 0.99
    flagged = sampler.fit_resample(MIXED[["a", "smoker"]].to_numpy(), Y)[0]
    assert set(flagged[:, 1]) == {0, 1}


def test_an_audit_says_when_a_sampler_invents_impossible_values():
    smote = over.SMOTE(random_state=0)
    assert "whole numbers in 'smoker'" in " ".join(audit(MIXED, Y, smote).findings)
    assert "fractions" not in " ".join(audit(MIXED, Y, OnTable(smote)).findings)


@pytest.mark.parametrize(
    "sampler", [GICaPS(), GICaPSUnderSampler(), OnTable(over.SMOTE())], ids=type
)
def test_polars_comes_back_with_its_names_and_types(sampler):
    table = pl.from_pandas(MIXED).with_columns(
        pl.col("a").cast(pl.Float32),
        pl.col("insulin").cast(pl.Int8),
        pl.col("children").cast(pl.UInt16),
        kind=pl.col("ward").cast(pl.Categorical),
        level=pl.col("ward").cast(pl.Enum(["south", "north"])),
        date=pl.col("day").dt.date(),
        zoned=pl.col("day").dt.replace_time_zone("Asia/Tokyo"),
        wait=pl.Series([datetime.timedelta(days=n) for n in range(N)]),
        price=pl.Series([Decimal(n) / 4 for n in range(N)]),
        flag=pl.col("smoker") > 0,
    )
    y = pl.Series("ill", np.where(Y, "yes", "no"))
    rows, labels = sampler.fit_resample(table, y)
    assert rows.schema == table.schema
    assert (labels.name, labels.dtype, len(labels)) == ("ill", y.dtype, len(rows))
    real = getattr(sampler, "sample_indices_", np.arange(N))
    assert rows[: len(real)].equals(table[real])


def test_the_manuals_two_answers():
    weights, model = np.arange(N) + 1.0, LogisticRegression()
    with pytest.raises(TypeError, match="transform"):
        sklearn.pipeline.make_pipeline(GICaPS(), model).fit(X, Y)
    pipeline = make_pipeline(GICaPS(), model)
    with pytest.raises(ValueError, match="sample_weight"):
        pipeline.fit(X, Y, logisticregression__sample_weight=weights)
    sampler = GICaPSUnderSampler()
    kept, _ = sampler.fit_resample(X, Y)
    assert weights[sampler.sample_indices_].tolist() == (kept.index + 1).tolist()
