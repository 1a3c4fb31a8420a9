# ruff: noqa: ANN001, ANN201
# %% text
"""
# Homework 1. Scores and SMOTE

**Before this:** lessons 1 to 3. **Marks:** 20.

A company has tried a blood test in a small study, for which it sought out ill people.
Your clinic may buy the test. There the prevalence is only **2%**.

`data.csv` holds the simulated study: each person's readings `a0` and `a1`, and whether
they are `ill`. The test is positive when `a0` is **at or above** a threshold.
"""

# %% given data
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

study = pd.read_csv("data.csv")
print(study["ill"].value_counts())

# %% text
"""
## 1. A threshold for a required recall (2 marks)

Return the highest threshold whose recall (sensitivity) is at least `recall`. The array
`ill` holds True or False for each person, and a person tests positive when
`reading >= threshold`. Readings may be equal, and `recall` is above 0 and at most 1.
"""


# %% function highest_threshold
def highest_threshold(ill, reading, recall):
    # BEGIN SOLUTION
    return max(t for t in reading[ill] if np.mean(reading[ill] >= t) >= recall)
    # END SOLUTION


# %% test highest_threshold 2
who = np.array([True, True, True, True, False, False])
assert_allclose(highest_threshold(who, np.array([9.0, 7, 4, 2, 5, 1]), 0.75), 4)
# BEGIN HIDDEN TESTS
for wanted, expected in [(0.1, 9), (0.25, 8), (0.55, 6), (0.75, 5), (1, 1)]:
    who = np.array([0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0], dtype=bool)
    values = np.array([7.0, 3, 8, 8, 10, 1, 6, 9, 5, 8, 0])
    assert_allclose(highest_threshold(who, values, wanted), expected)
# END HIDDEN TESTS

# %% text
"""
**On your data (1 mark).** Set `threshold` to the highest threshold on `a0` that finds
at least 90% of the study's ill people.
"""

# %% number threshold 1
# BEGIN SOLUTION
ill, a0 = study["ill"].to_numpy(), study["a0"].to_numpy()
threshold = highest_threshold(ill, a0, 0.9)
# END SOLUTION
print(threshold)

# %% text
"""
## 2. From the study to the clinic (2 marks)

`ill` and `positive` hold True or False for each person of a study. In another place the
test has the same true positive rate and the same false positive rate, but the share of
people who are ill is `prevalence`. Return the test's precision (positive predictive
value) in that place.
"""


# %% function precision_at
def precision_at(ill, positive, prevalence):
    # BEGIN SOLUTION
    true_positives = prevalence * np.mean(positive[ill])
    false_positives = (1 - prevalence) * np.mean(positive[~ill])
    return true_positives / (true_positives + false_positives)
    # END SOLUTION


# %% test precision_at 2
who = np.array([True, True, True, True, False, False, False, False])
flags = np.array([True, True, True, False, True, False, False, False])
assert_allclose(precision_at(who, flags, 0.1), 0.25)
# BEGIN HIDDEN TESTS
who, flags = np.arange(25) < 5, np.isin(np.arange(25), [0, 1, 2, 3, 10, 20])
assert_allclose(precision_at(who, flags, 0.2), 4 / 6)
assert_allclose(precision_at(who, flags, 0.01), 8 / 107)
assert_allclose(precision_at(who, flags & who, 0.3), 1)
# END HIDDEN TESTS

# %% text
"""
**On your data (1 mark).** Set `precision_in_clinic` to the precision that your clinic
can expect with your `threshold`, as a share between 0 and 1.
"""

# %% number precision_in_clinic 1
# BEGIN SOLUTION
precision_in_clinic = precision_at(ill, a0 >= threshold, 0.02)
# END SOLUTION
print(precision_in_clinic)

# %% text
"""
## 3. Which segments does SMOTE favour? (3 marks)

SMOTE picks any real point a, and then any of its k nearest neighbours b. Each choice is
equally likely, and yet some segments get more points than others.

`real` has a row for each of n points, and two features or more. Return an n × n array.
Its entries `[i, j]` and `[j, i]` both hold the probability that a synthetic sample lies
on the segment between points i and j. Work it out exactly, without running SMOTE. No
two neighbours of a point are equally far from it.
"""


# %% function segment_chances
def segment_chances(real, k):
    # BEGIN SOLUTION
    distances = np.linalg.norm(real[:, np.newaxis] - real, axis=2)
    chances = np.zeros_like(distances)
    for a, row in enumerate(distances):
        chances[a, np.argsort(row)[1 : k + 1]] = 1 / (len(real) * k)
    return chances + chances.T  # a segment can be picked from either end
    # END SOLUTION


