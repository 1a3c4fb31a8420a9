"""Merged cells, ARFF and KEEL as specified, other programs' files, and encodings."""

import random
from zipfile import ZipFile

import pandas as pd
import pytest
from openpyxl import load_workbook

from gicaps_edu import read_table
from gicaps_edu.tables.layout import PANDAS_READS, read_cells

VISITS = [["patient", "dose", "y"], ["A", 1, "p"], ["", 2, ""], ["", 3, "n"]]
VISITS += [["", 4, "n"], ["B", 5, "p"], ["", "", ""], ["", 6, "n"]]
# A spans three visits, a label two, and B an empty row. Dose 4 has no patient.
MERGED = {(1, 0): 3, (1, 2): 2, (5, 0): 3}


def merged_xlsx(workbook, tmp_path):
    path = workbook(Data=[[cell or None for cell in row] for row in VISITS])
    book = load_workbook(path)
    for (row, column), span in MERGED.items():
        book["Data"].merge_cells(None, row + 1, column + 1, row + span, column + 1)
    book.save(path)
    return path


def merged_ods(workbook, tmp_path):
    def cell(row, column, value):
        span = f'table:number-rows-spanned="{MERGED.get((row, column), 1)}"'
        text = f'office:value-type="string" office:string-value="{value}"'
        return f"<table:table-cell {span} {text if value else ''}/>"

    rows = (
        "".join(cell(i, j, value) for j, value in enumerate(row))
        for i, row in enumerate(VISITS)
    )
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    space = "urn:oasis:names:tc:opendocument:xmlns"
    with ZipFile(tmp_path / "t.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{space}:office:1.0" '
            f'xmlns:table="{space}:table:1.0"><table:table table:name="Data">{table}'
            "</table:table></office:document-content>",
        )
    return tmp_path / "t.ods"


@pytest.mark.parametrize("write", [merged_xlsx, merged_ods])
def test_each_row_of_a_merged_cell_has_its_value(write, workbook, tmp_path):
    X, y = read_table(write(workbook, tmp_path), "y")
    assert X.fillna("-").to_dict("list") == {
        "patient": [*"AAA-BB"],
        "dose": [1, 2, 3, 4, 5, 6],
    }
    assert y.tolist() == [*"ppnnpn"]


def test_a_merged_title_is_not_spread_over_the_columns(workbook):
    path = workbook(Data=[["Visits"], ["a", "b", "y"], [1, 2, "p"], [3, 4, "n"]])
    book = load_workbook(path)
    book["Data"].merge_cells("A1:C1")
    book.save(path)
    assert read_table(path, "y")[0].to_dict("list") == {"a": [1, 3], "b": [2, 4]}


DAYS = list(pd.to_datetime(["2024-04-03 10:00", "2024-06-05 11:30"]))


@pytest.mark.parametrize(
    ("kind", "rows", "values"),
    [
        ("{1,2,3}", "1,p\n3,n", ["1", "3"]),
        ("{NA,EU}", "NA,p\nEU,n", ["NA", "EU"]),
        ("string", "'?',p\n007,n", ["?", "007"]),
        ("numeric", "1,p % first, of two\n% none\n2,n%last", [1, 2]),
        ("numeric", "1\tp\n2.5\t\tn", [1, 2.5]),
        ("string", "'a b'\tp\n'5% c' n", ["a b", "5% c"]),
        ("real", "1,p,{1}\n{0 2, 1 n}, {1.0}", [1, 2]),
        ("date", "2024-04-03T10:00:00,p\n2024-06-05T11:30:00,n", DAYS),
        ('date "dd/MM/yy HH:mm"', '"03/04/24 10:00",p\n"05/06/24 11:30",n', DAYS),
        ("DATE \"MMddyyyy'T'HHmm\"", "04032024T1000,p\n06052024T1130,n", DAYS),
    ],
)
@pytest.mark.filterwarnings("error")
def test_arff_columns_are_what_they_declare(read, kind, rows, values):
    head = f"@relation r\n@attribute\ta\t{kind} % a note\n@attribute y {{p,n}}\n@data\n"
    X, y = read(head + rows)
    assert (X["a"].tolist(), y.tolist()) == (values, ["p", "n"])


def test_arff_weights_are_no_column_and_are_pointed_out(read):
    head = "@relation r\n@attribute a real\n@attribute y {0,1}\n@data\n"
    with pytest.warns(UserWarning, match="weights") as caught:
        X, y = read(head + "1,0,{5}\n2,1\n")
    assert caught[0].filename.endswith("conftest.py")
    assert (X.to_dict("list"), y.tolist()) == ({"a": [1, 2]}, [0, 1])


