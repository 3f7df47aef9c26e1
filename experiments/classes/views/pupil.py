"""One pupil on the roster. Messages name nobody, as they pass through a cookie."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from experiments.classes.forms import MergeForm, RenameForm
from experiments.classes.selectors import games_of, have_played_each_other
from experiments.classes.services import pupils
from experiments.classes.services.roster import delete_pupil, merge_pupils
from experiments.models import Pupil
from experiments.models.locking import locked
from experiments.web.access import own_class, require_owner
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen, changed_to


def pupil(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    pupil = own_class(request, class_id).pupils.filter(pk=pupil_id).first()
    if pupil is None:  # as after Back, or a form that was sent twice
        messages.info(request, _("This name has been merged or deleted."))
        return redirect("class-pupils", class_id)
    action = request.POST.get("action", "")
    if action in ("merge", "delete"):
        require_owner(request, pupil.school_class)
    rename = RenameForm(request.POST if action == "rename" else None, initial={"name": pupil.name})
    merge = MergeForm(pupil, request.POST if action == "merge" else None)
    seen = Seen({"name": pupil.name}, request)
    with refusal_shown(merge if merge.is_bound else rename):
        try:
            done = _change(pupil, action, rename, merge, seen)
        except pupils.NameInUseError as clash:
            return ask_if_same(pupil, clash.holder)
        if done:
            messages.success(request, done)
            return redirect("class-pupils", class_id)
    context = {
        "school_class": pupil.school_class,
        "pupil": pupil,
        "games": games_of(pupil).count(),
        "rename": rename,
        "merge": merge,
        "seen": seen,
    }
    return render(request, "classes/pupil.html", context)


def _change(
    pupil: Pupil, action: str, rename: RenameForm, merge: MergeForm, seen: Seen
) -> str | None:
    """Does what was asked, and returns the words that say so."""
    if rename.is_valid():
        rename_as_seen(pupil, rename.cleaned_data["name"], seen)
        return _("The name has been changed.")
    if merge.is_valid():
        merge_pupils(pupil, **merge.cleaned_data)
        return _("The two names are now one pupil.")
    if action == "remove":
        pupils.remove_pupil(pupil)
        return _("The pupil is kept out of lessons. Their games stay.")
    if action == "readmit":
        pupils.readmit_pupil(pupil)
        return _("The pupil can join lessons again.")
    if action == "delete":
        delete_pupil(pupil)
        return _("The pupil and their games have been deleted.")
    return None


def rename_as_seen(pupil: Pupil, name: str, seen: Seen) -> None:
    with locked(pupil.school_class):
        pupil.refresh_from_db()
        if name != pupil.name:
            seen.check({"name": pupil.name}, changed_to(pupil))
        pupils.rename_pupil(pupil, name)


def ask_if_same(pupil: Pupil, holder: Pupil, query: str = "") -> HttpResponse:
    page = reverse("class-same-name", args=[pupil.school_class_id, pupil.pk, holder.pk])
    return redirect(page + query)


def same_name(request: HttpRequest, class_id: int, pupil_id: int, holder_id: int) -> HttpResponse:
    """After a rename onto the holder's name: are they one pupil, or two?"""
    school_class = own_class(request, class_id)
    lessons = {str(pk): pk for pk in school_class.lessons.values_list("pk", flat=True)}
    lesson_id = lessons.get(request.GET.get("lesson", ""))
    back = (
        reverse("lesson", args=[lesson_id])
        if lesson_id
        else reverse("class-pupils", args=[class_id])
    )
    both = school_class.pupils.in_bulk([pupil_id, holder_id])
    if len(both) < 2:
        messages.info(request, _("This name has been merged or deleted."))
        return redirect(back)
    pupil, holder = both[pupil_id], both[holder_id]
    with refusal_shown(request):
        if request.POST.get("action") == "merge":
            require_owner(request, school_class)
            merge_pupils(holder, pupil, "drop_mutual_games" in request.POST)
            messages.success(request, _("The two names are now one pupil."))
            return redirect(back)
        if request.POST.get("action") == "namesake":
            pupils.rename_pupil(pupil, holder.name, namesake=True)
            messages.success(request, _("The name has been changed."))
            return redirect(back)
    context = {
        "pupil": pupil,
        "holder": holder,
        "have_played": have_played_each_other(pupil, holder),
        "back": back,
    }
    return render(request, "classes/same_name.html", context)
