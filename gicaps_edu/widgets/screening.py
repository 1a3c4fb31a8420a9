"""Prevalence and threshold, against accuracy, recall and precision."""

from ipywidgets import IntSlider, SelectionSlider, VBox

from gicaps_edu.experiments.screening import screen
from gicaps_edu.plots.screening import plot_screening
from gicaps_edu.widgets.sliders import LiveFigure

__all__ = ["live_screening"]

PERCENTAGES = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)


def live_screening() -> VBox:
    """`plot_screening`, with sliders for the prevalence and the threshold."""
    prevalences = [(f"{percent}%", percent / 100) for percent in PERCENTAGES]
    return LiveFigure(
        lambda **settings: plot_screening(screen(**settings)),
        ahead={
            "prevalence": [0.001, 0.01, 0.05, 0.2, 0.5],
            "threshold": [0, 20, 30, 40, 45, 50, 55, 60, 65, 70, 80, 100],
        },
        prevalence=SelectionSlider(
            options=prevalences, value=0.05, description="Prevalence"
        ),
        threshold=IntSlider(50, min=0, max=100, description="Threshold"),
    )
