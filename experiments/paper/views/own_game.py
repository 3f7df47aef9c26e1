"""A pupil enters a game that they played on the table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from experiments.models import Attendance, Round
from experiments.models.matches import new_uid
from experiments.paper.forms.own_game import OwnGameForm, board_after
from experiments.paper.selectors.entries import disputed_games, entries_of_pupil, rounds_for_pairs
from experiments.paper.services.own_game import Outcome, enter_own_game
from experiments.web.access import pupil_required
from experiments.web.refusals import refusal_shown
from nimclass.errors import NimclassError

SAID = {
    Outcome.SAVED: gettext_lazy("Your game is saved. You can enter another."),
    Outcome.SAVED_BEFORE: gettext_lazy("This game is saved already. You can enter another."),
    Outcome.COUNTS_ONCE: gettext_lazy("Thank you. The game counts once."),
    Outcome.CORRECTED: gettext_lazy("Your game is corrected. It counts once."),
    Outcome.DISPUTED: gettext_lazy(
        "The two entries differ. The teacher will decide which is right."
    ),
}


@pupil_required
def page(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    rounds, round_ = _rounds(request, attendance)
    context: dict[str, object] = {"lesson": attendance.lesson, "rounds": rounds, "round": round_}
    if round_ is None:
        return render(request, "paper/own_game.html", context)
    form = OwnGameForm(attendance, round_, request.POST or None)
    context["form"] = form
    if form.is_valid():
        with refusal_shown(form):
            result = enter_own_game(attendance, round_, form.record, request.POST.get("same_as"))
            if isinstance(result, list):
                context |= {"earlier": result, "new_id": new_uid()}
                return render(request, "paper/same_game.html", context)
            attendance.lesson.note_activity()
            level = messages.WARNING if result is Outcome.DISPUTED else messages.SUCCESS
            messages.add_message(request, level, SAID[result])
            return redirect(f"{reverse('enter-game')}?round={round_.pk}")
    context["entered"] = entries_of_pupil(round_, attendance.pupil)
    context["disputed"] = list(disputed_games(attendance.lesson))
    return render(request, "paper/own_game.html", context)


@pupil_required
@require_POST
def check(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    _all, round_ = _rounds(request, attendance)
    if round_ is None:
        return JsonResponse({"error": _("This lesson is over. Give your game to the teacher.")})
    try:
        text, roll = (request.POST.get(name, "") for name in ("positions", "roll"))
        return JsonResponse(board_after(round_, text, roll))
    except NimclassError as error:
        return JsonResponse({"error": str(error)})


def _rounds(request: HttpRequest, attendance: Attendance) -> tuple[list[Round], Round | None]:
    """The rounds that have begun, and the one that is asked for or else the current one."""
    lesson = attendance.lesson
    rounds = [] if lesson.closed or lesson.is_idle else rounds_for_pairs(lesson)
    rounds = [round_ for round_ in rounds if round_.state != Round.State.PLANNED]
    by_id = {str(round_.pk): round_ for round_ in rounds}
    if "round" in request.GET:
        return rounds, by_id.get(request.GET["round"])
    return rounds, by_id.get(str(lesson.round_id)) or (rounds[-1] if rounds else None)
