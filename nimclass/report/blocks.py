"""The unit of every results page and of the report: a sentence, a chart and the table behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from nimclass.i18n import gettext as _
from nimclass.markup import Html, json_script, tag
from nimclass.report.figures import Figure

SAVE_ICON = Html('<svg viewBox="0 0 24 24"><path d="M12 4v11m-5-5 5 5 5-5M5 20h14"/></svg>')


class Link(NamedTuple):
    text: str
    url: str


@dataclass(frozen=True)
class ReportTable:
    """A table of figures. The first cell of each row is its heading."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | Link]]

    @property
    def texts(self) -> list[list[str]]:
        """The header and the rows, with each link as its text."""
        rows = (self.header, *self.rows)
        return [[cell.text if isinstance(cell, Link) else cell for cell in row] for row in rows]

    def html(self, label: str) -> Html:
        head = tag("tr", (tag("th", t, scope="col") if t else tag("td") for t in self.header))
        body = (
            tag("tr", tag("th", _cell(name), scope="row"), (tag("td", _cell(c)) for c in cells))
            for name, *cells in self.rows
        )
        table = tag("table", tag("thead", head), tag("tbody", body), class_="figures")
        return tag("div", table, class_="scroll", tabindex="0", role="group", aria_label=label)


class HowComputed:
    """How a figure is computed: in words for a 14-year-old, and then as a formula."""

    def __init__(self, *words: str, formula: Sequence[str] = ()) -> None:
        self.words, self.formula = words, formula

    def paragraphs(self) -> list[Html]:
        return [
            *(tag("p", paragraph) for paragraph in self.words),
            *(tag("p", line, class_="formula") for line in self.formula),
        ]

    def html(self) -> Html:
        return tag("details", tag("summary", _("How is this computed?")), self.paragraphs())


@dataclass(frozen=True)
class Block:
    key: str
    title: str
    sentence: str  # it may have a line for each stage
    figure: Figure | None = None
    table: ReportTable | None = None
    notes: Sequence[str] = ()
    explanation: HowComputed | None = None
    folded: bool = False  # on the screen, only the title shows until it is clicked
    picture: Html | None = None  # markup that pages show in place of the figure
    verdict: str = ""  # where the title is one

    def html(self) -> Html:
        """The block for the screen, with its table and formula folded away."""
        table = self.table.html(self.title) if self.table else None
        if table and self.figure:
            table = tag("details", tag("summary", _("The table behind the chart")), table)
        label = _("Save as image")
        save = tag(
            "button",
            SAVE_ICON,
            class_="button quiet save",
            title=label,
            aria_label=label,
            hidden=True,
        )
        heading, button = tag("h2", self.title), save if self.figure else None
        return tag(
            "details" if self.folded else "section",
            [tag("summary", heading), button] if self.folded else tag("header", heading, button),
            self._picture(),
            None if self.figure else table,
            self._notes(),
            table if self.figure else None,
            self.explanation.html() if self.explanation else None,
            class_=f"card {self._classes}",
            id=self.key,
        )

    def printed(self) -> Html:
        """The block for the report: its chart or its table, since both would say the same."""
        return tag(
            "section",
            tag("div", tag("h3", self.title), self._picture(), class_="opening"),
            self._table_unless_drawn(),
            self._notes(),
            class_=self._classes,
            id=self.key,
        )

    def projected(self) -> Html:
        """The block as a slide, which has room for the latest stage's sentence only."""
        brief = replace(self, sentence=self.sentence.rpartition("\n")[2])
        content = (brief._picture(), brief._table_unless_drawn(), brief._notes())
        return tag("section", tag("h1", self.title), content, class_=self._classes, id=self.key)

    @property
    def _classes(self) -> str:
        return f"block {self.verdict}".strip()

    def _picture(self) -> list[Html | None]:
        chart = tag("div", class_="chart", role="img", aria_label=self.title)
        return [
            tag("p", self.sentence, class_="finding"),
            self.picture or (chart if self.figure else None),
            json_script(self.figure) if self.figure else None,
        ]

    def _table_unless_drawn(self) -> Html | None:
        """Under a chart it is hidden, and stands in if the chart cannot be drawn."""
        if self.picture or not self.table:
            return None
        return tag("div", self.table.html(self.title), class_="stand-in", hidden=bool(self.figure))

    def _notes(self) -> Html | None:
        return tag("p", " ".join(self.notes), class_="muted small") if self.notes else None


def _cell(cell: str | Link) -> str:
    return tag("a", cell.text, href=cell.url) if isinstance(cell, Link) else cell
