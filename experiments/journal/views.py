from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.timezone import localdate
from django.views.decorators.http import require_safe

from experiments.journal.selectors import journal_of, lessons_of
from experiments.journal.workbook import journal_xlsx
from experiments.web.access import own_class
from experiments.web.downloads import attachment, file_stem


@require_safe
def export(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    parts = [
        "nimclass",
        file_stem(school_class.name),
        str(localdate()),
        "simulated" if school_class.simulated else "",
        "journal.xlsx",
    ]
    name = "-".join(filter(None, parts))
    return attachment(journal_xlsx(journal_of(school_class), school_class.simulated), name)


@require_safe
def pupil(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    shown = get_object_or_404(school_class.pupils, pk=pupil_id)
    context = {"school_class": school_class, "pupil": shown, "lessons": lessons_of(shown)}
    return render(request, "journal/pupil.html", context)
