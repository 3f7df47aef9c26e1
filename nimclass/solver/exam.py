"""The three usual questions of the informatics exam, and the trees that prove the answers."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop
from nimclass.rules import Card, GameState, Heaps, Rules, Seat
from nimclass.rules.offers import runs
from nimclass.rules.ranges import MAX_ROWS, MOST_USUAL_ROWS, usual_range, varied
from nimclass.solver.budget import Budget, TooLargeError
from nimclass.solver.lookup import solver_for
from nimclass.solver.near_the_end import largest_heap
from nimclass.solver.table import SolvedStart, label_of, solve_table

MOST_BRANCHES = 400
# A move may be open only to some sizes, such as those that divide by 12.
_NEAR_SIZES, _MOST_MOVES = 12, 200


@dataclass(frozen=True)
class Branch:
    """A position of a proof. The winner has one move from it, and the loser every move."""

    state: GameState
    label: str  # for the player to move; empty where the game is over
    branches: tuple["Branch", ...]


@dataclass(frozen=True)
class Question:
    key: str
    task: int
    wording: str
    fits: Callable[[SolvedStart], bool]

    @property
    def text(self) -> str:
        return _(self.wording)

    def proof(self, rules: Rules, heaps: Heaps) -> Branch | None:
        """The tree for a start that fits; None if it has over MOST_BRANCHES positions."""
        return (blunder_tree if self.key == "blunder" else proof_tree)(rules, heaps)


def _won_by(winner: Seat, moves: int) -> Callable[[SolvedStart], bool]:
    return lambda row: row.winner is winner and row.moves_to_win == moves


# Task 19 is set in two ways.
QUESTIONS = (
    Question(
        "blunder",
        19,
        gettext_noop("After a poor first move, the second player wins with one move."),
        lambda row: row.blunder,
    ),
    Question(
        "lost-in-one",
        19,
        gettext_noop("Whatever the first player does, the second wins with one move."),
        _won_by(Seat.SECOND, 1),
    ),
    Question(
        "won-in-two",
        20,
        gettext_noop("The first player cannot win with one move, but is sure to win with two."),
        _won_by(Seat.FIRST, 2),
    ),
    Question(
        "lost-in-two",
        21,
        gettext_noop("The second player is sure to win with one or two moves, but not with one."),
        _won_by(Seat.SECOND, 2),
    ),
)


@dataclass(frozen=True)
class ExamRow:
    """Starts that differ in one heap, S, each of them solved."""

    start: str  # such as "(7, S)"
    solved: dict[int, SolvedStart]  # by S, ascending

    def answer(self, question: Question) -> list[int]:
        """Every S that fits. The exam asks for the least, the greatest or two of them."""
        return [size for size, start in self.solved.items() if question.fits(start)]


def exam_row(card: Card, starts: Sequence[Heaps], index: int) -> ExamRow:
    """Solves `starts`, which go up by the heap at `index`. Raises TooLargeError or CardError."""
    heaps = ", ".join("S" if at == index else str(heap) for at, heap in enumerate(starts[0]))
    return ExamRow(f"({heaps})", {each.heaps[index]: each for each in solve_table(card, starts)})


def exam_range(card: Card, index: int) -> range:
    """The values of S at `index` that the exam means: `usual_range`, and on to the greatest answer.

    Where answers have no end, as in Nim, it is only `usual_range`.
    """
    rules, before, after = card.rules, card.heaps[:index], card.heaps[index + 1 :]
    sizes = usual_range(rules, card.heaps, index)
    most = MAX_ROWS if rules.is_number_game else MOST_USUAL_ROWS

    def leads_to(size: int, greatest: int) -> bool:
        """Whether some S about this large has a move down to `greatest`, or too many to tell."""
        for near in range(size, size + _NEAR_SIZES):
            moves = rules.next_positions(rules.position((*before, near, *after)))
            left = [sum(to.heaps) - sum(before + after) for to in islice(moves, _MOST_MOVES)]
            if len(left) == _MOST_MOVES or min(left, default=near) <= greatest:
                return True
        return False

    if rules.can_split or rules.has_ended((*before, sizes.stop, *after)):
        return sizes
    greatest, solved, top = 0, 0, sizes.stop
    with suppress(NimclassError):
        while True:
            row = solve_table(card, varied(card.heaps, index, range(sizes.start, top)))
            short = [each for each in row if each.blunder or (each.moves_to_win or 3) <= 2]
            greatest, solved = max((each.heaps[index] for each in short), default=0), top
            while top <= most and leads_to(top, greatest):
                top = min(top * 3 // 2, most + 1)
            if top == solved or leads_to(10 * most, greatest):
                break
    if greatest < sizes.stop:
        return sizes
    return range(sizes.start, min(greatest // 100 * 100 + 101, solved))


def usual_starts(card: Card) -> list[Heaps]:
    """The card's start, with each S that the exam would mean in place of its largest heap."""
    index = largest_heap(card)
    return varied(card.heaps, index, exam_range(card, index))


def usual_row(card: Card) -> ExamRow:
    return exam_row(card, usual_starts(card), largest_heap(card))


def written_runs(sizes: Iterable[int]) -> list[str]:
    """8, 9, 10, 20, 21 becomes “8–10”, “20”, “21”."""
    parts: list[str] = []
    for low, high in runs(sizes):
        parts += [f"{low}–{high}"] if high > low + 1 else map(str, range(low, high + 1))
    return parts


def proof_tree(rules: Rules, heaps: Heaps) -> Branch | None:
    """The winner's quickest strategy from a start; None if it has over MOST_BRANCHES positions."""
    return _tree(GameState.start(rules, heaps))


def blunder_tree(rules: Rules, heaps: Heaps) -> Branch | None:
    """A first move that lets the second player win with one move, and that win; None if none."""
    start, solver = GameState.start(rules, heaps), solver_for(rules)
    for after in rules.next_positions(start.position):
        if solver.wins(after) and solver.depth(after) == 1:
            won = _tree(start.move_to(after))
            return won and Branch(start, _label(start), (won,))
    return None


def _tree(start: GameState) -> Branch | None:
    solver, budget = solver_for(start.rules), Budget(MOST_BRANCHES)

    def grown(state: GameState) -> Branch:
        budget.spend(1)
        if quickest := solver.quickest_move(state.position):
            return Branch(state, _label(state), (grown(state.move_to(quickest)),))
        replies = dict.fromkeys(state.rules.next_positions(state.position))
        return Branch(state, _label(state), tuple([grown(state.move_to(to)) for to in replies]))

    try:
        return grown(start)
    except TooLargeError:
        return None


def _label(state: GameState) -> str:
    solver = solver_for(state.rules)
    if state.winner:
        return ""
    return label_of(solver.wins(state.position), solver.moves_to_win(state.position))
