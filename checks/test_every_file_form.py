"""Every kind of column, in every form of file, is read as it was in training."""

import pytest

from tests.test_next_file import COLUMNS, FORMS, assert_read_as_in_training


@pytest.mark.filterwarnings("ignore:The file is not UTF-8", "ignore:Column .* in train")
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", COLUMNS)
def test_any_rows_get_their_probability_or_the_stop(name, form, tmp_path):
    assert_read_as_in_training(name, FORMS[form], tmp_path)
