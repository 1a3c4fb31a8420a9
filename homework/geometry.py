# ruff: noqa: ANN001, ANN201
# %% text
"""
# Homework 2. The geometry of a safe point

**Before this:** lessons 4 and 5. Lesson 6 helps, but is not needed. **Marks:** 20.

Our GICaPS keeps synthetic samples out of a no man's land. But is a point outside it
safe? You will find out exactly, and work out the margin that makes it so.

Throughout, `a` and `b` are minority points, and `others` has a row for each majority
point. All are NumPy arrays, with two features **or more**, and no two points are the
same. Sketch each example on paper before you write code.

`data.csv` holds two simulated classes. `pairs` joins every two minority points, once.
"""

# %% given data
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

table = pd.read_csv("data.csv")
minority = table.loc[table["minority"], ["a0", "a1"]].to_numpy()
majority = table.loc[~table["minority"], ["a0", "a1"]].to_numpy()
pairs = list(combinations(minority, 2))
print(len(minority), "minority points,", len(pairs), "pairs")

A, B = np.array([0.0, 0]), np.array([10.0, 0])  # the segment of the examples

# %% text
"""
## 1. What a margin leaves (2 marks)

An intruder is a majority point that is nearer to both a and b than they are to each
other. Project each intruder onto the segment ab. The no man's land runs from the first
projected point to the last. The margin then widens it, by the fraction `margin` of the
free piece on each side. With no intruder the whole segment is free.

Return the length of the segment that stays free, in the features' units.
"""


# %% function free_length
def free_length(a, b, others, margin):
    # BEGIN SOLUTION
    u, length = projections(a, b, others), np.linalg.norm(b - a)
    return length * (u.min() + 1 - u.max()) * (1 - margin) if len(u) else length


def projections(a, b, others):
    to_a, to_b = (np.linalg.norm(others - end, axis=1) for end in (a, b))
    intruders = others[np.maximum(to_a, to_b) < np.linalg.norm(b - a)]
    return (intruders - a) @ (b - a) / np.dot(b - a, b - a)
    # END SOLUTION


# %% test free_length 2
assert_allclose(free_length(A, B, np.array([[3.0, 1], [6, -2], [5, 20]]), 0.1), 6.3)
# BEGIN HIDDEN TESTS
assert_allclose(free_length(A, B, np.array([[1.0, 8], [-2, 0]]), 0.3), 10)
assert_allclose(free_length(A, B, np.array([[5.0, 7]]), 0.2), 8)
ends = np.array([[1.0, 1, 1], [1, 1, 9]])
crowd = np.array([[1.0, 3, 8], [2, 1, 3], [1, 1, 12]])
assert_allclose(free_length(*ends, crowd, 0), 3)
assert_allclose(free_length(*ends, crowd, 0.5), 1.5)
# END HIDDEN TESTS

# %% text
"""
**On your data (1 mark).** Add up the free lengths of all `pairs` with a margin of 0.5,
and again with 0.1. Set `length_kept` to the first sum divided by the second.
"""

# %% number length_kept 1
# BEGIN SOLUTION
wide = sum(free_length(a, b, majority, 0.5) for a, b in pairs)
length_kept = wide / sum(free_length(a, b, majority, 0.1) for a, b in pairs)
# END SOLUTION
print(length_kept)

# %% text
"""
## 2. The turning point (2 marks)

Walk from a towards b, so that you stand at a + λ (b − a). At first a is nearer to you
than the majority point t is. Return the λ at which both are equally near. It may be
above 1. If you would never get there, however far you walked, return `np.inf`.

*Hint:* write both squared distances as dot products, and set them equal. λ² cancels.
"""


# %% function turning_point
def turning_point(a, b, t):
    # BEGIN SOLUTION
    at, ab = t - a, b - a
    return np.dot(at, at) / (2 * np.dot(at, ab)) if np.dot(at, ab) > 0 else np.inf
    # END SOLUTION


# %% test turning_point 2
assert_allclose(turning_point(A, B, np.array([4.0, 2])), 0.25)
# BEGIN HIDDEN TESTS
for where, expected in [([4, 0], 0.2), ([1, 7], 2.5), ([-1, 3], np.inf)]:
    assert_allclose(turning_point(A, B, np.array(where, dtype=float)), expected)
assert_allclose(turning_point(A, B, np.array([0.0, 3])), np.inf)
assert_allclose(turning_point(*np.array([[1.0, 1, 1], [1, 1, 9], [2, 1, 3]])), 5 / 32)
# END HIDDEN TESTS

# %% text
"""
## 3. The unsafe stretch (3 marks)

Call a place on the segment **unsafe** if some majority point is nearer to it than both
a and b are. Return the exact share of the segment that is unsafe, from 0 to 1.

*Hint:* the unsafe places form one stretch, or none. Walk towards it from each end.
"""


