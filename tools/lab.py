"""Start the course with `gicaps-edu start`, on loopback, and work it from a browser."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Locator, Page

from tools.browser import PATIENCE


class Lab(NamedTuple):
    """A running JupyterLab."""

    port: int
    token: str

    def url(self, path: str) -> str:
        """The address of a page, with the token that admits us."""
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def ask(self, method: str, path: str) -> None:
        """Call the server's API."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, f"/api/{path}?token={self.token}")
            connection.getresponse().read()
        finally:
            connection.close()


@contextmanager
def running_lab(home: Path) -> Iterator[Lab]:
    """JupyterLab on a fresh copy of the lessons. All that it writes stays in `home`."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        lab = Lab(unused.getsockname()[1], secrets.token_hex())
    command = shutil.which("gicaps-edu", path=sysconfig.get_path("scripts"))
    log = home / "jupyterlab.log"
    with log.open("wb") as file:
        server = subprocess.Popen(
            [command or "gicaps-edu", "start", home / "lessons"],
            env=os.environ | _configure(home, lab),
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )
    try:
        _wait_until_up(lab, server, log)
        yield lab
    finally:
        with suppress(OSError, subprocess.TimeoutExpired):
            lab.ask("POST", "shutdown")  # which stops its kernels too
            server.wait(PATIENCE)
        server.kill()
        server.wait()


def _configure(home: Path, lab: Lab) -> dict[str, str]:
    """Write Jupyter's settings, and return the variables that point to them."""
    config = home / "config"
    files = {
        "jupyter_server_config.json": {
            "ServerApp": {"ip": "127.0.0.1", "port": lab.port, "port_retries": 0},
            "IdentityProvider": {"token": lab.token},
            "LabApp": {
                "open_browser": False,
                "expose_app_in_browser": True,
                "extension_manager": "readonly",  # the usual one needs the network
            },
        },
        # The question about news would swallow clicks.
        "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
    }
    for name, content in files.items():
        (config / name).parent.mkdir(parents=True, exist_ok=True)
        (config / name).write_text(json.dumps(content), encoding="utf-8")
    return {
        "JUPYTER_CONFIG_DIR": str(config),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(config / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
    }


def _wait_until_up(lab: Lab, server: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionError):
            return lab.ask("GET", "status")
        time.sleep(0.2)
    said = log.read_text(encoding="utf-8", errors="replace")
    raise RuntimeError(f"JupyterLab did not start:\n{said}")


class OpenLesson:
    """A lesson in a browser's tab, with its kernel ready."""

    def __init__(self, page: Page, lab: Lab, name: str) -> None:
        self.page, self.lab, self.name = page, lab, name
        self._open()

    def _open(self) -> None:
        page = self.page
        # A workspace of its own, or JupyterLab would reopen the earlier lessons.
        workspace = f"lab/workspaces/{secrets.token_hex(4)}"
        page.goto(self.lab.url(f"{workspace}/tree/{self.name}.ipynb"))
        page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                window.lesson = panel;
                return kernel?.connectionStatus === "connected" && panel.isRevealed;
            }"""
        )
        page.evaluate("lesson.sessionContext.session.kernel.info.then(() => {})")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.cells = page.evaluate("lesson.model.toJSON().cells")

    def command(self, name: str, **arguments: Any) -> None:
        """Do what a menu entry does, and wait for it to finish."""
        self.page.evaluate(
            """([name, args, patience]) => new Promise((resolve, reject) => {
                setTimeout(() => reject(new Error(`${name} timed out`)), patience);
                jupyterapp.commands.execute(name, args).then(() => resolve(), reject);
            })""",
            [name, arguments, 3000 * PATIENCE],
        )

    def tagged(self, tag: str) -> list[int]:
        """The positions of the cells that have the tag."""
        tags = [cell["metadata"].get("tags", []) for cell in self.cells]
        return [index for index, own in enumerate(tags) if tag in own]

    def select(self, index: int) -> Locator:
        """Make a cell the active one, and bring it into view."""
        self.page.evaluate(
            """async (index) => {
                lesson.content.deselectAll();
                lesson.content.activeCellIndex = index;
                await lesson.content.scrollToItem(index, "start");
                lesson.content.activeCell.node.dataset.selectedAs = index;
            }""",
            index,
        )
        return self.page.locator(f'.jp-Cell[data-selected-as="{index}"]')

    def run(self, last: int | None = None) -> None:
        """Run the cells from the top, to the end or up to and including `last`."""
        if last is None:
            self.command("notebook:run-all-cells")
        else:
            self.select(last + 1)
            self.command("notebook:run-all-above")
        errors = self.page.evaluate(
            """lesson.model.toJSON().cells.flatMap((cell) => cell.outputs ?? [])
                .filter((output) => output.output_type === "error")
                .map((error) => `${error.ename}: ${error.evalue}`)"""
        )
        if errors:
            raise RuntimeError(f"The lesson stopped: {errors}")

    def add_cell(self, source: str) -> int:
        """Type a cell at the end of the lesson and run it. Returns its position."""
        index = self.page.evaluate(
            """(source) => {
                lesson.model.sharedModel.addCell({ cell_type: "code", source });
                return lesson.model.cells.length - 1;
            }""",
            source,
        )
        self.select(index)
        self.command("notebook:run-cell")
        return index

    def restart(self) -> None:
        """Restart the kernel, and leave the outputs on the screen."""
        self.page.evaluate("lesson.sessionContext.restartKernel()")

    def reopen(self) -> None:
        """Save, stop the kernel, and open the lesson again, as on the next day."""
        self.page.evaluate("lesson.context.save()")
        self.page.evaluate("lesson.sessionContext.shutdown()")
        self.page.evaluate("lesson.context.save()")  # or leaving would ask to confirm
        self._open()

    def close(self) -> None:
        """Stop the kernel and close the tab."""
        self.page.evaluate("lesson.sessionContext.shutdown()")
        self.page.close()
