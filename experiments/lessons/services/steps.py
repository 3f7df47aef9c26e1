"""Leading a class through its lesson."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from experiments.lessons.selectors.agenda import agenda_of, order_of
from experiments.lessons.services.lessons import drop_rounds, solve_ahead
from experiments.live import bus
from experiments.models import Change, Lesson, Match, Reveal, Round, Step
from experiments.models.locking import locked
from experiments.play.services import rounds
from experiments.play.services.pairing import pair_everyone
from nimclass.records import Stage

# Sent with `lesson` once a new step is committed.
step_opened = Signal()

REVEALED_BY = {Step.LOOK: Reveal.RESULTS, Step.COMPARE: Reveal.RESULTS, Step.EXPLAIN: Reveal.METHOD}
RUNNING = (Round.State.PLAYING, Round.State.PAUSED)


def go_to(lesson: Lesson, step: str, round_: Round | None, slide: str = "") -> None:
    """Moves the lesson to a step, ending the round that it leaves and opening the one it meets."""
    opening = round_ if step == Step.PLAY else None
    solve_ahead([opening] if opening else [])
    with _undoable(lesson) as change:
        lesson.slide = slide
        is_there = (step, round_) == (lesson.step, lesson.round) and not lesson.closed
        if is_there and (_running(lesson) or not opening):
            lesson.reveal = max(lesson.reveal, _reveal_after(Reveal.NOTHING, step, round_))
            return
        if order_of(step, round_) < order_of(lesson.step, lesson.round):
            _take_back(lesson, Round.State.PLANNED, opening)
            lesson.reveal = _reveal_on_the_way_to(lesson, step, round_)
        elif running := _running(lesson):
            rounds.leave(running, Round.State.ENDED, opening)
        lesson.step, lesson.round, lesson.closed = step, round_, False
        lesson.reveal = _reveal_after(lesson.reveal, step, round_)
        if opening:
            opening.refresh_from_db(fields=["state", "tables"])
            change.opened = opening.state
            _open(lesson, opening, Round.State.PLAYING)
        transaction.on_commit(lambda: step_opened.send(Lesson, lesson=lesson))


def go_back(lesson: Lesson, change_id: int) -> None:
    """Undoes the lesson's last change, if it is this one. What pupils did meanwhile stays."""
    with locked(lesson):
        change = lesson.history.last()
        if change is None or change.pk != change_id:
            return
        _close_shown_questions(lesson)
        left, earlier = _running(lesson), change.round
        resumed = earlier if change.state in RUNNING else None
        if change.opened or left != resumed:
            _take_back(lesson, change.opened or Round.State.ENDED, resumed, change.last_match)
            if resumed:
                resumed.refresh_from_db()
                rounds.come_back(resumed, change.state)
        for name, value in {**change.fields, "round": earlier}.items():
            setattr(lesson, name, value)
        change.delete()
        _save(lesson)
        if left and left.extra and left.state == Round.State.PLANNED and not left.matches.exists():
            drop_rounds(lesson, [left])


@contextmanager
def _undoable(lesson: Lesson) -> Iterator[Change]:
    """A transaction that locks and saves the lesson, and keeps for Back what the block changed."""
    with locked(lesson):
        _close_shown_questions(lesson)
        before = _place(lesson)
        newest = Match.objects.order_by("pk").values_list("pk", flat=True).last()
        change = Change(lesson=lesson, round=lesson.round, last_match=newest or 0)
        yield change
        if (after := _place(lesson)) != before:
            kept = ["step", "slide", "closed", *["reveal"] * (after["reveal"] != before["reveal"])]
            change.fields, change.state = (
                {name: before[name] for name in kept},
                str(before["state"]),
            )
            change.save()
        _save(lesson)


def _place(lesson: Lesson) -> dict[str, object]:
    fields = ("step", "round_id", "slide", "closed", "reveal")
    state = lesson.round.state if lesson.round else ""
    return {"state": state} | {name: getattr(lesson, name) for name in fields}


def _running(lesson: Lesson) -> Round | None:
    if lesson.round is None or not lesson.round.is_running:
        return None
    lesson.round.lesson = lesson
    return lesson.round


def _open(lesson: Lesson, round_: Round, state: str) -> None:
    round_.lesson = lesson
    if not rounds.come_back(round_, state):
        pair_everyone(round_)


def _take_back(lesson: Lesson, state: str, going_to: Round | None, since: int = 0) -> None:
    """Leaves the running round in this state. One that has been played waits for Next."""
    if round_ := _running(lesson):
        rounds.leave(round_, state, going_to, since)
        if state == Round.State.PLANNED and round_.matches.filter(pk__gt=since).exists():
            round_.state = Round.State.STOPPED
            round_.save(update_fields=["state"])


def _close_shown_questions(lesson: Lesson) -> None:
    """No step back makes pupils forget an answer. With no class there, nothing closes."""
    for quiz in lesson.quizzes.all():
        shown = quiz.shown_in(lesson)
        if shown > quiz.shown and (lesson.no_phones or lesson.attendances.exists()):
            lesson.quizzes.filter(pk=quiz.pk).update(shown=shown)


def _reveal_after(reveal: int, step: str, round_: Round | None) -> int:
    """What pupils may see once this step opens. A new experiment hides the answers again."""
    if step in (Step.VOTE, Step.PLAY) and round_ and round_.stage != Stage.AFTER:
        return Reveal.NOTHING
    return max(reveal, REVEALED_BY.get(Step(step), Reveal.NOTHING))


def _reveal_on_the_way_to(lesson: Lesson, step: str, round_: Round | None) -> int:
    reveal: int = Reveal.NOTHING
    for item in agenda_of(lesson.class_rounds):
        if order_of(item.step, item.round) < order_of(step, round_):
            reveal = _reveal_after(reveal, item.step, item.round)
    return min(reveal, lesson.reveal)


def set_paused(lesson: Lesson, paused: bool) -> None:
    with locked(lesson):
        if round_ := _running(lesson):
            round_.state = Round.State.PAUSED if paused else Round.State.PLAYING
            round_.save(update_fields=["state"])
            _save(lesson)


def set_reveal(lesson: Lesson, reveal: Reveal) -> None:
    with locked(lesson):
        lesson.reveal = reveal
        _save(lesson)


def set_no_phones(lesson: Lesson, no_phones: bool) -> None:
    """Switches between phones and matches. A round in play goes on in the new way."""
    solve_ahead(filter(None, [_running(lesson)]))
    with locked(lesson):
        if lesson.no_phones == no_phones:
            return
        running = _running(lesson)
        state = running.state if running else ""
        _take_back(lesson, Round.State.STOPPED, None)
        lesson.no_phones = no_phones
        _save(lesson)
        if running:
            _open(lesson, running, state)


def end_round(lesson: Lesson) -> None:
    with _undoable(lesson):
        if round_ := _running(lesson):
            rounds.leave(round_, Round.State.ENDED)


def close_lesson(lesson: Lesson) -> None:
    with _undoable(lesson):
        if round_ := _running(lesson):
            rounds.leave(round_, Round.State.ENDED)
        lesson.closed = True


def reopen_lesson(lesson: Lesson) -> None:
    with _undoable(lesson):
        lesson.closed = False


def _save(lesson: Lesson) -> None:
    lesson.active_at = timezone.now()
    lesson.save()
    bus.screens_changed(lesson.pk)
