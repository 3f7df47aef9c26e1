from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from experiments.homework.contents import DoesNotFitError
from experiments.homework.page import homework_file
from experiments.problems.views.sets import set_or_404
from experiments.web.downloads import attachment, file_stem


@require_safe
def download(request: HttpRequest, set_key: str) -> HttpResponse:
    problem_set = set_or_404(request, set_key)
    if not problem_set.problems:
        messages.error(request, _("Add a problem first."))
        return redirect("problem-set", set_key)
    try:
        file = homework_file(problem_set)
    except DoesNotFitError as error:
        for reason in error.reasons:
            messages.error(request, _("The file was not made. %(reason)s") % {"reason": reason})
        return redirect("problem-set", set_key)
    return attachment(file, file_stem(problem_set.title, "problems") + ".html")
