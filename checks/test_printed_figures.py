"""Every figure of the article, at 12 cm. A wider file is the same picture, enlarged."""

import warnings

import pandas as pd
import pytest
from matplotlib.font_manager import fontManager

from gicaps_edu import GICaPS, audit
from gicaps_edu.article_figures import article_figures
from gicaps_edu.plots.fonts import IF_INSTALLED
from tests.plots.cases import SETTINGS, made_up
from tests.plots.faults import point_faults, text_faults

LONG = (
    "Total of the customer's purchases in $ (or $US), last year",
    "MAXIMUM WORKLOAD " * 3,
)
CASES = SETTINGS | {
    "default": {},
    "extreme": {"data": made_up((0, 1e-9), (-3e12, 1e11))},
    "far from zero": {"data": made_up((1.7e9, 1), (-1234567.891, 1e-3))},
    "long names": {"data": made_up(names=LONG, labels=(LONG[0], "_other"))},
    "japanese": {"data": made_up(names=("身長と体重の比率の測定値" * 2, "年収"))},
}


@pytest.mark.parametrize("case", CASES)
def test_no_text_collides_is_cut_off_or_is_under_seven_points(case):
    faults = {
        name: text_faults(figure, width=12) + point_faults(figure)
        for name, figure in article_figures(**CASES[case]).items()
        if not isinstance(figure, pd.DataFrame)
    }
    assert {name: found for name, found in faults.items() if found} == {}


def test_korean_and_chinese_names_have_their_glyphs_in_an_audit():
    if not set(IF_INSTALLED) & set(fontManager.get_font_names()):
        pytest.skip(
            "This check needs a Chinese and Korean font, such as Noto Sans CJK."
        )
    X, y = made_up(names=("혈압", "体检频率"))
    result = audit(X, y, GICaPS(random_state=0))
    with warnings.catch_warnings(action="error"):  # a missing glyph warns
        assert all([picture.png() for picture in result.pictures()])
