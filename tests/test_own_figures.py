"""The article's figures from other settings and from a user's table."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE

from gicaps_edu import article
from gicaps_edu.article_figures import NOTES, article_figures, write_figures
from gicaps_edu.cli import main
from gicaps_edu.simulation import Scenario
from tests.plots.cases import SETTINGS, made_up
from tests.plots.faults import point_faults, text_faults


@pytest.fixture(scope="module")
def drawn():
    return {name: article_figures(**settings) for name, settings in SETTINGS.items()}


def points(picture, panel=0):
    return {
        c.get_label(): c.get_offsets().data for c in picture.axes[panel].collections
    }


@pytest.mark.parametrize("case", SETTINGS)
def test_every_figures_points_lie_within_its_axes_and_fill_them(drawn, case):
    for name, figure in drawn[case].items():
        if not isinstance(figure, pd.DataFrame):
            assert point_faults(figure) == [], name
    assert text_faults(drawn[case]["smote-vs-gicaps"], width=12) == []


def test_the_settings_reach_the_figures(drawn):
    figures = drawn["gaussian"]
    X, y = Scenario(30, 1000, 20, shape="gaussian").draw(0)
    new = SMOTE(k_neighbors=3, random_state=0).fit_resample(X, y)[0][len(X) :]
    shown = points(figures["smote-by-dimension"], panel=2)
    np.testing.assert_array_equal(shown["Real minority"], X[y == 0, :2])
    np.testing.assert_allclose(shown["SMOTE"], new[:, :2])
    assert {"correlations-5d", "correlations-20d", "smote-2d-vs-5d"} < figures.keys()
    X, y = Scenario(30, 1000, majority_high=300, shape="gaussian").draw(0)
    shown = points(figures["smote-gicaps-overlay"])
    recipe = article.oversample(X, y, H=970, k=3)
    np.testing.assert_array_equal(shown["Article's GICaPS"], recipe)
    assert "square" not in figures["overlap"].alt
    assert "in the square" in drawn["correlated"]["overlap"].axes[0].get_title()


@pytest.mark.parametrize(
    ("case", "said", "H"),
    [
        ("correlated", "generates 0 of 1,000", 1000),
        ("gaussian", "only add noise to a real one", 970),
        ("page_blocks", None, 0),
    ],
)
def test_ours_is_shown_if_the_articles_gicaps_adds_little(drawn, case, said, H):
    beside, over = drawn[case]["smote-vs-gicaps"], drawn[case]["smote-gicaps-overlay"]
    assert len(beside.axes) == (3 if said else 2)
    assert len(points(over).get("Our GICaPS", [])) == H
    for picture in beside, over:
        assert (said or "synthetic samples") in " ".join(picture.get_suptitle().split())


def test_a_minority_too_large_for_all_pairs_still_gets_figures():
    scenario = Scenario(2100, 2500, majority_high=210)
    figures = article_figures(scenario=scenario, dimensions=[2])
    assert "generates nothing" in figures.notes[-1]
    shown = points(figures["smote-gicaps-overlay"])
    assert (len(shown["SMOTE"]), len(shown["Our GICaPS"])) == (400, 2500)


def test_a_table_is_drawn_in_its_own_units_and_names(drawn):
    (X, y), figures = SETTINGS["page_blocks"]["data"], drawn["page_blocks"]
    shown, ax = points(figures["original-data"]), figures["original-data"].axes[0]
    np.testing.assert_array_equal(shown["Real minority"], X[y == "picture"])
    np.testing.assert_array_equal(shown["Majority"], X[y != "picture"])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("area", "black_fraction")
    note = figures["original-data"].legends[0].get_title().get_text()
    assert "picture" in note and "standard deviations" in note
    real = figures["correlations-2d"].loc["real"]
    np.testing.assert_allclose(real.loc[X.columns, X.columns], X[y == "picture"].corr())
    for left_out in "smote-three-draws", "comparison-original":
        assert left_out not in figures
        assert f"{left_out} is left out: " in " ".join(figures.notes)


@pytest.mark.parametrize("labels", [(1, 0), (0, 1), ("z", "a"), (True, False)])
def test_neither_units_nor_labels_change_the_samples(labels):
    origin, unit = np.array([-7e-6, 3e12]), np.array([1e-9, 1e10])
    plain = article.Scene.from_table(*made_up())
    other = article.Scene.from_table(
        *made_up(*np.transpose([origin, unit]), labels=labels)
    )
    assert other.label == str(labels[0])
    for made in [
        lambda scene: scene.smote_points,
        lambda scene: scene.recipe_points(200),
        lambda scene: scene.gicaps_points(200),
        lambda scene: np.array(article.projection_example(scene)),
    ]:
        np.testing.assert_allclose(
            (made(other) - origin) / unit, made(plain), atol=1e-6
        )


def test_the_noise_is_the_same_share_of_the_spread_as_in_the_article():
    X, y = made_up(up=(0, 1e6))
    scene = article.Scene.from_table(X, y)
    new = scene.recipe_points(180)
    offsets = (new[:, None] - scene.real) / X.std(ddof=0).to_numpy() * 500 / 12**0.5
    noise = offsets[(np.abs(offsets) < 1.5).all(axis=2)]
    np.testing.assert_allclose(noise.min(axis=0), 0, atol=0.05)
    np.testing.assert_allclose(noise.max(axis=0), 1, atol=0.05)


X, y = made_up()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"data": (X.assign(ward="east"), y)}, "'ward' holds text.*'east'"),
        ({"data": (X.assign(day=pd.Timestamp(0)), y)}, "'day' holds text, dates"),
        (
            {"data": (X.mask(X.index.to_series() == 3, axis=0), y)},
            "'age' has 1 missing",
        ),
        ({"data": (X.assign(age=np.inf), y)}, "214 missing or infinite"),
        ({"data": (X.assign(age=7), y)}, "'age' is 7 in every row"),
        ({"data": (X[["age"]], y)}, "2 to 100 numeric columns"),
        ({"data": (X[["age", "age"]], y)}, "'age' is there twice"),
        ({"data": (X, y.mask(y.index == 5))}, "'class' has 1 missing"),
        ({"data": (X, y[:-1])}, "214 rows, but y has 213"),
        ({"data": (X, y[::-1])}, "different orders"),
        ({"data": (X, X["age"])}, "measurements, not classes"),
        ({"data": (X, y * 0)}, "more than 1 class"),
        ({"data": (X, np.arange(214) % 2)}, "no minority"),
        ({"data": (X[:0], y[:0])}, "no rows"),
        ({"data": (X[:10], y[:10])}, "only one point"),
        ({"data": (X[:40], y[:40])}, "has 3 rows, so k must be 1 to 2, not 5"),
        ({"data": X}, "a pair"),
        ({"data": (X, y), "scenario": Scenario()}, "not both"),
        ({"k": 10}, "10 minority rows, k must be .* 1 to 9"),
        ({"H": 0}, "H must be"),
        ({"dimensions": [1, 2]}, "dimension must be"),
        ({"dimensions": []}, "1 to 9 dimensions"),
        ({"scenario": Scenario(10, 5_000_000)}, "up to 1,000,000 rows"),
        ({"format": "jpg"}, "png, svg or pdf"),
        ({"width": float("nan")}, "4 to 60 centimetres"),
    ],
)
def test_bad_input_names_its_cause_and_changes_no_file(tmp_path, settings, cause):
    earlier = tmp_path / "original-data.png"
    earlier.write_bytes(b"earlier")
    with pytest.raises(ValueError, match=cause):
        write_figures(tmp_path, **settings)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


@pytest.fixture
def file(tmp_path):
    table = X.set_axis(["=1+1", "年収"], axis=1).assign(ward="east", ill=y)
    table.to_csv(
        tmp_path / "t.csv", sep=";", decimal=",", index=False, encoding="cp932"
    )
    return str(tmp_path / "t.csv")


@pytest.mark.slow
def test_the_command_draws_a_files_numeric_columns(file, tmp_path, capsys):
    (tmp_path / "smote-three-draws.png").write_bytes(b"earlier")
    options = ["--data", file, "--label", "ill", "--format", "svg", "--width", "16"]
    main(["figures", str(tmp_path), *options, "--encoding", "cp932"])
    said = capsys.readouterr().out
    assert (tmp_path / NOTES).read_text("utf-8") in said
    assert "The axes are '=1+1' and '年収'" in said
    assert "Kept from an earlier export: smote-three-draws.png" in said
    assert (tmp_path / "smote-three-draws.png").read_bytes() == b"earlier"
    assert 'width="453.543pt"' in (tmp_path / "overlap.svg").read_text("utf-8")
    table = (tmp_path / "correlations-2d.csv").read_text("utf-8")
    assert table.startswith("\ufeffminority,feature,'=1+1,年収\nreal,'=1+1,1.000,")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--data FILE", "needs --label"),
        ("--data FILE --label sick", "sick"),
        ("--data FILE --label ill --features 年収 agee", "no feature 'agee'.*'年収'"),
        ("--data FILE --label ill --features 年収", "need two features"),
        ("--data FILE --label ill --features 年収 ward", "'ward' holds text"),
        ("--data FILE --label ill --minority 30", "for simulated data"),
        ("--data nowhere.csv --label ill", "nowhere.csv"),
        ("--label ill", "give --data"),
        ("--minority 400", "must be the smaller class"),
    ],
)
def test_the_command_names_a_mistake(file, tmp_path, options, cause):
    options = options.replace("FILE", "FILE --encoding cp932")
    words = [file if word == "FILE" else word for word in options.split()]
    with pytest.raises(SystemExit, match=cause):
        main(["figures", str(tmp_path / "out"), *words])
    assert not (tmp_path / "out").exists()


def test_the_command_passes_on_every_setting(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(
        "gicaps_edu.article_figures.write_figures",
        lambda _folder, _seed, **settings: calls.append(settings) or [],
    )
    options = "--minority 30 --majority 1000 --shape gaussian --correlation -0.02 "
    options += "--k 3 --H 970 --dimensions 2 5 20"
    main(["figures", str(tmp_path), *options.split()])
    scenario = Scenario(30, 1000, shape="gaussian", correlation=-0.02)
    assert calls == [dict(scenario=scenario, k=3, H=970, dimensions=[2, 5, 20])]
