"""The exercise of lesson 0: how `check` and `solution` work."""

from gicaps_edu.exercises.kinds import Exercise, Predict

EXERCISES: list[Exercise] = [
    Predict(
        name="rows_to_invent",
        question="950 majority rows and 50 minority rows",
        solution="""
            # The minority must grow to the majority's size.
            answer = 950 - 50
            check("rows_to_invent", answer)
        """,
        hint="How many rows must the minority gain, to be as large as the majority?",
        mistakes=[
            (950, "That is the minority's size afterwards. It has 50 rows already."),
            (1900, "That is the whole table afterwards. Count only the new rows."),
            (450, "That gives the minority 500 rows, but the majority still has 950."),
        ],
    ),
]
