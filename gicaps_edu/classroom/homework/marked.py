"""The notebook that a teacher sees: the student's, with our tests and marking guide."""

from copy import deepcopy
from itertools import pairwise

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from gicaps_edu.classroom.homework.submission import Cell, role
from gicaps_edu.classroom.homework.trial import Step, Trial

REPAIRS = """\
## Run again, for marking

Some answers did not run from the top. Here the cells run again: split cells are joined,
a cell that fails waits for the others, and text that holds the only answer is code."""
NO_JUDGEMENT = "Found no judgement in its cell: look for it in the whole notebook."


def marked_notebook(trial: Trial, ours: NotebookNode) -> tuple[NotebookNode, list[str]]:
    """Each of our graded cells stands in it once. Also returns the teacher's notes."""
    graded = {role(cell, "grade_id"): deepcopy(cell) for cell in ours.cells}
    answers = {name: cell for name, cell in graded.items() if role(cell, "solution")}
    tasks = {name: cell for name, cell in graded.items() if role(cell, "task")}
    notes = trial.notes()
    if not all(_is_judged(trial.work, task) for task in tasks):
        notes.append(NO_JUDGEMENT)

    cells = []
    for done, step in enumerate([None, *trial.steps]):
        if done == len(trial.work) + 1:
            cells.append(new_markdown_cell(REPAIRS))
        if step:
            name, shown = step.cell.grade_id, _shown(step)
            if name in tasks:
                cells.append(tasks.pop(name))
            own = (n for n in answers if n == name or n in step.cell.defines)
            if (n := next(own, None)) and answers[n].cell_type == shown.cell_type:
                shown.metadata = answers.pop(n).metadata  # for a comment on this answer
            if not _is_replaced(step.cell, graded.get(name)):
                cells.append(shown)
        for test, verdict in trial.verdicts.items():
            if verdict.n_steps == done:
                graded[test].outputs = verdict.outputs
                cells.append(graded[test])
    cells += [*answers.values(), *tasks.values()]
    return new_notebook(cells=cells, metadata=ours.metadata), notes


def _is_judged(work: list[Cell], task: str) -> bool:
    """Has the student written words directly under the question?"""
    return any(
        above.grade_id == task != below.grade_id
        and not below.is_ours
        and not (below.kind == "code" and below.tree and below.tree.body)
        for above, below in pairwise(work)
    )


def _is_replaced(cell: Cell, ours: NotebookNode | None) -> bool:
    """Is this our test or question, with not a line that our whole one lacks?"""
    if not (cell.is_ours and ours and (role(ours, "grade") or role(ours, "task"))):
        return False
    return all(line.strip() in ours.source for line in cell.source.splitlines())


def _shown(step: Step) -> NotebookNode:
    cell = step.cell
    if cell.kind == "code":
        return new_code_cell(cell.source, outputs=step.outputs)
    new_cell = new_raw_cell if cell.kind == "raw" else new_markdown_cell
    pictures = {"attachments": cell.attachments} if cell.attachments else {}
    return new_cell(cell.source, **pictures)
