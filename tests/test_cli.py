import errno
import io
import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from jupyter_client.kernelspec import KernelSpecManager

from gicaps_edu import _writing
from gicaps_edu.classroom.course import lesson_files
from gicaps_edu.cli import main

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def test_start_copies_every_lesson_and_the_glossary(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["start", "--no-launch"])
    copies = sorted((tmp_path / "gicaps-lessons").iterdir())
    assert len(copies) == len(list(NOTEBOOKS.glob("*.ipynb"))) + 1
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
@pytest.mark.slow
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


@pytest.mark.parametrize("inside", [".", "results/week 1"])
@pytest.mark.parametrize(
    ("first", "again"),
    [([], []), (["mine"], []), (["term/mine"], ["term/mine"]), (["mine"], ["mine"])],
)
def test_start_from_inside_a_copy_opens_that_copy(
    tmp_path, monkeypatch, first, again, inside
):
    opened = []
    monkeypatch.setattr("gicaps_edu.cli.open_jupyterlab", opened.append)
    monkeypatch.chdir(tmp_path)
    main(["start", *first])
    copy = opened[0].resolve()
    (copy / inside).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(copy / inside)
    before = sorted(tmp_path.rglob("*"))
    main(["start", *again])
    assert opened[1].resolve() == copy
    assert sorted(tmp_path.rglob("*")) == before


def test_start_from_inside_a_copy_still_makes_another_when_asked(tmp_path, monkeypatch):
    main(["start", str(tmp_path), "--no-launch"])
    monkeypatch.chdir(tmp_path)
    main(["start", "fresh", "--no-launch"])
    assert (tmp_path / "fresh" / "glossary.md").is_file()


def test_a_downloaded_lesson_does_not_make_its_folder_a_copy(tmp_path, monkeypatch):
    (tmp_path / lesson_files()[0].name).touch()
    monkeypatch.chdir(tmp_path)
    main(["start", "--no-launch"])
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "cp932"])
@pytest.mark.parametrize("command", [["start", "--no-launch"], ["figures"], ["slides"]])
def test_output_in_a_legacy_encoding(tmp_path, monkeypatch, command, encoding):
    monkeypatch.setattr("gicaps_edu.article_figures.write_figures", lambda *_: [])
    decks = SimpleNamespace(write_decks=lambda folder: [folder])  # needs no extra
    monkeypatch.setitem(sys.modules, "gicaps_edu.classroom.slides", decks)
    monkeypatch.setattr("gicaps_edu.cli.find_spec", lambda name: True)
    output = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr("sys.stdout", output)
    main([*command, str(tmp_path / "授業 não")])
    spelt = "授業 não".encode(encoding, "backslashreplace")
    assert spelt in output.buffer.getvalue()


def test_a_full_disk_leaves_no_stump_of_a_lesson(tmp_path, monkeypatch, capsys):
    write = Path.write_bytes

    def write_half(path, content):
        write(path, content[: len(content) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full, pytest.raises(SystemExit, match="1"):
        full.setattr(Path, "write_bytes", write_half)
        main(["start", str(tmp_path), "--no-launch"])
    assert "No space left" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
    main(["start", str(tmp_path), "--no-launch"])
    assert "your version" not in capsys.readouterr().out


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A clone's outline, and a function that starts the course from a folder of it."""
    lessons = [f"notebooks/{file.name}" for file in lesson_files()]
    for name in "pyproject.toml", "gicaps_edu/cli.py", "docs/tables.md", *lessons:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    opened = []
    monkeypatch.setattr("gicaps_edu.cli.open_jupyterlab", opened.append)

    def start(inside, *folder):
        monkeypatch.chdir(tmp_path / inside)
        main(["start", *folder])
        return opened[-1].relative_to(tmp_path.resolve()).as_posix()

    return start


@pytest.mark.parametrize(
    ("inside", "folder", "copy"),
    [
        (".", [], "gicaps-lessons"),
        ("notebooks", [], "gicaps-lessons"),
        ("docs", [], "gicaps-lessons"),
        (".", ["mine"], "mine"),
        ("docs", ["mine"], "docs/mine"),
    ],
)
def test_start_finds_the_same_work_from_anywhere_in_a_clone(
    clone, inside, folder, copy
):
    assert clone(inside, *folder) == copy
    for again in ".", "notebooks", "docs", "gicaps_edu", copy:
        assert clone(again) == clone(again, *folder) == copy


def test_start_never_opens_the_originals(clone):
    with pytest.raises(SystemExit, match="original lessons"):
        clone("notebooks", ".")


def test_commands_say_what_they_lack(tmp_path, monkeypatch):
    monkeypatch.setattr("gicaps_edu.cli.find_spec", lambda name: None)
    monkeypatch.setattr("gicaps_edu.classroom.homework.clone_around", lambda _: None)
    for command in "slides", "handout", "homework":
        extra = command.replace("handout", "slides")
        with pytest.raises(SystemExit, match=f"--extra {extra} gicaps-edu {command}"):
            main([command, str(tmp_path)])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("has_links", [True, False])
def test_ctrl_c_at_any_line_leaves_no_file_or_a_whole_one(
    tmp_path, monkeypatch, has_links
):
    def no_link(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    def interrupt(frame, event, _):
        if event == "line" and next(lines) == stop:
            raise KeyboardInterrupt
        return interrupt if frame.f_code.co_filename == _writing.__file__ else None

    if not has_links:
        monkeypatch.setattr("os.link", no_link)
    outcomes, tracer = set(), sys.gettrace()
    for stop in range(20):
        lines, file = count(), tmp_path / f"{stop}.ipynb"
        with suppress(KeyboardInterrupt):
            sys.settrace(interrupt)
            _writing.create(file, b"whole")
        sys.settrace(tracer)
        outcomes.add(file.read_bytes() if file.exists() else None)
    assert outcomes == {None, b"whole"}


def test_start_replaces_an_empty_notebook(tmp_path):
    lesson = lesson_files()[0]
    (tmp_path / lesson.name).touch()
    main(["start", str(tmp_path), "--no-launch"])
    assert (tmp_path / lesson.name).read_bytes() == lesson.read_bytes()


@pytest.mark.skipif(sys.prefix == sys.base_prefix, reason="needs an environment")
def test_start_prefers_the_courses_kernel_to_the_learners_own(tmp_path, monkeypatch):
    def kernel():
        return KernelSpecManager().get_kernel_spec("python3").argv[0]

    own = tmp_path / "jupyter" / "kernels" / "python3" / "kernel.json"
    own.parent.mkdir(parents=True)
    own.write_text('{"argv": ["their-python"], "display_name": "Mine"}', "utf-8")
    environment = {k: v for k, v in os.environ.items() if "JUPYTER" not in k}
    environment["JUPYTER_DATA_DIR"] = str(tmp_path / "jupyter")
    monkeypatch.setattr("os.environ", environment)
    monkeypatch.setattr("jupyter_core.paths._do_i_own", lambda _: False)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda _: None)
    monkeypatch.chdir(tmp_path)
    assert kernel() == "their-python"
    main(["start"])
    assert kernel() != "their-python"
