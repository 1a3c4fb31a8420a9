"""The study's command starts a Dask cluster on loopback, whose workers do the work."""

import pandas as pd
import pytest

from benchmarks import study


def test_the_study_runs_on_a_local_cluster(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")

    def work(name):
        return {"scores": pd.DataFrame({"worker": [distributed.get_worker().address]})}

    monkeypatch.setattr(study.plan, "problem_names", lambda: ["a", "b", "c"])
    monkeypatch.setattr(study, "measure", work)
    monkeypatch.setattr(study, "PARTS", tmp_path / "parts")
    monkeypatch.setattr(study, "STORE", tmp_path)
    monkeypatch.setattr("sys.argv", ["study", "--dask"])
    study.main()
    scores = pd.read_csv(tmp_path / "study_scores.csv")
    assert list(scores["problem"]) == ["a", "b", "c"]
    assert scores["worker"].str.startswith("tcp://127.0.0.1:").all()
