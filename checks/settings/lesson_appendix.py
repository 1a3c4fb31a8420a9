"""The settings that the appendix invites a learner to change."""

from importlib.resources import files

from checks.rerun import Change, vary

TABLE, COLUMNS = 'load_dataset("new_thyroid")', '["t3_resin_uptake", "total_thyroxine"]'
ABALONE = str(files("gicaps_edu.datasets") / "abalone_9_vs_18.csv")


def nothing_is_called_picked(run, seed):
    assert "picked" not in run.said


def ours_has_h_samples(run, H):
    assert f"Our GICaPS {H:,}." in run.said


CHANGES = [
    *vary("SEED = None", "SEED = {}", [-1], nothing_is_called_picked),
    *vary("H = 2000", "H = {}", [500, 20_000], ours_has_h_samples),
    Change(
        {'30, 1000, shape="gaussian", correlation=0.0': "100, 400, correlation=0.7"},
        says=("generates 0 of 970 samples",),
    ),
    Change(
        {TABLE: 'load_dataset("page_blocks")', COLUMNS: '["area", "black_fraction"]'},
        says=("the rarest class, 'picture'",),
    ),
    Change(
        {
            "import load_dataset": "import read_table",
            TABLE: f'read_table({ABALONE!r}, "label")',
            COLUMNS: '["length", "shell_weight", "height"]',
        },
        says=("The axes are 'length' and 'shell_weight'",),
    ),
]
