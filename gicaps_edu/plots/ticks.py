"""Ticks for values of any size: written in full, and as many as have room."""

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator


class RoomyLocator(MaxNLocator):
    """Round values, and fewer of them where their labels are long."""

    def __call__(self) -> list[float]:
        """The ticks for the axis as it is now."""
        axis = self.axis
        assert isinstance(axis, Axis)
        low, high = sorted(axis.get_view_interval())
        room = axis.get_tick_space()  # in labels of about four characters
        for n_bins in range(max(1, min(room, 6)), 0, -1):
            self.set_params(nbins=n_bins)
            ticks = [x for x in self.tick_values(low, high) if low <= x <= high]
            longest = max((len(in_full(x)) for x in ticks), default=0)
            if axis is axis.axes.yaxis or n_bins * (longest + 1.5) <= 4.7 * room:
                return ticks
        return ticks[:1]


def in_full(value: float, _position: int | None = None) -> str:
    """A tick's label. Matplotlib's own would move a factor or an offset elsewhere."""
    text = f"{value:z,.13g}" if abs(value) >= 1e4 else f"{value:z.13g}"
    if abs(value) >= 1e7:
        text = min(text, np.format_float_scientific(value, 12, trim="-"), key=len)
    return text.replace("-", "−")


def fit_ticks(axis: Axis) -> None:
    """Give an axis ticks that suit any scale."""
    axis.set_major_locator(RoomyLocator(steps=[1, 2, 5, 10], min_n_ticks=2))
    axis.set_major_formatter(in_full)
