"""GICaPS's geometry as slow, obvious loops. It shares no code with the package."""

import math
from fractions import Fraction
from statistics import median


def exact(rows):
    """Rows as the decimals that they print as, so that ties are exact."""
    return [[Fraction(repr(float(value))) for value in row] for row in rows]


def squared(p, q):
    return sum((x - y) ** 2 for x, y in zip(p, q, strict=True))


def foot(a, b, t):
    """By the law of cosines, where the package uses a dot product."""
    return (squared(a, t) - squared(b, t) + squared(a, b)) / (2 * squared(a, b))


def intrudes(a, b, t):
    return max(squared(a, t), squared(b, t)) < squared(a, b)


def nearest(X, row, among, k):
    others = (j for j in among if j != row)
    return sorted(others, key=lambda j: (squared(X[row], X[j]), j))[:k]


def segments(X, y, label, k):
    distinct = []
    for i in range(len(X)):
        if y[i] == label and all(X[i] != X[j] for j in distinct):
            distinct.append(i)
    return {frozenset((i, j)) for i in distinct for j in nearest(X, i, distinct, k)}


def along(a, b, u):
    return [x + u * (z - x) for x, z in zip(a, b, strict=True)]


def crossings(a, b, t1, t2):
    u1, u2, length = foot(a, b, t1), foot(a, b, t2), math.dist(a, b)
    d1, d2 = math.dist(t1, along(a, b, u1)), math.dist(t2, along(a, b, u2))
    if d1 + d2 < 1e-10 * length:
        return [u for u in (u1, u2) if 0 < u < 1]
    u = (u1 * d2 + u2 * d1) / (d1 + d2)
    point = along(a, b, u)
    share = 0 if t1 == t2 else min(1, max(0, foot(t1, t2, point)))
    close = math.dist(point, along(t1, t2, share)) <= length / 10 * (1 + 1e-10)
    return [u] if close and 1e-10 < u < 1 - 1e-10 else []


def land(X, y, a, b, margin=0.1, m=None, rule="projection"):
    everyone = range(len(X))
    admitted = everyone
    if m is not None:
        admitted = nearest(X, a, everyone, m) + nearest(X, b, everyone, m)
    intruders = [t for t in admitted if y[t] != y[a] and intrudes(X[a], X[b], X[t])]
    feet = [foot(X[a], X[b], X[t]) for t in intruders]
    if rule == "crossing":
        feet = [
            u
            for t1 in intruders
            for t2 in nearest(X, t1, [j for j in everyone if y[j] == y[t1]], 5)
            for u in crossings(X[a], X[b], X[t1], X[t2])
        ]
    if not feet:
        return math.nan, math.nan
    return (1 - margin) * min(feet), 1 - (1 - margin) * (1 - max(feet))


def end_pieces(X, y, label, k, margin, cap):
    """For each row and partner, how far the row's piece reaches, and its weight."""
    pairs = [tuple(pair) for pair in segments(X, y, label, k)]
    longest = (cap or math.inf) * median(math.dist(X[a], X[b]) for a, b in pairs)
    pieces = {}
    for a, b in pairs + [(b, a) for a, b in pairs]:
        start, _ = land(X, y, a, b, margin)
        reach = start if start < 0.5 else 0.5
        pieces.setdefault(a, {})[b] = reach, reach * min(math.dist(X[a], X[b]), longest)
    return pieces


def true_crossing(a, b, t1, t2):
    """Where two segments in the plane meet, by Cramer's rule; or None."""
    (px, py), (qx, qy) = (b[0] - a[0], b[1] - a[1]), (t2[0] - t1[0], t2[1] - t1[1])
    rx, ry, det = t1[0] - a[0], t1[1] - a[1], px * qy - py * qx
    u, v = (rx * qy - ry * qx) / det, (rx * py - ry * px) / det
    return u if 0 < u < 1 and 0 <= v <= 1 else None
