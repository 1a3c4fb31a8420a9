from io import StringIO

import numpy as np
import pandas as pd
import pytest

from gicaps_edu.evaluation.differences import mean_scores, paired_differences
from gicaps_edu.evaluation.scores import SCORES
from gicaps_edu.plots.comparison import plot_differences

BASE, GAIN = np.array([0.2, 0.8, 0.5, 0.4]), np.array([0.1, 0.1, 0.0, 0.2])
ODD = r"_$\frac$ 新手法"


def results():
    methods = {
        "No resampling": BASE,
        ODD: BASE + GAIN,
        "frail": BASE * [1, np.nan, 1, 1],
    }
    return pd.DataFrame(
        {"method": method, "repeat": 0, "fold": fold, "positive": r"$\bad$ 癌"}
        | dict.fromkeys(SCORES, value)
        | {"error": "ValueError: no" if np.isnan(value) else "", "note": ""}
        for method, values in methods.items()
        for fold, value in enumerate(values)
    )


def test_the_interval_is_paired_and_allows_for_overlap():
    shuffled = results().sample(frac=1, random_state=0)
    row = paired_differences(shuffled, "f1").set_index("method").loc[ODD]
    half = 3.1824 * np.sqrt((1 / 4 + 1 / 3) * 0.02 / 3)  # t for 3 degrees of freedom
    expected = [0.1, 0.1 - half, 0.1 + half]
    assert list(row[["difference", "low", "high"]]) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("saved", [False, True])
def test_a_failed_fold_is_never_averaged_over(saved):
    table = pd.read_csv(StringIO(results().to_csv())) if saved else results()
    row = paired_differences(table, "f1").set_index("method").loc["frail"]
    means = mean_scores(table)
    assert np.isnan(row["difference"]) and np.isnan(means.loc["frail", "f1"])
    assert row["reason"] == "failed on 1 of 4 folds: ValueError: no"
    assert list(means["failed"]) == ["", "", row["reason"]]


def test_bad_requests_are_named():
    with pytest.raises(ValueError, match="Choose scores"):
        paired_differences(results(), "accuracy")
    with pytest.raises(ValueError, match="several runs"):
        paired_differences(pd.concat([results(), results()]))
    with pytest.raises(ValueError, match="paired_differences"):
        plot_differences(results())


@pytest.mark.filterwarnings("error:Glyph")
def test_the_plot_draws_the_table_and_keeps_names_as_text():
    table = paired_differences(results(), "f1")
    picture = plot_differences(table)
    assert picture.png().startswith(b"\x89PNG")
    (ax,) = picture.axes
    assert [label.get_text() for label in ax.get_yticklabels()] == [ODD, "frail"]
    assert r"$\bad$ 癌" in picture.get_suptitle()
    ends = ax.lines[0].get_xdata()
    assert list(ends) == list(table.loc[0, ["low", "high"]])
    assert [text.get_text() for text in ax.texts] == ["failed on 1 of 4 folds"]
