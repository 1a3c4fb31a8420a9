"""Matplotlib's constrained layout, made safe for axes with a fixed aspect."""

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine


class PlaneLayout(ConstrainedLayoutEngine):
    """Leave room for the labels as if each panel filled its cell.

    Matplotlib measures them around the smaller box that the aspect leaves. That box
    then moves, and the labels are cut off or run into the legend.
    """

    def execute(self, fig: Figure) -> None:
        """Place the panels."""
        aspects = {ax: ax.get_aspect() for ax in fig.axes}
        for ax in aspects:
            ax.set_aspect("auto")
            # Start from the grid, so that a second drawing equals the first.
            if (cell := ax.get_subplotspec()) is not None and ax.get_in_layout():
                ax.set_subplotspec(cell)
        try:
            super().execute(fig)
        finally:
            for ax, aspect in aspects.items():
                ax.set_aspect(aspect)


def fit_height(figure: Figure, tallest: float) -> None:
    """Make a figure as high as its planes need, each up to `tallest` inches."""
    engine, ax = figure.get_layout_engine(), figure.axes[0]
    grid = ax.get_gridspec()
    assert engine is not None and grid is not None
    engine.execute(figure)
    width, height = ax.get_position(original=True).size * figure.get_size_inches()
    wanted = min(tallest, width * float(ax.get_aspect()) * ax.get_data_ratio())
    wanted = max(wanted, ax.yaxis.label.get_window_extent().height / figure.dpi)
    figure.set_figheight(figure.get_figheight() + grid.nrows * (wanted - height))
