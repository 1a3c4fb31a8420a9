import numpy as np
import pandas as pd
import pytest

from gicaps_edu import GICaPS, GICaPSUnderSampler


@pytest.fixture
def X():
    values = np.random.default_rng(0).normal(size=(26, 2))
    return pd.DataFrame(values, columns=["height", "weight"])


@pytest.fixture
def y():
    return pd.Series(["well"] * 20 + ["ill"] * 6, name="diagnosis")


@pytest.fixture(params=[GICaPS, GICaPSUnderSampler])
def sampler(request):
    return request.param(random_state=0)
