"""A plan's rounds for a class with one laptop and a box of matches.

All pairs play each start together, and a show of hands counts the winners. Only volunteers, who
play the computer on the projector, leave moves.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, groupby
from random import Random
from statistics import mean

from nimclass.errors import NimclassError
from nimclass.plans.rounds import PlannedRound, RoundKind, smallest_first
from nimclass.records import Stage
from nimclass.rules import Card, Heaps, Seat
from nimclass.solver import WAYS, TooLargeError, first_wins
from nimclass.solver.conjectures import sample_positions
from nimclass.solver.near_the_end import with_size
from nimclass.solver.players import play_out

# A pair's moves in a lesson. The small starts get what the other rounds leave.
MOST_MOVES = 58
FEWEST_SMALL_STARTS, MOST_SMALL_STARTS = 6, 13
OTHER_STARTS, DICE_STARTS = 4, 2  # in a stage
VOLUNTEERS = 7
SECONDS_A_MOVE, SECONDS_A_ROLL, SECONDS_A_COUNT, SECONDS_A_VOLUNTEER = 5, 20, 35, 40
MINUTES = {"join": 2, "vote": 4, "look": 3, "compare": 3}


def with_matches(rounds: Sequence[PlannedRound]) -> list[PlannedRound]:
    """The same games and notes, with starts for real hands. A plan made for the table stays."""
    if any(each.on_table for each in rounds):
        return list(rounds)
    runs = [list(run) for _stage, run in groupby(rounds, key=lambda each: each.stage)]
    fitted: list[PlannedRound] = []
    for run, following in zip(runs, [*runs[1:], []], strict=False):
        if any(each.rules.faces for each in run):  # it compares games from the same stones
            fitted += run
            continue
        if run[0].stage is Stage.AFTER:
            own = _after(run)
        else:
            own = _before(run, MOST_MOVES - _moves(_after(following)))
        for step, note in (item for each in run for item in each.notes.items()):
            if step not in ("vote", "play"):
                timed = note | {"minutes": MINUTES.get(step, note["minutes"])}
                at = 0 if step == "join" else -1
                own[at] = replace(own[at], notes=own[at].notes | {step: timed})
        fitted += own
    return fitted


def _before(run: list[PlannedRound], moves: float) -> list[PlannedRound]:
    """The run's last game is the one that is explained, so it is played from its smallest up."""
    games = _games(run)
    main = games.pop(run[-1].rules, run[-1])
    own = [_in_pairs(each, _both_kinds(each, OTHER_STARTS - 1)) for each in games.values()]
    dice = _of_kind(run, RoundKind.DICE)[:1]
    moves -= _moves([*own, *(_in_pairs(each, _both_kinds(each, DICE_STARTS)) for each in dice)])
    small = _small_starts(main.card) or _both_kinds(main, OTHER_STARTS)
    fitting = sum(total <= moves for total in accumulate(_moves_from(main.card, s) for s in small))
    main = replace(main, kind=RoundKind.PAIRS)
    own.append(_in_pairs(main, small[: max(fitting, FEWEST_SMALL_STARTS)]))
    if dice and (like := _games(own).get(dice[0].rules)):
        # The die plays the class's own starts, but not those that one roll ends.
        larger = replace(like, starts=like.starts[max(len(like.starts) // 2 - 1, 0) :])
        own.insert(0, _in_pairs(dice[0], _both_kinds(larger, DICE_STARTS)))
    return [*_opening(run), *own]


def _opening(run: list[PlannedRound]) -> list[PlannedRound]:
    """One volunteer against the computer, and then the vote on the same start."""
    challenges = _of_kind(run, RoundKind.CHALLENGE)
    for first in [*(each for each in run if each.vote), *challenges]:
        card = next((each.card for each in challenges if each.rules == first.rules), first.card)
        note = first.notes.get("vote", {}).get("note", {})
        notes = {"play": {"minutes": MINUTES["vote"], "note": note}}
        opening = PlannedRound(card, (card.heaps,), games_per_pair=1, kind=RoundKind.CHALLENGE)
        return [replace(opening, vote=first.vote, notes=notes)]
    return []


def _after(run: list[PlannedRound]) -> list[PlannedRound]:
    games = _games(run).values()
    own = [_in_pairs(each, _both_kinds(each, max(OTHER_STARTS // len(games), 2))) for each in games]
    for ladder in _of_kind(run, RoundKind.CHALLENGE)[:1]:
        # The next volunteer cannot simply repeat a game that the class has watched.
        near = (with_size(ladder.card, max(ladder.card.heaps) + more) for more in (0, 1, 2, -1))
        starts = tuple(_playable(ladder.card, near))
        notes = {"play": {"minutes": _minutes(VOLUNTEERS * SECONDS_A_VOLUNTEER), "note": {}}}
        own.append(replace(ladder, starts=starts, games_per_pair=VOLUNTEERS, notes=notes))
    return own or list(run)


def _of_kind(run: Iterable[PlannedRound], kind: RoundKind) -> list[PlannedRound]:
    return [each for each in run if each.kind is kind]


def _games(run: list[PlannedRound]) -> dict[object, PlannedRound]:
    """Each game's first round between pupils, by its rules."""
    games: dict[object, PlannedRound] = {}
    for each in _of_kind(run, RoundKind.PAIRS):
        games.setdefault(each.rules, each)
    return games


def _in_pairs(like: PlannedRound, starts: Sequence[Heaps]) -> PlannedRound:
    round_ = replace(
        like,
        card=like.card.starting_from(starts[0]),
        starts=tuple(starts),
        games_per_pair=len(starts),
        new_start_each_game=True,
        vote=False,
    )
    each_move = SECONDS_A_ROLL if like.kind is RoundKind.DICE else SECONDS_A_MOVE
    minutes = _minutes(_moves([round_]) * each_move + len(starts) * SECONDS_A_COUNT)
    note = like.notes.get("play", {}).get("note", {})
    return replace(round_, notes={"play": {"minutes": minutes, "note": note}})


def _both_kinds(round_: PlannedRound, count: int) -> list[Heaps]:
    """At most `count` of the round's smallest starts, which favour each seat about as often."""
    rules, starts = round_.rules, smallest_first(round_.card, dict.fromkeys(round_.starts))
    won = [first_wins(rules, rules.position(start)) for start in starts]
    chosen = sorted(range(len(starts)), key=lambda at: won[:at].count(won[at]))[:count]
    return [starts[at] for at in sorted(chosen)]


def _small_starts(card: Card) -> list[Heaps]:
    """The first of the positions that the class marks when it guesses the rule."""
    with suppress(TooLargeError):
        positions = sample_positions(card).positions
        return list(_playable(card, (each.heaps for each in positions)))[:MOST_SMALL_STARTS]
    return []


def _playable(card: Card, starts: Iterable[Heaps]) -> Iterator[Heaps]:
    for start in starts:
        with suppress(NimclassError):
            yield PlannedRound(card, (start,)).checked().starts[0]


def _moves(rounds: Iterable[PlannedRound]) -> float:
    in_pairs = (each for each in rounds if each.kind is not RoundKind.CHALLENGE)
    return sum(_moves_from(each.card, start) for each in in_pairs for start in each.starts)


def _moves_from(card: Card, start: Heaps) -> float:
    """The usual length of a game between two beginners."""
    players, rng = dict.fromkeys(Seat, WAYS["last_move"]), Random(0)
    games = (play_out(card.rules, start, players, rng, MOST_MOVES)[0] for _game in range(12))
    return mean(len(positions) - 1 for positions in games)


def _minutes(seconds: float) -> int:
    return min(max(round(seconds / 60), 1), 45)
