"""The web pages and Excel 2003 XML that many school systems hand out as “.xls”."""

import re
from collections import defaultdict
from html.parser import HTMLParser

from nimclass.records.limits import SMALL, Limits
from nimclass.records.tables.sheet import Merged, Sheet, numbered
from nimclass.records.tables.workbooks import not_a_table

_START = re.compile(r"\s*<(\?xml|!doctype|!--|html|head|meta|body|style|table)", re.IGNORECASE)


def is_markup(text: str) -> bool:
    return bool(_START.match(text))


def read_markup(text: str, limits: Limits) -> list[Sheet]:
    SMALL.check_size(len(text))  # this parser is too slow for more
    parser = _Tables(limits)
    try:
        parser.feed(text)
    except AssertionError:  # how the parser reports a malformed “<![”
        raise not_a_table() from None
    if not parser.tables:
        raise not_a_table()
    return [
        Sheet(numbered(rows, limits), str(n), hidden=parser.hidden[n])
        for n, rows in enumerate(parser.tables, 1)
    ]


class _Tables(HTMLParser):
    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self.tables: list[list[list[str]]] = []
        self.hidden: dict[int, set[int]] = defaultdict(set)  # rows by table, both from 1
        self._limits = limits
        self._cells_left = SMALL.cells
        self._in_cell = False
        self._next_column = 0
        self._merged_rows: dict[int, range] = {}  # column: the later rows that a cell covers

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
            self._merged_rows = {}
            self._in_cell = False
        elif tag in ("tr", "row") and self.tables:
            self.tables[-1].append([])
            if re.search(r'display: ?none|ss:Hidden="1"', self.get_starttag_text() or ""):
                self.hidden[len(self.tables)].add(len(self.tables[-1]))
            self._next_column = 0
            self._in_cell = False
        elif tag in ("td", "th", "cell") and self.tables and self.tables[-1]:
            self._open_cell(
                {name: int(text) for name, text in attrs if text and re.fullmatch(r"\d{1,4}", text)}
            )
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "data"):
            self._in_cell = False

    def handle_data(self, data: str) -> None:
        if self._in_cell:
            self.tables[-1][-1][-1] += re.sub(r"\s+", " ", data)

    def _open_cell(self, numbers: dict[str, int]) -> None:
        rows = self.tables[-1]
        row = rows[-1]
        column = max(self._next_column, numbers.get("ss:index", 1) - 1)
        while self._is_merged(column):
            column += 1
        self._cells_left -= column + 1 - len(row)
        if self._cells_left < 0:
            raise self._limits.too_many_cells()
        for skipped in range(len(row), column):
            above = rows[-2][skipped : skipped + 1] if self._is_merged(skipped) else []
            row.append(Merged("".join(above)))
        row.append("")
        self._in_cell = True
        width = numbers.get("colspan") or numbers.get("ss:mergeacross", 0) + 1
        height = numbers.get("rowspan") or numbers.get("ss:mergedown", 0) + 1
        self._next_column = column + width
        if height > 1:
            covered = range(column, column + width)
            self._merged_rows.update(
                dict.fromkeys(covered, range(len(rows) + 1, len(rows) + height))
            )

    def _is_merged(self, column: int) -> bool:
        return len(self.tables[-1]) in self._merged_rows.get(column, ())
