"""The table on the class's page."""

from typing import Any

from django import template

from experiments.journal.selectors import journal_of
from experiments.models import SchoolClass
from experiments.web.access import lessons_on

register = template.Library()


@register.inclusion_tag("journal/_table.html")
def journal_table(school_class: SchoolClass) -> dict[str, Any]:
    journal = journal_of(school_class)
    rows = [
        (pupil, list(zip(journal.columns, entries, strict=True))) for pupil, entries in journal.rows
    ]
    context = {"school_class": school_class, "columns": journal.columns, "rows": rows}
    context["has_homework"] = journal.has_homework
    return context | {"is_in_lesson": lessons_on().filter(school_class=school_class).exists()}
