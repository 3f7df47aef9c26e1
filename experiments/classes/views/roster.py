"""The roster, and adding names to it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from experiments.classes.forms import RosterForm, listed_names
from experiments.classes.selectors import sort_roster
from experiments.classes.services.groups import group_fields, set_groups
from experiments.classes.services.order import follow_list, sort_by_surname
from experiments.classes.services.pupils import readmit_pupil
from experiments.classes.services.roster import add_listed
from experiments.models.classes import MAX_CLASS_SIZE
from experiments.web.access import own_class
from experiments.web.refusals import refusal_shown
from experiments.web.repeats import safe_to_repeat
from experiments.web.seen import Seen
from nimclass.errors import NimclassError
from nimclass.records.names import one_spelling


def pupils(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    if surname := request.POST.get("surname"):
        sort_by_surname(school_class, surname_is_first=surname == "first")
        messages.success(request, _("The class is sorted by surname."))
        return redirect("class-pupils", class_id)
    in_class = list(school_class.pupils.all())
    groups = group_fields(in_class)
    seen = Seen(groups, request)
    if "groups" in request.POST:
        with refusal_shown(request):
            set_groups(school_class, request.POST.dict(), seen)
            messages.success(request, _("The groups are saved."))
            return redirect("class-pupils", class_id)
    context = {
        "school_class": school_class,
        "pupils": in_class,
        "fields": [
            (p, key, request.POST.get(key, groups[key]))
            for p, key in zip(in_class, groups, strict=True)
        ],
        "groups": sorted({*one_spelling(groups.values()).values()} - {""}),
        "seen": seen,
        "example": next((pupil.name for pupil in in_class if " " in pupil.name), ""),
        "form": RosterForm(),
    }
    return render(request, "classes/roster.html", context)


@require_POST
@safe_to_repeat
def preview(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    try:
        roster = RosterForm(request.POST, request.FILES).roster()
    except NimclassError as error:
        return render(request, "web/_refusal.html", {"error": error})
    if roster is None:
        return HttpResponse()
    names = sort_roster(school_class, roster)
    context = {"school_class": school_class, "roster": roster, "names": names}
    return render(request, "classes/_roster_preview.html", context)


@require_POST
def add(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    returning = [
        p for p in school_class.pupils.all() if str(p.pk) in request.POST.getlist("readmit")
    ]
    with refusal_shown(request):
        count = add_listed(school_class, listed_names(request.POST.getlist("pupil")))
        text = ngettext("%(n)d pupil was added.", "%(n)d pupils were added.", count) % {"n": count}
        for pupil in returning:
            readmit_pupil(pupil)
        if returning:
            messages.success(request, _("Pupils let back in: %(n)d.") % {"n": len(returning)})
        if count or not returning:
            messages.success(request, text if count else _("Nobody new was added."))
        lines = request.POST.get("lines", "").splitlines()[: 2 * MAX_CLASS_SIZE]
        if lines and follow_list(school_class, lines) and len(lines) > count:
            messages.success(request, _("The class is now in the order of this list."))
    return redirect("class-pupils", class_id)
