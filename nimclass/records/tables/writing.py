"""Writing tables that Excel opens as they were meant, with no text turned into a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.i18n import separators
from nimclass.records.errors import FileError

Value = str | int | float | bool | None
Rows = Iterable[Sequence[Value]]  # the header, then the data

# Excel in another language cuts a line at the other separator, so a cell may begin there too.
_FORMULA = re.compile(r"(?:^|(?<=[,;]))(?='*[=+@-])")
_GUARD = re.compile(r"(?:^|(?<=[,;]))'(?='*[=+@-])")
_NOT_IN_TITLES = re.compile(r"[\[\]:*?/\\\x00-\x1f]")
# A workbook reads “_x0041_” as “A”. XlsxWriter misses some such texts, so they are cut into runs.
_LIKE_A_CODE = re.compile(r"_x[0-9a-fA-F]{1,4}[_\x00-\x1f]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
_LONGEST_TITLE = 31
_WIDEST_COLUMN = 56  # characters, of 7 pixels each
_ROWS_FOR_WIDTHS = 1000


def guarded(text: str) -> str:
    """The text with an apostrophe wherever a spreadsheet might start a formula."""
    return _FORMULA.sub("'", text)


def unguarded(text: str) -> str:
    return _GUARD.sub("", text) if "'" in text else text


def table_csv(rows: Rows, *, for_excel: bool = True) -> bytes:
    """UTF-8 text: plain CSV, or with the BOM and separators of Excel in the current language."""
    point = separators()[0] if for_excel else "."

    def cell(value: Value) -> str:
        if isinstance(value, str):
            return value and guarded(value)
        return str(_plain(value)).replace(".", point)

    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=";" if point == "," else ",", lineterminator="\r\n" if for_excel else "\n"
    )
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def table_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook with a sheet for each title. Text is stored as text, whatever it looks like."""
    from xlsxwriter import Workbook  # here, so that `solve` does not load it

    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True}) as book:
        # The format “text” keeps Excel from reading “10,20” as a number when a cell is edited.
        heading = book.add_format({"num_format": "@", "bold": True})
        text = book.add_format({"num_format": "@"})
        for title, rows in sheets.items():
            sheet = book.add_worksheet(_NOT_IN_TITLES.sub(" ", title)[:_LONGEST_TITLE].strip("' "))
            sheet.freeze_panes(1, 0)
            lengths: dict[int, int] = {}
            for y, row in enumerate(rows):
                for x, value in enumerate(map(_plain, row)):
                    if y < _ROWS_FOR_WIDTHS:
                        lengths[x] = max(lengths.get(x, 0), len(str(value)))
                    if value != "" and _write_cell(sheet, y, x, value, text if y else heading):
                        raise FileError(_("This is more than a workbook can hold. Use CSV."))
            for x, length in lengths.items():
                sheet.set_column_pixels(x, x, round(7 * min(length * 1.1 + 2, _WIDEST_COLUMN)))
    return file.getvalue()


def _write_cell(sheet: Any, y: int, x: int, value: str | float, style: Any) -> Any:
    """Returns XlsxWriter's error code: not 0 if the cell cannot be stored whole."""
    if not isinstance(value, str):
        return sheet.write_number(y, x, value)
    # Only a text that reading would mistake for a guarded one needs a guard.
    text = guarded(value) if "'" in value and _GUARD.search(value) else value
    if not _LIKE_A_CODE.search(text):
        return sheet.write_string(y, x, text, style)
    if _CONTROL.search(text):  # XlsxWriter would escape it twice in a text of several runs
        return -1
    runs = [part for run in re.split(r"(?<=_)(?=x)", text) for part in (style, run)]
    return sheet.write_rich_string(y, x, *runs, style)


def _plain(value: Value) -> str | float:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    return value
