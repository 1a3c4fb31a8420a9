"""The 20-minute demonstration: its own script, and the lessons' figures and numbers.

It takes what it shows from the cells whose tags start with `demo-`.
"""

import re
from dataclasses import dataclass

from gicaps_edu.classroom.slides.markup import parse, words
from gicaps_edu.classroom.slides.parts import Kind, Part, marked, question
from gicaps_edu.classroom.slides.slide import Slide, printed, table


@dataclass
class _Course:
    """The parts of all lessons, looked up by a cell's tag."""

    parts: list[Part]

    def cell(self, name: str) -> list[Part]:
        return [part for part in self.parts if part.tagged(f"demo-{name}")]

    def last(self, name: str, kind: Kind = "figure") -> Part:
        found = [part for part in self.cell(name) if part.kind == kind]
        return _needed(found, f"a {kind}", name)[-1]

    def sentences(self, name: str) -> list[str]:
        found = [line for part in self.cell(name) for line in marked(part)]
        return _needed(found, "words marked for a slide", name)

    def auc(self, name: str) -> str:
        text = " ".join(words(part.content) for part in self.cell(name))
        found = re.findall(r"ROC AUC\D*(\d\.\d+)", text)
        return printed(f"ROC AUC: {_needed(found, 'a ROC AUC', name)[0]}")


def _needed(found: list, what: str, name: str) -> list:
    if not found:
        raise LookupError(f"The demonstration needs {what} in the cell demo-{name}.")
    return found


def demonstration(parts: list[Part]) -> list[Slide]:
    """The slides, each with its place on the clock at the top of its notes."""
    course = _Course(parts)
    slides = [
        Slide(
            "Can synthetic samples help a model to find rare cases?",
            _lines("Resampling imbalanced data, in five questions"),
            notes=["Say that you will ask the room five questions, and take votes."],
            seconds=30,
            is_title=True,
        ),
        *_screening(course),
        *_doughnut(course),
        *_no_mans_land(course),
        *_evidence(course),
    ]
    start = 0
    for slide in slides:
        end = start + (slide.seconds or 0)
        timing = f"<strong>{_clock(start)} to {_clock(end)}</strong>"
        slide.notes, start = _lines(timing, *slide.notes), end
    return slides


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _lines(*texts: str) -> list[str]:
    return [f"<p>{text}</p>" for text in texts]


def _slide(seconds: int, *shown: str | Part, say: str, heading: str = "") -> Slide:
    body = [thing for thing in shown if isinstance(thing, str)]
    picture = next((thing for thing in shown if isinstance(thing, Part)), None)
    return Slide(heading, body, picture, [say], seconds)


def _screening(course: _Course) -> list[Slide]:
    confusion = course.last("confusion", "table").content
    counts = [int(count.text) for count in parse(confusion).select("td")]
    accuracy = (counts[0] + counts[3]) / sum(counts)
    return [
        _slide(
            75,
            question(f"A cancer test is {accuracy:.0%} accurate. Would you buy it?"),
            course.last("people"),
            say="Accuracy is the share of people who get the right answer. Take a "
            "vote, and ask someone who said no what else they would want to know.",
        ),
        _slide(
            60,
            *_lines(f"It is {accuracy:.0%} accurate, and finds nobody who is ill."),
            table(confusion),
            heading="The test tells everyone that they are healthy",
            say="This is a confusion matrix: rows are the truth, and columns are the "
            "predictions. Point at the empty column. The share of the ill that a test "
            "finds is its recall, or sensitivity.",
        ),
        _slide(
            45,
            *_lines(
                "A model that avoids errors learns to ignore the rare class.",
                "So people add rare rows until the classes are equal.",
                "Copies add nothing new. <strong>SMOTE interpolates.</strong>",
            ),
            heading="One answer: oversampling",
            say="The rare class is the minority, and the common one the majority. The "
            "same trouble comes with fraud, and with faults in a factory.",
        ),
    ]


