"""The one reader of tables, for records and class lists alike. It goes by content, not by name."""

from dataclasses import replace

from nimclass.i18n import gettext as _
from nimclass.records.errors import FileError
from nimclass.records.limits import Limits
from nimclass.records.tables.decoding import decode
from nimclass.records.tables.delimited import read_delimited
from nimclass.records.tables.markup import is_markup, read_markup
from nimclass.records.tables.sheet import IsHeader, Row, Sheet
from nimclass.records.tables.workbooks import OLD_OFFICE, ZIP, not_a_table, read_workbook

_OTHER_KINDS = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"Rar!")


def read_sheets(data: bytes, is_header: IsHeader, limits: Limits) -> list[Sheet]:
    """The sheets that are not empty: at least one. `is_header` helps to find the separator."""
    limits.check_size(len(data))
    if data.startswith(_OTHER_KINDS):
        raise not_a_table()
    if data.startswith((ZIP, OLD_OFFICE)):
        sheets = read_workbook(data, limits)
    elif is_markup(text := decode(data)):
        sheets = read_markup(text, limits)
    else:
        sheets = [read_delimited(text, is_header, limits)]
    sheets = [_parted(sheet, is_header, limits) for sheet in sheets if sheet.rows]
    if not sheets:
        raise FileError(_("The file is empty."))
    return sheets


def _parted(sheet: Sheet, is_header: IsHeader, limits: Limits) -> Sheet:
    """Mend a CSV file that Excel in the other language put whole into its first column."""
    if sheet.has_header(is_header) or any(any(row.cells[1:]) for row in sheet.rows):
        return sheet
    text = "\n".join(row.cells[0].replace("\n", " ").replace("\r", " ") for row in sheet.rows)
    parted = read_delimited(text, is_header, limits)
    if not parted.has_header(is_header):
        return sheet
    rows = [Row(sheet.rows[row.number - 1].number, row.cells) for row in parted.rows]
    return replace(parted, rows=rows, name=sheet.name, hidden=sheet.hidden)
