"""The 20-minute demonstration: its own script, and the lessons' figures and numbers."""

from functools import partial

from gicaps_edu.classroom.slides.parts import Part, holding, sentence
from gicaps_edu.classroom.slides.slide import Slide, printed, question, table


def demonstration(lessons: list[list[Part]]) -> list[Slide]:
    """The slides, each with its place on the clock at the top of its notes."""

    def lesson_with(call: str) -> list[Part]:
        for lesson in lessons:
            if any(call in part.cell.source for part in lesson):
                return lesson
        raise LookupError(f"The demonstration needs a lesson with {call!r}.")

    slides = [
        Slide(
            "Can invented rows help a model to find rare cases?",
            _lines("Resampling imbalanced data, in five questions"),
            notes=["Say that you will ask the room five questions, and take votes."],
            seconds=30,
            is_title=True,
        ),
        *_screening(lesson_with("confusion_table(")),
        *_doughnut(lesson_with("plot_smote_principle(")),
        *_land(lesson_with("live_segment("), start=lesson_with("plot_side_by_side(")),
        *_evidence(lesson_with("plot_leakage(")),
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


def _screening(lesson: list[Part]) -> list[Slide]:
    find, quote = partial(holding, lesson), partial(sentence, lesson)
    accuracy = float(find("value", "np.mean(lazy == ill)").content)
    return [
        _slide(
            90,
            question(f"A cancer test is {accuracy:.0%} accurate. Would you buy it?"),
            find("figure", 'plot_people({"The clinic"'),
            say="Accuracy is the share of people who get the right answer. Take a "
            "vote, and ask someone who said no what else they would want to know.",
        ),
        _slide(
            75,
            table(find("table", "confusion_table(ill, lazy)").content),
            quote("It is 95% accurate"),
            heading="The test tells everyone that they are healthy",
            say="Rows are the truth, and columns are the test's answers. Point at the "
            "empty column. The share of the ill that a test finds is its recall.",
        ),
        _slide(
            45,
            *_lines(
                "A model that avoids mistakes is drawn to that test.",
                "So people add rare rows until the classes are equal.",
                "Copies teach nothing new. <strong>SMOTE invents rows.</strong>",
            ),
            heading="A remedy: resampling",
            say="The rare class is the minority, and the common one the majority. The "
            "same trouble comes with fraud, and with faults in a factory.",
        ),
    ]


def _doughnut(lesson: list[Part]) -> list[Slide]:
    find, quote = partial(holding, lesson), partial(sentence, lesson)
    return [
        _slide(
            45,
            find("figure", "plot_smote_principle("),
            say="A row with two measurements is a point. SMOTE takes a rare point and "
            "a near rare neighbour, and picks a random place between them.",
        ),
        _slide(
            90,
            quote("To balance the classes"),
            question("Where will they go?"),
            find("figure", "plot_classes(first)"),
            say="Have people draw the shape in the air, or on paper. Do not show the "
            "next slide until each has made a guess.",
        ),
        _slide(
            30,
            find("figure", "plot_smote(first)"),
            say="Ask who expected streaks. Then take the majority away.",
        ),
        _slide(
            30,
            find("figure", "plot_smote_minority(first)"),
            say="The new points follow the rim, and leave the middle: a doughnut. Say "
            "that this draw was picked because it shows the shape clearly.",
        ),
        _slide(
            60,
            find("figure", "plot_neighbour_graphs([trial]"),
            say="This is another picked draw. Each point is joined to its nearest "
            "neighbours, and new points can lie only on those lines. A line across the "
            "middle is long, so its ends are seldom neighbours.",
        ),
        _slide(
            45,
            *_lines("On draws that nobody picked, it is a tendency and not a law."),
            find("figure", "plot_centre_draws("),
            say="One picture proves nothing. Each dot is a draw, and under the line "
            "SMOTE's middle is emptier than if points were spread evenly. Point at "
            "the many dots above the line.",
        ),
    ]


def _land(lesson: list[Part], start: list[Part]) -> list[Slide]:
    find, quote = partial(holding, lesson), partial(sentence, lesson)
    return [
        _slide(
            60,
            *_lines("Another sampler, GICaPS, keeps away from the majority."),
            find("figure", "plot_segment(gicaps_segment("),
            say="SMOTE never looks at the majority, and GICaPS does. A majority point "
            "inside the lens is an intruder, and casts a shadow on the segment. The "
            "stretch between the shadows is a no man's land, and gets no new points.",
        ),
        _slide(
            150,
            question("Where should I drag a point to do most harm?"),
            find("live", "live_segment("),
            say="Let the room steer. First drag an intruder out of the lens, and watch "
            "the land shrink. The most harm is an intruder close to each end: the land "
            "takes nearly all of the segment, and new points huddle by the real ones.",
        ),
        _slide(
            45,
            holding(start, "figure", "plot_side_by_side("),
            say="The same rule, on every segment of a picked draw. Point at the corner "
            "where the classes overlap, in both panels.",
        ),
        _slide(
            45,
            quote("GICaPS puts"),
            quote("But its drift is"),
            *_lines("(Drift is how much the new rows change a correlation.)"),
            heading="On many draws: a gain, and its price",
            say="Avoiding the majority cuts a corner off the minority, and a new shape "
            "has a new correlation. Another setting drifts less than SMOTE, but stays "
            "in the overlap. This GICaPS is our variant of the paper's.",
        ),
    ]


def _evidence(lesson: list[Part]) -> list[Slide]:
    find, quote = partial(holding, lesson), partial(sentence, lesson)
    return [
        _slide(
            60,
            quote("Here are 300 patients"),
            *_lines("We balance the classes with SMOTE, then cross-validate."),
            printed(find("printed", "ROC AUC: {leaky").content),
            quote("Guessing scores"),
            question("Would you publish this?"),
            heading="A wonderful result",
            say="Cross-validation tests on each part of the rows a model that learnt "
            "from the other parts. Take a vote, and give nothing away.",
        ),
        _slide(
            60,
            *_lines(
                "Test rows had invented relatives among the training rows.",
                "<strong>Split first, then resample.</strong> The same data then give",
            ),
            printed(find("printed", "ROC AUC: {honest").content),
            heading="The measurements were random numbers",
            say="There was nothing to learn. The model only saw which test rows lay "
            "on a segment with training rows. This is leakage, and GICaPS leaks too.",
        ),
        _slide(
            60,
            question("On real data, do better points make a better model?"),
            find("figure", "plot_new_rows("),
            say="Intrusion is the share of new rows that lie nearest to the other "
            "class. Novelty is how far they are from being copies. Find GICaPS and "
            "SMOTE, and take a vote: better than SMOTE? Better than doing nothing?",
        ),
        _slide(
            90,
            *_lines("To the right of the line is better than doing nothing."),
            find("figure", "plot_gains(gains"),
            say="Zero is no resampling, and a bar that crosses it is no clear gain. "
            "Start with recall: more rare cases are found. Then average precision, "
            "which asks whether the model ranks them any better.",
        ),
        _slide(
            45,
            quote("Every method clearly"),
            quote("None clearly improves"),
            *_lines("<strong>Better rows need not make a better model.</strong>"),
            heading="More alarms, but no better ranking",
            say="These are over a hundred problems. GICaPS makes slightly better calls "
            "than SMOTE. But a tuned threshold does about as well, with no new rows.",
        ),
        _slide(
            45,
            *_lines(
                "When a class is rare, accuracy misleads.",
                "Look at the rows that a sampler invents.",
                "Split first, then resample.",
                "Compare with doing nothing, and with a lower threshold.",
            ),
            heading="Take-aways",
            say="In the lessons people can run all this, and then try their own data.",
        ),
    ]
