"""What `nbgrader_config.py` plugs into nbgrader, so that a whole class gets marks."""

import ast
import csv
import glob
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbconvert import NotebookExporter
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, BaseConverter
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import Execute

from gicaps_edu.classroom.homework.marked import marked_notebook
from gicaps_edu.classroom.homework.submission import (
    files_in,
    read_submission,
    syntax_tree,
)
from gicaps_edu.classroom.homework.trial import Trial

NOTES = "marking_notes.csv"
UNFINISHED = "NOT MARKED: nbgrader stopped on this notebook. Its output says why."
MOST_OUTPUTS = 100  # of one cell: an endless loop may print without end


def find_submissions(autograde: Autograde) -> None:
    """List each student's folder, whatever it holds, and note those who have none."""
    course = autograde.coursedir
    notebooks = [file.name for file in _released(course).glob("*.ipynb")]
    autograde.assignments, autograde.notebooks = {}, []
    if notebooks and issubclass(autograde.exporter_class, Submissions):
        name = course.assignment_id
        for student in Path(course.root, course.submitted_directory).glob("*"):
            if course.student_id not in ("*", student.name) or not student.is_dir():
                continue
            if (folder := student / name).is_dir():
                files = [str(folder / notebook) for notebook in notebooks]
                autograde.assignments[str(folder)] = files
                continue
            note = f"NOT MARKED: there is no folder {name}."
            if loose := [str(f) for f in files_in(student) if len(f.parts) == 1]:
                note += f" Make it, and move the work into it: {', '.join(loose)}."
            _note(course, student.name, [note])
            with Gradebook(course.db_url, course.course_id) as book:
                book.update_or_create_student(student.name)  # for a row in the marks
    if not autograde.assignments:
        BaseConverter.init_notebooks(autograde)  # which says what is lacking


# nbgrader stops if no notebook is at a folder's top, and has no setting for that.
Autograde.init_notebooks = find_submissions


def _released(course: CourseDirectory) -> Path:
    return Path(course.format_path(course.release_directory, ".", course.assignment_id))


class Submissions(NotebookExporter):
    """Reads each student's work, and keeps the notes."""

    parent: Any  # nbgrader's Autograde

    def from_filename(self, filename: str, resources: Any = None, **_: Any) -> Any:
        """nbgrader calls this twice: to put the hidden tests back, and then to run."""
        course = self.parent.coursedir
        file, student = Path(filename), resources["nbgrader"]["student"]
        if Path(course.root, course.submitted_directory) in file.parents:
            _note(course, student, [UNFINISHED])
            released = _released(course) / file.name
            self.work, self.notes = read_submission(file.parent, released)
            return super().from_filename(str(released), resources)
        resources["work"] = self.work
        marked, resources = super().from_filename(filename, resources)
        _note(course, student, self.notes + resources["notes"])
        self.keep_tasks_open(student, file.stem)
        return marked, resources

    def keep_tasks_open(self, student: str, notebook: str) -> None:
        """nbgrader closes the judgement with 0 if the file had another name."""
        course = self.parent.coursedir
        with Gradebook(course.db_url, course.course_id) as book:
            name = course.assignment_id
            for grade in book.find_submission_notebook(notebook, name, student).grades:
                if grade.cell.type == "TaskCell" and grade.manual_score is None:
                    grade.needs_manual_grade = True
            book.db.commit()


def _note(course: CourseDirectory, student: str, notes: list[str]) -> None:
    """Replace what the notes say of this student and assignment."""
    file, key = Path(course.root, NOTES), [course.assignment_id, student]
    rows = [row for row in _read_notes(file) if row[:2] != key]
    rows += [[*key, note] for note in notes]
    _write(file, [["assignment", "student_id", "note"], *sorted(rows)])


class ExecuteToTheEnd(Execute):
    """If a cell never ends or kills the kernel, run the notebook again without it."""

    def preprocess(self, nb: NotebookNode, resources: dict) -> tuple[Any, dict]:
        self.ours, self.stand_ins, stopped = nb, dict[str, str](), []
        while True:
            try:  # nbgrader starts a kernel for this one cell, and the trial uses it
                single = new_notebook(cells=[new_code_cell()], metadata=nb.metadata)
                super().preprocess(single, resources)
                break
            except CellTimeoutError:
                reason = f"ran for over {self.timeout} seconds"
            except DeadKernelError:
                reason = "crashed Python"
            source, name = self.running
            kept = "" if source in self.stand_ins else source  # or an import may hang
            self.stand_ins[source] = _without_running(kept, reason)
            name = name or "of the student's"
            stopped.append(f"The cell {name} {reason}, and was stopped.")
        marked, notes = marked_notebook(self.trial, nb)
        resources["notes"] = notes + list(dict.fromkeys(stopped))
        return marked, resources

    def preprocess_cell(self, cell: NotebookNode, resources: dict, index: int) -> Any:
        self.trial = Trial(resources["work"], self.ours.cells, self.run_code)
        return cell, resources

    def run_code(self, source: str, name: str) -> list[NotebookNode]:
        self.running = source, name
        cell = new_code_cell(self.stand_ins.get(source, source))
        return self.execute_cell(cell, 0).outputs

    def output(self, outs: list, msg: dict, *place: Any) -> Any:
        if len(outs) < MOST_OUTPUTS or msg["msg_type"] == "error":
            return super().output(outs, msg, *place)


def _without_running(source: str, reason: str) -> str:
    """A cell's imports and functions, which later cells may need, and then an error."""
    error = f"raise RuntimeError({f'This cell {reason}.'!r})"
    tree = syntax_tree(source)
    harmless = (ast.Import, ast.ImportFrom, ast.FunctionDef)
    kept = [s for s in (tree.body if tree else []) if isinstance(s, harmless)]
    return "\n".join([*map(ast.unparse, kept), error])


class ReleaseFeedback(ExchangeReleaseFeedback):
    """nbgrader stops at the first student whose work did not come by its exchange."""

    src_path: str  # a pattern of folders

    def copy_files(self) -> None:
        for folder in sorted(glob.glob(self.src_path)):  # noqa: PTH207
            if Path(folder, "submission_secret.txt").exists():
                self.src_path = glob.escape(folder)
                super().copy_files()
            else:
                self.log.warning("Send %s yourself: it was saved by hand.", folder)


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
