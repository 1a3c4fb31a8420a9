"""Moved to `_intake`."""

from gicaps_edu._intake.columns import number_columns  # noqa: F401
from gicaps_edu._intake.frames import as_table  # noqa: F401
from gicaps_edu._intake.origins import NEW, find_origins  # noqa: F401
