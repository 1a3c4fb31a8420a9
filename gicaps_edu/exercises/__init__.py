"""Check an answer to an exercise, or see its worked solution."""

import re
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from IPython.display import display

from gicaps_edu.exercises.kinds import Exercise, cell_text
from gicaps_edu.lesson import say

__all__ = ["check", "solution"]

LESSONS = sorted(
    int(match[1])
    for module in iter_modules(__path__)
    if (match := re.fullmatch(r"lesson_(\d\d)", module.name))
)


def check(name: str, answer: Any) -> None:
    """Say whether `answer` solves the exercise, and give a hint if it does not."""
    display(find(name).grade(answer))


def solution(name: str) -> None:
    """Show the worked solution of the exercise, ready to paste into its cell."""
    say(f"```python\n{solution_text(name)}```")


def solution_text(name: str) -> str:
    """The exercise's cell as a good learner would leave it."""
    return cell_text(find(name).solution)


def find(name: str) -> Exercise:
    """The exercise of that name, from any lesson."""
    for lesson in LESSONS:
        if name in exercises_of(lesson):
            return exercises_of(lesson)[name]
    names = [known for lesson in LESSONS for known in exercises_of(lesson)]
    closest = get_close_matches(str(name), names, n=1, cutoff=0)[0]
    raise ValueError(f"There is no exercise {name!r}. Did you mean {closest!r}?")


@cache
def exercises_of(lesson: int) -> dict[str, Exercise]:
    """A lesson's exercises by name."""
    module = import_module(f"{__name__}.lesson_{lesson:02}")
    return {exercise.name: exercise for exercise in module.EXERCISES}
