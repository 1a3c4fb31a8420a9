"""Ticks for values of any size: written in full, and as many as have room."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import Formatter, MaxNLocator

CHARACTERS = 4.7  # in the room that matplotlib counts for one label


class RoomyLocator(MaxNLocator):
    """Round values, and fewer of them where their labels are long."""

    def __call__(self) -> list[float]:
        """The ticks for the axis as it is now."""
        axis = self.axis
        assert isinstance(axis, Axis)
        low, high = sorted(axis.get_view_interval())
        room = axis.get_tick_space()
        for n_bins in range(max(1, min(room, 6)), 0, -1):
            self.set_params(nbins=n_bins)
            values = self.tick_values(low, high)
            ticks = [x for x in values if low <= x <= high]
            longest = max(map(len, InFull().format_ticks(ticks)), default=0)
            each_has = CHARACTERS * room * (values[1] - values[0]) / (high - low)
            if axis is axis.axes.yaxis or longest + 0.5 <= each_has:
                return ticks
        return ticks[::2]


class InFull(Formatter):
    """Whole labels. Matplotlib's own would move a factor or an offset elsewhere."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        """One label."""
        return self.format_ticks([x])[0]

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        """All in plain digits, or all with an exponent if that is much shorter."""
        plain = [f"{x:z,.13g}" for x in values]
        short = [
            np.format_float_scientific(x, 12, trim="-") if x else "0" for x in values
        ]
        is_long = len("".join(plain)) > len("".join(short)) + 3 * len(values)
        return [text.replace("-", "−") for text in (short if is_long else plain)]


def fit_ticks(axis: Axis) -> None:
    """Give an axis ticks that suit any scale."""
    axis.set_major_locator(RoomyLocator(steps=[1, 2, 5, 10], min_n_ticks=2))
    axis.set_major_formatter(InFull())
