from types import SimpleNamespace

import IPython
import IPython.display
import pytest

from gicaps_edu import _progress
from gicaps_edu._progress import progress


@pytest.fixture
def outputs(monkeypatch):
    """In a notebook: for each output, the forms that it takes in turn."""
    outputs = []

    def display(forms, raw, display_id):
        outputs.append(history := [forms])
        return SimpleNamespace(update=lambda forms, raw: history.append(forms))

    monkeypatch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr(IPython.display, "display", display)
    monkeypatch.setenv("TQDM_DISABLE", "")
    return outputs


def test_a_notebooks_bar_is_one_line_of_text_that_ends_blank(outputs, monkeypatch):
    monkeypatch.setattr(_progress, "DELAY", 0)
    assert list(progress(range(3), "Draws")) == [0, 1, 2]
    (history,) = outputs
    assert history[0]["text/plain"].startswith("Draws:")
    assert history[-1] == {"text/plain": ""}


@pytest.mark.parametrize(("delay", "hidden"), [(3600, ""), (0, "1")])
def test_a_quick_or_hidden_bar_leaves_no_output(outputs, monkeypatch, delay, hidden):
    monkeypatch.setattr(_progress, "DELAY", delay)
    monkeypatch.setenv("TQDM_DISABLE", hidden)
    assert list(progress(range(3), "Draws")) == [0, 1, 2]
    assert outputs == []


def test_a_terminals_bar_goes_to_standard_error(monkeypatch, capsys):
    monkeypatch.setattr(IPython, "get_ipython", lambda: None)
    monkeypatch.setattr(_progress, "DELAY", 0)
    monkeypatch.setenv("TQDM_DISABLE", "")
    list(progress(range(3), "Draws"))
    assert "Draws:" in capsys.readouterr().err
