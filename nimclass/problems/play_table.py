"""The perfect computer's play, written out for a page that knows neither rules nor solver."""

from collections import defaultdict
from itertools import groupby, islice
from operator import ne
from typing import Any, NamedTuple

from nimclass.i18n import gettext as _
from nimclass.rules import GameState, Heaps, Position, Rules, Seat
from nimclass.solver import TooLargeError, solver_for
from nimclass.solver.methods.move_sizes import size_of

# So many moves may be tried for each position that may be written.
MOVES_PER_POSITION = 12
# The key of each kind of offer that has an entry for every heap, or for every move.
LISTED = ("amounts", "cuts", "moves")


class Reply(NamedTuple):
    before: Position  # the computer is to move
    after: Position | None  # None if the game is over


class PlayTable:
    """A *turn* is a position with the person to move. The table has those that can come up against
    the computer's one chosen reply to each move. Starts of one game share their turns. Between two
    people, every position is a turn.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._solver = solver_for(rules)
        self._turns: dict[Position, int] = {}
        self._replies: dict[str, Reply] = {}
        self._handed_over: dict[str, Position] = {}  # what a move leaves to the other person

    def __len__(self) -> int:
        return len(self._turns) + len(self._replies)

    def add(self, starts: list[Heaps], most: int, for_two: bool = False) -> None:
        """Makes the starts playable from either seat and, `for_two`, between two people.

        Raises TooLargeError, and adds nothing, if that takes more than `most` new positions.
        """
        turns, replies, handed_over = len(self._turns), len(self._replies), len(self._handed_over)
        try:
            self._explore([self.rules.position(heaps) for heaps in starts], most, for_two)
        except TooLargeError:
            self._turns = dict(islice(self._turns.items(), turns))
            self._replies = dict(islice(self._replies.items(), replies))
            self._handed_over = dict(islice(self._handed_over.items(), handed_over))
            raise

    def turn_at(self, start: Heaps) -> int:
        return self._turns[self.rules.position(start)]

    def to_json(self) -> dict[str, Any]:
        """The table as static/js/homework/table.js reads it. A *key* names the person's move
        by what it leaves: "1x3 5" is (1, 1, 1, 5).

        turns    for each: its heaps, 1 if it is winning, the keys that the computer answers by
                 moving here, and then its offers, each as a list of indices in `parts`
        won      the keys that end the game with the person's win; `lost` likewise
        placed   by key, a reply that changes several heaps, with each heap left in its place
        handed   for two people: by the number of a turn, the keys that leave it
        by       for each turn, the operation that led to it, if the rules remember that
        """
        leading_to: list[list[str]] = [[] for _turn in self._turns]
        ends: dict[str, list[str]] = {"won": [], "lost": []}
        placed = {}
        for key, (before, after) in self._replies.items():
            if after is None:
                ends["lost" if self._solver.wins(before) else "won"].append(key)
                continue
            leading_to[self._turns[after]].append(key)
            if heaps := self._placed(before, after):
                placed[key] = heaps
        handed: dict[int, list[str]] = defaultdict(list)
        for key, left in self._handed_over.items():
            handed[self._turns[left]].append(key)
        parts: dict[str, tuple[int, object]] = {}
        turns = [
            [turn.heaps, int(self._solver.wins(turn)), ";".join(keys), *self._offers(turn, parts)]
            for turn, keys in zip(self._turns, leading_to, strict=True)
        ]
        return {
            "sorts": not self.rules.is_number_game,
            "remembers": self.rules.has_memory,
            "turns": turns,
            "parts": [part for _index, part in parts.values()],
            "placed": placed,
            "handed": {turn: ";".join(keys) for turn, keys in handed.items()},
            "by": [turn.operation for turn in self._turns if self.rules.has_memory],
            **{name: ";".join(keys) for name, keys in ends.items()},
        }

    def _explore(self, starts: list[Position], most: int, for_two: bool) -> None:
        size_limit, moves_left = len(self) + most, most * MOVES_PER_POSITION
        waiting: list[Position] = []
        reached: set[Position] = set()

        def reach(turn: Position) -> None:
            if turn not in (reached if for_two else self._turns):
                reached.add(turn)
                self._turns.setdefault(turn, len(self._turns))
                waiting.append(turn)

        def moves(position: Position) -> list[Position]:
            nonlocal moves_left
            found = list(islice(self.rules.next_positions(position), moves_left + 1))
            moves_left -= len(found)
            if moves_left < 0:
                raise _too_large()
            return found

        def answer(turn: Position | None, left: Position) -> None:
            if (key := self._key(turn, left)) not in self._replies:
                winning = [] if self.rules.is_over(left) else self._solver.winning_moves(left)
                reply = self._best(left, winning) or self._most_stubborn(left, moves(left))
                self._replies[key] = Reply(left, reply)
                if reply:
                    reach(reply)
            if for_two and turn is not None and self._replies[key].after is not None:
                self._handed_over[key] = left
                reach(left)
            if len(self) > size_limit:
                raise _too_large()

        for start in starts:
            reach(start)
            answer(None, start)
        while waiting:
            turn = waiting.pop()
            for left in moves(turn):
                answer(turn, left)

    def _key(self, turn: Position | None, left: Position) -> str:
        """The page cannot work out what the rules remember, so there it says where it came from."""
        runs = ((heap, len([*equal])) for heap, equal in groupby(left.heaps))
        heaps = " ".join(f"{heap}x{n}" if n > 1 else str(heap) for heap, n in runs) or "0"
        if not self.rules.has_memory:
            return heaps
        return f"{'' if turn is None else self._turns[turn]}:{heaps}:{left.operation}"

    def _best(self, position: Position, winning: list[Position]) -> Position | None:
        """Of winning moves, one that the table has, or else a large one: so it stays small."""

        def cost(move: Position) -> tuple[bool, int, Heaps]:
            return move not in self._turns, -size_of(position, move), move.heaps[::-1]

        return min(winning, key=cost, default=None)

    def _most_stubborn(self, position: Position, moves: list[Position]) -> Position | None:
        """Of losing moves, a small one: it leaves the most room for a slip."""

        def cost(move: Position) -> tuple[int, bool, Heaps]:
            return size_of(position, move), move not in self._turns, move.heaps[::-1]

        return min(moves, key=cost, default=None)

    def _placed(self, before: Position, after: Position) -> Heaps | None:
        if self.rules.is_number_game or self.rules.changes_one_heap:
            return None
        heaps = GameState(self.rules, before.heaps, before, Seat.FIRST).move_to(after).heaps
        if len(heaps) != len(before.heaps):
            return None
        return heaps if sum(map(ne, before.heaps, heaps)) > 1 else None

    def _offers(self, turn: Position, parts: dict[str, tuple[int, object]]) -> list[list[int]]:
        """Each offer as its head and its entries. Those recur, so `parts` numbers them."""
        if self.rules.is_over(turn):
            return []
        packed = []
        for offer in self.rules.offers(turn.heaps, turn):
            head: dict[str, Any] = dict(offer)
            head["listed"] = next(key for key in LISTED if key in head)
            entries = head.pop(head["listed"])
            if head["listed"] == "moves":
                entries = [
                    move | {"heaps": _changes(turn.heaps, move["heaps"])} for move in entries
                ]
            packed.append([parts.setdefault(repr(p), (len(parts), p))[0] for p in (head, *entries)])
        return packed


def _changes(before: Heaps, after: list[int]) -> dict[int, int]:
    return {index: heap for index, heap in enumerate(after) if heap != before[index]}


def _too_large() -> TooLargeError:
    return TooLargeError(
        _(
            "Its game has too many positions and moves to fit in the file. "
            "Give it smaller heaps, or copy the set and remove this problem from the copy."
        )
    )
