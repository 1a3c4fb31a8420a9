"""Check an answer to an exercise, or see its worked solution."""

from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import Any

from IPython.display import display

from gicaps_edu.exercises.kinds import Exercise
from gicaps_edu.lesson import show_source

__all__ = ["check", "solution"]

LESSONS = range(1, 11)


def check(name: str, answer: Any) -> None:
    """Say whether `answer` solves the exercise, and give a hint if it does not."""
    display(find(name).grade(answer))


def solution(name: str) -> None:
    """Show the worked solution of the exercise."""
    show_source(find(name).solution)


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
