"""The assignments' content. `checks/test_homework.py` takes them through nbgrader."""

import re
from contextlib import chdir

import nbformat
import numpy as np
import pytest
from imblearn.over_sampling import SMOTE

from gicaps_edu import GICaPS
from gicaps_edu.classroom.homework import find_assignments, write_homework
from gicaps_edu.classroom.homework.data import SIMULATE
from gicaps_edu.cli import main
from gicaps_edu.evaluation.differences import corrected_interval
from gicaps_edu.exercises import LESSONS, exercises_of
from gicaps_edu.experiments.risk import correct_risk, cost_per_100, cost_threshold
from gicaps_edu.geometry import add_margin, no_mans_land
from gicaps_edu.measures import intrusion
from tests.classroom.homework_answers import RIGHT, WRONG, answer

SEEDS = [0, 1, -3, 10**30]
pytestmark = pytest.mark.filterwarnings("ignore:divide by zero")  # a student's


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("course") for _ in SEEDS]
    for folder, seed in zip(folders, SEEDS, strict=True):
        write_homework(folder, seed, find_assignments())
    return folders


def read(course, name):
    return nbformat.read(course / "source" / name / f"{name}.ipynb", as_version=4)


def run(course, name, answers, hidden=True):
    """The names that the notebook defines, and the cells that fail."""
    names, failed = {}, set()
    with chdir(course / "source" / name):
        for cell in answer(read(course, name), answers).cells:
            code = cell.source if hidden else cell.source.split("# BEGIN HIDDEN")[0]
            try:
                exec(code if cell.cell_type == "code" else "", names)
            except AssertionError:
                failed.add(cell.metadata.nbgrader.grade_id.removeprefix("test_"))
    return names, failed


def numbers_of(names):
    return {name: names[name] for name in RIGHT.keys() - WRONG.keys() if name in names}


@pytest.mark.parametrize("name", SIMULATE)
def test_right_answers_pass_and_another_seeds_numbers_fail(courses, name):
    for course, other in zip(courses, [*courses[1:], courses[0]], strict=True):
        names, failed = run(course, name, RIGHT)
        assert not failed
        copied = {n: f"{n} = {value}" for n, value in numbers_of(names).items()}
        assert len(copied) >= 3
        assert run(other, name, copied)[1] == copied.keys()


@pytest.mark.parametrize("name", SIMULATE)
def test_the_model_answers_pass_and_only_hidden_tests_catch_a_slip(courses, name):
    names, failed = run(courses[0], name, {})
    assert not failed
    functions = WRONG.keys() & names.keys()
    assert len(functions) == 4
    skipped = {number: f"{number} = 0" for number in numbers_of(names)}
    for function in functions:
        answers = RIGHT | skipped | {function: WRONG[function]}
        assert function in run(courses[0], name, answers)[1]
        assert function not in run(courses[0], name, answers, hidden=False)[1]


@pytest.mark.parametrize("name", SIMULATE)
def test_the_marks_are_those_that_the_text_states(courses, name):
    cells = read(courses[0], name).cells
    points = [cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells]
    text = "\n".join(cell.source for cell in cells)
    assert sum(points) == sum(map(int, re.findall(r"\((\d) marks?\)", text))) == 20
    assert sum(map(int, re.findall(r"- \*\*(\d):", text))) == points[-2]


def test_no_problem_has_an_exercises_name():
    exercises = {name for lesson in LESSONS for name in exercises_of(lesson)}
    assert exercises and not exercises & RIGHT.keys()


def test_the_synthetic_recall_is_that_of_the_real_smote(courses):
    names, _ = run(courses[0], "scores", {})
    X, y = names["study"][["a0", "a1"]].to_numpy(), names["ill"].astype(int)
    sampler = SMOTE(sampling_strategy={1: 100_000}, random_state=0)
    new = sampler.fit_resample(X, y)[0][len(X) :]
    found = np.mean(new[:, 0] >= names["threshold"])
    assert found == pytest.approx(names["synthetic_recall"], abs=0.003)


def test_the_land_is_the_samplers_and_half_a_margin_is_enough(courses):
    names, _ = run(courses[0], "geometry", {})
    minority, majority = names["minority"], names["majority"]
    for a, b in names["pairs"]:
        start, end = add_margin(*no_mans_land(a, b, majority), 0.1)
        free = np.linalg.norm(b - a) * (1 - np.nan_to_num(end - start))
        assert names["free_length"](a, b, majority, 0.1) == pytest.approx(free)
        assert names["smallest_margin"](a, b, majority) <= 0.5
    X, y = np.vstack([minority, majority]), names["table"]["minority"].astype(int)

    def unsafe(margin):
        options = {"margin": margin, "standardize": False, "random_state": 0}
        sampler = GICaPS(sampling_strategy={1: 5_000}, **options)
        return intrusion(minority, sampler.fit_resample(X, y)[0][len(X) :], majority)

    assert unsafe(0.1) > unsafe(0.5) == 0


def test_the_decisions_agree_with_the_lessons_functions(courses):
    names, _ = run(courses[0], "decisions", {})
    ill, plain, smote, fold = (names[n] for n in ("ill", "plain", "smote", "fold"))
    threshold = cost_threshold(12)
    corrected = correct_risk(names["smote_threshold"], 0.5, ill.mean())
    assert corrected == pytest.approx(threshold)
    differences = [
        cost_per_100(ill[rows], smote[rows] > 0.5, 12)
        - cost_per_100(ill[rows], plain[rows] > threshold, 12)
        for rows in (fold == f for f in range(10))
    ]
    low, high = corrected_interval(differences, 10)
    assert (low + high) / 2 == pytest.approx(names["extra_cost"])
    t_for_ten_folds = 2.262157
    assert (high - low) / 2 == pytest.approx(t_for_ten_folds * names["extra_error"])


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder): file.read_bytes() for file in files}


def test_a_lecturers_files_are_kept_and_seeds_are_never_mixed(
    courses, tmp_path, capsys
):
    folder = tmp_path / "my 授業"
    main(["homework", str(folder)])
    assert contents(folder) == contents(courses[0])
    for name in "gradebook.db", "nbgrader_config.py", "source/scores/scores.ipynb":
        (folder / name).write_text("mine")
    whole = contents(folder)
    (folder / "source/geometry/geometry.ipynb").unlink()
    lacking = contents(folder)
    with pytest.raises(SystemExit):
        main(["homework", str(folder), "--seed", "1"])
    assert "not the data of seed 1" in capsys.readouterr().err
    assert contents(folder) == lacking
    main(["homework", str(folder)])
    assert capsys.readouterr().out.startswith("Wrote 1 file")  # and prints no answer
    assert contents(folder) == whole
