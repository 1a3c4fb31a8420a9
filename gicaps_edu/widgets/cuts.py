"""The cost of a false negative and the prevalence, against the best threshold."""

from ipywidgets import SelectionSlider, VBox

from gicaps_edu.experiments.cuts import Cuts
from gicaps_edu.plots.cuts import plot_cuts
from gicaps_edu.widgets.sliders import LiveFigure

__all__ = ["live_cuts"]

# Each prevalence has the cost at which balancing is right: 99 for 1%, 49 for 2%, …
MISSES = (1, 4, 9, 19, 49, 99, 199)
PERCENTAGES = (0.5, 1, 2, 5, 10, 20, 50)


def live_cuts() -> VBox:
    """`plot_cuts`, with sliders for the cost of a false negative and the prevalence."""
    prevalences = [(f"{percent}%", percent / 100) for percent in PERCENTAGES]
    return LiveFigure(
        lambda **settings: plot_cuts(Cuts(**settings)),
        miss=SelectionSlider(options=MISSES, value=9, description="Cost of a miss"),
        prevalence=SelectionSlider(
            options=prevalences, value=0.05, description="Prevalence"
        ),
    )
