import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from pandas.testing import assert_frame_equal, assert_series_equal

from gicaps_edu import load_dataset, read_table
from gicaps_edu.tables import example_file, workbooks
from tools.make_untidy_example import untidy_wines

CLEAN = """\
âge,Größe,revenu,région,Résultat
34,1.75,23450.5,Zürich,bénin
51,1.625,1200,São Paulo,bénin
47,,-980.75,Málaga,décès
"""
X_CLEAN = pd.DataFrame(
    {
        "âge": [34, 51, 47],
        "Größe": [1.75, 1.625, np.nan],
        "revenu": [23450.5, 1200, -980.75],
        "région": ["Zürich", "São Paulo", "Málaga"],
    }
)
Y_CLEAN = pd.Series(["bénin", "bénin", "décès"], name="Résultat")
COMMAS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, label="y", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, label=label, **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "table.xlsx")
        return tmp_path / "table.xlsx"

    return workbook


def each_line(text, form):
    return "".join(form.format(line) + "\n" for line in text.splitlines())


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": COMMAS,
    "quoted decimal commas": each_line(COMMAS.replace(";", '","'), '"{}"'),
    "thousands": CLEAN.replace("23450.5", '"23,450.5"').replace("1200", '"1,200"'),
    "thousands by points": COMMAS.replace("23450", "23.450").replace("1200", "1.200"),
    "thousands by spaces": COMMAS.replace("23450", "23\u202f450"),
    "thousands by apostrophes": CLEAN.replace("23450", "23’450"),
    "typographic minus": CLEAN.replace("-", "−"),
    "full-width digits": CLEAN.replace("1.75", "１．７５"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": COMMAS.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "title": "Survey, 2024\n\n" + CLEAN,
    "padded title": "Survey;;;;\nBy;us;;;\n;;;;\n" + COMMAS,
    "title that is the label": "Résultat\n" + CLEAN,
    "Excel's hint": "sep=;\n" + COMMAS,
    "empty rows": each_line(CLEAN, "{}\n,,,,\n  "),
    "empty columns": each_line(CLEAN.replace(",", ",,"), ",{},,"),
    "spaces": each_line(CLEAN.replace(",", " , "), " {}\u3000"),
    "question mark": CLEAN.replace(",,", ",?,"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "dash": CLEAN.replace(",,", ",-,"),
}


@pytest.mark.parametrize("kind", SAME)
def test_each_way_of_saving_gives_the_clean_table(read, kind):
    X, y = read(SAME[kind], " RÉSULTAT")
    assert_frame_equal(X, X_CLEAN, check_exact=True)
    assert_series_equal(y, Y_CLEAN)


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-8-sig", "utf-16"])
def test_japanese(read, encoding):
    text = "健康診断の結果\r\n年齢,地域,診断\r\n34,東京,陰性\r\n５１,大阪,陽性\r\n"
    X, y = read(text.encode(encoding), "診断")
    assert X.to_dict("list") == {"年齢": [34, 51], "地域": ["東京", "大阪"]}
    assert y.tolist() == ["陰性", "陽性"]


def test_a_workbook_gives_the_clean_table(workbook):
    rows = [
        ["Survey"],
        [],
        [None, "âge ", "Größe", "revenu", None, "région", "Résultat"],
        [None, 34, 1.75, "23,450.5", None, "Zürich", "bénin"],
        [],
        [None, 51.0, 1.625, 1200, None, "São Paulo ", "bénin"],
        [None, "47", "#N/A", -980.75, None, "Málaga", "décès"],
    ]
    X, y = read_table(workbook(Notes=[["Read me", "first"]], Data=rows), "résultat")
    assert_frame_equal(X, X_CLEAN, check_exact=True)
    assert_series_equal(y, Y_CLEAN)


def test_two_sheets_with_the_label_need_a_choice(workbook):
    path = workbook(May=[["a", "y"], [1, 0]], June=[["a", "y"], [-999, 1], [2, 0]])
    with pytest.raises(ValueError, match=r"sheet=.*'May', 'June'"):
        read_table(path, "y")
    X, y = read_table(path, "y", sheet="june", missing=["-999"])
    assert X["a"].fillna(0).tolist() == [0, 2]
    assert y.tolist() == [1, 0]


@pytest.mark.parametrize("name", ["ionosphere", "page_blocks", "glass"])
def test_shipped_sets_read_as_pandas_reads_them(name):
    X, y = read_table(example_file().parents[1] / f"{name}.csv", "label")
    assert_frame_equal(X, load_dataset(name)[0])
    assert_series_equal(y, load_dataset(name)[1])


@pytest.mark.parametrize(
    ("content", "options", "values"),
    [
        ('a,y\n"1,234",p\n"1,234,567",q\n', {}, [1234, 1234567]),
        ("a;y\n1,234;p\n0,125;q\n", {}, [1.234, 0.125]),
        ("a;b;y\n1,234;0.5;p\n", {}, [1234]),
        ("a;b;y\n1,234;0,5;p\n", {}, [1.234]),
        ("a,y\n1.234,p\n", {}, [1.234]),
        ("a;y\n1,234;p\n", {"decimal": ","}, [1.234]),
        ("a;y\n1,234;p\n", {"decimal": "."}, [1234]),
        ('a,y\n"12,34,567",p\n', {}, [1234567]),
        ("a;y\n1,5E-3;p\n-inf;q\n", {}, [0.0015, -np.inf]),
        ("a;y\n12,5 %;p\n7 %;q\n", {}, [0.125, 0.07]),
        ('a,y\n"$1,200.50",p\n-$3,q\n', {}, [1200.5, -3]),
        ("a,y\nTRUE,p\nfalse,q\n", {}, [True, False]),
        ("a,y\n007,p\n120,q\n", {}, ["007", "120"]),
        ("a,y\n12345678901234567891,p\n", {}, ["12345678901234567891"]),
        ("a,y\n01.02.2024,p\n", {}, ["01.02.2024"]),
        ("a,y\n+,p\n-,q\nNone,q\n", {}, ["+", "-", "None"]),
        ("a,y\n1,p\nNA,q\n2b,q\n", {"text": "A"}, ["1", "NA", "2b"]),
        ('a,y\n"one; two,\n""three""",p\n', {}, ['one; two,\n"three"']),
        ("a:y\n1:p\n", {"separator": ":"}, [1]),
        ("Label,y\na,y\n1,p\n", {"header_line": 2}, [1]),
        ("a,y\nМосква,p\n".encode("cp1251"), {"encoding": "cp1251"}, ["Москва"]),
    ],
)
def test_values(read, content, options, values):
    assert read(content, **options)[0]["a"].tolist() == values


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["0", "1.0", "-1"], [0, 1, -1]),
        (["1", "2", "other"], ["1", "2", "other"]),
        (["1.1", "1.10"], ["1.1", "1.10"]),
        (["+", "-", "none"], ["+", "-", "none"]),
        (["TRUE", "FALSE"], [True, False]),
        (["y", "n"], ["y", "n"]),
    ],
)
def test_labels_stay_distinct(read, labels, expected):
    X, y = read(",a,y\n" + "".join(f"0,1,{label}\n" for label in labels))
    assert y.tolist() == expected
    assert list(X) == ["Unnamed: 0", "a"]


