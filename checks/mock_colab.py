"""What the lessons use of google.colab. It runs in a kernel, before a lesson.

The student's computer is two folders beside the working one: `to upload`, `downloads`.
"""

import shutil
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace

from IPython import get_ipython


def mock_colab():
    widget = "application/vnd.jupyter.widget-view+json"
    names = ["google", "google.colab", "google.colab.files", "google.colab.output"]
    sys.modules.update({name: ModuleType(name) for name in names})
    _, colab, files, output = (sys.modules[name] for name in names)

    def upload():
        chosen = {f.name: f.read_bytes() for f in Path("../to upload").iterdir()}
        for name, content in chosen.items():
            Path(name).write_bytes(content)
        return chosen

    def name_the_manager(message):
        if widget in message["content"].get("data", {}):
            about = message["content"]["metadata"].setdefault(widget, {})
            about["colab"] = {"custom_widget_manager": {"url": "manager.js"}}
        return message

    def enable_custom_widget_manager():
        get_ipython().display_pub.register_hook(name_the_manager)
        output._widgets._installed_url = "manager.js"

    colab.files, colab.output = files, output
    files.upload = upload
    files.download = lambda name: shutil.copy(name, "../downloads/")
    output._widgets = SimpleNamespace(_installed_url=None)
    output.enable_custom_widget_manager = enable_custom_widget_manager


mock_colab()
