import json
import re
import sys
from unittest.mock import Mock

import pytest
from ipywidgets import Dropdown, IntSlider, SelectionSlider

from gicaps_edu.plots.style import Picture
from gicaps_edu.widgets import base
from gicaps_edu.widgets.segment import live_segment
from gicaps_edu.widgets.sliders import LiveFigure
from gicaps_edu.widgets.standalone import live_html


def draw(**settings):
    if settings.get("n") == 0:
        raise ValueError("Need 0 < n.")
    picture = Picture(figsize=(12, 0.1))
    picture.alt = " ".join(map(str, settings.values()))
    return picture


def frames(html):
    return json.loads(re.search(r"const frames = (.*);", html)[1])


@pytest.fixture
def outputs_of(monkeypatch):
    """What a notebook's cell would hold, once saved and read again."""

    def show(figure):
        outputs = []

        def display(data, metadata, raw):
            outputs.append({"data": data, "metadata": metadata})

        monkeypatch.setattr(base, "display", display)
        figure._ipython_display_()
        return json.loads(json.dumps(outputs))

    return show


def test_frames_cover_the_grid_and_the_first_values_and_keep_a_refusal():
    figure = LiveFigure(
        draw,
        ahead={"n": [9, 0], "share": [0.5]},
        n=IntSlider(4),
        share=SelectionSlider(options=[("1%", 0.01), ("5%", 0.05), ("50%", 0.5)]),
    )
    html = figure.html()
    captions = [frame["caption"] for frame in frames(html)]
    assert captions == ["Need 0 < n."] * 2 + ["4 0.01", "4 0.5", "9 0.01", "9 0.5"]
    assert 'alt="4 0.01"' in html and '["1%", "50%"]' in html


def test_a_list_offers_all_its_options_and_their_text_stays_text():
    options = ["plain", "</script><b a='\">"]
    html = LiveFigure(draw, word=Dropdown(options=options, description="<i>")).html()
    assert [frame["caption"] for frame in frames(html)] == options
    assert html.count("<option") == 2 and html.count("</script>") == 1
    assert "<b a" not in html and "<i>" not in html


@pytest.mark.parametrize(
    ("ahead", "cause"), [({}, "no values for “Size”"), ({"n": range(201)}, "not 201")]
)
def test_a_grid_that_is_missing_or_too_fine_is_refused(ahead, cause):
    with pytest.raises(ValueError, match=cause):
        LiveFigure(draw, ahead, n=IntSlider(1, description="Size")).html()


def test_a_saved_cell_says_how_to_wake_it_and_gives_its_own_points(outputs_of):
    figure = live_segment([1, 2], [30, 4], [[5, 6.5]], margin=0.25)
    note, widget = outputs_of(figure)
    assert all("all the cells above" in form for form in note["data"].values())
    assert widget["data"][base.WIDGET]["model_id"] == figure.model_id
    cell = {"source": ["n = 1\n", "live_segment(a, b, others)"], "outputs": [note]}
    assert live_html(cell) == figure.html()
    assert "[[1.0, 2.0], [30.0, 4.0], [5.0, 6.5]]" in live_html(cell)


def test_in_colab_the_segment_asks_for_the_custom_manager(outputs_of, monkeypatch):
    colab = Mock(**{"_widgets._installed_url": "manager.js"})
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    _, widget = outputs_of(live_segment([0, 0], [1, 0], []))
    manager = widget["metadata"][base.WIDGET]["colab"]["custom_widget_manager"]
    assert manager == {"url": "manager.js"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [("print(1)", "must end in a call"), ("live_segment(a, b, c)", "Store it again")],
)
def test_a_cell_that_cannot_be_made_again_is_refused(source, cause):
    with pytest.raises(ValueError, match=cause):
        live_html({"source": source, "outputs": []})
