"""What calamine passes over in silence, found in a workbook's own XML."""

import re
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile, is_zipfile

from gicaps_edu.tables.cells import refuse_above

MAX_UNPACKED_BYTES = 1_000_000_000  # a workbook spends about 40 bytes on a cell
MAX_CELLS = 50_000_000  # calamine holds the empty ones too

# In .xlsx, <c> is a cell, <f> its formula, <v> its value and t= the value's type.
_CELL = rb'<c (?=[^>]*?\br="([A-Z]+)([0-9]+)")'
_FORMULA = rb"<f\b[^>]*?(?:/>|>[^<]*</f>)\s*"
FILLED = re.compile(_CELL + rb"[^>]*(?<!/)>\s*<[fvi]")
ERROR = re.compile(_CELL + rb'[^>]*\bt="e"[^>]*>\s*(?:%b)?<v>([^<]*)' % _FORMULA)
RESULT = re.compile(_CELL + rb"([^>]*)(?<!/)>\s*%b(?:<v>([^<]*))?" % _FORMULA)
NO_RESULT_IN_ODS = re.compile(rb"<table:table-cell(?![^>]*value)[^>]*:formula=[^>]*/>")
NO_RESULT = (
    "no saved result, as when a script wrote the workbook. Open it in a spreadsheet, "
    "let that recalculate, and save it."
)


def opened(path: Path) -> tuple[BytesIO, dict[str, str]]:
    """The workbook for calamine and, of an .xlsx archive, where each sheet is."""
    file = BytesIO(path.read_bytes())
    if not is_zipfile(path):
        return file, {}
    with ZipFile(path) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        refuse_above(MAX_UNPACKED_BYTES, unpacked, "Unpacked, the workbook")
        if "content.xml" in archive.namelist():
            return _ods_with_errors(archive) or file, {}
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    return file, {
        sheet.attrib["name"]: "xl/" + targets[value].lstrip("/").removeprefix("xl/")
        for sheet in sheets
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _ods_with_errors(archive: ZipFile) -> BytesIO | None:
    """A copy in which errors such as #DIV/0! are text, if the .ods file has any."""
    content = archive.read("content.xml")
    if b":formula=" in content and NO_RESULT_IN_ODS.search(content):
        raise ValueError(f"The workbook has a formula with {NO_RESULT}")
    error = b' calcext:value-type="error"'
    if error not in content:
        return None
    content = content.replace(b' office:string-value=""' + error, b"")
    with ZipFile(file := BytesIO(), "w") as copy:
        copy.writestr("content.xml", content)
        for name in set(archive.namelist()) - {"content.xml"}:
            copy.writestr(name, archive.read(name))
    return BytesIO(file.getvalue())


def passed_over(
    path: Path, part: str | None
) -> tuple[dict[tuple[int, int], str], list[tuple[int, str]]]:
    """What calamine makes gaps of: errors such as #DIV/0!, and uncomputed formulas."""
    if part is None:
        return {}, []
    with ZipFile(path) as archive:
        xml = archive.read(part)
        never_computed = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    _refuse_far_cells(xml)
    errors = ERROR.findall(xml) if b't="e"' in xml else []
    results = RESULT.findall(xml) if b"</f>" in xml else []
    # Some libraries store 0 for every formula, and ask the spreadsheet to recalculate.
    all_zero = never_computed and all(value == b"0" for *_, value in results)
    return (
        {(int(n) - 1, _place(letters)): text.decode() for letters, n, text in errors},
        [
            (int(n), letters.decode())
            for letters, n, attributes, value in results
            if all_zero or not (value or b't="str"' in attributes)
        ],
    )


def _refuse_far_cells(xml: bytes) -> None:
    size = re.search(rb'<dimension ref="[^"]*?([A-Z]+)([0-9]+)"', xml[:5000])
    if size and (_place(size[1]) + 1) * int(size[2]) > MAX_CELLS:  # perhaps by styles
        cells = FILLED.findall(xml) or [(b"A", b"1")]
        letters = max({one for one, _ in cells}, key=_place)
        if (_place(letters) + 1) * (line := int(cells[-1][1])) > MAX_CELLS:
            raise ValueError(
                f"A sheet has values as far as column {letters.decode()} and line "
                f"{line}, and the limit is {MAX_CELLS:,} cells. Delete stray cells."
            )


def _place(letters: bytes) -> int:
    """0 for column A, 26 for AA."""
    return sum((one - 64) * 26**i for i, one in enumerate(reversed(letters))) - 1
