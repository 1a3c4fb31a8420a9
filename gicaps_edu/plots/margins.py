"""Fixed margins, for pictures that matplotlib should not lay out by itself."""

from gicaps_edu.plots.style import Picture


def fix_margins(
    picture: Picture,
    *,
    left: float = 0.95,
    right: float = 0.25,
    top: float = 0.9,
    bottom: float = 1.25,
    between: float = 0.1,
) -> None:
    """Set the margins in inches, and the gap `between` panels in panel widths.

    Automatic layout doubles the drawing time, and lets labels collide when several
    panels keep an equal aspect.
    """
    width, height = picture.get_size_inches()
    picture.set_layout_engine(None)
    picture.subplots_adjust(
        left / width, bottom / height, 1 - right / width, 1 - top / height, between
    )