# %% test segment_chances 3
chances = segment_chances(np.array([[0.0, 0], [1, 0], [3, 0]]), 1)
assert_allclose(chances, [[0, 2 / 3, 0], [2 / 3, 0, 1 / 3], [0, 1 / 3, 0]])
# BEGIN HIDDEN TESTS
chances = segment_chances(np.array([[0.0, 0], [3, 3], [5, 0]]), 1)
assert_allclose(chances, [[0, 1 / 3, 0], [1 / 3, 0, 2 / 3], [0, 2 / 3, 0]])
tower = np.array([[1.0, 1, 0], [1, 1, 1], [1, 1, 3], [1, 1, 7]])
eighths = np.array([[0, 2, 2, 0], [2, 0, 2, 1], [2, 2, 0, 1], [0, 1, 1, 0]])
assert_allclose(segment_chances(tower, 2), eighths / 8)
assert_allclose(segment_chances(tower, 3), (1 - np.eye(4)) / 6)
# END HIDDEN TESTS

# %% text
"""
## 4. Recall on synthetic samples (3 marks)

A synthetic sample is equally likely to lie anywhere on its segment. Return the exact
probability that its **first** feature is at or above `threshold`. Take care with a
segment whose ends have the same first feature.
"""


# %% function share_flagged
def share_flagged(real, k, threshold):
    # BEGIN SOLUTION
    chances, share = np.triu(segment_chances(real, k)), 0
    for a, b in np.argwhere(chances):
        low, high = sorted([real[a, 0], real[b, 0]])
        if low >= threshold:
            share += chances[a, b]
        elif high > threshold:
            share += chances[a, b] * (high - threshold) / (high - low)
    return share
    # END SOLUTION


# %% test share_flagged 3
assert_allclose(share_flagged(np.array([[0.0, 0], [1, 0], [3, 0]]), 1, 2), 1 / 6)
# BEGIN HIDDEN TESTS
assert_allclose(share_flagged(np.array([[3.0, 0], [1, 0], [0, 0]]), 2, 2), 5 / 18)
corner = np.array([[2.0, 0, 5], [2, 1, 5], [6, 1, 5]])
for level, expected in [(1, 1), (2, 1), (3, 1 / 4), (7, 0)]:
    assert_allclose(share_flagged(corner, 1, level), expected, atol=1e-9)
# END HIDDEN TESTS

# %% text
"""
**On your data (2 marks).** SMOTE, with k = 5, interpolates between the study's ill
people, in both readings as they stand. Set `synthetic_recall` to the probability that a
synthetic sample tests positive at your `threshold`.
"""

# %% number synthetic_recall 2
# BEGIN SOLUTION
real = study.loc[ill, ["a0", "a1"]].to_numpy()
synthetic_recall = share_flagged(real, 5, threshold)
real_recall = np.mean(a0[ill] >= threshold)  # these two are for the marking guide
precision_in_study = np.mean(ill[a0 >= threshold])
# END SOLUTION
print(synthetic_recall)

# %% judgement judgement 6
"""
## 5. Your judgement (6 marks)

The company writes: "Our study had too few ill people. So we will add ill people with
SMOTE until the classes are equal, and measure recall and precision on the larger table.
Those figures will be more exact, and you can plan your clinic by them."

Reply for the clinic, in at most 200 words, in the next cell. What would each of the two
figures tell you? Use your numbers, and say what evidence you would ask for.

<!-- BEGIN MARK SCHEME -->

**Marking guide.** On this data the threshold is {threshold:.3f}. Recall is
{real_recall:.3f} for real people and {synthetic_recall:.3f} for synthetic samples.
Precision is {precision_in_study:.3f} in the study and {precision_in_clinic:.3f} in the
clinic. Credit sound reasoning from a student's own wrong numbers.

- **1:** Synthetic samples only mix the same few people, so nothing gets more exact.
- **2:** Precision in a balanced table is far too high (1). Gives the clinic's (1).
- **2:** Compares the two recalls (1). Says why they differ (1): mixing usually pulls
  the lowest readings up, and SMOTE favours some segments.
- **1:** Asks for new real people, who took no part in choosing the threshold.

"SMOTE is bad", with no reason, earns nothing. A reply may be for or against the test.

<!-- END MARK SCHEME -->
"""
