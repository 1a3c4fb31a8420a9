"""Run, compare and print what a learner gives."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray

Inputs = dict[str, Any]
Function = Callable[..., Any]


class AnswerError(ValueError):
    """What is amiss with an answer. It is the only error that feedback quotes."""


def is_blank(answer: Any) -> bool:
    """Is the answer, or a part of it, still the starter's `...`?"""
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, tuple | list):
        return any(map(is_blank, answer))
    return answer is ...


def as_points(answer: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """A learner's numbers as an array, or an error that says what is amiss."""
    with suppress(TypeError, ValueError, OverflowError):
        points = np.asarray(answer, dtype=float)
        if points.shape == shape and np.isfinite(points).all():
            return points
    wanted = f"ordinary numbers in the shape {shape}" if shape else "one number"
    raise AnswerError(f"expected {wanted}, not {brief(answer)}")


def as_number(answer: Any) -> float:
    """A learner's one number, or an error that says what is amiss."""
    return float(as_points(np.squeeze(answer), ()))


def run(function: Function, *arguments: Any) -> Any:
    """Call a learner's function, or ours on a learner's values. Its error is quoted.

    It gets copies, so it may change them. Samplers and splitters with no seed use
    NumPy's global generator. We seed that for the call, so that two calls differ only
    where their arguments do.
    """
    state = np.random.get_state()  # noqa: NPY002
    np.random.seed(0)  # noqa: NPY002
    try:
        with np.errstate(all="ignore"):
            return function(*deepcopy(arguments))
    except (Exception, SystemExit) as error:
        raise AnswerError(f"{type(error).__name__}: {error}") from error
    finally:
        np.random.set_state(state)  # noqa: NPY002


def attempt(function: Function, inputs: Inputs) -> Any:
    """The function's result, or its error."""
    try:
        return run(function, *inputs.values())
    except AnswerError as error:
        return error


def agree(given: Any, expected: Any, tolerance: float) -> bool:
    """Are two values the same, whether written as list, tuple, array or Series?"""
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip().lower() == expected.lower()
    try:
        ours = np.squeeze(np.asarray(expected, dtype=float))
        theirs = np.squeeze(np.asarray(given, dtype=float))
    except (TypeError, ValueError, OverflowError):
        return False
    return ours.shape == theirs.shape and np.allclose(
        theirs, ours, rtol=0, atol=tolerance, equal_nan=True
    )


def brief(value: Any) -> str:
    """A value as text that is short enough to read."""
    if isinstance(value, AnswerError):
        return str(value)
    with np.printoptions(precision=3, suppress=True, threshold=30, legacy="1.25"):
        try:
            text = " ".join(repr(value).split())
        except Exception:  # such as an integer with thousands of digits
            text = f"a value of type {type(value).__name__} that cannot be printed"
    return text if len(text) <= 300 else text[:300] + " …"


def apart(value: float, limit: float, digits: int, style: str = "f") -> str:
    """The value to so many decimals, or more if it would then look like the limit."""
    forms = [f".{n}{style}" for n in range(digits, 18)]
    clear = (form for form in forms if format(value, form) != format(limit, form))
    return format(value, next(clear, forms[0]))