def test_keel_features_are_its_inputs(read):
    head = "".join(f"@attribute {name} integer [0, 9]\n" for name in "aby")
    X, y = read(f"@relation r\n{head}@inputs b\n@outputs y\n@data\n1, 2, 0\n3, 4, 1\n")
    assert (X.to_dict("list"), y.tolist()) == ({"b": [2, 4]}, [0, 1])


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_rs_write_table_has_no_name_for_its_row_names(read, separator):
    rows = ['"a"|"town"|"y"', '"1"|1.5|"New York"|"p"', '"2"|NA|"Rome"|"n"']
    X, y = read("\n".join(rows).replace("|", separator))
    assert X.iloc[:, 1:].fillna(0).to_dict("list") == {
        "a": [1.5, 0],
        "town": ["New York", "Rome"],
    }
    assert y.tolist() == ["p", "n"]


@pytest.mark.parametrize(
    ("suffix", "write"),
    [
        (".dta", lambda table, path: table.to_stata(path, write_index=False)),
        (".JSON", lambda table, path: table.to_json(path)),
        (".jsonl", lambda t, path: t.to_json(path, orient="records", lines=True)),
        (".csv.gz", lambda table, path: table.to_csv(path, index=False)),
    ],
)
def test_the_pandas_call_in_the_message_reads_another_format(tmp_path, suffix, write):
    table, path = pd.DataFrame({"a": [1.5, 2], "y": [*"pn"]}), tmp_path / f"t{suffix}"
    write(table, path)
    with pytest.raises(ValueError, match="Cannot read") as caught:
        read_table(path, "y")
    call = str(caught.value).split("X = ")[1].split(" and ")[0]
    back = eval(call, {"pandas": pd, "path": path})
    assert back.to_dict("list") == table.to_dict("list")


def test_each_call_that_a_message_names_exists():
    assert all(hasattr(pd, call.split("(")[0]) for call in PANDAS_READS.values())


WESTERN = ["£5", "°C", "µg/L", "m²", "it’s", "10–20", "âge", "não", "Größe", "€"]
JAPANESE = ["良", "無", "年齢", "東京", "陽性", "ｶﾀｶﾅ", "○", "×", "①", "髙橋"]


@pytest.mark.filterwarnings("error")
def test_utf_8_is_never_misread(read):
    rng, words = random.Random(0), [*WESTERN, *JAPANESE, "≥", "Ã©", "😀"]
    for some in [*([one] for one in words), *(rng.sample(words, 3) for _ in range(9))]:
        cells = [f"{word} x" for word in some] * rng.choice([1, 30])
        X, _ = read("a,y\n" + "".join(f"{cell},p\n" for cell in cells))
        assert X["a"].tolist() == cells


@pytest.mark.parametrize("n_rows", [2, 40, 1000])
@pytest.mark.parametrize(
    "text", ["Price (£),y\n{},p", "Price,y\n£{},p", "Temp °C,y\n{},p", "a,y\n€{},p"]
)
def test_a_lone_symbol_in_windows_1252_is_not_taken_for_shift_jis(read, text, n_rows):
    header, row = text.split("\n")
    content = "\n".join([header, *map(row.format, range(n_rows))]).encode("cp1252")
    with pytest.warns(UserWarning, match="read as Windows-1252"):
        X, _ = read(content)
    assert X.to_dict("list") == {header[:-2]: list(range(n_rows))}


def test_a_legacy_character_far_down_a_file_is_found(read):
    content = "a,y\n" + "Rome,p\n" * 50_000 + "Zürich,n\n"
    with pytest.warns(UserWarning, match="Windows-1252, which gives 'Zürich'"):
        assert read(content.encode("cp1252"))[0]["a"].iloc[-1] == "Zürich"


@pytest.mark.parametrize("earlier", ["cp1251", "utf-8"])
@pytest.mark.parametrize("encoding", ["utf_8", "utf_16", "cp1251"])
def test_an_earlier_files_encoding_replaces_the_guess(
    tmp_path, earlier, encoding, recwarn
):
    (path := tmp_path / "t.csv").write_bytes("a,y\nЌ Москва,p\n".encode(encoding))
    if (earlier, encoding) == ("utf-8", "cp1251"):
        with pytest.raises(ValueError, match="not text in UTF-8, UTF-16, Windows"):
            read_cells(path, "y", legacy=earlier)
    else:
        cells = read_cells(path, "y", legacy=earlier)
        assert (cells.table["a"].tolist(), cells.encoding) == (["Ќ Москва"], encoding)
    assert not recwarn
