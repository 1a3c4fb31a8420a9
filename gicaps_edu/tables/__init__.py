"""Users' own tables: read one, see what is wrong with it, tidy it, and save it."""

from gicaps_edu._intake.source import source_lines
from gicaps_edu.tables.problems import Problem, Problems, find_problems
from gicaps_edu.tables.reading import example_file, read_table
from gicaps_edu.tables.saving import save_run, save_table
from gicaps_edu.tables.tidying import tidy

__all__ = [
    "Problem",
    "Problems",
    "example_file",
    "find_problems",
    "read_table",
    "save_run",
    "save_table",
    "source_lines",
    "tidy",
]