# %% function unsafe_share
def unsafe_share(a, b, others):
    # BEGIN SOLUTION
    return max(0, 1 - safe_walk(a, b, others) - safe_walk(b, a, others))


def safe_walk(a, b, others):
    return min(turning_point(a, b, t) for t in others)
    # END SOLUTION


# %% test unsafe_share 3
assert_allclose(unsafe_share(A, B, np.array([[4.0, 2]])), 5 / 12)
# BEGIN HIDDEN TESTS
assert_allclose(unsafe_share(A, B, np.array([[3.0, 1], [6, -2]])), 7 / 12)
assert_allclose(unsafe_share(A, B, np.array([[5.0, 7]])), 0, atol=1e-9)
assert_allclose(unsafe_share(A, B, np.array([[-1.0, 3]])), 0, atol=1e-9)
ends = np.array([[1.0, 1, 1], [1, 1, 9]])
assert_allclose(unsafe_share(*ends, np.array([[2.0, 1, 3], [1, 1, 12]])), 11 / 24)
# END HIDDEN TESTS

# %% text
"""
**On your data (2 marks).** A sampler picks any of the `pairs`, each equally often, and
puts a point anywhere between them. Set `unsafe_chance` to the probability that this
point is unsafe.
"""

# %% number unsafe_chance 2
# BEGIN SOLUTION
unsafe_chance = np.mean([unsafe_share(a, b, majority) for a, b in pairs])
# END SOLUTION
print(unsafe_chance)

# %% text
"""
## 4. The margin that is enough (3 marks)

Return the smallest margin with which question 1's no man's land covers every unsafe
place. One margin serves both sides. Return 0 if none is needed, or nothing is unsafe.
"""


# %% function smallest_margin
def smallest_margin(a, b, others):
    # BEGIN SOLUTION
    if unsafe_share(a, b, others) == 0:
        return 0
    u = projections(a, b, others)
    at_a = 1 - safe_walk(a, b, others) / u.min()
    at_b = 1 - safe_walk(b, a, others) / (1 - u.max())
    return max(0, at_a, at_b)
    # END SOLUTION


# %% test smallest_margin 3
assert_allclose(smallest_margin(A, B, np.array([[4.0, 2]])), 4 / 9)
# BEGIN HIDDEN TESTS
for crowd, expected in [
    ([[4, 0]], 0.5),
    ([[2, 1], [8, 5.5], [1, 8]], 0.375),
    ([[5, 4], [2, 5.5], [8, 5.5]], 0),
    ([[5, 7]], 0),
    ([[-1, 3]], 0),
]:
    found = smallest_margin(A, B, np.array(crowd, dtype=float))
    assert_allclose(found, expected, atol=1e-9)
ends = np.array([[1.0, 1, 1], [1, 1, 9]])
assert_allclose(smallest_margin(*ends, np.array([[2.0, 1, 3], [1, 1, 12]])), 35 / 72)
# END HIDDEN TESTS

# %% text
"""
**On your data (1 mark).** Set `mean_margin` to the mean of the smallest margins of all
`pairs`, zeros included.
"""

# %% number mean_margin 1
# BEGIN SOLUTION
mean_margin = np.mean([smallest_margin(a, b, majority) for a, b in pairs])
# END SOLUTION
print(mean_margin)

# %% judgement judgement 6
"""
## 5. Your judgement (6 marks)

A colleague proves, correctly, that a margin of 0.5 is enough on every segment. She
writes: "With 0.5, GICaPS never makes an unsafe point. So it will give better models
than with 0.1, and 0.5 should be the default."

Reply in at most 200 words, in the next cell. What does the wider margin gain, and what
does it cost? Use your numbers, and describe the experiment that would settle it.

<!-- BEGIN MARK SCHEME -->

**Marking guide.** On this data a point anywhere on a segment is unsafe with
probability {unsafe_chance:.3f}, and a segment needs a margin of {mean_margin:.3f} on
average. A margin of 0.5 leaves {length_kept:.3f} of the free length that 0.1 leaves.
Credit sound reasoning from a student's own wrong numbers.

- **1:** The gain, with a number: the unsafe share, or the margin needed against 0.1.
- **1:** The cost, with a number: the same count of points crowds into less length.
- **1:** What follows: near-copies of real points, or a changed shape of the class.
- **1:** The proof is about points, and not about what a model learns. Or: where classes
  overlap, real samples are often unsafe too, and copies never are (lesson 4).
- **1:** Scores both margins on real test rows, beside copies or no resampling.
- **1:** Many runs or data sets, with a confidence interval.

Either default may be defended. Counting unsafe points again is no such experiment.

<!-- END MARK SCHEME -->
"""
