"""What the solver makes of an answer to a problem, and its own answer."""

import re
from dataclasses import dataclass

from nimclass.caching import RESULTS
from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.i18n import pgettext
from nimclass.problems.exam import ExamTask
from nimclass.problems.problem import Problem
from nimclass.problems.stories import filled
from nimclass.records.notation import parse_move
from nimclass.rules import GameState, Heaps, Position, Rules, Seat
from nimclass.rules.position import format_heaps
from nimclass.solver import solver_for

MOST_MOVES_TOLD = 10
_NOT_WHOLE = re.compile(r"^\W*[-−][0-9]|[0-9]\.[0-9]|[0-9]{16}")
# Any other word or sign may change the sense: “take 3”, “not 18”, “S > 18”.
_HARMLESS = r"and|left|leaves?|remains?|и|остан[еу]тся|оста[её]тся|остав(?:ить|лю)|штук[аи]?|число"
_PLAIN = re.compile(rf"(?:[0-9\s,;()]|{_HARMLESS}|[sс]\s*=)*\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Feedback:
    right: bool
    text: str
    # False if the answer is unfinished, unreadable or no legal move. Then `text` gives nothing
    # away, and the pupil may be asked again.
    understood: bool = True


def check(problem: Problem, winner: Seat | None, written: str = "", kept: bool = False) -> Feedback:
    """Judges who is said to win and, if the first player, what the first move is said to leave.

    Any winning move is right. In an exam problem only `written` counts: the values of S.
    An answer that was `kept` may have any words and any order, so that its mark never changes.
    """
    if task := problem.task:
        return _check_values(task, written if kept or _PLAIN.fullmatch(written) else "")
    if winner is None:
        return _ask_again(_("First choose who wins."))
    if winner is Seat.FIRST and problem.asks_for_move:
        return _check_move(problem, written, kept)
    if winner is problem.winner:
        return Feedback(True, _("That is right."))
    return Feedback(False, _("Not so. Read the hint, or play the game and see."))


def answer_text(problem: Problem) -> str:
    """The solver's answer as a sentence."""
    if problem.task:
        return short_answer(problem)
    if problem.winner is Seat.SECOND:
        return _("The second player wins.")
    if not problem.asks_for_move:
        return _("The first player wins, with any move.")
    return _("The first player wins by leaving %(moves)s.") % {"moves": _winning_moves(problem)}


def short_answer(problem: Problem) -> str:
    """The solver's answer as a line of a key."""
    if task := problem.task:
        return f"S = {', '.join(map(str, task.values))}"
    if problem.winner is Seat.SECOND:
        return pgettext("who wins", "second")
    first = pgettext("who wins", "first")
    return f"{first} → {_winning_moves(problem)}" if problem.asks_for_move else first


def _winning_moves(problem: Problem) -> str:
    """What the first MOST_MOVES_TOLD of them leave."""
    start, moves = problem.start, _few_winning_moves(problem.card.rules, problem.card.start)
    *most, last = (start.written_move(start.move_to(after)) for after in moves[:MOST_MOVES_TOLD])
    if len(moves) > MOST_MOVES_TOLD:
        return _("%(moves)s or the like") % {"moves": ", ".join([*most, last])}
    return _("%(most)s or %(last)s") % {"most": ", ".join(most), "last": last} if most else last


@RESULTS.remembers
def _few_winning_moves(rules: Rules, start: Position) -> list[Position]:
    return solver_for(rules).winning_moves(start)[: MOST_MOVES_TOLD + 1]


def _ask_again(text: str) -> Feedback:
    return Feedback(False, text, understood=False)


def _numbers(written: str) -> Heaps:
    return () if _NOT_WHOLE.search(written) else tuple(map(int, re.findall("[0-9]+", written)))


def _check_values(task: ExamTask, written: str) -> Feedback:
    values = sorted(set(_numbers(written)))
    if len(values) != len(task.values):
        if len(task.values) > 1:
            return _ask_again(_("Write two values of S, with a space between."))
        return _ask_again(_("Write one value of S."))
    if tuple(values) == task.values:
        return Feedback(True, _("That is right."))
    return Feedback(False, _("Not so. Mark the positions, starting from the end of the game."))


def _check_move(problem: Problem, written: str, kept: bool) -> Feedback:
    if not written.strip():
        return _ask_again(_("Then find the move: what should the first player leave?"))
    numbers, brace, operation = written.partition("{")
    start, heaps = problem.start, _numbers(numbers)
    if not heaps or not (kept or _is_plain(problem, numbers, heaps)):
        return _ask_again(_("Write only the numbers that are left, with spaces between."))
    try:
        after = _move(start, heaps, parse_move(f"0 {brace}{operation}")[1])
    except NimclassError as error:
        return _ask_again(str(error))
    solver = solver_for(start.rules)
    if kept:  # only its mark is read, and the reply below is slow to lay out
        return Feedback(not solver.wins(after.position), "")
    if not _is_in_place(start, heaps):
        text = _("No move turns %(before)s into %(after)s. Keep the numbers in the same order.")
        return _ask_again(text % {"before": start, "after": format_heaps(heaps)})
    if not solver.wins(after.position):
        return Feedback(True, _("Right: that move wins."))
    if after.winner:
        return Feedback(False, _("That move loses at once."))
    text = _("From %(after)s the second player moves to %(reply)s and wins. Try again.")
    reply = after.move_to(solver.winning_moves(after.position)[0])
    return Feedback(False, text % {"after": after, "reply": reply})


def _is_plain(problem: Problem, written: str, heaps: Heaps) -> bool:
    """Whether it has only numbers, each perhaps with the word that the story has for that heap."""
    told = filled(problem.story, heaps) if len(heaps) == len(problem.card.heaps) else ""
    for phrase in re.findall(r"[0-9]+ \w+", told):
        written = re.sub(rf"\b{phrase}\b", "0", written, flags=re.IGNORECASE)
    return bool(_PLAIN.fullmatch(re.sub(r"(?<=[0-9])-(?=[0-9])", " ", written)))


def _is_in_place(start: GameState, heaps: Heaps) -> bool:
    """Whether a legal move is written heap by heap. The rules of stones take any order."""
    if len(heaps) != len(start.heaps):  # a heap is split, or an empty one is left out
        return len(heaps) < len(start.heaps) or all(heaps)
    taken = {at: old - heaps[at] for at, old in enumerate(start.heaps) if old != heaps[at]}
    if len(taken) == 1 and not start.rules.is_number_game:
        old, new = (Position.of(each[at] for at in taken) for each in (start.heaps, heaps))
        return any(kind.allows(old, new.heaps) for kind in start.rules.kinds)
    return start.rules.is_number_game or any(
        len(taken) <= offer["most"]
        and (offer["kind"] == "take" or len({*taken.values()}) == 1)
        and all(any(a <= n <= b for a, b in offer["amounts"][at]) for at, n in taken.items())
        for offer in start.offers
        if offer["kind"] in ("take", "take_equal")
    )


def _move(start: GameState, heaps: Heaps, operation: str) -> GameState:
    """Where the move leads. Its operation must be named only if who wins depends on that."""
    rules = start.rules
    if not operation and rules.is_ambiguous(start.position, Position(heaps)):
        ways = [after for after in rules.next_positions(start.position) if after.heaps == heaps]
        if len({solver_for(rules).wins(after) for after in ways}) == 1:
            return start.move_to(ways[0])
    return start.play(heaps, operation)
