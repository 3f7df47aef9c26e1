"""Guessing the rule: the pupil's page, and the teacher's list."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from experiments.conjectures import selectors
from experiments.conjectures.forms import ConjectureForm, PickForm
from experiments.conjectures.playing import trial_url
from experiments.conjectures.services import save_conjecture, set_shown
from experiments.lessons.selectors.agenda import order_of
from experiments.models import Attendance, Conjecture, Lesson, Round, Step
from experiments.models.locking import locked
from experiments.play.selectors.devices import pupils_at
from experiments.play.services import presence
from experiments.web.access import pupil_required
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen

# The open page needs this long to notice that the class has moved on, and to hand in its rule.
HANDING_IN = timedelta(seconds=15)


def _is_late(request: HttpRequest, round_: Round, lesson: Lesson) -> bool:
    """Whether the pupil could have seen the answer before writing this."""
    if "handed_in" in request.POST and timezone.now() - lesson.active_at < HANDING_IN:
        return False
    is_past = order_of(lesson.step, lesson.round) > order_of(Step.CONJECTURE, round_)
    return is_past or lesson.closed or lesson.method_revealed


def _rule(conjecture: Conjecture | None) -> dict[str, object]:
    return {"rule": conjecture and [conjecture.text, sorted(conjecture.marks)]}


@never_cache
@pupil_required
def write(request: HttpRequest, attendance: Attendance, round_id: int) -> HttpResponse:
    """The rule of the pupil at this device, or of the one of two whom `?pupil=` names."""
    lesson, pupils = attendance.lesson, pupils_at(attendance)
    round_ = get_object_or_404(Round, pk=round_id, lesson=lesson)
    named = request.GET.get("pupil")
    pupil = next((each for each in pupils if named in (None, str(each.pk))), None)
    # A counter-example gives a little of the theory away, so it is offered in this step alone.
    is_open = selectors.is_being_guessed(round_, lesson)
    if pupil is None or not (is_open or request.method == "POST"):
        return redirect("play")
    presence.seen([attendance])
    if request.method == "HEAD":  # the open page, asking whether the class has moved on
        return HttpResponse()
    sample, saved = selectors.sample_of(round_), selectors.latest_conjecture(round_, pupil)
    marked = [str(round_.card.rules.position(heaps)) for heaps in saved.marks] if saved else []
    form = ConjectureForm(
        sample,
        request.POST if request.method == "POST" else None,
        initial={"text": saved.text if saved else "", "marks": marked},
    )
    is_leaving = not is_open or "leave" in request.POST
    seen = Seen(_rule(saved), request)
    if form.is_valid():
        text, marks = form.cleaned_data["text"], form.cleaned_data["marks"]
        entered = _rule(Conjecture(text=text, marks=[list(each.heaps) for each in marks]))
        refusal = _(
            "You have saved another rule since you opened this page. "
            "It stays, unless you send this one again."
        )
        with refusal_shown(form if is_open else request), locked(pupil):
            if seen.changes(_rule(selectors.latest_conjecture(round_, pupil)), entered, refusal):
                save_conjecture(round_, pupil, text, marks, _is_late(request, round_, lesson))
                if not is_open:
                    messages.success(request, _("Your rule is saved."))
    if not is_open or form.is_valid() or (is_leaving and form.is_empty()):
        return redirect("play" if is_leaving else request.get_full_path())
    context = {
        "round": round_,
        "pupil": pupil,
        "is_shared": len(pupils) > 1,
        "form": form,
        "seen": seen,
        "strip": selectors.strip_of(round_, sample),
        "marked": form["marks"].value(),
        "saved": None if form.is_bound else saved,
        "counter_example": selectors.counter_example_to(saved, sample),
        "trial_url": trial_url(round_, sample, saved.marks) if saved else "",
    }
    return render(request, "conjectures/write.html", context)


def review(request: HttpRequest, round_id: int) -> HttpResponse:
    own = Round.objects.filter(lesson__in=Lesson.objects.open_to(request.user))
    round_ = get_object_or_404(own, pk=round_id)
    conjectures = selectors.conjectures_of(round_).select_related("pupil")
    if (pick := PickForm(request.POST or None)).is_valid():
        conjecture = get_object_or_404(conjectures, pk=pick.cleaned_data["conjecture"])
        if set_shown(conjecture, pick.cleaned_data["shown"], pick.cleaned_data["text"]):
            return redirect(f"{request.path}#rule-{conjecture.pk}")
        messages.error(request, _("The pupil has just rewritten that rule. Read it again."))
        return redirect(request.path)
    sample = selectors.sample_of(round_)
    rows = [
        (each, selectors.counter_example_to(each, sample), trial_url(round_, sample, each.marks))
        for each in conjectures
    ]
    context = {"lesson": round_.lesson, "round": round_, "rows": rows}
    return render(request, "conjectures/review.html", context)
