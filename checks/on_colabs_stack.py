"""Every lesson as `gicaps-edu colab` writes it, from an empty folder, on Colab's stack.

It needs Python 3.13 and uv, so `pytest checks` passes it by. `.ci/colab` runs it.
"""

import json
import os
import subprocess
import sys
import sysconfig
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

import nbformat
import pandas as pd
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell

from gicaps_edu.classroom.colab import colab_lessons
from gicaps_edu.lesson import NO_LONGER
from gicaps_edu.widgets.base import WIDGET
from tests.generated import generate
from tests.lessons import LESSONS, ROOT

STACK = ROOT / ".ci" / "colab-requirements.txt"
PINS = dict(
    line.split("==") for line in STACK.read_text("utf-8").splitlines() if "==" in line
)
MOCK = Path(__file__).with_name("mock_colab.py").read_text("utf-8")
LIST = """
import importlib.metadata as m, json
print(json.dumps([[d.name.lower().replace("_", "-"), d.version] for d in m.distributions()]))
"""  # noqa: E501


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def new_environment(folder):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return Path(sysconfig.get_path("purelib", "venv", {"base": folder}))


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """A folder of the libraries that Colab has, without the course."""
    assert sys.version_info[:2] == (3, 13)
    folder = tmp_path_factory.mktemp("stack")
    libraries = new_environment(folder)
    run("uv", "pip", "install", "--no-config", "-q", "--python", folder, "-r", STACK)
    return libraries


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Its address, on loopback."""
    folder = tmp_path_factory.mktemp("site")
    builder = WheelBuilder(str(ROOT))
    (built,) = builder.build(directory=str(folder), versions=["standard"])
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{Path(built).name}"
        server.shutdown()


class Runtime:
    """A new Colab runtime: an empty folder, and the stack with room to install more."""

    def __init__(self, folder, stack):
        self.folder, self.python = folder, folder / "env" / "bin" / "python"
        self.own_libraries = new_environment(folder / "env")
        (self.own_libraries / "stack.pth").write_text(str(stack), "utf-8")
        for name in ("content", "to upload", "downloads", "kernels/colab"):
            (folder / name).mkdir(parents=True)
        launch = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
        kernel = {"argv": [str(self.python), *launch], "language": "python"}
        (folder / "kernels/colab/kernel.json").write_text(json.dumps(kernel), "utf-8")

    def libraries(self):
        return {*map(tuple, json.loads(run(self.python, "-I", "-c", LIST)))}

    def run(self, cells):
        """Run the cells, and return all that they showed."""
        notebook = nbformat.v4.new_notebook()
        notebook.cells = [new_code_cell(MOCK), *cells]
        client = NotebookClient(notebook, kernel_name="colab", timeout=900)
        client.execute(cwd=self.folder / "content")
        return str([cell.get("outputs") for cell in cells])


@pytest.fixture
def runtime(tmp_path, stack, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", f"127.0.0.1,{os.environ.get('no_proxy', '')}")
    return Runtime(tmp_path, stack)


def cells_of(name, address):
    return nbformat.reads(colab_lessons(address)[f"{name}.ipynb"].decode(), 4).cells


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_installs_the_course_and_its_claims_hold(name, runtime, wheel):
    before, cells = runtime.libraries(), cells_of(name, wheel)
    assert PINS.items() <= before
    shown = runtime.run(cells)
    assert cells[0].outputs[0].text == "The course is ready.\n"
    assert NO_LONGER not in shown.replace("\\'", "'")
    assert not [
        o for c in cells for o in c.get("outputs", []) if "stderr" in o.values()
    ]

    added = {library for library, _ in runtime.libraries() - before}
    assert added == {"gicaps-edu", "matplotlib-fontja", "pypdf", "python-calamine"}
    for cell in cells:
        if "live" in cell.metadata.get("tags", []):
            assert "JupyterLab" not in cell.outputs[0].data["text/plain"]
            (view,) = (out for out in cell.outputs if WIDGET in out.get("data", {}))
            if "live_segment" in cell.source or "live_playground" in cell.source:
                assert "custom_widget_manager" in view.metadata[WIDGET].colab


def test_lesson_10_takes_an_upload_and_gives_a_download(runtime, wheel):
    made = generate("japanese")
    uploaded = made.write(runtime.folder / "to upload")
    path = f"PATH = {uploaded.name!r}"
    cells = cells_of("10_your_own_data", wheel)
    for old, new in {
        "UPLOAD = False": "UPLOAD = True",
        "PATH = example_file()": path,
        'LABEL = "verdict"': f"LABEL = {made.label!r}",
        "DOWNLOAD = False": "DOWNLOAD = True",
    }.items():
        (cell,) = (cell for cell in cells if old in cell.source)
        cell.source = cell.source.replace(old, new)
    runtime.run(cells)
    (upload,) = (cell for cell in cells if cell.id == "upload_table")
    assert path in "".join(output.text for output in upload.outputs)

    (download,) = (runtime.folder / "downloads").iterdir()
    saved = runtime.folder.glob("content/my_results/*/run-1/*")
    with ZipFile(download) as archive:
        held = {name: archive.read(name) for name in archive.namelist()}
        ranked = pd.read_csv(archive.open("ranked.csv"))
    assert held == {file.name: file.read_bytes() for file in saved}
    assert set(ranked[made.ids[0]]) < set(made.table[made.ids[0]])
    assert ranked["probability"].is_monotonic_decreasing


def test_a_failed_install_says_so_and_a_finished_one_is_not_repeated(runtime, wheel):
    absent = wheel.replace("/gicaps_edu-", "/moved/gicaps_edu-")
    with pytest.raises(CellExecutionError, match=r"(?s)installed from http.*404"):
        runtime.run(cells_of("00_start_here", absent)[:1])
    first = cells_of("00_start_here", wheel)[0]
    no_pip = new_code_cell("import subprocess; subprocess.run = None")
    again = new_code_cell(first.source)
    runtime.run([first, no_pip, again])
    assert again.outputs[0].text == "The course is ready.\n"


def test_the_install_fails_rather_than_replace_a_library(runtime, tmp_path):
    def write_wheel(name, version, requires=""):
        file = tmp_path / f"{name}-{version}-py3-none-any.whl"
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}"
        info = f"{name}-{version}.dist-info"
        with ZipFile(file, "w") as archive:
            archive.writestr(f"{info}/METADATA", about)
            archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\n")
            archive.writestr(f"{info}/RECORD", "")
        return file.as_uri()

    newer = write_wheel("numpy", "99")
    greedy = write_wheel("greedy", "1", f"Requires-Dist: numpy @ {newer}\n")
    course = write_wheel("gicaps_edu", "1", f"Requires-Dist: greedy @ {greedy}\n")
    before = runtime.libraries()
    with pytest.raises(CellExecutionError, match="conflicting dependencies"):
        runtime.run(cells_of("00_start_here", course)[:1])
    assert runtime.libraries() - before == {("gicaps-edu", "1")}


def test_a_git_address_installs_too(runtime):
    first = cells_of("00_start_here", f"git+{ROOT.as_uri()}")[0]
    load = new_code_cell("import gicaps_edu; print(gicaps_edu.__file__)")
    runtime.run([first, load])
    assert load.outputs[0].text.startswith(str(runtime.own_libraries))
