"""A script that turns the workbook on its standard input into JSON.

A damaged workbook, or one stray cell in a far corner, can make the native reader abort or take all
the memory. In a process of its own it cannot take a running lesson down with it.
"""

import io
import json
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from python_calamine import (
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MEMORY = 2**30
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

# A sheet's name, "hidden" or "merged", and a row's index or a range as the native reader gives it.
Marks = Iterator[tuple[str, str, object]]


def read(data: bytes, most_cells: int) -> list[dict[str, Any]] | str:
    """The visible sheets, or a word for why not."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return "password"
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    is_ods = bool(archive and "content.xml" in archive.namelist())
    marks, sheets = defaultdict(list), []
    found = (
        xls_marks(data) if not archive else ods_marks(archive) if is_ods else xlsx_marks(archive)
    )
    for name, kind, mark in found:
        marks[name, kind].append(mark)
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        bottom, right = sheet.end or (0, 0)
        most_cells -= (bottom + 1) * (right + 1)
        if most_cells < 0:
            return "large"
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        sheets.append(
            {
                "name": about.name,
                "rows": [list(map(cell, row)) for row in rows],
                "merged": marks[about.name, "merged"] if is_ods else sheet.merged_cell_ranges,
                "hidden": marks[about.name, "hidden"],
            }
        )
    return sheets


def cell(value: object) -> str | list[str]:
    """The cell's text, wrapped in a list if the spreadsheet holds a fraction, a date or a time."""
    if isinstance(value, CellError):  # LibreOffice words some errors in the user's language
        return value.value if re.fullmatch("#N/A|#[A-Z/0]+[!?]", value.value) else "#ERROR!"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value) if isinstance(value, str | int) else [str(value)]


def ods_marks(archive: zipfile.ZipFile) -> Marks:
    """The native reader knows no hidden rows, and no merged cells of this format."""
    name, row = "", 0
    for event, element in ElementTree.iterparse(archive.open("content.xml"), ("start", "end")):
        if (event, element.tag) == ("start", f"{TABLE}table"):
            name, row = element.get(f"{TABLE}name"), 0
        elif (event, element.tag) == ("end", f"{TABLE}table-row"):
            column, times = 0, int(element.get(f"{TABLE}number-rows-repeated", 1))
            for each in element:
                if (height := int(each.get(f"{TABLE}number-rows-spanned", 1))) > 1:
                    yield name, "merged", ((row, column), (row + height - 1, column))
                column += int(each.get(f"{TABLE}number-columns-repeated", 1))
            if element.get(f"{TABLE}visibility", "visible") != "visible" and any(
                element.itertext()
            ):
                yield from ((name, "hidden", index) for index in range(row, row + times))
            row += times
            element.clear()


def xlsx_marks(archive: zipfile.ZipFile) -> Marks:
    with suppress(KeyError):  # the parts have other names, as in a binary workbook
        links = ElementTree.parse(archive.open("xl/_rels/workbook.xml.rels")).getroot()
        paths = {link.get("Id"): link.get("Target", "").rpartition("xl/")[2] for link in links}
        for sheet in ElementTree.parse(archive.open("xl/workbook.xml")).iterfind(".//{*}sheet"):
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            number = 0
            for tag in re.findall(rb"<(?:\w+:)?row\b[^>]*", archive.read(f"xl/{paths[link]}")):
                number = int(given[1]) if (given := re.search(rb"\sr=.(\d+)", tag)) else number + 1
                if re.search(rb"\shidden=.(1|true)", tag):
                    yield sheet.attrib["name"], "hidden", number - 1


def xls_marks(data: bytes) -> Marks:
    import xlrd

    with suppress(Exception):  # it is stricter than the native reader, and has no error of its own
        for sheet in xlrd.open_workbook(
            file_contents=data, formatting_info=True, logfile=sys.stderr
        ):
            yield from (
                (sheet.name, "hidden", n) for n, row in sheet.rowinfo_map.items() if row.hidden
            )


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        if not 0 <= resource.getrlimit(resource.RLIMIT_AS)[1] < MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.write(json.dumps(read(sys.stdin.buffer.read(), int(sys.argv[1]))))
