"""Dates, ARFF and KEEL files, and what a workbook hides."""

import datetime
from zipfile import ZipFile

import pandas as pd
import pytest

from gicaps_edu import read_table
from gicaps_edu._intake.dates import are_dates
from gicaps_edu._intake.source import source_lines

SPELLINGS = [
    *(
        "2024-01-05",
        "2024/1/5",
        "2024.01.05",
        "２０２４／１／５",
        "2024-01-05T00:00:00Z",
    ),
    *("5 Jan 2024", "5th January 2024", "Jan 5, 2024", "05-JAN-2024", "Fri 5 Jan 2024"),
    *("2024年1月5日", "2024年01月05日(金)", "令和6年1月5日"),
]


def days(read, cells, form=None):
    content = "day;y\n" + "".join(f"{cell};p\n" for cell in cells)
    return read(content, dates={"Day": form} if form else ["day"])[0]["day"]


def test_each_spelling_is_the_same_day(read):
    found = days(read, [*SPELLINGS, "20240105", "", "?"])
    assert found[:-2].tolist() == [pd.Timestamp(2024, 1, 5)] * (len(SPELLINGS) + 1)
    assert found[-2:].isna().all()
    assert all(are_dates(pd.Series([one])) for one in [*SPELLINGS, "03/04/2024"])
    assert not any(
        are_dates(pd.Series([one])) for one in ["1.2.3", "May", "2024", "3-4"]
    )


@pytest.mark.parametrize(
    ("cells", "form", "first"),
    [
        (["03/04/2024", "13/04/2024"], None, "2024-04-03"),
        (["03/04/2024", "4/13/2024"], None, "2024-03-04"),
        (["03.04.2024 9:30", "13.04.2024"], None, "2024-04-03 09:30"),
        (["3/4/2024 3:05 PM", "4/13/2024 1:00 AM"], None, "2024-03-04 15:05"),
        (["03/03/2024"], None, "2024-03-03"),
        (["03/04/2024", "2024-05-06"], "%d/%m/%Y", "2024-04-03"),
        (["03/04/24"], "%m/%d/%y", "2024-03-04"),
        (["2024年1月5日 9時5分"], None, "2024-01-05 09:05"),
        (["2024-01-05 09:00+09:00"], None, "2024-01-05"),
    ],
)
def test_dates_that_the_column_or_the_user_settles(read, cells, form, first):
    assert days(read, cells, form)[0] == pd.Timestamp(first)


@pytest.mark.parametrize(
    ("cells", "form", "message"),
    [
        (["2024-01-05", "03/04/2024"], None, "'03/04/2024' on line 3.*%d/%m/%Y"),
        (["13/04/2024", "04/13/2024"], None, "'04/13/2024' on line 3.*one order"),
        (["24/01/05"], None, "two digits"),
        (["5-Jan-60"], None, "two digits"),
        (["2024-02-30"], None, "'2024-02-30' on line 2, which is no date"),
        (["2024/13/1"], None, "no date"),
        (["Jan 2024"], None, "no date"),
        (["today"], None, "no date"),
        (["today"], "%d/%m/%Y", "no date"),
        (["04/13/2024"], "%d/%m/%Y", "no date of the form"),
        (["03/04/2024"], "day first", "no date of the form"),
    ],
)
def test_dates_in_doubt_are_asked_about(read, cells, form, message):
    with pytest.raises(ValueError, match=message):
        days(read, cells, form)


def test_a_workbooks_dates_are_text_unless_asked_for(workbook):
    rows = [["day", "y"], [datetime.date(2024, 1, 5), 0], ["5 Jan 2024", 1]]
    path = workbook(Data=rows)
    assert read_table(path, "y")[0]["day"].tolist() == ["2024-01-05", "5 Jan 2024"]
    assert set(read_table(path, "y", dates="day")[0]["day"]) == {
        pd.Timestamp(2024, 1, 5)
    }


ARFF = r"""% Cars, for a test
@RELATION cars
@ATTRIBUTE 'top speed' NUMERIC
@attribute doors {2,4,more}
@attribute note string
@attribute Class {p,n}

@DATA
1.250,2,'it\'s, 5%',p
% a comment
?, 4, "007", n % another
{0 2.5, 1 more, 2 'a b', 3 n}
{2 x}
"""
KEEL = """@relation yeast
@attribute Mcg real[0.11, 0.89]
@attribute Sex{M, F}
@attribute Class {positive, negative}
@inputs Mcg, Sex
@outputs Class
@data
0.58, M, negative
<null>, F, positive
"""


def test_arff(tmp_path):
    (tmp_path / "cars.arff").write_text(ARFF)
    X, y = read_table(tmp_path / "cars.arff", "class")
    assert X.fillna(-1).to_dict("list") == {
        "top speed": [1.25, -1, 2.5, 0],
        "doors": ["2", "4", "more", "2"],
        "note": ["it's, 5%", "007", "a b", "x"],
    }
    assert y.tolist() == ["p", "n", "n", "p"]
    assert source_lines(X).tolist() == [9, 11, 12, 13]


def test_keel(tmp_path, read):
    (tmp_path / "yeast.dat").write_text(KEEL, newline="\r\n")
    X, y = read_table(tmp_path / "yeast.dat", "Class")
    assert X.fillna(-1).to_dict("list") == {"Mcg": [0.58, -1], "Sex": ["M", "F"]}
    assert y.tolist() == ["negative", "positive"]
    with pytest.raises(ValueError, match="Line 10 has 2 cells"):
        read(KEEL + "0.1, M\n0.2, F, positive\n", "Class")
    with pytest.raises(ValueError, match="no line @data"):
        read(KEEL.replace("@data", ""), "Class")


def test_a_formula_with_no_saved_result(workbook):
    path = workbook(Data=[["a", "y"], [1, 0], [2, 1], ["=A2+A3", 0]], Other=[["=1"]])
    with pytest.raises(ValueError, match="1 formula, first in cell A4, with no saved"):
        read_table(path, "y")
    assert read_table(path, "y", skip_lines=[4])[0]["a"].tolist() == [1, 2]

    zeros = path.with_stem("zeros")  # as XlsxWriter leaves them
    with ZipFile(path) as source, ZipFile(zeros, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for empty in (b"<v/>", b"<v />", b"<v></v>"):
                content = content.replace(empty, b"<v>0</v>")
            target.writestr(name, content)
    with pytest.raises(ValueError, match="cell A4, with no saved"):
        read_table(zeros, "y")


def test_an_error_in_a_cell_is_no_silent_gap(workbook):
    path = workbook(
        Data=[[], [None, "a", "y"], *[[None, a, 0] for a in (1, "#REF!", 3)]]
    )
    with pytest.raises(ValueError, match="'#REF!' on line 4"):
        read_table(path, "y")


def test_a_cell_far_from_the_table_is_refused_before_memory_runs_out(workbook):
    path = workbook(Data=[["a", "y"], *[[]] * 5000, {"XFD": 1}])
    with pytest.raises(ValueError, match="column XFD and line 5002"):
        read_table(path, "y")


def test_an_empty_workbook_and_an_unknown_sheet(workbook):
    with pytest.raises(ValueError, match="is empty"):
        read_table(workbook(), "y")
    with pytest.raises(ValueError, match=r"sheet=.*'Data'"):
        read_table(workbook(Data=[["a", "y"], [1, 0]]), "y", sheet="other")
