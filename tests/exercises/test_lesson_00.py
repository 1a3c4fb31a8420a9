from tests.exercises.cases import graded

RIGHT = [
    ("rows_to_invent", len(range(50, 950))),
]
WRONG = [
    ("rows_to_invent", 950, "50 already"),
]
test_answers = graded(RIGHT, WRONG)
