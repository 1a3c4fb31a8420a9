"""Prevalence and threshold, against accuracy, recall and precision."""

from ipywidgets import IntSlider, SelectionSlider, VBox

from gicaps_edu.experiments.screening import screen
from gicaps_edu.plots.screening import plot_screening
from gicaps_edu.widgets.sliders import live_figure

__all__ = ["live_screening"]

PERCENTAGES = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)


def live_screening() -> VBox:
    """`plot_screening`, with sliders for the prevalence and the threshold."""
    prevalences = [(f"{percent}%", percent / 100) for percent in PERCENTAGES]
    return live_figure(
        lambda **settings: plot_screening(screen(**settings)),
        prevalence=SelectionSlider(
            options=prevalences, value=0.05, description="Prevalence"
        ),
        threshold=IntSlider(50, min=0, max=100, description="Threshold"),
    )
