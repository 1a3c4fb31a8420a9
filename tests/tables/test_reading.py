import numpy as np
import pandas as pd
import pytest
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
GUESSED = pytest.mark.filterwarnings("ignore:The file is not UTF-8")
COMMAS = CLEAN.replace(",", ";").replace(".", ",")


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


@GUESSED
@pytest.mark.parametrize("kind", SAME)
def test_each_way_of_saving_gives_the_clean_table(read, kind):
    X, y = read(SAME[kind], " RÉSULTAT")
    assert_frame_equal(X, X_CLEAN, check_exact=True)
    assert_series_equal(y, Y_CLEAN)


@GUESSED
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
        ("a、y\n1.5、p\n", {"separator": "、"}, [1.5]),
        ('a、y\n"b、c"、p\n', {"separator": "、"}, ["b、c"]),
        ("a  y\n 1   p\n22   q\n", {"separator": " "}, [1, 22]),
        ("a,y\n$-,p\n$5,q\n $ -   ,q\n", {}, [0, 5, 0]),
        ("a;y\n- €;p\n5,5 €;q\n", {}, [0, 5.5]),
        ("a,y\n$-,p\n5,q\n", {}, [0, 5]),
        ("a,y\n$(2.50),p\n($3),q\n$4,q\n", {}, [-2.5, -3, 4]),
        ("a,y\n▲2,p\n4,q\n", {}, [-2, 4]),
        ("a,y\n(1),p\n(2),q\n", {}, ["(1)", "(2)"]),
        ("a,y\n08,p\n14,q\n09,q\n", {}, ["08", "14", "09"]),
        ("a,y\n08,p\n14,q\n09,q\n", {"numbers": ["A"]}, [8, 14, 9]),
        ("a,y\n-12345678901234567,p\n", {}, ["-12345678901234567"]),
        ('a,b,y\n1.250,"1,2",x\n2.375,3,y\n', {"text": "b"}, [1.25, 2.375]),
        ("a;b;y\n1.250;1,5;x\n2.375;3;y\n", {}, [1250, 2375]),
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
        ("a,y\n1,p\n", {"text": ["b"]}, "no column 'b' for text="),
        ("a,y\n1,p\n", {"missing": {"b": [0]}}, "no column 'b' for missing="),
        ("a,y\n1,p\n", {"text": "a", "dates": "a"}, "'a' in only one"),
        ("a,y\n1,p\n", {"skip_lines": [0]}, "counts lines from 1"),
        ("a,y\n1,p\n", {"header_line": -1}, "header_line=-1"),
        ("a,y\n1,p\n", {"encoding": "klingon"}, "knows no encoding"),
        ("a,y\n1,p\n2,p\nlow,q\n", {}, r"missing=\{'a': \["),
        ('a,b,y\n1.250,"1,2",x\n2.375,3,y\n', {}, r"'b'.*list.*text=\['b'\]"),
        ('a,b,y\n1.5,"1,2",x\n2.5,"2,3",y\n', {}, r"'b'.*list.*text=\['b'\]"),
        ('a,b,y\n1.250,"3,1",x\n2.375,3,y\n', {}, "'a' has '1.250'.*decimal="),
        ("a\tb\ty\n1.250\t1,2\tx\n2.375\t3\ty\n", {}, "'a' has '1.250'.*decimal="),
        ('a,y\n1,"p\n2,q\n3,"r"\n', {}, "Line 2 opens a quotation mark"),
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


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    ("usual", "late", "expected"),
    [
        ("12", "007", "007"),
        ("12", '"007"', "007"),
        ("12", "12345678901234567", "12345678901234567"),
        ("12", "1.5", 1.5),
        ("12", "１２", 12),
        ("0.5", '"1,234.5"', 1234.5),
        ("0.5", "0.30000000000000004", 0.1 + 0.2),
        ('"0,5"', '"1,05"', 1.05),
        ("", "word", "word"),
    ],
)
def test_a_cell_far_below_the_first_rows_counts(read, separator, usual, late, expected):
    rows = [f"{cell}{separator}p" for cell in ["a", *[usual] * 250, late]]
    assert read("\n".join(rows), "p", header_line=1)[0]["a"].iloc[-1] == expected


