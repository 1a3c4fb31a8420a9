"""What students do to a notebook. None of these changes what a right answer says."""

from copy import deepcopy

from nbformat.v4 import new_code_cell, new_markdown_cell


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
    same = {"code": new_code_cell, "markdown": new_markdown_cell}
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
]
