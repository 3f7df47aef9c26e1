"""Starts of any game that are short enough to play in a lesson."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from random import Random
from typing import NamedTuple

from nimclass.caching import RESULTS
from nimclass.errors import NimclassError
from nimclass.rules import Card, Heaps, Position, Seat
from nimclass.solver import PERFECT, Player, check_playable, first_wins, solver_for
from nimclass.solver.conjectures import sample_positions
from nimclass.solver.exam import usual_row
from nimclass.solver.near_the_end import largest_heap, with_size
from nimclass.solver.players import play_out

# No class plays for longer in one round, and a game may last many thousands of moves.
LONGEST_GAME = 120
MOST_MOVES_TO_WIN = 7
MOST_HEAPS = 3
SAMPLED_GAMES, SAMPLED_ENDING = 6, 6
# Rows of the exam's table that are tried, and starts with one label that are taken from each.
ROWS, OF_EACH_LABEL = 4, 2
MOST_EQUAL = 200


class ShortStart(NamedTuple):
    heaps: Heaps
    first_wins: bool
    moves_to_win: int
    off_row: bool = False  # in an exam's game, it is not (7, S) where the card has (7, 10)


@RESULTS.remembers
def short_starts(card: Card) -> tuple[ShortStart, ...]:
    """The game's small starts and those near its end; none is a joke, or won by the first move."""
    solver, found, has_row = solver_for(card.rules), [], card.rules.has_ending
    for start in sorted({*map(card.rules.position, _tried(card))}):
        # A position that cannot be played, or solved, is simply left out.
        with suppress(NimclassError):
            check_playable(card.starting_from(start.heaps))
            wins, moves = solver.wins(start), solver.moves_to_win(start) or 0
            if wins < moves <= MOST_MOVES_TO_WIN and not solver.is_joke(start):
                in_row = card.rules.position(with_size(card, max(start.heaps))) == start
                found.append(ShortStart(start.heaps, wins, moves, has_row and not in_row))
    # The wall asks about the card's own row, so others give only what that lacks.
    in_rows = {(each.first_wins, each.moves_to_win) for each in found if not each.off_row}
    return tuple(s for s in found if not s.off_row or (s.first_wins, s.moves_to_win) not in in_rows)


def _tried(card: Card) -> Iterator[Heaps]:
    rules, most = card.rules, len(card.heaps)
    counts = [most] if rules.grows or rules.is_number_game else range(1, min(most, MOST_HEAPS) + 1)
    for count in counts:
        with suppress(NimclassError):
            sample = sample_positions(replace(card, heaps=card.heaps[:count]))
            yield from (each.heaps for each in sample.positions)
    if most > MOST_HEAPS:
        return
    rng = Random(0)
    for _game in range(SAMPLED_GAMES):
        ending = played_from(card, PERFECT, rng)[-SAMPLED_ENDING:]
        yield from (at.heaps for at in ending if len(at.heaps) <= most)
    if rules.has_ending:
        with suppress(NimclassError):
            yield from _of_exam_rows(card)


def _of_exam_rows(card: Card) -> Iterator[Heaps]:
    """Where heaps are multiplied or divided, the short games begin far from the stated number."""
    sought = largest_heap(card)
    for more in range(ROWS if card.heaps[1:] else 1):
        heaps = [heap + more * (at != sought) for at, heap in enumerate(card.heaps)]
        heaps[sought] += more
        labels: Counter[object] = Counter()
        for start in usual_row(card.starting_from(heaps)).solved.values():
            labels[label := (start.winner, start.moves_to_win)] += 1
            if labels[label] <= OF_EACH_LABEL and (start.moves_to_win or 0) <= MOST_MOVES_TO_WIN:
                yield start.heaps
    # Equal heaps may be all that the second player wins, as in some games without repeats.
    equal = ((size,) * len(card.heaps) for size in range(1, MOST_EQUAL) if card.heaps[1:])
    going = takewhile(lambda heaps: not card.rules.has_ended(heaps), equal)
    lost = [heaps for heaps in going if not first_wins(card.rules, card.rules.position(heaps))]
    yield from lost[-OF_EACH_LABEL:]


def played_from(card: Card, player: Player, rng: Random) -> tuple[Position, ...]:
    """Each position of a game from which a move is made. Empty if it is too long to follow."""
    players = dict.fromkeys(Seat, player)
    positions, winner = play_out(card.rules, card.heaps, players, rng, LONGEST_GAME)
    return positions[:-1] if winner else ()
