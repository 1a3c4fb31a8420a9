"""What goes on which slide. How it looks is checked in browser/test_decks.py."""

import re
from base64 import b64encode
from io import BytesIO

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from gicaps_edu.classroom.slides import all_decks, write_decks
from gicaps_edu.classroom.slides.deck import lesson_deck
from gicaps_edu.classroom.slides.demonstration import demonstration
from gicaps_edu.classroom.slides.markup import words
from gicaps_edu.classroom.slides.page import page
from gicaps_edu.classroom.slides.parts import read_lesson
from gicaps_edu.exercises import LESSONS as NUMBERS
from gicaps_edu.exercises import exercises_of
from gicaps_edu.exercises.kinds import Choose, Fix
from tests.lessons import LESSONS
from tools.check_slides import lacks_context


@pytest.fixture(scope="module")
def decks():
    return {name: make() for name, make in all_decks().items()}


@pytest.fixture
def deck_of(tmp_path):
    def make(*cells):
        cells = [text("# Why?"), text("## Section"), *cells]
        nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")
        return lesson_deck(read_lesson(tmp_path / "lesson.ipynb"))[1:]

    return make


def text(markdown, *tags):
    return new_markdown_cell(markdown, metadata={"tags": list(tags)})


def output(data, *tags, alt=""):
    about = {"image/png": {"alt": alt}}
    outputs = [new_output("display_data", data, metadata=about)]
    return new_code_cell("secret()", outputs=outputs, metadata={"tags": list(tags)})


def figure(alt):
    Image.new("RGB", (2, 2)).save(file := BytesIO(), "png")
    return output({"image/png": b64encode(file.getvalue()).decode()}, alt=alt)


def shown(slide):
    return words(" ".join(slide.body))


def test_paragraphs_go_to_the_notes_and_marked_words_to_a_slide(deck_of):
    said = output({"text/markdown": 'Long. <span class="slide">Short.</span>'})
    picture, lines = deck_of(text("Before."), figure("dots"), text("After."), said)
    assert not picture.body
    assert words(" ".join(picture.notes)).startswith("Before. After.")
    assert (lines.heading, shown(lines)) == ("Section", "Short.")


def test_a_question_has_its_facts_and_figure_and_not_its_answer(deck_of):
    asks = '<span class="slide">Ten dots.</span> More.\n\n**Predict first.** Where?'
    answer = text('<span class="slide">There.</span>')
    asked, answered = deck_of(figure("dots"), text(asks), answer)
    assert shown(asked) == "Ten dots. Where?"
    assert 'alt="dots"' in asked.picture.content
    assert shown(answered) == "There."


def test_a_question_takes_no_figure_from_another_section(deck_of):
    _, asked = deck_of(figure("dots"), text("## Next"), text("**Predict first.** Why?"))
    assert (asked.heading, asked.picture) == ("Next", None)


def test_plain_code_is_shown_in_its_own_section_only(deck_of):
    cell = new_code_cell("fit(X, y)")
    (slide,) = deck_of(cell, text("## Without this package"), new_code_cell("plain()"))
    assert shown(slide) == "plain()"


def test_a_tagged_cell_shows_its_function_and_nothing_else(deck_of):
    source = "import os\ndef f():\n    return 1\nf()"
    tagged = new_code_cell(source, metadata={"tags": ["slide"]})
    (slide,) = deck_of(new_code_cell(source), tagged)
    assert shown(slide) == "def f(): return 1"


def test_a_choice_gets_its_answer_and_a_mistake_its_function(decks):
    for number in filter(None, NUMBERS):
        (deck,) = (d for name, d in decks.items() if name.startswith(f"{number:02}"))
        exercises = exercises_of(number).values()
        answers = [shown(slide)[:3] for slide in deck if slide.heading == "The answer"]
        choices = [f"({e.answer})" for e in exercises if isinstance(e, Choose)]
        assert sorted(answers) == sorted(choices)
        text = " ".join(map(shown, deck))
        for exercise in exercises:
            if isinstance(exercise, Fix):
                assert f"def {exercise.answer.__name__}(" in text


def test_a_brief_reading_shares_its_figures_slide_and_ends_as_a_sentence(deck_of):
    said = output({"text/markdown": 'So <span class="slide">one hole,</span> you see.'})
    (slide,) = deck_of(figure("dots"), said)
    assert slide.picture and shown(slide) == "One hole."


def test_a_list_keeps_the_sentence_that_it_completes(deck_of):
    (slide,) = deck_of(text("Much talk. It counts if it\n\n1. is near;\n2. is ahead."))
    assert shown(slide) == "It counts if it is near; is ahead."


def test_a_list_of_questions_shares_a_slide(deck_of):
    (slide,) = deck_of(text("**Predict first**, then drag. Or Tab.\n\n- Up?\n- Down?"))
    assert shown(slide) == "Up? Down?"


def test_a_cell_can_be_left_off_and_an_answers_source_always_is(deck_of):
    answer = output({"text/plain": "0.4"}, "answer")
    (slide,) = deck_of(text("- a book\n- a paper", "no-slide"), answer)
    assert shown(slide) == "0.4"


