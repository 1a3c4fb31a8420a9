"""SMOTE's neighbour graph and drift, for any seed, k, minority size and dimension."""

from ipywidgets import IntSlider, VBox

from gicaps_edu.experiments.doughnut import smote_trial
from gicaps_edu.plots.doughnut import plot_trial
from gicaps_edu.widgets.sliders import LiveFigure

__all__ = ["live_smote"]


def live_smote() -> VBox:
    """`plot_trial`, with a slider for each setting of `smote_trial`."""
    return LiveFigure(
        lambda **settings: plot_trial(smote_trial(**settings)),
        ahead={
            "seed": [0, 1],
            "k": [1, 3, 5, 9],
            "n_minority": [10, 20, 40],
            "n_features": [2, 5, 30],
        },
        seed=IntSlider(0, min=0, max=50, description="Seed"),
        k=IntSlider(5, min=1, max=9, description="k"),
        n_minority=IntSlider(10, min=10, max=40, description="Minority size"),
        n_features=IntSlider(2, min=2, max=30, description="Dimensions"),
    )
