"""The website's settings. `tools/build_site.py` gathers its pages and runs Sphinx."""

from pathlib import Path

from sphinx.application import Sphinx

project = html_title = "gicaps_edu"
author = copyright = "The gicaps_edu authors"

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx-mathjax-offline",
]
html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_js_files = ["site.js"]
html_search_scorer = str(Path(__file__).with_name("scorer.js"))
html_use_index = False  # its entries serve the search
html_domain_indices = False
html_copy_source = False
html_show_search_summary = False  # a browser will not fetch summaries from disk

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # the lessons are stored with their outputs
nb_render_markdown_format = "myst"

default_role = "literal"
autodoc_typehints = "none"


def setup(app: Sphinx) -> None:
    # As SVG, a wide formula can shrink to fit a phone.
    app.config.mathjax_path = "mathjax/tex-svg.js"
