"""A few rows among which a row's nearest must be, however ties are broken."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry._search.blocks import blocks
from gicaps_edu.geometry.projection import dot

TREE_FEATURES = 8  # with more features, matrix products beat a k-d tree

# (points, n) → each point's n nearest rows, their |distance|², and its error at most
Search = Callable[[Points, int], tuple[Indices, Floats, Floats | float]]


def may_be_nearest(
    points: Points, rows: Indices, k: int
) -> Iterator[tuple[Indices, Indices]]:
    """Some places in `rows`, and for each the candidates for its k nearest others."""
    unsettled = np.arange(len(rows) if k else 0)
    eligible, n = np.arange(len(points)), k + 2
    # A library's search breaks ties as it likes. So ask it for more candidates until
    # the rows that it left out are clearly farther away than the k-th.
    while len(unsettled):
        search, settled = _search(points[eligible]), np.zeros(len(unsettled), bool)
        n = min(n, len(eligible))
        for block in blocks(len(unsettled), n * points.shape[1]):
            found, squared, blur = search(points[rows[unsettled[block]]], n)
            clear = squared[:, -1] - blur > (squared[:, k] + blur) * (1 + 1e-9)
            settled[block] = clear = clear | (n == len(eligible))
            yield unsettled[block][clear], eligible[found[clear]]
        unsettled = unsettled[~settled]
        if len(unsettled) and n == k + 2:
            eligible = first_copies(points, k + 1)  # later ones never win a tie
        n *= 4


def first_copies(points: Points, n: int) -> Indices:
    """All rows except copies after the n-th."""
    as_bytes = np.ascontiguousarray(points).view(f"V{points[0].nbytes}").ravel()
    order = np.argsort(as_bytes, kind="stable")
    late = as_bytes[order[n:]] == as_bytes[order[:-n]]
    return np.delete(np.arange(len(points)), order[n:][late])


def _search(points: Points) -> Search:
    if points.shape[1] <= TREE_FEATURES or len(points) < 200:
        tree = KDTree(points)

        def search_tree(queries: Points, n: int) -> tuple[Indices, Floats, float]:
            distances, found = tree.query(queries, k=n)
            return found, distances**2, 0.0

        return search_tree

    centre = np.median(points, axis=0)
    products = NearestNeighbors(algorithm="brute").fit(points - centre)

    def search_products(queries: Points, n: int) -> tuple[Indices, Floats, Floats]:
        queries = queries - centre
        distances, found = products.kneighbors(queries, n)
        squared = distances**2
        # |p|² - 2 p·q + |q|² is blurred in proportion to its terms.
        terms = dot(queries, queries) + squared[:, -1]
        return found, squared, 1e-14 * points.shape[1] * terms

    return search_products
