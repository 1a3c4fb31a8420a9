"""A lesson's deck: what can be seen goes on slides, and the paragraphs in the notes."""

import re
from html import escape
from itertools import groupby

from gicaps_edu.classroom.slides.markup import parse, words
from gicaps_edu.classroom.slides.parts import (
    Part,
    announcement,
    lead_in,
    marked,
    question,
)
from gicaps_edu.classroom.slides.slide import (
    Slide,
    code,
    code_pages,
    fits,
    lines_over_a_figure,
    list_items,
    printed,
    table,
)
from gicaps_edu.exercises import find, solution_text
from gicaps_edu.exercises.kinds import Choose, Fix

PROSE = ("paragraph", "question", "list")
AIMS = "<p><strong>You will be able to</strong></p>"
IMPORT = re.compile(r"^(from \S+ )?import (\([^)]*\)|.*)\n", re.M)
SHORT_CELL = 5  # lines: a bare value means little without the code that gave it
# "Predict first.", or a whole sentence such as "Predict first, then move the sliders."
PROMPT = re.compile(r"<p><strong>Predict first(\.</strong>|</strong>.*?[.:])\s*", re.S)


def has_slides(lesson: list[Part]) -> bool:
    """A lesson has take-aways, which the start page and the walkthrough lack."""
    return any(p.kind == "heading" and words(p.content) == "Take-aways" for p in lesson)


def lesson_deck(lesson: list[Part]) -> list[Slide]:
    """The slides of a lesson, in its own order."""
    deck = _Deck()
    for _, parts in groupby(lesson, key=lambda part: id(part.cell)):
        deck.add_cell(list(parts))
    return deck.slides


def _posed(paragraph: str) -> list[str]:
    """A question in bold, apart from the statements that lead up to it."""
    prompt = PROMPT.match(paragraph)
    if not prompt:  # an exercise
        return [paragraph]
    html = paragraph[prompt.end() :].removesuffix("</p>")
    if "?" not in html and "</strong>," in prompt[0]:  # a list of questions follows
        return []
    if lead := re.match(r"([^?<]*\.)\s+(?=.*\?)", html, re.S):
        return [f"<p>{lead[1]}</p>", question(html[lead.end() :])]
    return [question(html)] if html else []


