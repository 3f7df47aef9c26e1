"""A Word file in the manner of a school paper: A4, numbered headings, captions and pages."""

import re
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from nimclass.i18n import LANGUAGES, get_language
from nimclass.i18n import gettext as _
from nimclass.report.blocks import ReportTable

FONT = "Times New Roman"
TEXT_WIDTH_MM = 165
# A table this short stays on one page.
SHORT_TABLE = 12
LETTER_MM, CELL_MARGINS_MM = 2.4, 5
# In letters. Longer ones ask for no wider a column.
LONGEST_WORD, LONGEST_CELL = 14, 60
# XML cannot hold these.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

# Each style's size, and the space before and after it, in points.
STYLES = {
    "Normal": (12, 0, 6),
    "Title": (20, 0, 8),
    "Subtitle": (12, 0, 6),
    "Heading 1": (15, 18, 6),
    "Heading 2": (13, 14, 4),
    "Caption": (10.5, 6, 6),
    "Header": (10, 0, 0),
    "Footer": (10, 0, 0),
    "Cell": (10, 2, 2),
    "Note": (10.5, 6, 4),
    "Prompt": (12, 0, 6),
}


class WordFile:
    """Takes plain text only. `warning` stands at the top of every page."""

    def __init__(self, title: str, warning: str = "") -> None:
        self._document = docx.Document()
        self._sections = self._tables = self._figures = 0
        self._set_styles()
        self._set_pages(warning)
        about = self._document.core_properties
        about.title, about.author, about.comments = _writable(title), "", ""
        about.created = about.modified = datetime.now(UTC)
        self.paragraph(title, "Title")

    def paragraph(self, text: str, style: str = "Normal") -> Paragraph:
        return self._document.add_paragraph(_writable(text), style)

    def led_paragraph(self, lead: str, text: str) -> None:
        """A paragraph that opens with a line in bold."""
        paragraph = self.paragraph(lead)
        paragraph.runs[0].bold = True
        paragraph.add_run(_writable(f"\n{text}"))

    def section(self, title: str) -> Paragraph:
        self._sections += 1
        return self.paragraph(f"{self._sections}. {title}", "Heading 1")

    def blank(self, prompt: str) -> None:
        """Asks the author for their own words, and leaves room for them."""
        self.paragraph(f"[{prompt}]", "Prompt").paragraph_format.keep_with_next = True
        self.paragraph("").paragraph_format.space_after = Pt(30)

    def picture(self, png: bytes, title: str, description: str) -> None:
        self._figures += 1
        frame = self.paragraph("")
        frame.paragraph_format.keep_with_next = True
        shape = frame.add_run().add_picture(BytesIO(png), width=Mm(TEXT_WIDTH_MM))
        shape._inline.docPr.set("descr", _writable(description))
        caption = _("Figure %(number)s. %(title)s") % {"number": self._figures, "title": title}
        self.paragraph(caption, "Caption").alignment = Align.CENTER

    def table(self, table: ReportTable, title: str) -> None:
        self._tables += 1
        caption = _("Table %(number)s. %(title)s") % {"number": self._tables, "title": title}
        self.paragraph(caption, "Caption").paragraph_format.keep_with_next = True
        rows = table.texts
        grid = self._document.add_table(0, len(table.header), "Table Grid")
        grid.autofit = False
        for column, width in zip(grid.columns, _column_widths(rows), strict=True):
            column.width = Mm(width)
        cell_style = self._document.styles["Cell"].style_id
        for number, texts in enumerate(rows):
            row = grid.add_row()
            row._tr.get_or_add_trPr().append(_element("w:cantSplit"))
            if not number:
                row._tr.get_or_add_trPr().append(_element("w:tblHeader"))
            holds_on = not number or number < len(rows) - 1 <= SHORT_TABLE
            for cell, text in zip(row.cells, texts, strict=True):
                line = cell.paragraphs[0]
                line._p.style = cell_style  # by name, python-docx would search all styles each time
                line.paragraph_format.keep_with_next = holds_on
                line.add_run(_writable(text)).bold = not number

    def content(self) -> bytes:
        file = BytesIO()
        self._document.save(file)
        return file.getvalue()

    def _set_styles(self) -> None:
        styles = self._document.styles
        for name, (size, before, after) in STYLES.items():
            if name not in styles:
                styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
            style = styles[name]
            # The template's own fonts, colours and rules would win over ours.
            for own in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
                own.getparent().remove(own)
            style.font.name, style.font.size = FONT, Pt(size)
            style.font.bold = name in ("Title", "Heading 1", "Heading 2")
            style.paragraph_format.space_before = Pt(before)
            style.paragraph_format.space_after = Pt(after)
        for name in ("Title", "Subtitle", "Header", "Footer"):
            styles[name].paragraph_format.alignment = Align.CENTER
        styles["Cell"].paragraph_format.line_spacing = 1
        styles["Prompt"].font.italic = True
        styles["Prompt"].font.color.rgb = RGBColor(0x1D, 0x6A, 0x62)
        for spelling in styles.element.xpath("w:docDefaults//w:lang"):
            spelling.set(qn("w:val"), LANGUAGES[get_language()].replace("_", "-"))

    def _set_pages(self, warning: str) -> None:
        page = self._document.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin, page.right_margin = Mm(30), Mm(210 - 30 - TEXT_WIDTH_MM)
        page.top_margin = page.bottom_margin = Mm(22)
        page.header.paragraphs[0].add_run(warning).bold = True
        page.footer.paragraphs[0]._p.append(_element("w:fldSimple", instr="PAGE"))


def _writable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _element(name: str, **attributes: str) -> Any:
    return OxmlElement(name, {qn(f"w:{key}"): value for key, value in attributes.items()})


def _column_widths(rows: list[list[str]]) -> list[float]:
    """Millimetres for each column: its longest word, and a share of the rest by its cells."""
    least, longest = [], []
    for heading, *cells in zip(*rows, strict=True):
        words = " ".join([heading, *cells]).split(" ")
        least.append(CELL_MARGINS_MM + LETTER_MM * min(LONGEST_WORD, max(map(len, words))))
        longest.append(min(LONGEST_CELL, max(map(len, [" ", *cells]))) ** 2)
    spare = max(0, TEXT_WIDTH_MM - sum(least))
    widths = [own + spare * share / sum(longest) for own, share in zip(least, longest, strict=True)]
    return [width * TEXT_WIDTH_MM / sum(widths) for width in widths]
