"""The examples and links of the README and the manual.

A page's ```python blocks run in order, in an empty folder. What one prints must stand
in a ```text block right after it, where ... stands for any text. A ```py block is
not run.
"""

import doctest
import re

import pytest

from tests.lessons import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
EXAMPLE = re.compile(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL)
EXAMPLES = {
    page.name: found for page, text in TEXTS.items() if (found := EXAMPLE.findall(text))
}


def is_shown(printed, shown):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    has_content = bool(shown.strip(". \n")) or not printed
    return has_content and doctest.OutputChecker().check_output(shown, printed, flags)


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_print_what_the_page_shows(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for code, shown in EXAMPLES[page]:
        exec(code, names)
        printed = capsys.readouterr().out
        assert is_shown(printed, shown), f"{code}\nprints\n{printed}\nand not\n{shown}"
    assert any(shown for _, shown in EXAMPLES[page]), "No example shows an output."


def test_a_wrong_missing_or_empty_output_is_noticed():
    assert is_shown("recall 0.91\nsaved\n", "recall  0.91\n...\n")
    for shown in ["recall 0.19\n", "", "...\n"]:
        assert not is_shown("recall 0.91\n", shown)


def test_links_lead_to_files_and_the_readme_lists_every_page():
    targets = {
        page: {
            (page.parent / link).resolve()
            for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)
        }
        for page, text in TEXTS.items()
    }
    assert [
        file for found in targets.values() for file in found if not file.exists()
    ] == []
    assert {*PAGES[1:], *(ROOT / "notebooks").glob("*.ipynb")} <= targets[PAGES[0]]
