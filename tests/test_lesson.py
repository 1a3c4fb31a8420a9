"""Claims and hidden answers, in a real IPython shell."""

import base64
import struct

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

from gicaps_edu.lesson import NO_LONGER, claim, hidden_answer, say, unfold
from gicaps_edu.plots.screening import plot_people


@pytest.fixture
def outputs(tmp_path):
    """Run a function, and give what it displays as a notebook would store it."""
    InteractiveShell.instance(ipython_dir=str(tmp_path))

    def of(cell):
        with capture_output() as captured:
            cell()
        assert not captured.stdout
        return [
            {"data": o.data, "metadata": o.metadata or {}} for o in captured.outputs
        ]

    yield of
    InteractiveShell.clear_instance()


def test_a_claim_that_holds_is_said_as_it_stands(outputs):
    assert outputs(lambda: claim(True, "A tie.")) == outputs(lambda: say("A tie."))


def test_a_claim_that_fails_is_quoted_in_one_paragraph(outputs):
    (output,) = outputs(lambda: claim(False, "\n    It is\n\n    a tie.\n"))
    said = output["data"]["text/markdown"]
    assert NO_LONGER in said and said.endswith("“It is a tie.”") and "\n" not in said


def test_an_answer_is_one_output_that_unfolds_to_all_that_it_held(outputs):
    def parts():
        display(plot_people({'"A" & <B>': [True, False]}, 1))
        display(pd.DataFrame({"recall": [0.25]}))
        display(plot_people({"C": [True], "D": [False]}, 1))
        say("It is **low**.")

    def cell():
        with hidden_answer():
            print("1 < 2")
            parts()

    (answer,) = outputs(cell)
    for html in ["<pre>1 &lt; 2", "<td>0.25</td>", "<strong>low</strong>"]:
        assert html in answer["data"]["text/html"]
    printed, *unfolded = unfold(answer)
    assert printed["data"] == {"text/plain": "1 < 2\n"}
    for part, plain in zip(unfolded, outputs(parts), strict=True):
        assert part["metadata"] == plain["metadata"]
        assert part["data"]["text/plain"] == plain["data"]["text/plain"]
        assert part["data"]["text/plain"] in answer["data"]["text/plain"]  # for nbval
        assert unfold(plain) == [plain]
    for picture in unfolded[0], unfolded[2]:
        (width,) = struct.unpack(
            ">I", base64.b64decode(picture["data"]["image/png"])[16:20]
        )
        assert width == 2 * picture["metadata"]["image/png"]["width"]


def test_an_error_in_an_answer_is_not_hidden(outputs):
    def cell():
        with pytest.raises(KeyError), hidden_answer():
            raise KeyError
        say("Later cells still show their outputs.")

    assert len(outputs(cell)) == 1