class _Deck:
    """Slides so far. A slide's notes are what to say before the next key press."""

    def __init__(self) -> None:
        self.slides: list[Slide] = []
        self.heading = ""
        self.notes: list[str] = []  # where a paragraph goes now
        self.notes_wait = False  # for the first slide of a section
        self.latest_figure: Part | None = None  # of this section
        self.asked = 0  # the first slide of the latest question
        self.takes_lines = False  # may marked words join the last slide?
        self.subject: list[str] = []  # of the next result
        self.latest_text: list[str] = []  # the last Markdown cell's prose

    def add_cell(self, parts: list[Part]) -> None:
        """Marked words wait, since they may open the slide of what follows them."""
        lines: list[str] = []
        if parts[0].cell.cell_type == "markdown":  # it reads no result, but moves on
            self.takes_lines, self.subject = False, []
            self.latest_text = [part.content for part in parts if part.kind in PROSE]
        for before, part in zip([parts[0], *parts], parts, strict=False):
            if part.tagged("no-slide") and part.kind != "heading":
                pass
            elif part.kind == "paragraph" or marked(part):
                lines += marked(part)
            elif part.kind == "list" and before.kind == "question":
                items = list_items(part.content)
                self.extend([f'<div class="question">{item}</div>' for item in items])
            else:
                self.show(part, lines, lead_in(before))
                lines = []
            if part.kind in PROSE:
                self.notes.append(part.content)
                self.subject = announcement(part) or self.subject
            else:
                self.subject = []
        self.say(lines)

    def show(self, part: Part, lines: list[str], opening: list[str]) -> None:
        """Give a part, and the marked words before it, the slides that they need."""
        match part.kind:
            case "question":
                self.ask(part, facts=lines)
            case "list" if not self.heading:  # the aims, under the title
                self.extend([AIMS, *list_items(part.content)])
            case "list":
                self.start(Slide(self.heading))
                self.extend([*lines, *opening, *list_items(part.content)])
            case "formula":
                self.start(Slide(self.heading), takes_lines=True)
                self.extend([*lines, *opening, part.content])
            case _:
                self.say(lines)
                self.show_alone(part)

    def show_alone(self, part: Part) -> None:
        match part.kind:
            case "title":
                self.start(Slide(words(part.content), is_title=True))
            case "heading":
                self.heading, self.latest_figure = words(part.content), None
                self.notes = self.notes if self.notes_wait else []
                self.notes_wait, self.takes_lines = True, False
            case "figure":
                self.start(Slide(picture=part), takes_lines=True)
                self.latest_figure = part
            case "live":
                self.start(Slide(self.heading, picture=part))
                self.notes += [t for t in self.latest_text if t not in self.notes]
            case "function":
                for page in code_pages(part.content):
                    self.start(Slide(self.heading, [page]))
            case "exercise":
                self.add_exercise(part.content)
            case "table":
                self.result(table(part.content))
            case "printed":
                self.result(printed(part.content))
            case "value":
                source = IMPORT.sub("", part.cell.source).strip()
                if len(source.splitlines()) <= SHORT_CELL:
                    self.result(code(source), printed(part.content))

    def ask(self, part: Part, facts: list[str]) -> None:
        """A question's slide takes nothing from later cells, where its answer is."""
        body = _posed(part.content)
        if self.latest_figure and PROMPT.match(part.content) and body:
            if lines_over_a_figure([*facts, *body]) > 4:
                self.say(facts)
                facts = []
            last = self.slides[-1]
            if last.picture is self.latest_figure and not last.body:  # show it once
                self.notes, self.notes_wait = self.slides.pop().notes, True
            self.start(Slide(body=[*facts, *body], picture=self.latest_figure))
        elif fits([*facts, *body]):
            self.start(Slide(self.heading, [*facts, *body]))
        else:
            self.say(facts)
            self.start(Slide(self.heading, body))
        self.asked = len(self.slides) - 1

    def add_exercise(self, cell: str) -> None:
        """The function to be fixed, or the right choice. Solutions go to the notes."""
        task, _, call = cell.rpartition("check(")
        exercise = find(call.split('"')[1])
        solution = solution_text(exercise.name)
        if isinstance(exercise, Fix):
            self.extend(code_pages(IMPORT.sub("", task)))
        elif isinstance(exercise, Choose):
            asked = "".join("".join(slide.body) for slide in self.slides[self.asked :])
            choices = [item.decode_contents() for item in parse(asked).select("li")]
            right = next(c for c in choices if words(c)[1] == exercise.answer)
            reason = escape(" ".join(re.findall(r"^# (.*)", solution, re.M)))
            self.start(Slide("The answer", [question(right), f"<p>{reason}</p>"]))
            for letter, why_not in exercise.wrong.items():
                self.notes.append(f"<p>Not ({letter}): {escape(why_not)}</p>")
            return
        self.notes.append(f"<pre>{escape(solution)}</pre>")

    def result(self, *body: str) -> None:
        """A table or a report that is as long as a page belongs in the notes."""
        if not fits(list(body)):
            self.notes += body
            return
        subject = self.subject if fits([*self.subject, *body]) else []
        last, is_asked = self.slides[-1], self.asked == len(self.slides) - 1
        is_repeated = words("".join(last.body)) == words("".join(subject))
        if is_repeated and not (last.picture or is_asked):
            self.notes, self.notes_wait = self.slides.pop().notes, True  # say it once
        self.start(Slide(self.heading, [*subject, *body]), takes_lines=True)

    def say(self, lines: list[str]) -> None:
        """Marked words go with the result that they read, or on their own slide."""
        if not lines:
            return
        last = self.slides[-1]
        if last.picture:
            has_room = lines_over_a_figure([*last.body, *lines]) <= 2
        else:
            has_room = fits([*last.body, *lines])
        if not (self.takes_lines and has_room):
            self.start(Slide(self.heading))
        self.extend(lines)
        self.takes_lines = False

    def extend(self, blocks: list[str]) -> None:
        for block in blocks:
            if self.slides[-1].body and not fits([*self.slides[-1].body, block]):
                self.start(Slide(self.heading))
            self.slides[-1].body.append(block)

    def start(self, slide: Slide, takes_lines: bool = False) -> None:
        if self.notes_wait:
            slide.notes = self.notes
        self.slides.append(slide)
        self.notes, self.notes_wait, self.takes_lines = slide.notes, False, takes_lines
