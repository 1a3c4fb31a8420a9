"""Write a course folder for nbgrader, which does all the releasing and marking."""

from pathlib import Path

import nbformat
import numpy as np

from gicaps_edu._writing import create, holds
from gicaps_edu.classroom.course import clone_around
from gicaps_edu.classroom.homework.data import SIMULATE
from gicaps_edu.classroom.homework.notebook import source_notebook

CONFIG = """\
# nbgrader's settings. The data in source/ were made with --seed {seed}.
from pathlib import Path

c = get_config()
c.CourseDirectory.course_id = "gicaps"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)

# nbgrader takes any warning or progress bar in a test for a failure.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "(?s)."

# A cell that runs for too long is stopped, and exit() ends nothing.
c.Execute.timeout = 60  # seconds
c.Execute.interrupt_on_timeout = False
c.Execute.shutdown_kernel = "immediate"
c.Execute.extra_arguments = [
    "--HistoryManager.hist_file=:memory:",
    "--IPKernelApp.exec_lines=get_ipython().ask_exit = lambda: None",
]

# Run each notebook with our tests beside its cells, and write marking_notes.csv.
marking = "gicaps_edu.classroom.homework.marking"
c.Autograde.exporter_class = f"{{marking}}.Submissions"
c.Autograde.autograde_preprocessors = [
    f"{{marking}}.ExecuteToTheEnd",
    "nbgrader.preprocessors.IgnorePattern",
    "nbconvert.preprocessors.ClearMetadataPreprocessor",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.ExportApp.plugin_class = f"{{marking}}.ExportMarks"

# Feedback follows a changed mark, and work that was saved by hand holds up no other.
c.GenerateFeedback.force = True
c.ExchangeFactory.release_feedback = f"{{marking}}.ReleaseFeedback"
"""


def find_assignments() -> Path | None:
    """A clone's `homework/`. It holds the answers, so the package does not."""
    clone = clone_around(Path(__file__).parent) or clone_around(Path.cwd())
    return clone / "homework" if clone and (clone / "homework").is_dir() else None


def write_homework(folder: Path, seed: int, assignments: Path) -> list[Path]:
    """Write the files that the folder lacks, and return them. Others are kept."""
    files = {folder / "nbgrader_config.py": CONFIG.format(seed=seed).encode()}
    for name, simulate in SIMULATE.items():
        source = folder / "source" / name
        table = simulate(np.random.default_rng(seed % 2**64))  # no negative seed
        data_file = source / "data.csv"
        data = table.to_csv(index=False, lineterminator="\n").encode()
        # The hidden tests hold numbers, which are right for one seed's data only.
        if data_file.exists() and not holds(data_file, data):
            raise FileExistsError(
                f"{data_file} is not the data of seed {seed}, so nothing was written. "
                "Give the seed that nbgrader_config.py names, or a new folder."
            )
        files[data_file] = data
        notebook = nbformat.writes(source_notebook(assignments / f"{name}.py", data))
        files[source / f"{name}.ipynb"] = notebook.encode()
    missing = [path for path in files if not path.exists()]
    for path in missing:
        path.parent.mkdir(parents=True, exist_ok=True)
        create(path, files[path])
    return missing
