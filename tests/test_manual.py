"""The examples and links of the README and the manual."""

import re

import pytest

from tests.lessons import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
EXAMPLES = {
    page.name: blocks
    for page, text in TEXTS.items()
    if (blocks := re.findall(r"```python\n(.*?)```", text, re.DOTALL))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(EXAMPLES[page]), {"__name__": "example"})
    assert capsys.readouterr().out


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
