"""The kinds of exercise, and how each grades an answer.

An answer of `...`, or a function that returns `...`, has not been tried yet.
"""

import inspect
import json
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from textwrap import dedent
from typing import Any, Literal

from gicaps_edu.classroom.course import lesson_files
from gicaps_edu.exercises.answers import (
    AnswerError,
    Function,
    Inputs,
    agree,
    attempt,
    brief,
    is_blank,
)

# What came of an answer, and a hint. None if the answer is right.
Fault = tuple[str, str] | None
UNUSABLE = "something that does not have the form that the exercise asks for"


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` shows. It is plain text, because it quotes the learner's values."""

    status: Literal["untried", "right", "wrong"]
    text: str

    def __repr__(self) -> str:
        return self.text


def cell_text(indented: str) -> str:
    """A cell that a module holds as an indented string, as it stands in a lesson."""
    return dedent(indented).strip() + "\n"


@cache
def starter_text(name: str) -> str:
    """An exercise's cell, as the shipped lesson sets it."""
    notebooks = (file for file in lesson_files() if file.suffix == ".ipynb")
    cells = (
        cell for file in notebooks for cell in json.loads(file.read_bytes())["cells"]
    )
    code = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return next(cell_text(source) for source in code if f'check("{name}",' in source)


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """`solution` is the learner's cell, solved: it is shown, and graded against."""

    name: str
    solution: str
    hint: str  # for when nothing more is known, so it must be true of any answer

    @cached_property
    def answer(self) -> Any:
        """What the solution gives to `check`. It can use only what it imports."""
        given: dict[str, Any] = {}
        exec(cell_text(self.solution), {"check": given.__setitem__})
        return given[self.name]

    def grade(self, answer: Any) -> Feedback:
        """Judge an answer. Whatever it is, the learner gets words, and no traceback."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._untried() if is_blank(answer) else self._grade(answer)
        except Exception:
            return self._wrong({"Your answer": brief(answer)})

    @abstractmethod
    def _grade(self, answer: Any) -> Feedback: ...

    def _untried(self, task: str = "replace the ...") -> Feedback:
        return Feedback("untried", f"○ This exercise is not tried yet: {task}")

    def _right(self) -> Feedback:
        return Feedback("right", f'✓ Right. To compare, run solution("{self.name}").')

    def _wrong(self, facts: Mapping[str, str], hint: str | None = None) -> Feedback:
        lines = [f"{title}: {fact}" for title, fact in facts.items()]
        lines += [f"Hint: {hint or self.hint}", f'Stuck? Run solution("{self.name}").']
        return Feedback("wrong", "\n".join(["✗ Not yet.", *lines]))

    def _no_function(self, answer: Any) -> Feedback:
        hint = "Give check the function itself: its name, with no brackets."
        return self._wrong({"Your answer": brief(answer)}, hint)


@dataclass(frozen=True, kw_only=True)
class Predict(Exercise):
    """The answer is a value."""

    question: str  # the input, in a line
    tolerance: float = 1e-6
    mistakes: Sequence[tuple[Any, str]] = ()  # a usual wrong value, and its hint

    def _grade(self, answer: Any) -> Feedback:
        if agree(answer, self.answer, self.tolerance):
            return self._right()
        hints = (
            h for wrong, h in self.mistakes if agree(answer, wrong, self.tolerance)
        )
        facts = {"Input": self.question, "Your answer": brief(answer)}
        return self._wrong(facts, next(hints, None))


@dataclass(frozen=True, kw_only=True)
class Choose(Exercise):
    """The answer is the letter of one of the lesson's choices."""

    wrong: Mapping[str, str]  # each other letter, and the reason against it
    hint: str = 'Give the letter of one choice, in quotes, such as "a".'

    def _grade(self, answer: Any) -> Feedback:
        letter = answer.strip("(). ").lower() if isinstance(answer, str) else ""
        if letter == self.answer:
            return self._right()
        return self._wrong({"Your answer": brief(answer)}, self.wrong.get(letter))


@dataclass(frozen=True, kw_only=True)
class Write(Exercise):
    """The answer is a function that does what the solution's does on every case.

    Where several results are right, `judge(result, **inputs)` decides instead: it
    returns a hint about what is wrong, or None.
    """

    cases: Callable[[], Sequence[Inputs]]  # the simplest first
    in_space: Sequence[Inputs] = ()  # cases with three features, after those in a plane
    judge: Callable[..., str | None] | None = None
    tolerance: float = 1e-6
    mistakes: Sequence[tuple[Function, str]] = ()

    def _grade(self, answer: Any) -> Feedback:
        if not callable(answer):
            return self._no_function(answer)
        cases = [*self.cases(), *self.in_space]
        for number, inputs in enumerate(cases):
            result = attempt(answer, inputs)
            if is_blank(result):
                return self._untried()
            if hint := self._fault(result, inputs):
                if number >= len(cases) - len(self.in_space):
                    hint = "It works in the plane. Make it work for three features too."
                given = ", ".join(f"{k} = {brief(v)}" for k, v in inputs.items())
                facts = {"Input": given, "Came back": brief(result)}
                if self.judge is None:
                    facts["Expected"] = brief(attempt(self.answer, inputs))
                return self._wrong(facts, self._mistake(answer, cases) or hint)
        return self._right()

    def _fault(self, result: Any, inputs: Inputs) -> str | None:
        """A hint about what is wrong with one result, or None if it is right."""
        if result is None:
            return "Nothing came back. End your function with a return line."
        if isinstance(result, Exception):
            return f"Your function raised an error. {self.hint}"
        if self.judge is not None:
            verdict = attempt(self.judge, {"result": result, **inputs})
            return self.hint if isinstance(verdict, Exception) else verdict
        right = agree(result, attempt(self.answer, inputs), self.tolerance)
        return None if right else self.hint

    def _mistake(self, answer: Function, cases: Sequence[Inputs]) -> str | None:
        """The hint of a usual mistake that gives the answer's result in every case."""
        results = [attempt(answer, inputs) for inputs in cases]
        for mistake, hint in self.mistakes:
            if all(
                agree(result, attempt(mistake, inputs), self.tolerance)
                for result, inputs in zip(results, cases, strict=True)
            ):
                return hint
        return None


@dataclass(frozen=True, kw_only=True)
class Challenge(Exercise):
    """The answer is anything that reaches a goal. `hint` says what form it takes."""

    judge: Callable[[Any], Fault]

    def _grade(self, answer: Any) -> Feedback:
        return self._judged(answer, {"Input": brief(answer)})

    def _judged(self, answer: Any, facts: Mapping[str, str]) -> Feedback:
        verdict = attempt(self.judge, {"answer": answer})
        if verdict is None:
            return self._right()
        if isinstance(verdict, Exception):
            # Any other error arose in the judge, and would mean nothing to a learner.
            quotable = isinstance(verdict.__cause__, AnswerError)
            verdict = str(verdict.__cause__) if quotable else UNUSABLE, self.hint
        outcome, hint = verdict
        return self._wrong({**facts, "Came back": outcome}, hint)


@dataclass(frozen=True, kw_only=True)
class Fix(Challenge):
    """The answer is the lesson's function, with its one mistake fixed.

    `judge` tries what the function does.
    """

    def _grade(self, answer: Any) -> Feedback:
        if not callable(answer):
            return self._no_function(answer)
        feedback = self._judged(answer, {})
        # The judge's hint would give the mistake away before the learner has looked.
        with suppress(OSError, TypeError):  # not every function has a source
            if feedback.status == "wrong" and (
                inspect.getsource(answer) in starter_text(self.name)
            ):
                return self._untried("find the mistake, and fix it.")
        return feedback