def _doughnut(course: _Course) -> list[Slide]:
    return [
        _slide(
            45,
            course.last("smote"),
            say="A row with two features is a point. SMOTE takes a minority point and "
            "one of its nearest minority neighbours, and puts a synthetic sample at a "
            "random place between them.",
        ),
        _slide(
            60,
            *_lines("SMOTE adds synthetic samples until the classes are equal."),
            question("Where will they go?"),
            course.last("classes"),
            say="Have people draw the shape in the air, or on paper. Do not show the "
            "next slide until each has made a guess.",
        ),
        _slide(
            45,
            *_lines("A doughnut, on a data set that we picked to show one."),
            course.last("doughnut"),
            say="Ask who expected streaks. The blog article that this course follows "
            "saw this shape in its one data set. A middle as empty as this is rare.",
        ),
        _slide(
            45,
            *_lines("The same ten samples, each joined to its k nearest neighbours."),
            course.last("neighbours"),
            say="Synthetic samples can lie only on these lines. SMOTE's default k is "
            "5, which leaves out the long diagonals. With 9, every pair is joined.",
        ),
        _slide(
            60,
            *_lines("We simulated the data, so we can compare with more real samples."),
            course.last("controls"),
            say="These are the two controls. Copies add nothing, and real samples are "
            "what SMOTE imitates. Point at the gaps between SMOTE's lines, and at the "
            "class's edge, which it never reaches.",
        ),
        _slide(
            45,
            *course.sentences("many")[:1],
            course.last("many"),
            say="One picture proves nothing, so here are means of many data sets. The "
            "centre share is the share of added samples in a circle around the middle. "
            "Stay with the first panel. By this measure, real data is the doughnut.",
        ),
        _slide(
            45,
            *_lines("SMOTE lies between copies and real samples."),
            course.last("gap"),
            say="This measure sees what SMOTE does lack, and smaller is better. An "
            "even fill spreads points evenly within the real samples' outline, so it "
            "too misses the class's edge.",
        ),
    ]


def _no_mans_land(course: _Course) -> list[Slide]:
    return [
        _slide(
            45,
            *_lines("Another sampler, GICaPS, keeps away from the majority."),
            course.last("segment"),
            say="SMOTE never looks at the majority, and GICaPS does. A majority point "
            "inside the lens is an intruder, and is projected onto the segment. The "
            "stretch between the projected points is a no man's land, and gets no "
            "synthetic samples. This is our variant of the paper's method.",
        ),
        _slide(
            120,
            question("Where should I drag a point to do most harm?"),
            course.last("drag", "live"),
            say="Let the room steer. First drag an intruder out of the lens, and watch "
            "the no man's land shrink. The most harm is an intruder close to each end: "
            "little of the segment is left, and the synthetic samples are near copies.",
        ),
        _slide(
            30,
            *_lines("Picked data again, now with the majority in one corner."),
            course.last("side-by-side"),
            say="Point at the corner where the classes overlap, in each panel. The "
            "article's no man's land does almost nothing, and ours empties the corner.",
        ),
        _slide(
            45,
            *course.sentences("trade-off"),
            heading="Is an empty overlap like real data?",
            say="Where classes overlap, real samples do lie among the majority. "
            "Avoiding it cuts a corner off the minority, and biases its correlation.",
        ),
        _slide(
            60,
            *course.sentences("curve"),
            course.last("curve"),
            say="The curve is a model's score with more and more real samples. Find "
            "each method's score on it. k-NN lets the nearest samples vote, and “your "
            "sampler” is copies with noise. The worth depends on the model: for "
            "logistic regression's decisions, SMOTE is no better than copies. Here our "
            "GICaPS loses to SMOTE more often than it wins.",
        ),
    ]


def _evidence(course: _Course) -> list[Slide]:
    return [
        _slide(
            60,
            *_lines(
                "We measure many patients, of whom few are ill.",
                "We balance the classes with SMOTE, then cross-validate.",
            ),
            course.auc("leaky"),
            *_lines("Guessing scores 0.5, and a perfect model scores 1."),
            question("Would you publish this?"),
            heading="A wonderful result",
            say="Cross-validation tests on each part of the rows a model that learnt "
            "from the other parts. Take a vote, and give nothing away.",
        ),
        _slide(
            60,
            *_lines(
                "Test rows had synthetic relatives among the training rows.",
                "<strong>Split first, then resample.</strong> The same data then give",
            ),
            course.auc("honest"),
            heading="The measurements were random numbers",
            say="There was nothing to learn. The model only saw which test rows lay on "
            "a segment with training rows. This is data leakage, and GICaPS leaks too.",
        ),
        _slide(
            60,
            question("On real data, do these samples make a better model?"),
            course.last("new-rows"),
            say="Intrusion is the share of synthetic samples that lie nearest to the "
            "other class. Novelty is how far they are from being copies. Find GICaPS "
            "and SMOTE, and take a vote: better than SMOTE? Better than no resampling?",
        ),
        _slide(
            75,
            *_lines("To the right of the line is better than no resampling."),
            course.last("gains"),
            say="A confidence interval that crosses zero is no clear gain. Start with "
            "recall: more rare cases are found. Then average precision, which asks "
            "whether the model ranks them any better.",
        ),
        _slide(
            45,
            *course.sentences("verdict"),
            heading="On many real data sets",
            say="Keeping away from the majority is no promise of a better model. "
            "Balancing mostly moves the decision threshold, and we can move that with "
            "no synthetic samples.",
        ),
        _slide(
            45,
            *_lines(
                "When a class is rare, accuracy misleads.",
                "Judge synthetic samples between copies and real ones.",
                "Split first, then resample.",
                "Compare with no resampling, and with a lower threshold.",
            ),
            heading="Take-aways",
            say="In the lessons people can run all this, and then try their own data.",
        ),
    ]
