"""Requests that are refused at once, because they would not fit or not finish."""

MAX_BYTES = 8 * 10**9  # for the result, as floats
MAX_NEIGHBOURS = 50_000_000  # a class's distinct rows × neighbours of each
MAX_LENS_TESTS = 10**11
MAX_VALUE = 1e140  # sums of squares must stay finite
MIN_VALUE = 1e-120  # and must not vanish
MAX_CLASSES = 1_000
MAX_CATEGORIES = 30  # rarer ones share a column, so an ID cannot flood the table
BOOKKEEPING = 8  # numbers held for each row besides its own: parents, label, position


def check_size(
    n_rows: int,
    n_columns: int,
    advice: str = "Use fewer rows, columns or classes.",
    limit: float = MAX_BYTES / 2,
    extra: int = 0,
) -> None:
    """Refuse a table of floats that would not fit in memory, before it is made."""
    if (size := 8 * n_rows * (n_columns + extra)) > limit:
        raise ValueError(
            f"This needs {n_rows:,} rows × {n_columns:,} columns, which take about "
            f"{size / 1e9:,.1f} GB; the limit is {limit / 1e9:g} GB. {advice}"
        )


def check_result(n_rows: int, n_columns: int) -> None:
    """The same for a sampler's result."""
    advice = "Ask for fewer rows with sampling_strategy, or undersample first."
    check_size(n_rows, n_columns, advice, MAX_BYTES, BOOKKEEPING)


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