@pytest.mark.parametrize(
    ("late", "message"),
    [
        ("1;p", "Line 252 has 2 cells"),
        ("1;2;p;3", "Line 252 has 4 cells"),
        ('1;2;"p', "Line 252 opens a quotation mark"),
        ("1;low;p", "'low' on line 252"),
        ("1;1.250;p", "'1.250' on line 252.*decimal="),
    ],
)
def test_a_fault_far_below_the_first_rows_is_found(read, late, message):
    with pytest.raises(ValueError, match=message):
        read("a;b;y\n" + "1;2;p\n" * 250 + late + "\n1;2;q\n")


@pytest.mark.parametrize("dash", "－−ー-")
def test_a_dash_among_numbers_is_no_value_and_wide_labels_are_numbers(read, dash):
    X, y = read(f"a,y\n{dash},１\n５,０\n")
    assert X["a"].fillna(-1).tolist() == [-1, 5]
    assert y.tolist() == [1, 0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("label", ["≥5", "○", "×", "não", "良", "±", "5µg"])
@pytest.mark.parametrize("n_rows", [2, 2000])
def test_utf_8_is_never_taken_for_something_else(read, label, n_rows):
    rows = "".join(f"{n / 8},{label if n % 9 == 0 else 0}\n" for n in range(n_rows))
    assert set(read("a,y\n" + rows)[1]) == {label, "0"}


@pytest.mark.parametrize(("word", "encoding"), [("não", "cp1252"), ("良", "shift_jis")])
def test_a_guess_at_a_legacy_encoding_is_said(read, recwarn, word, encoding):
    content = f"a,y\n1,{word}\n2,{word}\n".encode(encoding)
    with pytest.warns(UserWarning, match="(1252|Shift-JIS).*encoding=") as caught:
        guessed = read(content)[1][0]
    assert guessed in str(caught[0].message)
    assert caught[0].filename.endswith("conftest.py")
    assert read(content, encoding=encoding)[1][0] == word
    assert not recwarn


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "UTF8", "latin-1", "utf-32", "cp850"]
)
def test_any_named_encoding(read, encoding):
    X, y = read("é,y\n1,não\n".encode(encoding), encoding=encoding)
    assert (list(X), y[0]) == (["é"], "não")


@pytest.mark.parametrize("zero", [[0], ["0"], 0, [0.0]])
def test_no_value_in_one_column(read, zero):
    content = "glucose,births,y\n0,0,0\n0.0,1,1\n5.5,0,0\n"
    X, y = read(content, missing={"Glucose": zero})
    assert X.fillna(-1).to_dict("list") == {
        "glucose": [-1, -1, 5.5],
        "births": [0, 1, 0],
    }
    assert y.tolist() == [0, 1, 0]


def test_a_list_of_no_values_does_not_take_a_class_in_silence(read):
    for labels in ["0101", "0120"]:
        with pytest.raises(ValueError, match=r"class '0', of 2 rows.*missing=\{"):
            read("a,y\n" + "".join(f"5,{one}\n" for one in labels), missing=["0"])
    content = "a,y\n1,p\nunknown,q\n3,unknown\n"
    with pytest.warns(UserWarning, match="class 'unknown', of 1 row"):
        X, y = read(content, missing=["unknown"])
    assert (X["a"].count(), y.count()) == (2, 2)
    assert read(content, missing={"a": "unknown", "y": "unknown"})[1].count() == 2


def test_a_list_typed_among_a_workbooks_numbers_is_no_fraction(workbook):
    path = workbook(answers=[["boxes", "y"], ["1,2", "p"], [3, "q"]])
    with pytest.raises(ValueError, match="may be a list"):
        read_table(path, "y")
    assert read_table(path, "y", text="boxes")[0]["boxes"].tolist() == ["1,2", "3"]


def test_new_rows_need_no_label(read, workbook):
    rows = [["New cases"], ["age", "ward"], [30, "north"], [41, "south"]]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    for X, y in read(text, label=None), read_table(workbook(new=rows), None):
        assert X.to_dict("list") == {"age": [30, 41], "ward": ["north", "south"]}
        assert y.isna().tolist() == [True, True]


def test_a_long_column_is_judged_as_a_whole(read):
    first = "a,b,c,y\n" + "1,1,1,p\n" * 5_000
    X, _ = read(first + "2.5,007,?,q\n" * 10)
    assert X.iloc[[0, -1]].fillna(-1).values.tolist() == [[1, "1", 1], [2.5, "007", -1]]
    with pytest.raises(ValueError, match="'True' on line 5002"):
        read(first + "True,1,1,q\n" * 10)
