"""Live figures, for notebooks and for pages that have no kernel.

`live_x` stands in `x.py`. What the browser runs is in `browser/`.
"""
