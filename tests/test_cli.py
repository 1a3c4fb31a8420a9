from pathlib import Path

import pytest

from gicaps_edu.cli import lesson_files, main

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def test_start_copies_every_lesson_and_the_glossary(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["start", "--no-launch"])
    copies = sorted((tmp_path / "gicaps-lessons").iterdir())
    assert len(copies) == 13
    assert all(c.read_bytes() == (NOTEBOOKS / c.name).read_bytes() for c in copies)


def test_start_keeps_a_learners_work_and_says_so(tmp_path, capsys):
    folder = tmp_path / "my 授業" / "week 1"
    main(["start", str(folder), "--no-launch"])
    worked, lost, untouched = (folder / file.name for file in lesson_files()[1:4])
    worked.write_text("my answers", encoding="utf-8")
    lost.unlink()
    main(["start", str(folder), "--no-launch"])
    said = capsys.readouterr().out
    assert worked.read_text(encoding="utf-8") == "my answers"
    assert lost.is_file()
    assert f"Kept {worked.name} (your version)" in said
    assert f"Kept {untouched.name} (unchanged)" in said
    assert "Copied 1 file" in said


@pytest.mark.parametrize("command", [["start", "--no-launch"], ["figures"]])
def test_a_file_in_place_of_the_folder_gets_a_message(tmp_path, capsys, command):
    file = tmp_path / "notes.txt"
    file.write_text("mine", encoding="utf-8")
    with pytest.raises(SystemExit, match="1"):
        main([*command, str(file)])
    assert "cannot write to" in capsys.readouterr().err
    assert file.read_text(encoding="utf-8") == "mine"


def test_figures_passes_on_the_seed(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(
        "gicaps_edu.article_figures.write_figures", lambda *a: calls.append(a) or []
    )
    for seed in ([], ["--seed", "0"], ["--seed", "-3"]):
        main(["figures", str(tmp_path), *seed])
    assert calls == [(tmp_path, None), (tmp_path, 0), (tmp_path, -3)]
