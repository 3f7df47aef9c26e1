"""The rules of a number game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from nimclass.caching import MOVES, cached_property
from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.rules.amounts import Amount
from nimclass.rules.errors import CardError, IllegalMoveError
from nimclass.rules.formulas import HEAP_NAMES, Formula, values_of
from nimclass.rules.numbers.arithmetic import Subtract
from nimclass.rules.numbers.rule import NumberRule, Spend, allowance, as_move
from nimclass.rules.offers import Offer
from nimclass.rules.position import Heaps, Move, Position, format_heaps
from nimclass.rules.ruleset import MAX_STONES_TO_SOLVE, Rules

# How many operations a position must remember, for each value of `no_repeat`.
REMEMBERED = {"": 0, "opponent": 1, "own": 2}


@dataclass(frozen=True)
class NumberRules(Rules):
    """Heaps stay in order, with their zeros. A position may remember the last operations."""

    kinds: tuple[NumberRule, ...]
    end: Formula | None = None
    wins_if: Formula | None = None
    no_repeat: str = ""
    squared: bool = False  # two heaps are shown as one piece on a squared board

    is_number_game = True
    most_stones = MAX_STONES_TO_SOLVE
    __hash__ = Rules.__hash__  # which the decorator would replace

    @property
    def has_memory(self) -> bool:
        return bool(self.no_repeat)

    @property
    def has_ending(self) -> bool:
        return self.end is not None

    @property
    def last_move_decides(self) -> bool:
        return self.wins_if is None

    @property
    def look(self) -> str:
        return "squares" if self.squared else "numbers"

    @property
    def written_take(self) -> Amount | None:
        rule = self._only_rule
        return rule.plain.amount if isinstance(rule, Subtract) and not rule.only_if else None

    def formulas(self) -> list[Formula]:
        endings = [formula for formula in (self.end, self.wins_if) if formula]
        return endings + [formula for kind in self.kinds for formula in kind.formulas()]

    @cached_property
    def names(self) -> frozenset[str]:
        """The names that its formulas use."""
        return frozenset(name for formula in self.formulas() for name in formula.names)

    def laid_out(self, heaps: Iterable[int]) -> Heaps:
        return tuple(heaps)

    def position(self, heaps: Iterable[int]) -> Position:
        return Position(tuple(heaps))

    def check_heaps(self, heaps: Heaps) -> None:
        if len(heaps) > len(HEAP_NAMES):
            raise CardError(_("A number game has one to three heaps."))
        if missing := self.names.intersection(HEAP_NAMES[len(heaps) :]):
            message = _("The rules speak of the heap “%(name)s”, but %(start)s has no such heap.")
            raise CardError(message % {"name": min(missing), "start": format_heaps(heaps)})
        for count in (kind.heap_count for kind in self.kinds):
            if count and count != len(heaps):
                message = ngettext(
                    "A move of this game is written for %(count)d heap, so it cannot start from "
                    "%(start)s.",
                    "A move of this game is written for %(count)d heaps, so it cannot start from "
                    "%(start)s.",
                    count,
                )
                raise CardError(message % {"count": count, "start": format_heaps(heaps)})

    def has_ended(self, heaps: Sequence[int]) -> bool:
        return self.end is not None and self.end.holds(values_of(heaps))

    def last_mover_wins(self, final: Position) -> bool:
        return self.wins_if.holds(values_of(final.heaps)) if self.wins_if else not self.misere

    @cached_property
    def suffixes(self) -> list[str]:
        """What tells the operations of a rule from those of an earlier rule of its kind."""
        signs = [kind.name(0) for kind in self.kinds]
        copies = [signs[: index + 1].count(sign) for index, sign in enumerate(signs)]
        return [f"#{copy}" if copy > 1 else "" for copy in copies]

    def steps(self, heaps: Heaps, spend: Spend) -> list[tuple[str, Heaps]]:
        """Each operation that the rules allow here if none is forbidden, and what it leaves."""
        return [
            (kind.name(number) + suffix, after)
            for kind, suffix in zip(self.kinds, self.suffixes, strict=True)
            for number, after in kind.steps(heaps, spend)
        ]

    def forbidden(self, operations: tuple[str, ...]) -> str:
        """The operation that may not follow these, the last ones of the game; or none."""
        return operations[0] if operations and len(operations) == REMEMBERED[self.no_repeat] else ""

    def kept(self, operations: tuple[str, ...]) -> tuple[str, ...]:
        """Those of the last operations that still matter after one more."""
        return operations[-1:] if self.no_repeat == "own" else ()

    def next_positions(self, position: Position) -> Iterator[Position]:
        return iter(self._listed(position))

    # Judging a move, or choosing one, asks for these several times.
    @partial(MOVES.remembers, weigh=lambda listed, *_arguments: 200 * (1 + len(listed)))
    def _listed(self, position: Position) -> tuple[Position, ...]:
        if self.has_ended(position.heaps):
            return ()
        steps = self.steps(position.heaps, allowance())
        if not self.no_repeat:
            return (*map(Position, dict.fromkeys(after for _name, after in steps)),)
        forbidden, kept = self.forbidden(position.operations), self.kept(position.operations)
        return (*(Position(after, 0, (*kept, name)) for name, after in steps if name != forbidden),)

    def is_over(self, position: Position) -> bool:
        return self.has_ended(position.heaps) or not self._listed(position)

    def moves(self, position: Position) -> Iterator[Move]:
        return (as_move(position.heaps, after.heaps) for after in self.next_positions(position))

    def arrive(self, position: Position, heaps: Iterable[int], operation: str = "") -> Position:
        if not self.no_repeat:
            return self.position(heaps)
        if not operation:
            return self._ways(position, tuple(heaps))[0]
        return Position(tuple(heaps), 0, (*self.kept(position.operations), operation))

    def follow(self, position: Position, heaps: Iterable[int], operation: str = "") -> Position:
        left = tuple(heaps)
        ways = self._ways(position, left)
        values = {"before": position, "after": format_heaps(left)}
        if not ways:
            raise self._why_not(position, left)
        if not self.no_repeat:
            return ways[0]
        named = [way for way in ways if operation in ("", way.operation)]
        # Once the game has ended, nothing depends on which operation ended it.
        if len(named) == 1 or (named and self.has_ended(left)):
            return named[0]
        choices = ", ".join(f"{' '.join(map(str, left))} {{{way.operation}}}" for way in ways)
        message = _("Say which operation led from %(before)s to %(after)s: %(choices)s.")
        raise IllegalMoveError(message % (values | {"choices": choices}))

    def _ways(self, position: Position, heaps: Heaps) -> list[Position]:
        return [after for after in self.next_positions(position) if after.heaps == heaps]

    def _why_not(self, position: Position, heaps: Heaps) -> IllegalMoveError:
        if self.is_over(position) or not self._ways(Position(position.heaps), heaps):
            return self._no_such_move(position, Position(heaps))
        message = _(
            "The move from %(before)s to %(after)s repeats an operation, which is forbidden."
        )
        return IllegalMoveError(message % {"before": position, "after": format_heaps(heaps)})

    def is_ambiguous(self, before: Position, after: Position) -> bool:
        return bool(self.no_repeat) and len(self._ways(before, after.heaps)) > 1

    def memory_label(self, position: Position) -> str:
        if not position.operations or self.has_ended(position.heaps):
            return ""
        return f"\N{NO-BREAK SPACE}{{{' '.join(position.operations)}}}"

    def offers(self, heaps: Sequence[int], position: Position) -> list[Offer]:
        if self.has_ended(heaps):
            return []
        forbidden, offers = self.forbidden(position.operations), list[Offer]()
        for kind, suffix, says in zip(self.kinds, self.suffixes, self.sayings, strict=True):
            offer = kind.offer(heaps, 0)
            offer["says"] = says
            for move in offer["moves"]:
                move["forbidden"] = move["operation"] + suffix == forbidden
                move["operation"] = move["operation"] + suffix if self.no_repeat else ""
            offers.append(offer)
        return offers

    def to_json(self) -> dict[str, Any]:
        data = super().to_json()
        if self.end:
            data["end"] = self.end.text
        if self.wins_if:
            del data["last_move"]
            data["wins_if"] = self.wins_if.text
        if self.no_repeat:
            data["no_repeat"] = self.no_repeat
        if self.squared:
            data["board"] = "squares"
        return data
