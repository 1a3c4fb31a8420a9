"""Real tables: both samplers take them, and give the same errors."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from gicaps_edu import GICaPS
from gicaps_edu.sampling.table import Table

COUNT = np.arange(26) % 7
WORDS = np.array(["north", "south", "east"])[np.arange(26) % 3]
DAYS = pd.date_range("2020-01-01", periods=26)
NUMBER_TYPES = "int8 uint8 int32 int64 uint64 float16 float32 longdouble Int8 UInt64"
NUMBER_TYPES += " Float32 Float64 int16[pyarrow] double[pyarrow] Sparse[int] object"
NUMERIC = {name: pd.Series(COUNT).astype(name) for name in NUMBER_TYPES.split()} | {
    "Sparse[float]": pd.Series(COUNT, dtype=pd.SparseDtype(float, 0)),
    "Decimal": pd.Series([Decimal(int(n)) / 4 for n in COUNT]),
    "arrow decimal": pd.Series(
        [Decimal(int(n)) / 4 for n in COUNT], dtype=pd.ArrowDtype(pa.decimal128(5, 2))
    ),
    "object floats": pd.Series(COUNT / 4, dtype=object),
    **{
        f"flag {name}": pd.Series(COUNT > 2, dtype=name)
        for name in ["bool", "boolean", "bool[pyarrow]", "object"]
    },
}
COPIED = {
    **{
        f"text {name}": pd.Series(WORDS, dtype=name)
        for name in ["str", "string", "object", "category"]
    },
    "text with gaps": pd.Series(WORDS).where(COUNT > 1),
    "numbered categories": pd.Series(pd.Categorical(COUNT, range(9), ordered=True)),
    "date": pd.Series(DAYS),
    "zoned date": pd.Series(DAYS.tz_localize("UTC")),
    "python date": pd.Series(DAYS.date),
    "duration": pd.Series(DAYS - DAYS[0]),
    "period": pd.Series(DAYS.to_period("D")),
    "interval": pd.Series(pd.interval_range(0, 26)),
    "complex": pd.Series(COUNT * 1j),
    "lists": pd.Series([[n] for n in COUNT]),
}


@pytest.mark.parametrize("kind", NUMERIC | COPIED)
def test_every_dtype_comes_back_and_real_rows_are_untouched(sampler, X, y, kind):
    X["extra"] = (NUMERIC | COPIED)[kind]
    before = X.copy()
    result, _ = sampler.fit_resample(X, y)
    real = getattr(sampler, "sample_indices_", np.arange(26))
    pd.testing.assert_frame_equal(X, before, check_exact=True)
    pd.testing.assert_frame_equal(result[: len(real)], X.iloc[real], check_exact=True)


@pytest.mark.parametrize("kind", NUMERIC)
def test_numbers_are_in_the_geometry_and_between_their_parents(X, y, kind):
    sampler, column = GICaPS(random_state=0), NUMERIC[kind]
    if (
        column.dtype.kind == "f"
    ):  # whole floats are counts, and have a test of their own
        column = (column / 4).astype(column.dtype)
    new = sampler.fit_resample(X.assign(extra=column), y)[0]["extra"][26:]
    a, b, position = (sampler.provenance_[name] for name in ["a", "b", "position"])
    values = np.asarray(column).astype(float)
    expected = values[a] + position * (values[b] - values[a])
    fractional = any(word in kind.lower() for word in ["float", "double", "decimal"])
    expected = expected if fractional else np.rint(expected)
    assert_allclose(np.asarray(new).astype(float), expected, atol=0.006)
    as_floats = GICaPS(random_state=0)
    as_floats.fit_resample(X.assign(extra=values), y)
    pd.testing.assert_frame_equal(sampler.segments_, as_floats.segments_)


@pytest.mark.parametrize("kind", COPIED)
def test_other_columns_are_copied_from_the_nearer_parent(X, y, kind):
    sampler = GICaPS(random_state=0)
    result, _ = sampler.fit_resample(X.assign(extra=COPIED[kind]), y)
    parents = sampler.provenance_
    nearer = np.where(parents["position"] <= 0.5, parents["a"], parents["b"])
    assert result["extra"][26:].array.equals(COPIED[kind].iloc[nearer].array)
    assert result[X.columns].equals(sampler.fit_resample(X, y)[0])


def test_whole_numbers_are_rounded_and_not_cut():
    X, y = np.array([[3], [4], [50], [60], [70]]), [1, 1, 0, 0, 0]
    new = GICaPS(sampling_strategy={1: 202}, random_state=0).fit_resample(X, y)[0][5:]
    assert np.bincount(new[:, 0])[3:].tolist() == [100, 100]


@pytest.mark.parametrize("dtype, base", [("int64", -(2**62)), ("uint64", 2**64 - 9)])
def test_whole_numbers_too_large_for_floats_stay_exact(y, dtype, base):
    sampler = GICaPS(random_state=0)
    small = sampler.fit_resample(COUNT[:, None], y)[0]
    large = np.array([[base + int(n)] for n in COUNT], dtype=dtype)
    assert_array_equal(sampler.fit_resample(large, y)[0].astype(object) - base, small)


def test_values_near_a_billion_lose_no_precision(X, y):
    X, sampler = np.rint(X * 1024) / 1024, GICaPS(random_state=0)
    far = sampler.fit_resample(X + 1e9, y)[0] - 1e9
    assert_allclose(far, sampler.fit_resample(X, y)[0], rtol=0, atol=2e-7)


@pytest.mark.parametrize("dtype", [bool, int, "uint8", float])
def test_one_hot_rows_have_exactly_one_category_even_at_the_midpoint(X, y, dtype):
    X = X.assign(flag=(COUNT > 2).astype(dtype)).join(
        pd.get_dummies(WORDS, dtype=dtype)
    )
    sampler = GICaPS(sampling_strategy={"ill": 200}, jitter=0.5, random_state=0)
    a, b = np.triu_indices(6, k=1)
    midpoints = Table(X).with_new_rows(a, b, np.full(len(a), 0.5), None)
    for result in (sampler.fit_resample(X, y)[0], midpoints):
        dummies = np.sort(result[["north", "south", "east"]].to_numpy(float))
        assert (dummies == [0, 0, 1]).all()


@pytest.mark.parametrize(
    "convert",
    [
        sparse.csr_matrix,
        sparse.csc_array,
        sparse.coo_matrix,
        np.ndarray.tolist,
        np.asfortranarray,
        lambda X: X.astype(object),
        lambda X: X.astype(">f8"),
    ],
)
def test_other_containers_come_back_as_they_went_in(sampler, X, y, convert):
    given = convert(X.to_numpy())
    result, _ = sampler.fit_resample(given, y)
    assert type(result) is type(given)
    assert getattr(result, "dtype", None) == getattr(given, "dtype", None)
    dense = result.toarray() if sparse.issparse(result) else result
    assert_array_equal(dense, sampler.fit_resample(X, y)[0])


def test_record_arrays_and_lists_keep_each_columns_type(sampler, X, y):
    X = X.assign(count=COUNT, region=WORDS)
    expected = sampler.fit_resample(X, y)[0]
    records = X.to_records(index=False)
    assert_array_equal(sampler.fit_resample(records, y)[0], expected.to_records(False))
    rows = sampler.fit_resample(X.to_numpy().tolist(), y)[0]
    assert rows == expected.to_numpy().tolist()


@pytest.mark.parametrize("names", [["x", "x"], [0, "x"], [("a", 1), ("a", 2)]])
def test_any_column_names_and_any_index(sampler, X, y, names):
    expected = sampler.fit_resample(X, y)[0]
    odd = X.set_axis(pd.Index(names), axis=1).set_axis([7] * 26)
    result, _ = sampler.fit_resample(odd, y)
    assert result.columns.equals(odd.columns)
    assert_array_equal(result, expected)


@pytest.mark.parametrize(
    "dtype, value, message",
    [
        (float, np.nan, r"missing \(NaN\): 2 in column 'weight'.*SimpleImputer"),
        ("Float64", pd.NA, "missing.*2 in column 'weight'"),
        (object, None, "missing.*2 in column 'weight'"),
        (float, -np.inf, "infinite: 2 in column 'weight'.*Replace"),
        (float, 1e200, "too large: 2 in column 'weight'"),
        (object, "n/a", "'weight' mixes numbers.*'n/a'.*to_numeric"),
    ],
)
def test_a_bad_value_is_named(sampler, X, y, dtype, value, message):
    X = X.astype({"weight": dtype})
    X.loc[[3, 22], "weight"] = value
    with pytest.raises(ValueError, match=message):
        sampler.fit_resample(X, y)


@pytest.mark.parametrize(
    "bad, message",
    [
        (pd.DataFrame({"region": WORDS}), "no numeric column.*region"),
        (COUNT, r"shape is \(26,\).*reshape"),
        (np.empty((0, 2)), "rows and columns"),
        (np.ones((25, 2)), "X has 25 rows, but y has 26"),
        (np.ma.masked_equal(COUNT[:, None], 6), "missing.*3 in column 0"),
        (sparse.csr_array((26, 10**8)), "20.8 GB.*Make it dense"),
    ],
)
def test_a_bad_table_is_explained(sampler, y, bad, message):
    with pytest.raises(ValueError, match=message):
        sampler.fit_resample(bad, y)


@pytest.mark.parametrize(
    "convert",
    [
        lambda y: y.astype(object),
        lambda y: y.astype(pd.CategoricalDtype(["unused", "well", "ill"])),
        lambda y: y == "ill",
        lambda y: (y == "ill").astype("boolean"),
        lambda y: (y == "ill").astype("Int8"),
        lambda y: (y == "ill").astype(float),
        lambda y: y.map({"ill": 1, "well": "no"}),
        lambda y: y.map({"ill": DAYS[0], "well": DAYS[1]}),
    ],
)
def test_labels_keep_their_dtype_and_name(sampler, X, y, convert):
    result = sampler.fit_resample(X, convert(y))[1]
    pd.testing.assert_series_equal(result, convert(sampler.fit_resample(X, y)[1]))


@pytest.mark.parametrize("blank", [None, np.nan, "", "  "])
def test_a_blank_label_is_named(sampler, X, y, blank):
    y[4] = blank
    with pytest.raises(
        ValueError, match=r"'diagnosis' has 1 missing.*position 4.*drop"
    ):
        sampler.fit_resample(X, y)
    with pytest.raises(ValueError, match="y has 1 missing"):
        sampler.fit_resample(X, y.tolist())
