"""The commands under a pupil's name on the teacher's live page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from experiments.classes.services import pupils
from experiments.classes.views.pupil import ask_if_same, rename_as_seen
from experiments.play.services import challenges, devices, pairing
from experiments.web.access import own_lesson
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen


@require_POST
def command(request: HttpRequest, lesson_id: int, attendance_id: int) -> HttpResponse:
    attendance = get_object_or_404(own_lesson(request, lesson_id).attendances, pk=attendance_id)
    with refusal_shown(request):
        match request.POST.get("do"):
            case "rename":
                seen = Seen({"name": attendance.pupil.name}, request)
                try:
                    rename_as_seen(attendance.pupil, request.POST.get("name", ""), seen)
                except pupils.NameInUseError as clash:
                    return ask_if_same(attendance.pupil, clash.holder, f"?lesson={lesson_id}")
            case "release":
                devices.release(attendance)
            case "allow" | "refuse" as asked:
                devices.answer_request(attendance, request.POST.get("asked", ""), asked == "allow")
            case "open-earlier" | "close-earlier" as asked:
                devices.show_earlier_lessons(attendance, asked == "open-earlier")
            case "left":
                devices.leave(attendance)
            case "end-game":
                # The form names the game, so that a second press cannot stop the next one.
                if request.POST.get("match") in (None, str(attendance.match_id)):
                    pairing.stop_game_of(attendance)
            case "hints" | "no-hints" as asked:
                challenges.set_hints(attendance, asked == "hints")
            case "remove":
                pupils.remove_from_lesson(attendance)
            case "readmit":
                pupils.readmit_to_lesson(attendance)
    return redirect("projector" if "on_projector" in request.POST else "lesson", lesson_id)
