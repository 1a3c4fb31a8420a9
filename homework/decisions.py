# ruff: noqa: ANN001, ANN201
# %% text
"""
# Homework 3. Evaluation and decisions

**Before this:** lessons 8 and 9. **Marks:** 20.

A clinic must choose between two logistic regressions. One learnt from the rows as they
are. The other learnt after SMOTE had made the classes equal. Both were cross-validated
on the same ten folds, with no leakage. Neither was calibrated afterwards.

`data.csv` has a row for each simulated person: their `fold`, whether they are `ill`,
and their out-of-fold predicted probability from the `plain` and the `smote` model.

A person is flagged when their predicted probability is **above** a threshold. A false
positive costs 1, and a false negative (a miss) costs `miss`. The functions take NumPy
arrays, with one value for each row.
"""

# %% given data
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

people = pd.read_csv("data.csv")
print(people[["ill", "plain", "smote"]].mean())

# %% text
"""
## 1. Stratified, grouped folds (3 marks)

Next year each row will be one visit, and some patients come often. `patient` holds each
row's patient number, in no order. A patient is `ill` at all their visits, or at none.

Return an array with each row's fold, from 0 to `n_folds - 1`, such that:

- all the visits of one patient are in one fold;
- any two folds differ by at most one in their number of ill **patients**;
- the same holds for healthy patients.
"""


# %% function assign_folds
def assign_folds(patient, ill, n_folds):
    # BEGIN SOLUTION
    fold = np.zeros(len(patient), dtype=int)
    for rows in (ill, ~ill):
        turn = np.unique(patient[rows], return_inverse=True)[1]
        fold[rows] = turn % n_folds  # like cards, one patient to each fold in turn
    return fold
    # END SOLUTION


# %% test assign_folds 3
def try_folds(patient, ill, n_folds):
    folds = np.asarray(assign_folds(patient.copy(), ill.copy(), n_folds))
    assert set(folds) == set(range(n_folds)), "Number the folds from 0."
    for one in patient:
        assert len(set(folds[patient == one])) == 1, f"Patient {one} is in two folds."
    for rows in (ill, ~ill):
        counts = [len(set(patient[rows & (folds == f)])) for f in range(n_folds)]
        assert max(counts) - min(counts) <= 1, f"One class's counts are {counts}."


try_folds(np.array([7, 7, 3, 5, 3, 8]), np.array([1, 1, 0, 1, 0, 0], dtype=bool), 2)
# BEGIN HIDDEN TESTS
for count in (3, 5, 7):
    visits = 105 * np.random.default_rng(count).geometric(0.05, size=200)
    try_folds(visits, visits % 4 == 0, count)
# END HIDDEN TESTS

# %% text
"""
## 2. A threshold for inflated probabilities (2 marks)

A model learnt from rows of which the share `trained` were ill. The real share is
`prevalence`. Lesson 9 corrects such probabilities for the prevalence, and then takes
the threshold that suits `miss`. But the clinic's software has only a threshold to set.

Return the threshold on the **uncorrected** probability that flags the same people.
"""


# %% function threshold_after
def threshold_after(trained, prevalence, miss):
    # BEGIN SOLUTION
    odds = trained / prevalence * (1 - prevalence) / (1 - trained) / miss
    return odds / (1 + odds)
    # END SOLUTION


# %% test threshold_after 2
assert_allclose(threshold_after(0.1, 0.1, 4), 0.2)
assert_allclose(threshold_after(0.5, 0.05, 19), 0.5)
# BEGIN HIDDEN TESTS
assert_allclose(threshold_after(0.5, 0.02, 9), 49 / 58)
assert_allclose(threshold_after(0.25, 0.1, 1), 0.75)
assert_allclose(threshold_after(0.2, 0.5, 3), 1 / 13)
# END HIDDEN TESTS

# %% text
"""
**On your data (1 mark).** A miss costs 12, and the prevalence is the share of `people`
who are ill. Set `smote_threshold` to the threshold for the `smote` model.
"""

# %% number smote_threshold 1
# BEGIN SOLUTION
ill = people["ill"].to_numpy()
smote_threshold = threshold_after(0.5, ill.mean(), 12)
# END SOLUTION
print(smote_threshold)

# %% text
"""
## 3. Where two rules break even (2 marks)

`first` and `second` say whom each of two rules flags, as True or False. Return the cost
of a false negative at which both rules cost the same in all. If there is not exactly
one such cost above 0, return `np.nan`.
"""


# %% function break_even
def break_even(ill, first, second):
    # BEGIN SOLUTION
    more_tp = np.sum(second[ill]) - np.sum(first[ill])
    more_fp = np.sum(second[~ill]) - np.sum(first[~ill])
    return more_fp / more_tp if more_fp * more_tp > 0 else np.nan
    # END SOLUTION


