"""Requests that are refused at once, because they would not fit or not finish."""

MAX_BYTES = 8 * 10**9  # for the result, as floats
MAX_NEIGHBOURS = 50_000_000  # a class's distinct rows × neighbours of each
MAX_LENS_TESTS = 10**11
MAX_VALUE = 1e140  # sums of squares must stay finite
MIN_VALUE = 1e-120  # and must not vanish
MAX_CLASSES = 1_000
MAX_CATEGORIES = 30  # rarer ones share a column, so an ID cannot flood the table
BOOKKEEPING = 8  # numbers held for each row besides its own: parents, label, position


def check_result(n_rows: int, n_columns: int) -> None:
    """Refuse a result that would not fit in memory."""
    size = 8 * n_rows * (n_columns + BOOKKEEPING)
    if size > MAX_BYTES:
        raise ValueError(
            f"The result would have {n_rows:,} rows × {n_columns:,} columns and take "
            f"about {_gigabytes(size)}; the limit is {_gigabytes(MAX_BYTES)}. Ask for "
            "fewer rows with sampling_strategy, or undersample first."
        )


def check_dense(n_rows: int, n_columns: int) -> None:
    """Refuse a sparse matrix that would not fit in memory once it is dense."""
    size = 8 * n_rows * n_columns
    if size > MAX_BYTES / 4:  # the result and the working copies come on top
        raise ValueError(
            f"The geometry needs dense rows. This sparse {n_rows:,} × {n_columns:,} "
            f"matrix would take {_gigabytes(size)}; the limit is "
            f"{_gigabytes(MAX_BYTES / 4)}. Make it dense with fewer columns, for "
            "example with scikit-learn's TruncatedSVD."
        )


def check_neighbours(n_rows: int, n_all: int, k: int | None, m: int | None) -> None:
    """Refuse more segments or nearest rows than can be stored and searched."""
    k = n_rows - 1 if k is None else min(int(k), n_rows - 1)
    for name, count in [("k_neighbors", k), ("m_neighbors", min(int(m or 0), n_all))]:
        if n_rows * count > MAX_NEIGHBOURS:
            raise ValueError(
                f"{n_rows:,} distinct rows with {count:,} neighbours each make "
                f"{n_rows * count:,} pairs; the limit is {MAX_NEIGHBOURS:,}. "
                f"Use a smaller {name}, such as 10."
            )
    # A row of another class is near about k rows, each with k segments.
    tests = k * k * (n_all - n_rows) if m is None else n_rows * k * min(int(m), n_all)
    if tests > MAX_LENS_TESTS:
        raise ValueError(
            f"Joining each row to {k:,} others would take about {tests:,} tests for "
            f"intruders; the limit is {MAX_LENS_TESTS:,}. Use a smaller k_neighbors."
        )


def _gigabytes(size: float) -> str:
    return f"{size / 1e9:,.1f} GB"
