"""Lesson 10 on tables unlike its example. The rest of the family is in checks/."""

import pytest

from tests.generated import generate
from tests.lessons import tagged
from tests.own_data import check_run, run_lesson, tolerant, two_lines


@tolerant
@pytest.mark.parametrize(
    ("name", "sort"), [("three_classes", True), ("japanese", False)]
)
def test_it_needs_only_its_two_lines_changed(name, sort, tmp_path):
    made = generate(name, sort=sort)
    edits = two_lines(made, tmp_path)
    content = (tmp_path / made.file).read_bytes()
    check_run(made, tmp_path, run_lesson(tmp_path, edits))
    assert (tmp_path / made.file).read_bytes() == content


def test_what_it_says_of_the_hasty_reading_and_of_its_files():
    (cell,) = (c for c in tagged("10_your_own_data", "no-slide") if "hasty" in c.source)
    assert cell.outputs[0].data["text/plain"] == "[]"
    (cell,) = tagged("10_your_own_data", "saves")
    shown = cell.outputs[0].data["text/plain"].splitlines()
    assert len(shown) == cell.source.count('": ')
    assert all(line.startswith("Saved my_results/wine_lab/run-1/") for line in shown)
