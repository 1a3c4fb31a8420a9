"""Nearest rows, with ties broken by row order, and the segments that join them."""

from collections.abc import Callable

import numpy as np
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry._search.blocks import blocks
from gicaps_edu.geometry.projection import dot, squared_distance

TREE_FEATURES = 8  # with more features, matrix products beat a k-d tree
SMALLEST = 1e-130  # counts as zero, as -0.0 does: squares of differences would vanish
TIE_BITS = 36  # squared distances that agree in this many binary digits are a tie

# (points, n) → each point's n nearest rows, and a floor under |distance|² of all others
Search = Callable[[Points, int], tuple[Indices, Floats]]


def distinct_rows(points: Points) -> tuple[Indices, Indices]:
    """Each distinct row's first position, in order; and which of them each row is."""
    rows = np.ascontiguousarray(np.where(np.abs(points) < SMALLEST, 0.0, points))
    as_bytes = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, first, which = np.unique(as_bytes, return_index=True, return_inverse=True)
    in_order = np.sort(first)
    return in_order, np.searchsorted(in_order, first)[which]


def join_neighbours(points: Points, k: int | None) -> tuple[Indices, Indices]:
    """Join each row to its k nearest, each pair once. `None` joins all pairs.

    The rows must be distinct. In each pair (a, b), b is one of a's neighbours.
    """
    n = len(points)
    if k is None or k >= n - 1:
        a, b = np.triu_indices(n, k=1)
        return a, b
    a, b = np.repeat(np.arange(n), k), nearest_rows(points, np.arange(n), k).ravel()
    _, first = np.unique(np.minimum(a, b) * n + np.maximum(a, b), return_index=True)
    return a[first], b[first]


def nearest_rows(points: Points, rows: Indices, k: int) -> Indices:
    """For each of `rows`, its k nearest other rows; of tied rows, the earliest."""
    k = min(k, len(points) - 1)
    nearest = np.empty((len(rows), k), dtype=np.intp)
    unsettled = np.arange(len(rows) if k else 0)
    eligible, n_candidates = np.arange(len(points)), k + 2
    # A library's search breaks ties as it likes. So ask it for more candidates until
    # the rows that it left out are clearly farther away than the k-th.
    while len(unsettled):
        search, settled = _search(points[eligible]), np.zeros(len(unsettled), bool)
        n_candidates = min(n_candidates, len(eligible))
        for block in blocks(len(unsettled), n_candidates * points.shape[1]):
            asked = rows[unsettled[block]]
            found, floor = search(points[asked], n_candidates)
            best, reach = _best(points, asked, eligible[found], k)
            nearest[unsettled[block]] = best
            settled[block] = (floor > reach) | (n_candidates == len(eligible))
        unsettled = unsettled[~settled]
        if len(unsettled) and n_candidates == k + 2:
            eligible = _first_copies(points, k + 1)
        n_candidates *= 4
    return nearest


def row_distances(points: Points, a: Indices, b: Indices) -> Floats:
    """|ab| for many pairs of row positions."""
    squared = np.empty(len(a))
    for s in blocks(len(a), points.shape[1]):
        squared[s] = squared_distance(points.take(a[s], 0), points.take(b[s], 0))
    return np.sqrt(squared)


def without_rounding(values: Floats) -> Floats:
    """Drop the last binary digits, which differ between machines, so that ties tie."""
    mantissa, exponent = np.frexp(values)
    return np.ldexp(np.rint(np.ldexp(mantissa, TIE_BITS)), exponent - TIE_BITS)


def _best(
    points: Points, rows: Indices, candidates: Indices, k: int
) -> tuple[Indices, Floats]:
    """The k nearest candidates, and the |distance|² up to which a row could tie."""
    squared = without_rounding(squared_distance(points[rows, None], points[candidates]))
    squared[candidates == rows[:, None]] = np.inf  # a row is not its own neighbour
    order = np.lexsort((candidates, squared))[:, :k]
    reach = np.take_along_axis(squared, order[:, -1:], axis=1)[:, 0] * (1 + 1e-9)
    return np.take_along_axis(candidates, order, axis=1), reach


def _first_copies(points: Points, n: int) -> Indices:
    """All rows except copies after the n-th, which can never win a tie."""
    _, which = distinct_rows(points)
    order = np.argsort(which, kind="stable")
    copy_number = np.arange(len(which)) - np.searchsorted(which[order], which[order])
    return np.sort(order[copy_number < n])


def _search(points: Points) -> Search:
    if points.shape[1] <= TREE_FEATURES or len(points) < 200:
        tree = KDTree(points)

        def search_tree(queries: Points, n: int) -> tuple[Indices, Floats]:
            distances, found = tree.query(queries, k=n)
            return found, distances[:, -1] ** 2

        return search_tree

    centre = np.median(points, axis=0)
    products = NearestNeighbors(algorithm="brute").fit(points - centre)

    def search_products(queries: Points, n: int) -> tuple[Indices, Floats]:
        queries = queries - centre
        distances, found = products.kneighbors(queries, n)
        squared = distances[:, -1] ** 2
        # |p|² - 2 p·q + |q|² is blurred in proportion to its terms.
        blur = 1e-14 * points.shape[1] * (dot(queries, queries) + squared)
        return found, squared - blur

    return search_products