def test_long_lists_and_functions_go_on_and_lose_nothing(deck_of):
    steps = deck_of(text("\n".join(f"1. step {n}" for n in range(20))))
    assert len(steps) > 1
    assert " ".join(map(shown, steps)) == " ".join(f"step {n}" for n in range(20))
    source = "\n".join(f"x = {n} < y" for n in range(40))
    pages = deck_of(output({"text/markdown": f"```python\n{source}\n```"}))
    assert len(pages) > 1
    assert "".join(map(shown, pages)) == source.replace("\n", "")


@pytest.mark.parametrize(
    ("before", "slides"),
    [
        ("Talk. Here is W. Li's gap. Try it.", ["Here is W. Li's gap. 0.4"]),
        ('Talk. <span class="slide">We count gaps.</span>', ["We count gaps. 0.4"]),
        ('<span class="slide">Here is `g`.</span>', ["Here is g. 0.4"]),
        ("**Predict first.** How wide?", ["How wide?", "How wide? 0.4"]),
    ],
)
def test_a_result_stands_under_the_words_that_announce_it(deck_of, before, slides):
    results = [output({"text/plain": "0.4"}, "answer") for _ in range(2)]
    *announced, bare = deck_of(text(before), *results)
    assert list(map(shown, announced)) == slides
    assert announced[0].notes
    assert not any(map(lacks_context, announced)) and lacks_context(bare)


def test_a_live_figure_has_its_sections_heading_and_its_instructions(deck_of):
    _, live = deck_of(text("Move k."), figure("dots"), output({}, "live"))
    assert (live.heading, live.notes) == ("Section", ["<p>Move k.</p>"])


def test_every_slide_stands_alone(decks):
    assert not [
        f"{name}, slide {number}: {fault}"
        for name, slides in decks.items()
        for number, fault in enumerate(map(lacks_context, slides), 1)
        if fault
    ]


def test_a_page_of_output_goes_to_the_notes(deck_of):
    (slide,) = deck_of(figure("dots"), output({"text/plain": "a finding\n" * 30}))
    assert words(" ".join(slide.notes)).count("a finding") == 30


def test_what_a_cell_prints_stays_text(deck_of):
    markup = '"><script>alert(1)</script>'
    slides = deck_of(figure(markup), output({"text/plain": markup}))
    assert "<script>alert" not in page(slides)


def test_each_teaching_lesson_has_a_deck_with_all_its_figures(decks):
    assert {name for name in LESSONS if re.match("0[1-9]", name)} < set(decks)
    for name in set(decks) - {"demonstration"}:
        pictures = "".join(s.picture.content for s in decks[name] if s.picture)
        for cell in LESSONS[name].cells:
            if not {"no-slide", "exercise", "live"} & set(
                cell.metadata.get("tags", [])
            ):
                for png in re.findall(r"iVBORw0KGgo[\w+/]+", str(cell.get("outputs"))):
                    assert png in pictures, name


def test_no_slide_shows_raw_markup_or_a_link(decks):
    for slide in (slide for deck in decks.values() for slide in deck):
        prose = " ".join(block for block in slide.body if "<code" not in block)
        assert not re.search(r"\*\*|\$\$|\]\(|say\(|<a ", prose), prose


def test_the_demonstration_takes_twenty_minutes_and_its_notes_say_when(decks):
    slides = decks["demonstration"]
    assert sum(slide.seconds for slide in slides) == 20 * 60
    times = [words(slide.notes[0]).split(" to ") for slide in slides]
    assert [start for start, _ in times] == ["0:00", *(end for _, end in times[:-1])]
    assert times[-1][1] == "20:00"


@pytest.mark.parametrize(
    ("asked", "needed", "telling"),
    [
        ("Would you buy", "% accurate", "healthy|home|nobody"),
        ("Where will they go", "SMOTE", "streak|doughnut|rim|middle"),
        ("Would you publish", "ROC AUC: 0.9", "noise|random|leak"),
        ("do these samples", "real data", "ranking|recall"),
    ],
)
def test_the_demonstrations_questions_give_nothing_away(decks, asked, needed, telling):
    (slide,) = (slide for slide in decks["demonstration"] if asked in shown(slide))
    assert needed in shown(slide)
    assert not re.search(telling, f"{slide.heading} {shown(slide)}")


def test_a_cell_that_the_demonstration_lacks_is_named():
    with pytest.raises(LookupError, match="a table in the cell demo-confusion"):
        demonstration([])


def test_decks_replace_decks_and_no_other_file(tmp_path, monkeypatch, decks):
    title = {"demonstration": lambda: decks["demonstration"][:1]}
    monkeypatch.setattr("gicaps_edu.classroom.slides.all_decks", lambda: title)
    (file,) = write_decks(tmp_path)
    assert write_decks(tmp_path) == [file]
    file.write_text("my exported notebook", encoding="utf-8")
    with pytest.raises(FileExistsError, match="not a deck"):
        write_decks(tmp_path)
    assert file.read_text(encoding="utf-8") == "my exported notebook"
