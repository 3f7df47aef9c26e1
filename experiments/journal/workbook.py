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
        most: Callable[[JournalColumn], int] = lambda _column: 0,
    ) -> list[list[Value]]:
        corner = _("Simulated pupil") if simulated else _("Pupil")
        headings = (_heading(each, most(each)) for each in reversed(journal.columns))
        rows: list[list[Value]] = [[corner, *headings]]
        for pupil, entries in journal.rows:
            rows.append([str(pupil), *(number(each) if each else None for each in entries[::-1])])
        return rows

    sheets = {
        pgettext("step", "Exit questions"): sheet(lambda e: e.right_answers, lambda c: c.questions),
        pgettext("step", "Challenge"): sheet(lambda e: e.challenge),
        pgettext("export", "Games"): sheet(lambda e: e.games),
    }
    if journal.has_homework:
        sheets[_("Homework")] = sheet(lambda e: e.homework, lambda c: c.homework)
    return table_xlsx(sheets)


def _heading(column: JournalColumn, most: int) -> str:
    lesson = f"{localdate(column.lesson.created_at)} {column.lesson}"
    return _("%(lesson)s (out of %(most)d)") % {"lesson": lesson, "most": most} if most else lesson
