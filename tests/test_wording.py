"""What users read is in the field's terms, so that they can look a word up."""

import ast
import re

import pytest

from tests.lessons import FOLDER, LESSONS, ROOT, cells, shown

INSTEAD = {
    r"invent\w*": "synthetic sample, generate",
    r"remed(y|ies)": "method, imbalance strategy",
    r"mend(s|ed|ing)?": "fix, calibrate",
    r"last check": "evaluation on the test set",
    r"(predicted|true|stated) risks?": "predicted probability",
    r"calls? (everyone|everybody|nobody|(a|the|every) row|rows)": "classify, flag",
    r"(a|one|each|every|this|same|single) draw|(many|most|all|of|\d+) draws": "run",
    r"(one|each|every|\d+) deals?": "repeat of cross-validation",
    r"(the|its|a|their|no) lands?": "no man's land",
    r"(the|its|a|their|whose) (foot|feet)(?! of the perpendicular)": "projected point",
}
# The plain word may stand only where the term does too.
BESIDE = {"false alarm": "false positive", "interval": "confidence interval"}
# Options and column names that learners' copies of the lessons use as keys.
KEYS = {"No remedy", "Recipe, no land", "new points in a land", "invented rows"}
PAGES = [ROOT / "README.md", FOLDER / "glossary.md", *sorted(ROOT.glob("docs/*.md"))]
MODULES = sorted(ROOT.glob("gicaps_edu/**/*.py"))


def prose(text):
    """Lower-case text without code, link targets and line breaks."""
    text = re.sub(r"```.*?```|`[^`]*`|\]\([^)]*\)", " _ ", text, flags=re.DOTALL)
    return " ".join(text.lower().split())


def coined(text):
    return [
        f"{found[0]!r} before {text[found.end() :][:40]!r}: say {term}"
        for pattern, term in INSTEAD.items()
        for found in re.finditer(rf"\b(?:{pattern})\b", text)
    ]


def test_words_are_found_in_prose_and_not_in_code():
    text = (
        "It Invents rows in the\nland. See `invented` and [no man's land](a.md#mend)."
    )
    assert [line.split()[0] for line in coined(prose(text))] == ["'invents'", "'the"]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lessons_text_and_descriptions_of_figures(name):
    parts = [cell.source for cell in cells(name, "markdown")]
    for output in (output for cell in cells(name, "code") for output in shown(cell)):
        parts.append(output.get("data", {}).get("text/markdown", ""))
        parts.append(output.get("metadata", {}).get("image/png", {}).get("alt", ""))
    text = prose("\n".join(parts))
    assert not coined(text), "\n".join(coined(text))
    for word, term in BESIDE.items():
        assert word not in text or term in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_of_the_manual(page):
    found = coined(prose(page.read_text(encoding="utf-8")))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("path", MODULES, ids=lambda p: p.relative_to(ROOT).as_posix())
def test_a_modules_labels_messages_and_docstrings(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    strings = [node.value for node in nodes if isinstance(node, ast.Constant)]
    sentences = [s for s in strings if isinstance(s, str) and " " in s.strip()]
    sentences = [s for s in sentences if s not in KEYS]
    found = [line for text in sentences for line in coined(prose(text))]
    assert not found, "\n".join(found)
