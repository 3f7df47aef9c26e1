"""The class's table as a workbook, from which a column is pasted into the school's journal."""

from collections.abc import Callable

from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from experiments.journal.selectors import Journal, JournalColumn, LessonScores
from nimclass.records import table_xlsx
from nimclass.records.tables.writing import Value


def journal_xlsx(journal: Journal, simulated: bool) -> bytes:
    """A sheet for each kind of number, oldest lesson first. What was not done is an empty cell."""

    def sheet(
        number: Callable[[LessonScores], int | None],
        heading: Callable[[JournalColumn], str] = _heading,
    ) -> list[list[Value]]:
        corner = _("Simulated pupil") if simulated else _("Pupil")
        rows: list[list[Value]] = [[corner, *map(heading, reversed(journal.columns))]]
        for pupil, entries in journal.rows:
            rows.append([str(pupil), *(number(each) if each else None for each in entries[::-1])])
        return rows

    return table_xlsx(
        {
            pgettext("step", "Exit questions"): sheet(lambda e: e.right_answers, _heading_out_of),
            pgettext("step", "Challenge"): sheet(lambda e: e.challenge),
            pgettext("export", "Games"): sheet(lambda e: e.games),
        }
    )


def _heading(column: JournalColumn) -> str:
    return f"{localdate(column.lesson.created_at)} {column.lesson}"


def _heading_out_of(column: JournalColumn) -> str:
    if not column.questions:
        return _heading(column)
    return _("%(lesson)s (out of %(most)d)") % {
        "lesson": _heading(column),
        "most": column.questions,
    }
