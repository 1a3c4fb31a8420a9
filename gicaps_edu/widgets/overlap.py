"""SMOTE, the article's GICaPS and ours, for any seed, overlap and margin."""

from ipywidgets import FloatSlider, IntSlider, VBox

from gicaps_edu.experiments.overlap import overlap_trial
from gicaps_edu.plots.methods import plot_overlap_trial
from gicaps_edu.widgets.sliders import LiveFigure

__all__ = ["live_overlap"]


def live_overlap() -> VBox:
    """`plot_overlap_trial`, with a slider for each setting of `overlap_trial`."""
    return LiveFigure(
        lambda **settings: plot_overlap_trial(overlap_trial(**settings)),
        ahead={
            "seed": [0, 1],
            "majority_high": [200, 300, 400, 500],
            "margin": [0, 0.1, 0.5, 0.9],
        },
        seed=IntSlider(0, min=0, max=50, description="Seed"),
        majority_high=IntSlider(
            300, min=200, max=500, step=25, description="Overlap to"
        ),
        margin=FloatSlider(0.1, min=0, max=0.9, step=0.1, description="Margin"),
    )
