"""Markdown, formulas and code as HTML that needs no script and no network."""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


def _formula(latex: str, options: dict[str, Any]) -> str:
    """MathML. Formulas that stand side by side in a lesson get a line each."""
    latex = re.sub(r"\|(\w+)\|", r"\\left|\1\\right|", latex)  # lengths, not "given"
    if not options["display_mode"]:
        return convert(latex)
    lines = filter(str.strip, re.split(r"\\qquad|(?<=,)\s*\\quad", latex))
    return "".join(convert(line.strip(), display="block") for line in lines)


_MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_formula)


def parse(html: str) -> BeautifulSoup:
    """HTML as a tree."""
    return BeautifulSoup(html, "html.parser")


def blocks(markdown: str) -> list[Tag]:
    """The paragraphs, lists and other blocks of a text, with nothing folded."""
    tree = parse(_MARKDOWN.render(markdown))
    for label in tree.select("summary"):
        label.decompose()
    for wrapper in tree.select("a, details"):  # a link would end the show
        wrapper.unwrap()
    return [child for child in tree.children if isinstance(child, Tag)]


def words(html: str) -> str:
    """The text that some HTML shows, on one line."""
    return " ".join(parse(html).get_text().split())


def code_lines(source: str) -> list[str]:
    """Coloured Python. A line that is too long wraps under its own indentation."""
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    html = highlight(source, PythonLexer(), formatter)
    arrow = '<span style="white-space: pre">-&gt;</span>'  # no hyphen to break at
    coloured = html.replace("-&gt;", arrow).splitlines()
    lines = source.strip("\n").splitlines()
    indents = [len(line) - len(line.lstrip()) for line in lines]
    return [
        f'<code style="--indent: {indent + 4}ch">{line}</code>'
        for indent, line in zip(indents, coloured, strict=True)
    ]
