"""Make an estimator's chance repeat."""

from typing import Any

from sklearn.base import clone


def seeded(estimator: Any, seed: int) -> Any:
    """A fresh copy, in which every random_state that was left at None is `seed`."""
    copy = clone(estimator, safe=False)
    if hasattr(copy, "get_params"):
        unset = [
            name
            for name, value in copy.get_params().items()
            if name.split("__")[-1] == "random_state" and value is None
        ]
        copy.set_params(**dict.fromkeys(unset, seed))
    elif getattr(copy, "random_state", 0) is None:  # a learner's own, plain class
        copy.random_state = seed
    return copy
