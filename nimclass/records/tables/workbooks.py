"""XLSX, XLS and ODS."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.records.errors import FileError
from nimclass.records.limits import MEGABYTE, Limits
from nimclass.records.tables.sheet import Converted, Merged, Sheet, numbered

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OUT_OF_ROOM = re.compile(rb"limit exceeded|memory allocation|MemoryError")
_SCRIPT = Path(__file__).with_name("workbook_process.py")


def read_workbook(data: bytes, limits: Limits) -> list[Sheet]:
    if data.startswith(ZIP):
        _check_unpacked_size(data, limits)
    try:
        process = subprocess.run(
            [sys.executable, "-P", _SCRIPT, str(limits.cells)],
            input=data,
            capture_output=True,
            timeout=limits.unpacked_megabytes / 3,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise limits.too_many_cells() from None
    answer = None if process.returncode else json.loads(process.stdout)
    if answer == "large" or _OUT_OF_ROOM.search(process.stderr):
        raise limits.too_many_cells()
    if answer == "password":
        raise FileError(_("The workbook has a password. Save a copy without one."))
    if answer is None:
        raise not_a_table()
    return [
        Sheet(
            numbered(_cells(sheet), limits), sheet["name"], hidden={n + 1 for n in sheet["hidden"]}
        )
        for sheet in answer
    ]


def not_a_table() -> FileError:
    return FileError(
        _(
            "This file is damaged, or is not a table. Use XLSX, XLS, ODS or CSV. "
            "From a Word or PDF document, copy the table into a spreadsheet."
        )
    )


def _check_unpacked_size(data: bytes, limits: Limits) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise not_a_table() from None
    if size > limits.unpacked_megabytes * MEGABYTE:
        raise FileError(
            _("The workbook is too large: unpacked, it may hold up to %(most)d MB.")
            % {"most": limits.unpacked_megabytes}
        )


def _cells(sheet: dict[str, Any]) -> list[list[str]]:
    rows = [
        [cell if isinstance(cell, str) else Converted(cell[0]) for cell in row]
        for row in sheet["rows"]
    ]
    for (top, left), (bottom, _right) in sheet["merged"]:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = Merged(rows[top][left])
    return rows
