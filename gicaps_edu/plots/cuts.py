"""The threshold that cost chooses, beside the one that balancing chooses."""

import numpy as np

from gicaps_edu.experiments.cuts import Cuts
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.style import INK, LAND, ROLES, Picture, new_picture, styled

__all__ = ["plot_cuts"]

READINGS = -2.0, 3.2  # fixed, so that a line that stays put is seen to


@styled
def plot_cuts(cuts: Cuts) -> Picture:
    """Cost against the threshold on the mean reading, with both choices marked."""
    choices = {
        "Threshold by cost": (cuts.by_cost, INK, "o", "-"),
        "Balance, then 0.5": (cuts.balanced, ROLES["new"].colour, "v", "--"),
    }
    costs = {name: float(cuts.cost_per_100(c[0])) for name, c in choices.items()}
    setting = (
        f"{100 * cuts.prevalence:g}% are ill, and a false negative costs {cuts.miss:g}"
    )
    picture, ax = new_picture(
        f"{setting}: lower is cheaper",
        f"Cost against the threshold, when {setting}. "
        + " ".join(
            f"{name}: flags above a reading of {choices[name][0]:.2f}, and costs "
            f"{cost:.1f} per 100 people."
            for name, cost in costs.items()
        ),
        size=(10, 4.6),
    )
    fix_margins(picture, top=0.6, bottom=1.3)
    ends = min(READINGS[0], cuts.by_cost - 0.2), max(READINGS[1], cuts.by_cost + 0.2)
    readings = np.linspace(*ends, 200)
    ax.plot(readings, cuts.cost_per_100(readings), color=LAND, linewidth=3)
    for name, (cut, colour, marker, dash) in choices.items():
        look = {"color": colour, "linestyle": dash}
        ax.axvline(cut, **look)
        label = f"{name}: costs {costs[name]:.1f}"
        ax.plot(cut, costs[name], marker=marker, markersize=14, label=label, **look)
    ax.set(
        xlabel="Flag a person whose mean reading is above",
        ylabel="Cost per 100 people",
        xlim=ends,
        ylim=(0, 2 * max(costs.values())),
    )
    ax.locator_params(axis="y", nbins=3)
    picture.legend(loc="lower center", ncols=2, borderaxespad=0.1)
    return picture
