"""The parts of the website. `tools/build_site.py` puts them together."""
