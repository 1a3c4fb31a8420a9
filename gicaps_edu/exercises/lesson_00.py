"""The exercise of lesson 0: how `check` and `solution` work."""

from gicaps_edu.exercises.kinds import Exercise, Predict

EXERCISES: list[Exercise] = [
    Predict(
        name="rows_to_invent",
        question="950 majority samples and 50 minority samples",
        solution="""
            # The minority must grow to the majority's size.
            answer = 950 - 50
            check("rows_to_invent", answer)
        """,
        hint="How many samples must the minority gain, to match the majority?",
        mistakes=[
            (950, "That is the minority's size afterwards. It has 50 already."),
            (
                1900,
                "That is the whole table afterwards. Count only the synthetic part.",
            ),
            (450, "That gives the minority 500, but the majority still has 950."),
        ],
    ),
]