def test_no_row_is_dropped(read):
    X, y = read("a,y\n1,0\n1,0\n2,\n?,1\nNA,?\n")
    assert X["a"].isna().tolist() == [False, False, False, True, True]
    assert y.isna().tolist() == [False, False, True, False, True]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("Title\na,b,c\n1,2,p\n", {}, "no column 'y'.*line 2, are 'a', 'b', 'c'"),
        ("a,b,c\n1,2,y\n3,4,n\n", {}, "no column 'y'.*'a', 'b', 'c'"),
        ("1,2,p\n3,4,q\n", {}, "no column 'y'.*header_line="),
        ("a,Yy,yY\n1,2,3\n", {"label": "yy"}, "could mean 'Yy', 'yY'"),
        ("a,b,y\n1,2,p\n\n3,q\n4,5,p\n", {}, "Line 4 has 2 cells.* header has 3"),
        ("a,b,y\n1,2,p\n3,4,5,q\n", {}, "Line 3 has 4 cells"),
        ("a,y,b\n1,p,2\n3,q,\n3,5,q,\n", {}, "Line 4 has 4 cells"),
        ('a,y\n1,"p\n2,q\n', {}, "Line 2 opens a quotation mark"),
        ("a,y\n1,p\n2,p\nabout 3,q\n", {}, "'a'.*'about 3' on line 4.*missing=.*text="),
        ("a,y\n1,p\n2,p\n10²,q\n", {}, "'10²' on line 4"),
        ("a,y\n1,p\n2,p\n3%,q\n", {}, "'3%' on line 4"),
        ('a,y\n5,p\n"1,234",q\n', {}, "'a' has '1,234' on line 3.*decimal="),
        ("a;y\n1.234;p\n", {}, "'a' has '1.234' on line 2.*decimal="),
        ("a;b;c;y\n1,234;0.5;0,5;p\n", {}, "'a' has '1,234' on line 2.*decimal="),
        ("a;y\n1.5;p\n2,5;q\n", {}, "'a' mixes.*line 2.*line 3"),
        ("a;y\n1.5;p\n", {"decimal": ","}, "'1.5' on line 2, which is no number"),
        ("a,a,y\n1,2,p\n", {}, "Two columns are named 'a'"),
        ("y\np\n", {}, "no column beside the label"),
        ("", {}, "is empty"),
        ("\n,,\n", {}, "is empty"),
        ("a,y\n", {}, "no rows under the header"),
        (bytes(range(256)), {}, "not text.*encoding="),
        (CLEAN.encode("cp1252"), {"encoding": "utf-8"}, "not text in utf-8"),
        ("a,y\n1,p\n", {"decimal": ";"}, "decimal must be"),
        ("a,y\n1,p\n", {"separator": "tab"}, "separator must be"),
        ("a,y\n1,p\n", {"header_line": 0}, "header_line=0"),
        ("a,y\n1,p\n", {"text": ["b"]}, "text= names 'b'"),
    ],
)
def test_messages_name_the_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        read_table(tmp_path / "absent.csv", "y")
    for name, message in [("old.xls", "Save it as"), ("a.xlsx", "not a readable")]:
        (tmp_path / name).write_bytes(b"a,y\n1,p\n")
        with pytest.raises(ValueError, match=message):
            read_table(tmp_path / name, "y")


def test_size_limits(tmp_path, workbook, monkeypatch):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(201_000_000)
    with pytest.raises(ValueError, match="201 MB, and the limit is 200 MB"):
        read_table(tmp_path / "large.csv", "y")
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(ValueError, match=r"Unpacked.*the limit"):
        read_table(workbook(Data=[["a", "y"], [1, 0]]), "y")


def test_the_example_is_what_its_script_makes():
    assert example_file().read_bytes() == untidy_wines()
    X, _ = read_table(example_file(), "verdict")
    assert (
        X["Density"].tolist() == load_dataset("wine_quality_red")[0]["density"].tolist()
    )
