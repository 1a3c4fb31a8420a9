"""What students do to a notebook. None of these changes what a right answer says."""

from copy import deepcopy

from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from tests.classroom.homework_answers import WRONG


def role(cell, name):
    return cell.metadata.get("nbgrader", {}).get(name)


def copied(cells):
    return [deepcopy(cell) for cell in cells for _ in range(2)]


def split(cells):
    """In the middle, even of a function. Both halves keep the cell's metadata."""
    halves = []
    for cell in cells:
        lines = cell.source.strip().splitlines()
        for part in lines[: len(lines) // 2], lines[len(lines) // 2 :]:
            halves.append(deepcopy(cell))
            halves[-1].source = "\n".join(part)
    return halves


def merged(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    whole = new_code_cell("\n".join(cell.source for cell in code))
    return [whole, *(cell for cell in cells if cell.cell_type != "code")]


def deleted(cells):
    """Everything but the answers and the judgement."""
    return [cell for cell in cells if role(cell, "solution") or cell is cells[-1]]


def reversed_(cells):
    return cells[::-1]


def retyped(cells):
    """Code as Markdown, and Markdown as code."""
    other = {"code": new_markdown_cell, "markdown": new_code_cell}
    return [other[c.cell_type](c.source, metadata=c.metadata) for c in cells]


def stripped(cells):
    """As an editor does that keeps no metadata."""
    same = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}
    return [same[cell.cell_type](cell.source) for cell in cells]


def moved_to_the_end(cells):
    """Each answer in a new cell, and its own cell left to raise an error."""
    answers = [new_code_cell(cell.source) for cell in cells if role(cell, "solution")]
    for cell in cells:
        if role(cell, "solution"):
            cell.source = "raise NotImplementedError()"
    return cells + answers


def names_used_again(cells):
    scratch = "for threshold in (1, 2):\n    length_kept = extra_cost = threshold"
    return [*cells, new_code_cell(scratch)]


def data_pasted_again(cells):
    """The answers below it need the names that it puts back."""
    (data,) = (cell for cell in cells if role(cell, "grade_id") == "data")
    scratch = new_code_cell("study = people = None")
    return [*cells[:7], scratch, deepcopy(data), *cells[7:]]


def old_tries_switched_off(cells):
    names = [role(cell, "grade_id") for cell in cells]
    return cells + [new_raw_cell(WRONG[name]) for name in names if name in WRONG]


def no_tests_and_names_used_again(cells):
    return names_used_again([cell for cell in cells if not role(cell, "grade")])


MISHAPS = [
    copied,
    split,
    merged,
    deleted,
    reversed_,
    retyped,
    stripped,
    moved_to_the_end,
    names_used_again,
    data_pasted_again,
    old_tries_switched_off,
    no_tests_and_names_used_again,
]
