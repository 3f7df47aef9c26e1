"""The rules of a game, apart from its name and its start."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import zip_longest
from random import Random
from typing import Any, ClassVar

from nimclass.caching import cached_property
from nimclass.i18n import gettext as _
from nimclass.rules.amounts import ANY, Amount
from nimclass.rules.errors import CardError, IllegalMoveError
from nimclass.rules.growing import Add
from nimclass.rules.offers import Offer
from nimclass.rules.position import Heaps, Move, Position, heaps_after
from nimclass.rules.rule import OneHeapRule, Rule
from nimclass.rules.splitting import Octal, Split
from nimclass.rules.taking import Take, TakeFromSeveral, TakeRelative

MAX_STONES = 1_000
MAX_STONES_TO_SOLVE = 1_000_000


@dataclass(frozen=True)
class Rules:
    """Hashable; two cards that spell the same moves in another order have equal rules."""

    kinds: tuple[Rule, ...]
    misere: bool = False
    goal: int | None = None
    # The teacher's own words, for each of `kinds` and for the whole. They make no other game.
    sayings: tuple[str, ...] = field(default=(), compare=False)
    says: str = field(default="", compare=False)

    is_number_game: ClassVar[bool] = False
    most_stones: ClassVar[int] = MAX_STONES  # in a heap at the start of a game that is played

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, since every cache is asked by the rules."""
        return hash(tuple(getattr(self, each.name) for each in fields(self) if each.compare))

    @cached_property
    def remembers_take(self) -> bool:
        return isinstance(self.kinds[0], TakeRelative)

    @property
    def faces(self) -> int:
        """Of the die that is rolled before each move; 0 if none is, so that the winner is sure."""
        return 0

    @property
    def has_memory(self) -> bool:
        """Whether a player's moves depend on earlier moves, and not on the heaps alone."""
        return self.remembers_take

    @property
    def has_ending(self) -> bool:
        """Whether a rule says when the game ends, besides its running out of moves."""
        return self.grows

    @property
    def last_move_decides(self) -> bool:
        """Whether `misere` tells who has won, whatever the final position."""
        return True

    @property
    def look(self) -> str:
        """How a board shows the game: as "stones", a "row" of them, "numbers" or "squares"."""
        return "row" if all(isinstance(kind, Octal) for kind in self.kinds) else "stones"

    @property
    def grows(self) -> bool:
        return self.goal is not None

    @property
    def can_split(self) -> bool:
        return any(kind.can_split for kind in self.kinds)

    @property
    def changes_one_heap(self) -> bool:
        """Whether every move changes a single heap, whatever the others hold."""
        return all(isinstance(kind, OneHeapRule) for kind in self.kinds)

    @property
    def is_nim(self) -> bool:
        return self.only_take == ANY

    @property
    def only_splits(self) -> bool:
        """Whether the only move is to split a heap into any two."""
        return self.kinds in ((Split(),), (Octal((4,)),))

    @property
    def only_take(self) -> Amount | None:
        """The amount, if the only move is to take it from one heap."""
        return rule.amount if isinstance(rule := self._only_rule, Take) else None

    @property
    def written_take(self) -> Amount | None:
        """As `only_take`, but also in a number game, where no theorem about takes need hold."""
        return self.only_take

    @property
    def only_add(self) -> Amount | None:
        """The amount, if the only move is to add it to one heap."""
        return rule.amount if isinstance(rule := self._only_rule, Add) else None

    @property
    def moore_heaps(self) -> int | None:
        """From how many heaps a move may take, if the game is Moore's Nim."""
        rule = self._only_rule
        return rule.from_heaps if isinstance(rule, TakeFromSeveral) and rule.amount == ANY else None

    @property
    def largest_take(self) -> int | None:
        """The most that a move takes; None unless each just takes a bounded amount from a heap."""
        takes = [take for kind in self.kinds if (take := kind.largest_take()) is not None]
        return max(takes) if len(takes) == len(self.kinds) else None

    @property
    def _only_rule(self) -> Rule | None:
        return self.kinds[0] if len(self.kinds) == 1 else None

    def memory_label(self, position: Position) -> str:
        return "".join(kind.memory_label(position) for kind in self.kinds)

    def rolled(self, position: Position, rng: Random) -> Position:
        """The position once its mover has rolled, if the game has a roll."""
        return position

    def as_played(self, position: Position, operation: str) -> Position:
        """The position as its mover had it, given the `operation` of the move that they made."""
        return position

    def moves(self, position: Position) -> Iterator[Move]:
        """Each legal move once, lazily. Equal heaps count separately."""
        if self.has_ended(position.heaps):
            return
        if len(self.kinds) == 1:
            yield from self.kinds[0].moves(position)
            return
        seen = set()
        for kind in self.kinds:
            for move in kind.moves(position):
                if move not in seen:
                    seen.add(move)
                    yield move

    def play(self, position: Position, move: Move) -> Position:
        return self.arrive(position, heaps_after(position.heaps, move))

    def next_positions(self, position: Position) -> Iterator[Position]:
        """Where each legal move leads, lazily."""
        return (self.play(position, move) for move in self.moves(position))

    def successors(self, position: Position) -> Counter[Position]:
        """Each position one move away, and how many moves lead to it."""
        return Counter(self.next_positions(position))

    def follow(self, position: Position, heaps: Iterable[int], operation: str = "") -> Position:
        """The position after the move that leaves `heaps`. Raises IllegalMoveError.

        `operation` is needed only where the move `is_ambiguous`, or its roll is not known yet.
        """
        after = self.arrive(position, heaps)
        is_legal = any(kind.allows(position, after.heaps) for kind in self.kinds)
        if not is_legal or self.has_ended(position.heaps):
            raise self._no_such_move(position, after)
        return after

    def _no_such_move(self, position: Position, after: Position) -> IllegalMoveError:
        if self.is_over(position):
            message = _("The game was already over at %(before)s, so %(after)s cannot follow.")
        else:
            message = _("The rules allow no move from %(before)s to %(after)s.")
        return IllegalMoveError(message % {"before": position, "after": after})

    def is_ambiguous(self, before: Position, after: Position) -> bool:
        """Whether another operation leaves the same heaps, and yet is another move."""
        return False

    def has_ended(self, heaps: Sequence[int]) -> bool:
        """Whether the heaps end the game, whatever moves they would allow."""
        return self.goal is not None and sum(heaps) >= self.goal

    def is_over(self, position: Position) -> bool:
        return next(self.moves(position), None) is None

    def last_mover_wins(self, final: Position) -> bool:
        return not self.misere

    def offers(self, heaps: Sequence[int], position: Position) -> list[Offer]:
        """The choices in a position whose heaps lie on the board as `heaps`."""
        if self.has_ended(heaps):
            return []
        return [kind.offer(heaps, position.limited_by) for kind in self.kinds]

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "moves": [
                kind.to_json() | ({"says": says} if says else {})
                for kind, says in zip_longest(self.kinds, self.sayings)
            ],
            "last_move": "loses" if self.misere else "wins",
        }
        if self.goal is not None:
            data["goal"] = self.goal
        if self.says:
            data["says"] = self.says
        return data

    def check_heaps(self, heaps: Heaps) -> None:
        """Raises CardError unless a start with these heaps, zeros included, suits the rules."""
        if self.remembers_take and len(self.laid_out(heaps)) > 1:
            raise CardError(_("A take that depends on the previous take needs exactly one heap."))
        if self.grows and 0 in heaps:
            raise CardError(_("A heap that grows must start with at least one stone."))

    def laid_out(self, heaps: Iterable[int]) -> Heaps:
        """The heaps that count, in the order given. Only a number game keeps an empty one."""
        return tuple(filter(None, heaps))

    def position(self, heaps: Iterable[int]) -> Position:
        """The position of a game that starts with these heaps."""
        return Position.of(heaps)

    def arrive(self, position: Position, heaps: Iterable[int], operation: str = "") -> Position:
        """The position after a legal move that leaves `heaps`, with what the rules remember."""
        after = Position.of(heaps)
        if self.remembers_take:
            return Position(after.heaps, sum(position.heaps) - sum(after.heaps))
        return after
