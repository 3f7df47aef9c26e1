"""Leading a class through its lesson."""

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from experiments.lessons.selectors.agenda import agenda_of, order_of
from experiments.lessons.services.lessons import delete_round, solve_ahead
from experiments.live import bus
from experiments.models import Lesson, Match, Reveal, Round, Step
from experiments.models.locking import lock_lesson
from experiments.play.services import challenges, moves, rewinding
from experiments.play.services.pairing import pair_everyone
from nimclass.records import Stage

# Sent with `lesson` once a new step is committed.
step_opened = Signal()

REVEALED_BY = {Step.LOOK: Reveal.RESULTS, Step.COMPARE: Reveal.RESULTS, Step.EXPLAIN: Reveal.METHOD}


def go_to(lesson: Lesson, step: str, round_: Round | None, slide: str = "") -> None:
    """Moves the lesson to a step. Going back undoes what going forward did."""
    if step == Step.PLAY and round_:
        solve_ahead([round_])
    with transaction.atomic():
        lock_lesson(lesson)
        _close_shown_questions(lesson)
        lesson.slide = slide
        if (step, round_) == (lesson.step, lesson.round) and _is_open(lesson):
            lesson.reveal = max(lesson.reveal, _reveal_after(Reveal.NOTHING, step, round_))
            lesson.save(update_fields=["slide", "reveal"])
            bus.screens_changed(lesson.pk)
            return
        needless = _untouched_extra_round(lesson)
        if order_of(step, round_) < order_of(lesson.step, lesson.round):
            _take_back_running_round(lesson)
            lesson.reveal = _reveal_on_the_way_to(lesson, step, round_)
        elif step == Step.PLAY and round_ and lesson.round:
            challenges.carry_over(lesson.round, round_)
        _end_running_round(lesson)
        lesson.step, lesson.round, lesson.closed = step, round_, False
        lesson.reveal = _reveal_after(lesson.reveal, step, round_)
        _save(lesson)
        if needless:
            delete_round(Round.objects.get(pk=needless.pk))
        if step == Step.PLAY and round_:
            round_.lesson = lesson
            _open_round(round_)
        transaction.on_commit(lambda: step_opened.send(Lesson, lesson=lesson))


def _close_shown_questions(lesson: Lesson) -> None:
    """No step back makes pupils forget an answer. With no class there, nothing closes."""
    for quiz in lesson.quizzes.all():
        shown = quiz.shown_in(lesson)
        if shown > quiz.shown and (lesson.no_phones or lesson.attendances.exists()):
            lesson.quizzes.filter(pk=quiz.pk).update(shown=shown)


def _is_open(lesson: Lesson) -> bool:
    """Whether the current step is still going on."""
    has_ended = lesson.step == Step.PLAY and not (lesson.round and lesson.round.is_running)
    return not lesson.closed and not has_ended


def _untouched_extra_round(lesson: Lesson) -> Round | None:
    """The running round, emptied of its games, if it is one more in which nobody has played."""
    round_ = lesson.round
    if round_ and round_.extra and round_.is_running and _forget_games(round_):
        return round_
    return None


def _forget_games(round_: Round) -> bool:
    """Deletes the round's games if nobody has played. Returns whether it now has none."""
    return rewinding.forget_if_untouched(round_) and not round_.matches.exists()


def _reveal_after(reveal: int, step: str, round_: Round | None) -> int:
    """What pupils may see once this step opens. A new experiment hides the answers again."""
    if step in (Step.VOTE, Step.PLAY) and round_ and round_.stage != Stage.AFTER:
        return Reveal.NOTHING
    return max(reveal, REVEALED_BY.get(Step(step), Reveal.NOTHING))


def _reveal_on_the_way_to(lesson: Lesson, step: str, round_: Round | None) -> int:
    reveal: int = Reveal.NOTHING
    for item in agenda_of(lesson.rounds.all()):
        if order_of(item.step, item.round) < order_of(step, round_):
            reveal = _reveal_after(reveal, item.step, item.round)
    return min(reveal, lesson.reveal)


def _open_round(round_: Round) -> None:
    _set_state(round_, Round.State.PLAYING)
    if rewinding.games_on_screens(round_).exists() and not round_.is_off_screen:
        rewinding.resume(round_)
    else:
        pair_everyone(round_)


def _take_back_running_round(lesson: Lesson) -> None:
    round_ = lesson.round
    if round_ and round_.is_running:
        untouched = _forget_games(round_)
        _end_running_round(lesson)
        _set_state(round_, Round.State.PLANNED if untouched else Round.State.STOPPED)


@transaction.atomic
def set_paused(lesson: Lesson, paused: bool) -> None:
    lock_lesson(lesson)
    if lesson.round and lesson.round.is_running:
        _set_state(lesson.round, Round.State.PAUSED if paused else Round.State.PLAYING)
        _save(lesson)


@transaction.atomic
def end_round(lesson: Lesson) -> None:
    lock_lesson(lesson)
    _end_running_round(lesson)
    _save(lesson)


@transaction.atomic
def set_reveal(lesson: Lesson, reveal: Reveal) -> None:
    lock_lesson(lesson)
    lesson.reveal = reveal
    _save(lesson)


def set_no_phones(lesson: Lesson, no_phones: bool) -> None:
    """Switches between phones and matches. A round in play goes on in the new way."""
    if lesson.round and lesson.round.is_running:
        solve_ahead([lesson.round])
    _switch_phones(lesson, no_phones)


@transaction.atomic
def _switch_phones(lesson: Lesson, no_phones: bool) -> None:
    lock_lesson(lesson)
    if lesson.no_phones == no_phones:
        return
    running = lesson.round if lesson.round and lesson.round.is_running else None
    was_paused = running is not None and running.state == Round.State.PAUSED
    _take_back_running_round(lesson)
    lesson.no_phones = no_phones
    _save(lesson)
    if running:
        running.lesson = lesson
        _open_round(running)
        set_paused(lesson, was_paused)


@transaction.atomic
def close_lesson(lesson: Lesson) -> None:
    lock_lesson(lesson)
    _end_running_round(lesson)
    lesson.closed = True
    _save(lesson)


@transaction.atomic
def reopen_lesson(lesson: Lesson) -> None:
    lock_lesson(lesson)
    _close_shown_questions(lesson)
    lesson.closed = False
    _save(lesson)


def _end_running_round(lesson: Lesson) -> None:
    if lesson.round and lesson.round.is_running:
        _set_state(lesson.round, Round.State.ENDED)
        moves.abandon(Match.objects.filter(round=lesson.round))
        lesson.attendances.update(match=None, waiting_since=None)


def _set_state(round_: Round, state: Round.State) -> None:
    round_.state = state
    round_.save(update_fields=["state"])


def _save(lesson: Lesson) -> None:
    lesson.active_at = timezone.now()
    lesson.save()
    bus.screens_changed(lesson.pk)
