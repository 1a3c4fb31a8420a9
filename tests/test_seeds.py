import numpy as np

from gicaps_edu._types import generator


def test_a_random_state_lends_its_own_stream():
    state, expected = np.random.RandomState(3), np.random.RandomState(3).random(4)
    drawn = [*generator(state).random(2), *generator(state).random(2)]
    assert drawn == expected.tolist()
