import pytest
import tqdm.auto
import tqdm.notebook

from gicaps_edu._progress import progress


@pytest.mark.parametrize("hidden", ["", "1"])
def test_a_notebooks_bar_is_hidden_only_on_request(monkeypatch, hidden):
    monkeypatch.setattr(tqdm.auto, "tqdm", tqdm.notebook.tqdm)
    monkeypatch.setenv("TQDM_DISABLE", hidden)
    bar = progress(range(3), "Draws")
    assert bar.disable == bool(hidden)
    assert list(bar) == [0, 1, 2]
