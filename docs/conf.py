"""The website's settings. `tools/build_site.py` gathers its pages and runs Sphinx."""

project = html_title = "gicaps_edu"
author = copyright = "The gicaps_edu authors"

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx-mathjax-offline",
]
html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False}
html_copy_source = False
html_show_search_summary = False  # a browser will not fetch summaries from disk

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # the lessons are stored with their outputs
nb_render_markdown_format = "myst"

default_role = "literal"
autodoc_typehints = "none"
