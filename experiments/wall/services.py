"""What is entered on the wall: shows of hands, marks, volunteers' games, and one more round."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from experiments.classes.services.classes import refuse_if_simulated
from experiments.errors import RefusedError
from experiments.lessons.selectors.agenda import VERDICT_STEPS, quick_round_like
from experiments.lessons.services import lessons, steps
from experiments.live import bus
from experiments.models import Lesson, Match, Round, Step
from experiments.models.locking import locked, update_rows
from experiments.models.matches import BY_HANDS
from experiments.play.services import moves
from experiments.play.services.counts import count_once
from experiments.practice.against_computer import Practice, seed_for
from nimclass.rules import Position, Seat
from nimclass.solver import PERFECT, solver_for
from nimclass.stats.outcomes import odds_of

QUICK_GAMES = 4


def count_wins(
    round_: Round, number: int, first: int | None, pairs: int, may_delete: bool = True
) -> None:
    """Stores who won the game with this number in each pair. The lesson must be locked.

    It replaces an earlier count of that game. With no number for `first`, none is left.
    """
    refuse_if_simulated(round_.lesson.school_class)
    if first is not None and not max(first, 1) <= pairs:
        text = _("Not counted: %(first)d hands, but the number of pairs is %(pairs)d.")
        raise RefusedError(text % {"first": first, "pairs": pairs})
    winners = [] if first is None else [Seat.FIRST] * first + [Seat.SECOND] * (pairs - first)
    rules, start = round_.card.rules, round_.planned.starts_for_all[number - 1]
    odds = odds_of(rules, rules.position(start))
    if odds.joke and odds.favourite and odds.favourite.other in winners:
        text = _("Not counted: by the rules, all pairs get the same winner here. Count again.")
        raise RefusedError(text)
    stored = list(round_.matches.filter(BY_HANDS, game_number=number))
    for match, winner in zip(stored, winners, strict=False):
        match.winner = winner
    update_rows(Match, stored, ["winner"])
    surplus = Match.objects.filter(pk__in=[match.pk for match in stored[len(winners) :]])
    if may_delete:
        surplus.delete()
    else:
        surplus.update(excluded=True, pair_number=0)
    game = {"round": round_, "source": Match.Source.WALL, "game_number": number}
    game |= {"start": list(start), "dice": round_.kind == Round.Kind.DICE}
    moves.log_games(
        (Match(pair_number=pair + 1, **game), [rules.position(start)], winners[pair])
        for pair in range(len(stored), len(winners))
    )
    count_once(round_.lesson_id)
    bus.lesson_changed(round_.lesson_id)


def set_hands(round_: Round, field: str, hands: Mapping[str, int | None]) -> None:
    raised = {choice: count for choice, count in hands.items() if count is not None}
    Round.objects.filter(pk=round_.pk).update(**{field: raised})
    bus.screens_changed(round_.lesson_id)


def set_mark(round_: Round, position: Position, is_losing: bool) -> None:
    with locked(round_):
        others = [heaps for heaps in round_.marks if tuple(heaps) != position.heaps]
        round_.marks = others + [list(position.heaps)] * is_losing
        round_.save(update_fields=["marks"])
        bus.lesson_changed(round_.lesson_id)


def volunteers_seed(round_: Round, uid: str) -> str:
    """The rolls are the same until a volunteer has finished a game with them."""
    if not round_.card.rules.faces:
        return ""
    games = round_.matches.filter(source=Match.Source.BOARD)
    stored = games.filter(uid=uid).values_list("seed", flat=True).first()
    return stored or seed_for(
        f"{round_.pk} {round_.lesson.code} {games.exclude(winner='').count()}"
    )


def store_challenge(round_: Round, uid: str, game: Practice, undo: bool = False) -> None:
    """Logs a volunteer's game so far. If the log has gone further, `game` becomes that game.

    `undo` takes a mistyped move back, with its reply. Only one, as on a shared device.
    """
    with locked(round_.lesson):
        refuse_if_simulated(round_.lesson.school_class)
        match = round_.matches.filter(source=Match.Source.BOARD, uid=uid).first()
        if not match and len(game.states) - 1 <= (game.seat is Seat.SECOND):
            return  # Only the computer has moved.
        history = match.history() if match else []
        logged, positions = ([each.position for each in own] for own in (history, game.states))
        if (
            match
            and undo
            and positions in (logged[:-1], logged[:-2])
            and not match.was_just_undone()
        ):
            match.moves.filter(ply__gte=len(positions)).update(retracted=True)
        elif logged != positions[:-1][: len(logged)]:
            game.states = history
            return
        match = match or Match(
            round=round_,
            uid=uid,
            source=Match.Source.BOARD,
            start=list(game.states[0].heaps),
            seed=game.seed if round_.card.rules.faces else "",
            computer_seat=game.seat.other,
            computer_level=PERFECT.key,
            challenge=True,
        )
        done = match.ply
        match, made = moves.played_out(match, positions, game.state.winner)
        moves.store_games([(match, made[done:])])


def play_one_more_round(lesson: Lesson) -> None:
    """At a verdict, starts a short copy of the quick games. Next then leads back to the verdict."""
    if lesson.round and (model := quick_round_like(lesson.round)):
        lessons.solve_ahead([model])
    with locked(lesson):
        model = quick_round_like(lesson.round) if lesson.round else None
        if lesson.step not in VERDICT_STEPS or model is None or lesson.round is None:
            return
        before = lesson.rounds.filter(number=lesson.round.number - 1)
        extra = before.filter(extra=True, state=Round.State.STOPPED).first()
        if extra is None:
            extra = _quick_copy(model, lesson)
            lessons.append_rounds(lesson, [extra])
            # Not last of its run: the steps that follow are about that one, and must stay so.
            lessons.move_round(extra, lesson.round.number - extra.number)
            extra.refresh_from_db()
        steps.go_to(lesson, Step.PLAY, extra)


def _quick_copy(model: Round, lesson: Lesson) -> Round:
    """It leaves out the starts that one move wins, which tell little."""
    rules, solver = model.card.rules, solver_for(model.card.rules)
    telling = [
        s for s in model.starts if solver.sight_needed(rules.position(s)) > 1
    ] or model.starts
    starts = list(dict.fromkeys(telling))[:QUICK_GAMES] if lesson.no_phones else telling
    copy = replace(model.planned, games_per_pair=QUICK_GAMES, vote=False, notes={})
    copy = replace(copy.with_game(model.card, starts), new_start_each_game=len(starts) > 1)
    return Round(lesson=lesson, extra=True).set_planned(copy)
