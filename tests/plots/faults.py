"""What is wrong with a picture, found from where its parts are drawn."""

from itertools import combinations
from unittest.mock import patch

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.text import Text

SLIVER = 0.2  # of an axis


def point_faults(picture):
    """Panels whose scattered points lie outside the axes, or fill a sliver of them."""
    faults = []
    panels = [ax for ax in picture.axes if ax.get_visible()]
    places = {ax: _places(ax) for ax in picture.axes}
    for number, ax in enumerate(panels):
        if len(places[ax]) == 0:
            continue
        if not ((places[ax] >= 0) & (places[ax] <= 1)).all():
            faults.append(f"panel {number}: points outside the axes")
        together = np.vstack(
            [places[a] for a in ax.get_shared_x_axes().get_siblings(ax)]
        )
        spans = np.ptp(together, axis=0)
        # A few points may lie in a line, and so may any number with one value.
        is_flat = len(together) > 20 and 0 < spans.min() < SLIVER
        if is_flat or spans.max() < SLIVER:
            faults.append(f"panel {number}: points fill only {spans.round(2)}")
        if ax.get_aspect() != "auto":
            shape = ax.get_aspect() * ax.get_data_ratio()
            if not 1 / 3 < shape < 3:
                faults.append(f"panel {number}: a strip of shape {shape:.2g}")
    return faults


def _places(ax):
    """Each marker's place, from 0 to 1 along each axis."""
    drawn = [c.get_offsets() for c in ax.collections if isinstance(c, PathCollection)]
    ax.get_xlim(), ax.get_ylim()  # settles automatic limits
    return ax.transLimits.transform(np.vstack([np.empty((0, 2)), *drawn]))


def drawn_texts(picture):
    """Each text that a PNG shows, with its box and its size in points."""
    texts, draw = {}, Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            box = Text.get_window_extent(text, renderer).frozen()
            texts[text] = text.get_text(), box, text.get_fontsize()

    def afresh(renderer):  # the layout has a trial run
        texts.clear()
        type(picture).draw(picture, renderer)

    with patch.object(Text, "draw", record), patch.object(picture, "draw", afresh):
        picture.png()
    return list(texts.values())


def text_faults(picture, width=None):
    """Texts that are cut off, collide, or are under 7 points at a width in cm."""
    texts, page = drawn_texts(picture), picture.bbox.padded(1)
    scale = width / 2.54 / picture.get_figwidth() if width else 1
    faults = [f"too small: {text}" for text, _, size in texts if size * scale < 7]
    faults += [
        f"cut off: {text}"
        for text, box, _ in texts
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    return faults + [
        f"collide: {a} and {b}"
        for (a, box, _), (b, other, _) in combinations(texts, 2)
        if box.padded(-1).overlaps(other.padded(-1))
    ]
