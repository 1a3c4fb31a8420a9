"""What `nbgrader_config.py` plugs into nbgrader, so that a whole class gets marks."""

import ast
import csv
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbconvert import NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import Execute

from gicaps_edu.classroom.homework.submission import for_marking, syntax_tree

NOTES = "marking_notes.csv"
UNFINISHED = "NOT MARKED: nbgrader stopped on this notebook. Its output says why."
MOST_OUTPUTS = 100  # of one cell: an endless loop may print without end


class Submissions(NotebookExporter):
    """Hands nbgrader each student's work in a sound notebook, and keeps the notes."""

    parent: Any  # nbgrader's Autograde

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.course = course = self.parent.coursedir
        name = course.assignment_id
        self.released = Path(course.format_path(course.release_directory, ".", name))
        self.submitted = Path(course.root, course.submitted_directory)
        notebooks = [file.name for file in self.released.glob("*.ipynb")]
        # nbgrader's own list passes over a folder that has no file of the right name.
        for student in self.submitted.iterdir():
            if course.student_id not in ("*", student.name) or not student.is_dir():
                continue
            if (folder := student / name).is_dir():
                files = [str(folder / notebook) for notebook in notebooks]
                self.parent.assignments[str(folder)] = files
            else:
                self.note(student.name, [f"NOT MARKED: there is no folder {name}."])

    def from_filename(self, filename: str, resources: Any = None, **_: Any) -> Any:
        """nbgrader calls this twice: to clean a submission, and then to run it."""
        file, student = Path(filename), resources["nbgrader"]["student"]
        if self.submitted in file.parents:
            self.note(student, [UNFINISHED])
            notebook, self.notes = for_marking(file.parent, self.released / file.name)
            return self.from_notebook_node(notebook, resources)
        marked, resources = super().from_filename(filename, resources)
        self.note(student, self.notes + resources["stopped"])
        self.keep_tasks_open(student, file.stem)
        return marked, resources

    def keep_tasks_open(self, student: str, notebook: str) -> None:
        """nbgrader closes the judgement with 0 if the file had another name."""
        with Gradebook(self.course.db_url, self.course.course_id) as book:
            name = self.course.assignment_id
            for grade in book.find_submission_notebook(notebook, name, student).grades:
                if grade.cell.type == "TaskCell" and grade.manual_score is None:
                    grade.needs_manual_grade = True
            book.db.commit()

    def note(self, student: str, notes: list[str]) -> None:
        """Replace what the notes say of this student and assignment."""
        file, key = Path(self.course.root, NOTES), [self.course.assignment_id, student]
        rows = [row for row in _read_notes(file) if row[:2] != key]
        rows += [[*key, note] for note in notes]
        _write(file, [["assignment", "student_id", "note"], *sorted(rows)])


class ExecuteToTheEnd(Execute):
    """If a cell never ends or kills the kernel, run the notebook again without it."""

    def preprocess(self, nb: NotebookNode, resources: dict) -> tuple[Any, dict]:
        trial, stopped = deepcopy(nb), []
        while True:
            try:
                ran, resources = super().preprocess(deepcopy(trial), resources)
                break
            except CellTimeoutError:
                reason = f"ran for over {self.timeout} seconds"
            except DeadKernelError:
                reason = "crashed Python"
            cell = trial.cells[self.running]
            cell.source = _without_running(cell.source, reason)
            name = cell.metadata.get("nbgrader", {}).get("grade_id", "of the student's")
            stopped.append(f"The cell {name} {reason}, and was stopped.")
        for cell, as_written in zip(ran.cells, nb.cells, strict=True):
            cell.source = as_written.source
        resources["stopped"] = list(dict.fromkeys(stopped))
        return ran, resources

    def preprocess_cell(self, cell: NotebookNode, resources: dict, index: int) -> Any:
        self.running = index
        return super().preprocess_cell(cell, resources, index)

    def output(self, outs: list, msg: dict, *place: Any) -> Any:
        if len(outs) < MOST_OUTPUTS or msg["msg_type"] == "error":
            return super().output(outs, msg, *place)


def _without_running(source: str, reason: str) -> str:
    """A cell's imports and functions, which later cells may need, and then an error."""
    error = f"raise RuntimeError({f'This cell {reason}.'!r})"
    tree = None if "raise RuntimeError('This cell" in source else syntax_tree(source)
    harmless = (ast.Import, ast.ImportFrom, ast.FunctionDef)
    kept = [s for s in (tree.body if tree else []) if isinstance(s, harmless)]
    return "\n".join([*map(ast.unparse, kept), error])


class ExportMarks(ExportPlugin):
    """nbgrader's table, with the notes. Its own writer breaks on a comma in a name."""

    def export(self, book: Gradebook) -> None:
        notes = _read_notes(Path(self.parent.coursedir.root, NOTES))
        header = "assignment duedate timestamp student_id last_name first_name email"
        header += " raw_score late_submission_penalty score max_score notes"
        rows: list[list] = [header.split()]
        for assignment in _chosen(book.assignments, "name", self.assignment):
            submissions = {work.student.id: work for work in assignment.submissions}
            for student in _chosen(book.students, "id", self.student):
                work, key = submissions.get(student.id), [assignment.name, student.id]
                score = work.score if work else 0.0
                penalty = work.late_submission_penalty if work else 0.0
                what = [assignment.name, assignment.duedate, work and work.timestamp]
                who = [student.id, student.last_name, student.first_name, student.email]
                marks = [score, penalty, max(score - penalty, 0.0)]
                said = " ".join(row[2] for row in notes if row[:2] == key)
                rows.append([*what, *who, *marks, assignment.max_score, said])
        _write(Path(self.to or "grades.csv"), rows)


def _chosen(things: list, key: str, wanted: list) -> list:
    return [t for t in things if not wanted or getattr(t, key) in map(str, wanted)]


def _read_notes(file: Path) -> list[list[str]]:
    if not file.exists():
        return []
    with file.open(encoding="utf-8", errors="replace", newline="") as opened:
        return list(csv.reader(opened))[1:]


def _write(file: Path, rows: list[list]) -> None:
    with file.open("w", encoding="utf-8", errors="replace", newline="") as opened:
        csv.writer(opened).writerows(rows)
