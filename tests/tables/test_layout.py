"""Missing headers, rows that are not data, and the lines that rows came from."""

import json
import pickle
import re

import pandas as pd
import pytest

from gicaps_edu import read_table
from gicaps_edu._intake.source import not_data, source_lines, source_name

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
HEADER = "name,age,dose,y"
ROWS = ["Ann,34,1.5,0", "Bo,51,2.5,1", "Cy,47,0.5,0", "Di,29,4.5,1"]


@pytest.mark.parametrize(
    ("content", "label"),
    [
        ("30,64,1,1\n31,62,3,1\n34,59,0,2\n", 3),
        ("30,64,1,1\n31,62,3,1\n34,59,0,2\n", 4),
        ("30,64,1,1\n1,2,3,4\n34,59,0,2\n", 3),
        ("5.1;3.5;setosa\n4.9;3.0;setosa\n6.1;2.2;other\n", "setosa"),
        ("P1,3.5,1\nP2,3.0,0\nP3,2.2,1\n", 1),
        ("red,yes,ill\nred,no,well\nblue,yes,ill\n", "ill"),
    ],
)
def test_a_missing_header_is_noticed(read, content, label):
    with pytest.raises(ValueError, match=r"header seems to be missing.*header_line=0"):
        read(content, label)


def test_header_line_0_numbers_the_columns(read, workbook):
    rows = [[30, 64, 1, 1], [31, 62, 3, 1], [34, 59, 0, 2]]
    text = "".join(";".join(map(str, row)) + ";\n" for row in rows)
    for X, y in [
        read(text, 4, header_line=0),
        read_table(workbook(Data=rows), "4", header_line=0),
    ]:
        assert X.to_dict("list") == {
            "1": [30, 31, 34],
            "2": [64, 62, 59],
            "3": [1, 3, 0],
        }
        assert (y.name, y.tolist()) == ("4", [1, 1, 2])


@pytest.mark.parametrize(
    "header", ["2019,2020,2021", "2021,2020,y", "0,1,2", "land,2020,2021", "400,450,y"]
)
def test_numbers_may_be_names(read, header):
    *names, label = header.split(",")
    X, y = read(f"{header}\n5,7,0\n6,8,1\n", label)
    assert (list(X), y.tolist()) == (names, [0, 1])


@pytest.mark.parametrize("form", ["text", "workbook"])
@pytest.mark.parametrize(
    ("line", "row", "kind"),
    [
        (6, "Total,161,9,2", "a total"),
        (6, "Total,161,9,1", "a total"),
        (6, "合計,161,9,", "a total"),
        (6, "Mean (n=4),40.25,2.25,0.5", "a total"),
        (6, ",161,9,2", "a total"),
        (4, "Subtotal,85,4,", "a total"),
        (2, ",years,mg/kg,", "a row of units"),
        (2, ",-,-,", "a row of units"),
        (2, "氏名,年齢,用量,診断", "a second header"),
        (2, "Full name,Age at entry,Daily dose,Outcome", "a second header"),
        (4, HEADER, "a second header"),
        (6, "Source: the ward's register", "a note"),
        (6, "※単位は省略,,,", "a note"),
        (6, "Note: doses, where known, are daily", "a note"),
    ],
)
def test_rows_that_are_not_data_are_named(read, workbook, form, line, row, kind):
    lines = [HEADER, *ROWS]
    lines.insert(line - 1, row)

    def attempt(**options):
        if form == "text":
            return read("\n".join(lines), **options)
        cells = [
            [
                float(c) if re.fullmatch(r"[\d.]+", c) else c or None
                for c in one.split(",")
            ]
            for one in lines
        ]
        return read_table(workbook(Data=cells), "y", **options)

    message = (
        rf"^Line {line} seems to be (a row of units or )?{kind}.*skip_lines=\[{line}\]"
    )
    with pytest.raises((ValueError, UserWarning), match=message):
        attempt()
    X, y = attempt(skip_lines=[line])
    assert X["age"].tolist() == [34, 51, 47, 29]
    assert y.tolist() == [0, 1, 0, 1]


def test_a_total_in_a_column_of_numbers_or_dates(read):
    for first, options in [("{}", {}), ("2024-01-0{}", {"dates": ["a"]})]:
        rows = "".join(f"{first.format(n)},{n},{n % 2}\n" for n in range(1, 5))
        with pytest.raises(
            ValueError, match=r"Line 6 .*total.*Line 8 .*note.*\[6, 8\]"
        ):
            read(f"a,b,y\n{rows}Total,10,2\n\nBy the ward\n", **options)


def test_a_note_of_several_lines_is_skipped_whole(read):
    X, _ = read('a,y\n1,p\n"See\nbelow"\n2,q\n', skip_lines=3)
    assert source_lines(X).tolist() == [2, 5]


@pytest.mark.parametrize(
    "content",
    [
        "knee,age,y\ntotal,60,0\npartial,70,1\ntotal,65,1\ntotal,71,0\n",
        "name,age,y\nAnn,,0\nBo,51,1\nCy,47,0\nDi,,\n",
        "name,age,y\nAnn,?,rare\nBo,51,p\nCy,47,p\nDi,NA,other\n",
        "a,b,y\n1,0,0\n0,1,1\n0,0,0\n1,1,1\n",
    ],
)
def test_odd_rows_of_data_pass_without_a_word(read, content):
    assert len(read(content)[0]) == 4


def test_a_total_that_reads_is_kept_and_marked(read):
    with pytest.warns(UserWarning, match="Line 6 seems to be a total"):
        X, _ = read("\n".join([HEADER, *ROWS, "Total,161,9,2"]))
    assert not_data(X) == {4: "a total"}
    assert not_data(X.sort_values("age", ascending=False)) == {0: "a total"}
    assert not_data(X[:4]) == {}


def test_lines_follow_their_rows_or_are_withheld(read):
    X, _ = read('Title\n\nname,age,y\n"A\nnn",34,0\n\nBo,,1\n,,\nCy,29,0\n')
    assert source_name(X[["age"]]) == "table.csv"
    assert isinstance(X.index, pd.RangeIndex)
    assert source_lines(X).tolist() == [4, 7, 9]
    assert source_lines(X.sort_values("age")).tolist() == [9, 4, 7]
    assert source_lines(X[1:].fillna(0)).tolist() == [7, 9]
    assert source_lines(X.assign(age=X["age"] * 2)).tolist() == [4, 7, 9]
    assert source_lines(X.sort_values("age", ignore_index=True)) is None
    assert source_lines(X[1:].reset_index(drop=True)) is None
    assert source_lines(X.to_numpy()) is None


def test_no_rows_travel_with_a_saved_part_of_the_table(read):
    X, _ = read("name,age,y\nSecret,34,0\nBo,51,1\n")
    assert b"Secret" not in pickle.dumps(X[["age"]])
    assert (
        json.loads(json.dumps(X.attrs))["source"] == "table.csv"
    )  # as to_parquet needs