# %% test break_even 2
who, nobody = np.array([True, False, False, False]), np.zeros(4, dtype=bool)
assert_allclose(break_even(who, nobody, ~nobody), 3)
# BEGIN HIDDEN TESTS
row = np.arange(20)
who, shy, bold = row < 6, np.isin(row, [0, 1, 19]), (row > 1) & (row < 12)
assert_allclose(break_even(who, shy, bold), 2.5)
assert_allclose(break_even(who, bold, shy), 2.5)
assert np.isnan(break_even(who, shy, who))  # the second is better at any cost
assert np.isnan(break_even(who, shy, shy & who))  # as many misses
assert np.isnan(break_even(who, shy, shy))
# END HIDDEN TESTS

# %% text
"""
**On your data (1 mark).** Both models use the threshold 0.5. Set `even_miss` to the
cost of a false negative at which they break even.
"""

# %% number even_miss 1
# BEGIN SOLUTION
plain, smote = people["plain"].to_numpy(), people["smote"].to_numpy()
even_miss = break_even(ill, plain > 0.5, smote > 0.5)
# END SOLUTION
print(even_miss)

# %% text
"""
## 4. Is the difference real? (3 marks)

In each fold, take the cost per 100 people of `second`, minus that of `first`. Return
two numbers: the mean of these J paired differences, and its standard error. The folds
share training rows, so use Nadeau and Bengio's correction: the squared standard error
is (1 / J + test rows / training rows) s².

Divide by J − 1 for the variance s². Folds are numbered from 0, and may differ a little
in size: take test rows / training rows as 1 / (J − 1).
"""


# %% function cost_difference
def cost_difference(ill, first, second, fold, miss):
    # BEGIN SOLUTION
    price = np.where(ill, miss, 1)  # of a mistake about each person
    extra = price * (second != ill) - price * (first != ill)
    d = np.array([100 * extra[fold == f].mean() for f in np.unique(fold)])
    return d.mean(), np.sqrt((1 / len(d) + 1 / (len(d) - 1)) * d.var(ddof=1))
    # END SOLUTION


# %% test cost_difference 3
who, flags = np.array([True, False, True, False]), np.array([False, False, True, True])
found = cost_difference(who, who, flags, np.array([0, 0, 1, 1]), 3)
assert_allclose(found, [100, np.sqrt(7500)])
# BEGIN HIDDEN TESTS
row, folds = np.arange(8), np.array([2, 0, 1, 0, 2, 1, 2, 2])
found = cost_difference(row < 3, row < 2, row < 5, folds, 5)
assert_allclose(found, [-175 / 3, np.sqrt(5 / 6 * np.var([50, -250, 25], ddof=1))])
# END HIDDEN TESTS

# %% text
"""
**On your data (2 marks).** A miss costs 12. The first rule is the `plain` model, at the
threshold that suits this cost if its probabilities are calibrated. The second is the
`smote` model at 0.5. Set `extra_cost` to the mean difference, and `extra_error` to its
standard error.
"""

# %% number extra_cost 1
# BEGIN SOLUTION
fold = people["fold"].to_numpy()
extra_cost = cost_difference(ill, plain > 1 / 13, smote > 0.5, fold, 12)[0]
# END SOLUTION
print(extra_cost)

# %% number extra_error 1
# BEGIN SOLUTION
extra_error = cost_difference(ill, plain > 1 / 13, smote > 0.5, fold, 12)[1]
low, high = extra_cost + np.array([-2.26, 2.26]) * extra_error  # t, for the guide
# END SOLUTION
print(extra_error)

# %% judgement judgement 6
"""
## 5. Your judgement (6 marks)

The clinic's doctors cannot agree on the cost of a miss. Most say 12, but some say 5 and
some 40. A consultant says: "Then take SMOTE at 0.5. It finds far more ill people than
the plain model at 0.5, and you need not settle the cost at all."

Patients will be told their predicted probability. Advise the clinic in at most 200
words, in the next cell. Use your numbers: say how sure you are, and what they omit.

<!-- BEGIN MARK SCHEME -->

**Marking guide.** On this data SMOTE at 0.5 beats the plain model at 0.5 when a miss
costs over {even_miss:.1f}. For a cost of 12, SMOTE's threshold should be
{smote_threshold:.3f}. Its cost at 0.5, minus the plain model's at 1/13, is
{extra_cost:+.2f} per 100 people, with a 95% confidence interval of about {low:+.2f} to
{high:+.2f}. Credit sound reasoning from a student's own wrong numbers.

- **1:** The plain model at 0.5 is a weak baseline. A fair one uses the cost.
- **1:** SMOTE at 0.5 settles the cost unseen, at about (healthy people) / (ill people).
- **1:** Reads the interval rightly. If it holds 0, it shows no difference, nor a tie.
- **1:** SMOTE's probabilities are too high to tell to patients, unless calibrated.
- **1:** The comparison is for 12 only: repeats it for 5 and 40, or asks for that.
- **1:** Names a model and a threshold, or who should set it, as the reasons lead.

Either model may be defended, if it is calibrated and its threshold follows the cost.

<!-- END MARK SCHEME -->
"""
