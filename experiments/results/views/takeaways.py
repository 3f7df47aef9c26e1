"""The report, and the files that a teacher takes away."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from experiments.results.views.page import Page, results_page
from experiments.web.downloads import attachment
from nimclass.records import Record, anonymise, records_csv, records_xlsx, table_csv, table_xlsx
from nimclass.report.document import document, standalone_page
from nimclass.report.moves import move_rows
from nimclass.stats import analyse

LONGEST_NAME_PART = 24


@results_page
def report(page: Page) -> HttpResponse:
    names = page.names_pupils
    written = document(page.analysis, page.description, names=names)
    # Even where the page draws no chart, the Word file needs pictures of its three rows.
    context = {"page": page, "document": written, "has_charts": True}
    context |= {"results_url": page.url("analytics"), "names": names}
    return render(page.request, "results/report.html", context)


@results_page
def export(page: Page) -> HttpResponse:
    file, records = page.request.GET.get("file", "records.csv"), page.selection.exported
    content = _content(
        page, file, anonymise(records) if "anonymous" in page.request.GET else records
    )
    return attachment(content, file_name(page, file))


def file_name(page: Page, file: str) -> str:
    """Says which games the file holds, so that different exports do not share a name."""
    lesson, pooled, query = page.lesson, len(page.selection.lessons), page.request.GET
    is_report = file.startswith("report.")
    parts = [
        lesson.school_class.name,
        str(localdate(lesson.created_at)),
        _("Pooled lessons: %(number)s") % {"number": pooled} if pooled > 1 else str(lesson),
        *page.filters.chosen_labels(),
        _("with names") if is_report and page.names_pupils else "",
        _("without names") if not is_report and "anonymous" in query else "",
        "simulated" if page.selection.simulated else "",
    ]
    words = (slugify(part, allow_unicode=True)[:LONGEST_NAME_PART].strip("-") for part in parts)
    return "-".join(["nimclass", *filter(None, words), file])


def _content(page: Page, file: str, records: list[Record]) -> bytes:
    match file:
        case "records.csv":
            return records_csv(records)
        case "records.xlsx":
            return records_xlsx(records)
        case "moves.csv":
            return table_csv(move_rows(analyse(records)))
        case "moves.xlsx":
            return table_xlsx({"moves": move_rows(analyse(records))})
        case "report.html":
            names = page.names_pupils
            return standalone_page(page.analysis, page.description, names=names).encode()
    raise Http404
