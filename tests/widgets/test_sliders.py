from html import unescape

import pytest
from ipywidgets import IntSlider

from gicaps_edu.experiments.doughnut import smote_trial
from gicaps_edu.plots.style import Picture
from gicaps_edu.widgets.screening import live_screening
from gicaps_edu.widgets.sliders import LiveFigure
from gicaps_edu.widgets.smote import live_smote


def draw(n):
    if n < 0:
        raise ValueError("Need 0 < n.")
    picture = Picture(figsize=(1, 1))
    picture.alt = f'<b>"{n}"</b>'
    picture.text(0.5, 0.5, str(n))
    return picture


def parts(box):
    controls, image, caption = box.children
    return {slider.description: slider for slider in controls.children}, image, caption


def test_a_slider_redraws_the_picture_and_its_text_stays_text():
    slider = IntSlider(1)
    _, image, caption = parts(LiveFigure(draw, n=slider))
    first_source = image.value.split()[1]
    slider.value = 2
    assert image.value.split()[1] != first_source
    assert caption.value == "&lt;b&gt;&quot;2&quot;&lt;/b&gt;"
    assert f'alt="{caption.value}"' in image.value
    assert "gicaps-caption" in caption.get_state()["_dom_classes"]


def test_a_refusal_replaces_the_picture_until_the_slider_moves_back():
    slider = IntSlider(1, min=-1)
    _, image, caption = parts(LiveFigure(draw, n=slider))
    slider.value = -1
    assert (image.value, unescape(caption.value)) == ("", "Need 0 < n.")
    slider.value = 1
    assert image.value.startswith("<img")


def test_screening_follows_its_sliders_and_leaves_another_figure_alone():
    (sliders, _, caption), (_, _, other) = (
        parts(live_screening()),
        parts(live_screening()),
    )
    sliders["Prevalence"].value, sliders["Threshold"].value = 0.5, 65
    assert caption.value == (
        "Prevalence 50%, threshold 65: accuracy 74.9%, recall 50.0%, precision 99.7%."
    )
    assert other.value.startswith("Prevalence 5%, threshold 50: accuracy 93.3%")


@pytest.mark.parametrize(
    ("end", "settings"), [("min", (0, 1, 10, 2)), ("max", (50, 9, 40, 30))]
)
def test_smote_works_at_the_ends_of_its_sliders(end, settings):
    sliders, _, caption = parts(live_smote())
    for slider in sliders.values():
        slider.value = getattr(slider, end)
    trial = smote_trial(*settings)
    assert f"{len(trial.pairs)} of {trial.n_all_pairs} pairs" in caption.value
    assert f"drift {trial.drift:.3f}" in caption.value
