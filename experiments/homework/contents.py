"""What the file's script is given: each problem's starts, and a table of play for each game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import ceil
from random import Random
from typing import Any

from django.utils.translation import gettext as _

from nimclass.errors import NimclassError
from nimclass.markup import Html, json_script
from nimclass.problems import Problem, answer_text, variants_of
from nimclass.problems.play_table import PlayTable
from nimclass.progress import counted
from nimclass.rules import Heaps, Rules, Seat
from nimclass.solver import TooLargeError
from nimclass.solver.exam import usual_starts

MOST_MEGABYTES = 15  # messengers and e-mail carry that much
LARGEST_NAMED = 3
MOST_OTHER_STARTS = 5
# The new positions that each may add to its game's table.
POSITIONS_FOR_PROBLEM = 60_000
POSITIONS_FOR_OTHER_START = 600
# Two people can play a problem if that keeps it this small, and within its share of the file.
POSITIONS_FOR_TWO, POSITIONS_IN_FILE = 15_000, 200_000


class DoesNotFitError(NimclassError):
    """The set cannot be made into a file. `reasons` has a sentence for each cause."""

    def __init__(self, reasons: list[str]) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons


def contents(problems: Sequence[Problem]) -> Html:
    """A script of JSON for the problems, then one for each table. Raises DoesNotFitError."""
    games: dict[object, dict[int, Problem]] = defaultdict(dict)
    for number, problem in enumerate(problems, start=1):
        # Equal rules may still differ in their author's words, which the board shows.
        games[problem.card.rules, problem.card.rules.sayings][number] = problem
    tables, entries, reasons, added = list[str](), {}, {}, Counter[str]()
    # Game by game, since a table takes far more memory than its text.
    for own in counted(games.values()):
        table = PlayTable(next(iter(own.values())).card.rules)
        for number, problem in own.items():
            before, entry = len(table), {"table": len(tables), "look": table.rules.look}
            try:
                variants = _variants(problem, table)
                room = min(POSITIONS_IN_FILE // len(problems), POSITIONS_FOR_TWO)
                room -= len(table) - before
                for_two = room > 0 and _add_for_two(variants, table, room)
                entries[number] = entry | {"variants": variants, "forTwo": for_two}
                added[_named(number, problem)] = len(table) - before
            except NimclassError as error:
                reasons[number] = f"{_named(number, problem)}. {error}"
        tables.append(json_script(table.to_json()))
    if reasons:
        raise DoesNotFitError([reasons[number] for number in sorted(reasons)])
    text = "".join([json_script([entries[number] for number in sorted(entries)]), *tables])
    if (size := ceil(len(text) / 10**6)) > MOST_MEGABYTES:
        reason = _(
            "The file would take %(size)d MB, and must stay under %(most)d MB. Split the set in "
            "two, or shorten it. The largest games: %(games)s."
        )
        largest = "; ".join(name for name, _size in added.most_common(LARGEST_NAMED))
        raise DoesNotFitError([reason % {"size": size, "most": MOST_MEGABYTES, "games": largest}])
    return Html(text)


def round_contents(rules: Rules, starts: list[Heaps], for_two: bool) -> Html:
    """As `contents`, for a page with one game and no question. Raises DoesNotFitError."""
    if rules.faces:
        raise DoesNotFitError([_("A page for home has no server to roll the die.")])
    table = PlayTable(rules)
    try:
        table.add(starts, POSITIONS_FOR_PROBLEM, for_two)
    except TooLargeError:
        reason = _(
            "This game has too many positions and moves to fit in a page. Try smaller heaps."
        )
        raise DoesNotFitError([reason]) from None
    variant = {"starts": _starts(starts, table)}
    entry = {"table": 0, "look": rules.look, "variants": [variant], "forTwo": for_two}
    return Html(json_script([entry]) + json_script(table.to_json()))


def _add_for_two(variants: list[dict[str, Any]], table: PlayTable, most_positions: int) -> bool:
    """Whether the starts, made playable between two people, fitted."""
    starts = [start["heaps"] for variant in variants for start in variant["starts"]]
    try:
        table.add(starts, most_positions, for_two=True)
    except TooLargeError:
        return False
    return True


def _starts(starts: Iterable[Heaps], table: PlayTable) -> list[dict[str, Any]]:
    return [{"heaps": each, "turn": table.turn_at(each)} for each in starts]


def _variants(problem: Problem, table: PlayTable) -> list[dict[str, Any]]:
    """The problem and, if it has own numbers, a few like starts that take little room."""
    others = _other_variants(problem)
    try:
        variants = [_variant(problem, table, POSITIONS_FOR_PROBLEM)]
    except TooLargeError:
        if not problem.exam:
            raise
        # Values of S are checked with no board.
        return [_variant(each, table) for each in (problem, *others[:MOST_OTHER_STARTS])]
    for other in others:
        if len(variants) <= MOST_OTHER_STARTS:
            with suppress(TooLargeError):
                variants.append(_variant(other, table, POSITIONS_FOR_OTHER_START))
    return variants


def _variant(problem: Problem, table: PlayTable, most_positions: int = 0) -> dict[str, Any]:
    # An exam problem can be played from every value of S.
    starts = usual_starts(problem.card) if problem.exam else [problem.card.heaps]
    starts = starts if most_positions else []
    table.add(starts, most_positions)
    return {
        "text": problem.text,
        "start": problem.start_text,
        "question": problem.question,
        "answer": answer_text(problem),
        "asksForMove": problem.asks_for_move,
        "values": problem.task.values if problem.task else None,
        "starts": _starts(starts, table),
        "heaps": problem.card.heaps,
    }


def _other_variants(problem: Problem) -> list[Problem]:
    """A few with each winner, in an order that gives no answer away."""
    others = variants_of(problem)[1:]
    by_winner = ([each for each in others if each.winner is seat] for seat in Seat)
    chosen = [each for alike in by_winner for each in alike[: MOST_OTHER_STARTS - 1]]
    Random(str(problem.card.heaps)).shuffle(chosen)
    return chosen


def _named(number: int, problem: Problem) -> str:
    values = {"number": number, "name": problem.name, "start": problem.start_text}
    return _("Problem %(number)s, “%(name)s” %(start)s") % values
