from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.classes.forms import ClassNameForm
from experiments.classes.services.classes import delete_class, rename_class
from experiments.models.locking import locked
from experiments.web.access import own_class, require_owner
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen, changed_to


def school_class(request: HttpRequest, class_id: int) -> HttpResponse:
    shown = own_class(request, class_id)
    form = ClassNameForm(request.POST or None, initial={"name": shown.name})
    seen = Seen({"name": shown.name}, request)
    if form.is_bound:
        require_owner(request, shown)
    if form.is_valid():
        with refusal_shown(form, "name"), locked(shown):
            if seen.changes({"name": shown.name}, form.cleaned_data, changed_to(shown)):
                rename_class(shown, form.cleaned_data["name"])
            return redirect("class", class_id)
    context = {"school_class": shown, "form": form, "seen": seen}
    return render(request, "classes/class.html", context)


@require_POST
def delete(request: HttpRequest, class_id: int) -> HttpResponse:
    doomed = own_class(request, class_id)
    require_owner(request, doomed)
    delete_class(doomed)
    messages.success(request, _("The class is deleted, with its pupils and their games."))
    return redirect("home")
