"""Files that LibreOffice wrote, and ours as LibreOffice reads them."""

import datetime
import os
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from pandas.testing import assert_frame_equal

from gicaps_edu import read_table
from gicaps_edu._intake.source import source_lines
from gicaps_edu.tables import save_table

# Separator, quotation mark and encoding, by LibreOffice's numbers; cells as shown.
CSV = "csv:Text - txt - csv (StarCalc):{},34,{},1,,0,false,true,true"
WAYS = {
    "xlsx": "xlsx",
    "xls": "xls",
    "ods": "ods",
    "commas, UTF-8": CSV.format(44, 76),
    "semicolons, Shift-JIS": CSV.format(59, 64),
    "tabs, UTF-16": CSV.format(9, 65535),
}
TABLE = pd.DataFrame(
    {
        "年齢": [34, 51, 47, 29],
        "dose, mg": [1.25, np.nan, -0.375, 1250.5],
        "twice": [68, 102, 94, 58],
        "share": [0.12, 0.5, 0.07, 1.0],
        "fee": [1200, 0, 35000, 80],
        "code": ["007", "012", "100", "045"],
        "smoker": [True, False, False, True],
        "day": pd.to_datetime(["2024-01-05", "2024-02-15", "1999-12-31", "2024-03-04"]),
        "病棟": ["東", 'say "a; b"', "two\nlines", "西"],
    }
)
LABELS = ["陽性", "陰性", "陰性", "陽性"]
FORMATS = {
    "D": "0%",
    "E": '"$"#,##0;-"$"#,##0;"$"-',
    "H": 'yyyy"年"m"月"d"日"',
}


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    if not (office := shutil.which("soffice")):
        stop = pytest.fail if os.environ.get("GICAPS_REQUIRE_BROWSER") else pytest.skip
        stop("This check needs LibreOffice's soffice on PATH.")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def convert(way, *paths):
        folder = tmp_path_factory.mktemp("converted")
        command = [
            office,
            profile,
            "--headless",
            "--convert-to",
            way,
            "--outdir",
            folder,
        ]
        subprocess.run([*command, *paths], check=True, capture_output=True, timeout=300)
        return [next(folder.glob(f"{path.stem}.*")) for path in paths]

    return convert


def register(path, way, first_dose=1.25):
    """The table as a person keeps it: a title, formulas, formats and a total."""
    book = Workbook()
    sheet = book.active
    for row in [["健康診断の結果"], [], [*TABLE, "診断"]]:
        sheet.append(row)
    for line, (row, label) in enumerate(zip(TABLE.values, LABELS, strict=True), 4):
        sheet.append([None if pd.isna(cell) else cell for cell in [*row, label]])
        sheet[f"C{line}"] = f"=2*A{line}"
        for letter, form in FORMATS.items():
            sheet[f"{letter}{line}"].number_format = form
        # LibreOffice saves flags as 1 and 0: in Excel's formats if they have this
        # format, and in the others if they lack it.
        if way not in ("xlsx", "xls"):
            sheet[f"G{line}"].number_format = '"TRUE";"TRUE";"FALSE"'
    sheet["B4"], sheet["B5"] = first_dose, '=IF(A5>0,"",1)'
    sheet.append(["合計", "=SUM(B5:B7)", "=SUM(C4:C7)"])
    book.save(path)
    return path


@pytest.mark.filterwarnings("ignore:The file is not UTF-8")
@pytest.mark.parametrize("way", WAYS)
def test_each_way_of_saving_gives_the_same_table(convert, tmp_path, way):
    good, broken = convert(
        WAYS[way],
        register(tmp_path / "good.xlsx", way),
        register(tmp_path / "broken.xlsx", way, first_dose="=1/0"),
    )
    with pytest.raises(ValueError, match=r"Line [89] seems to be a total") as caught:
        read_table(good, "診断")
    total = int(str(caught.value).split()[1])  # in text, one row takes two lines
    X, y = read_table(good, "診断", dates=["day"], skip_lines=[total])
    assert_frame_equal(X, TABLE.astype({"day": "datetime64[us]"}), check_exact=True)
    assert y.tolist() == LABELS
    assert source_lines(X)[:3].tolist() == [4, 5, 6]
    with pytest.raises(ValueError, match="'#DIV/0!' on line 4"):
        read_table(broken, "診断", skip_lines=[total])


def test_what_we_save_survives_a_spreadsheet(convert, tmp_path):
    table = pd.DataFrame(
        {
            "id": [12345678901234567, 12345678901234568],
            "text": ["=1+1", "_x0041_"],
            "sign": ["++", "-"],
            "day": [datetime.date(1850, 1, 5), datetime.date(2024, 1, 5)],
        }
    )
    book = save_table(tmp_path / "book.xlsx", table, ["+1", "-1"])
    with pytest.warns(UserWarning, match="1 cell"):
        text = save_table(tmp_path / "text.csv", table[["text", "sign"]], [0, 1])
    book, text = convert("ods", book, text)
    X, y = read_table(book, "label")
    assert X.to_dict("list") == table.astype(str).to_dict("list")
    assert y.tolist() == ["+1", "-1"]
    X, _ = read_table(text, "label")
    assert X.iloc[0, 0].endswith("=1+1")
    assert X["sign"].tolist() == ["++", "-"]
