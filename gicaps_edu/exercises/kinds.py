"""The three kinds of exercise, and how each grades an answer.

An answer of `...`, or a function that returns `...`, has not been tried yet.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Inputs = dict[str, Any]
Function = Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` shows. It is plain text, because it quotes the learner's values."""

    status: Literal["untried", "right", "wrong"]
    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """`solution` is the one source of the right answer: shown, and graded against."""

    name: str
    solution: Function
    hint: str

    @abstractmethod
    def grade(self, answer: Any) -> Feedback:
        """Judge an answer. A learner's error is reported, never raised."""

    def _untried(self) -> Feedback:
        return Feedback("untried", "○ This exercise is not tried yet: replace the ...")

    def _right(self) -> Feedback:
        return Feedback("right", f'✓ Right. To compare, run solution("{self.name}").')

    def _wrong(self, facts: Mapping[str, str], hint: str | None = None) -> Feedback:
        lines = [f"{title}: {fact}" for title, fact in facts.items()]
        lines += [f"Hint: {hint or self.hint}", f'Stuck? Run solution("{self.name}").']
        return Feedback("wrong", "\n".join(["✗ Not yet.", *lines]))


@dataclass(frozen=True, kw_only=True)
class Predict(Exercise):
    """The answer is a value: the one that `solution()` works out."""

    question: str  # the input, in a line
    tolerance: float = 1e-6
    mistakes: Sequence[tuple[Any, str]] = ()  # a usual wrong value, and its hint

    def grade(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return self._untried()
        if agree(answer, self.solution(), self.tolerance):
            return self._right()
        hints = (
            h for wrong, h in self.mistakes if agree(answer, wrong, self.tolerance)
        )
        facts = {"Input": self.question, "Your answer": brief(answer)}
        return self._wrong(facts, next(hints, None))


@dataclass(frozen=True, kw_only=True)
class Write(Exercise):
    """The answer is a function that does what `solution` does on every case.

    Where several results are right, `judge(result, **inputs)` decides instead: it
    returns a hint about what is wrong, or None.
    """

    cases: Callable[[], Sequence[Inputs]]  # the simplest first
    judge: Callable[..., str | None] | None = None
    tolerance: float = 1e-6
    mistakes: Sequence[tuple[Function, str]] = ()

    def grade(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return self._untried()
        if not callable(answer):
            hint = "Give check the function itself: its name, with no brackets."
            return self._wrong({"Your answer": brief(answer)}, hint)
        for inputs in self.cases():
            result = attempt(answer, inputs)
            if is_blank(result):
                return self._untried()
            if fault := self._fault(answer, result, inputs):
                given = ", ".join(f"{k} = {brief(v)}" for k, v in inputs.items())
                facts = {"Input": given, "Came back": brief(result)}
                if self.judge is None:
                    facts["Expected"] = brief(attempt(self.solution, inputs))
                return self._wrong(facts, fault)
        return self._right()

    def _fault(self, answer: Function, result: Any, inputs: Inputs) -> str | None:
        """A hint about what is wrong with one result, or None if it is right."""
        if result is None:
            return "Nothing came back. End your function with a return line."
        if isinstance(result, Exception):
            return f"Your function raised an error. {self.hint}"
        if self.judge is not None:
            verdict = attempt(self.judge, {"result": result, **inputs})
            return self.hint if isinstance(verdict, Exception) else verdict
        if agree(result, attempt(self.solution, inputs), self.tolerance):
            return None

        def matches(mistake: Function, case: Inputs) -> bool:
            return agree(attempt(answer, case), attempt(mistake, case), self.tolerance)

        # Several mistakes may explain this case. The other cases tell them apart.
        fits = {
            hint: sum(matches(mistake, case) for case in self.cases())
            for mistake, hint in self.mistakes
            if matches(mistake, inputs)
        }
        return max(fits, key=fits.__getitem__, default=self.hint)


@dataclass(frozen=True, kw_only=True)
class Challenge(Exercise):
    """The answer is anything that reaches a goal; `solution()` returns one such.

    `judge(answer)` returns None on success, and otherwise what came of the answer
    and a hint.
    """

    judge: Callable[[Any], tuple[str, str] | None]

    def grade(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return self._untried()
        verdict = attempt(self.judge, {"answer": answer})
        if verdict is None:
            return self._right()
        failed = isinstance(verdict, Exception)
        outcome, hint = (brief(verdict), self.hint) if failed else verdict
        return self._wrong({"Input": brief(answer), "Came back": outcome}, hint)


def is_blank(answer: Any) -> bool:
    """Is the answer, or a part of it, still the starter's `...`?"""
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, tuple | list):
        return any(map(is_blank, answer))
    return answer is ...


def as_points(answer: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """A learner's point or points as an array, or an error that says what is amiss."""
    points = np.asarray(answer, dtype=float)
    if points.shape != shape or not np.isfinite(points).all():
        raise ValueError(f"expected ordinary numbers in the shape {shape}")
    return points


def attempt(function: Function, inputs: Inputs) -> Any:
    """The function's result, or its error. It gets copies, so it may change them."""
    try:
        with np.errstate(all="ignore"):
            return function(*deepcopy(list(inputs.values())))
    except Exception as error:
        return error


def agree(given: Any, expected: Any, tolerance: float) -> bool:
    """Are two values the same, whether written as list, tuple, array or Series?"""
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip().lower() == expected.lower()
    try:
        ours = np.squeeze(np.asarray(expected, dtype=float))
        theirs = np.squeeze(np.asarray(given, dtype=float))
    except (TypeError, ValueError):
        return False
    return ours.shape == theirs.shape and np.allclose(
        theirs, ours, rtol=0, atol=tolerance, equal_nan=True
    )


def brief(value: Any) -> str:
    """A value as text that is short enough to read."""
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    with np.printoptions(precision=3, suppress=True, threshold=30, legacy="1.25"):
        text = " ".join(repr(value).split())
    return text if len(text) <= 300 else text[:300] + " …"
