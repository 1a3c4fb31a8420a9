"""What the two samplers share: reading X, y and the parameters."""

from abc import abstractmethod
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from imblearn.base import BaseSampler
from sklearn.utils._param_validation import Interval, StrOptions

from gicaps_edu._intake.frames import refuse_shuffled
from gicaps_edu._intake.labels import Labels
from gicaps_edu.sampling.table import Table

COUNT_OR_NONE = [Interval(Integral, 1, None, closed="left"), None]


def shared_constraints(one_class: str) -> dict[str, list[Any]]:
    """The ranges of the parameters that both samplers have."""
    words = StrOptions({"auto", "all", "not minority", "not majority", one_class})
    seed = Interval(Integral, 0, None, closed="left")
    ratio = Interval(Real, 0, 1, closed="right")
    return {
        "sampling_strategy": [ratio, words, Mapping, callable],
        "standardize": ["boolean"],
        "random_state": [seed, np.random.RandomState, np.random.Generator, None],
    }


class TableSampler(BaseSampler):
    """Reads X and y itself, because imbalanced-learn sends every row through floats."""

    _sampling_type: ClassVar[str]

    def fit(self, X: Any, y: Any) -> Self:
        """Check X, y and the parameters. To resample, use `fit_resample`."""
        self._read(X, y)
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """The resampled X and y, in the types that they came in."""
        return self._fit_resample(*self._read(X, y))

    @abstractmethod
    def _fit_resample(
        self, table: Table, labels: Labels, targets: dict[int, int]
    ) -> tuple[Any, Any]: ...

    def _read(self, X: Any, y: Any) -> tuple[Table, Labels, dict[int, int]]:
        self._validate_params()
        table = Table(X)
        labels = Labels(y, table.n_rows)
        refuse_shuffled(X, y)
        targets = labels.targets(self.sampling_strategy, self._sampling_type)
        self.sampling_strategy_ = {labels.names[c]: n for c, n in targets.items()}
        self.n_features_in_ = table.n_columns
        self.__dict__.pop("feature_names_in_", None)  # left by an earlier fit
        if all(isinstance(name, str) for name in table.names):
            self.feature_names_in_ = np.array(table.names, dtype=object)
        return table, labels, targets
