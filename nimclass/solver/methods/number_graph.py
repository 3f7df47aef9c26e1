"""A walk through a number game, without recursion and under a budget."""

from collections.abc import Iterable, Sequence
from itertools import chain, filterfalse, islice
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.rules import Heaps, Position
from nimclass.rules.formulas import values_of
from nimclass.rules.numbers.rule import ChosenHeapRule, Spend
from nimclass.rules.numbers.ruleset import NumberRules
from nimclass.rules.position import format_heaps
from nimclass.solver.budget import Budget, EndlessGameError, TooLargeError, too_many_positions
from nimclass.solver.methods.scores import ENDED, WON_IN_ONE, Value, value_from

# A page's script counts exactly up to 9 × 10¹⁵.
MAX_REACHED = 10**15 - 1
# A position's heaps; under `no_repeat`, a pair of the heaps and the last operations.
Key = Any

_WON: Value = (-ENDED, 1.0, True)
_LOST: Value = (ENDED, 0.0, True)
_BYTES_PER_STEP = 40
_LONG_GAME = 1_000


class NumberGraph:
    """The value of every position that can follow the starts walked so far."""

    def __init__(self, rules: NumberRules, steps: float) -> None:
        self._rules, self._steps = rules, steps
        self._spent = 0.0
        self._blunders: set[Key] = set()
        self._values: dict[Key, Value] = {}
        self._local = [
            kind
            for kind in rules.kinds
            if isinstance(kind, ChosenHeapRule) and not kind.reads_other_heaps
        ]
        self._others = [kind for kind in rules.kinds if kind not in self._local]
        self._sizes: dict[int, set[int]] = {}
        self._named: dict[Heaps, list[tuple[str, Heaps]]] = {}
        endings = (formula.cost for formula in (rules.end, rules.wins_if) if formula)
        self._work = 1 + sum(endings) / 16

    @property
    def weight(self) -> int:
        return int(self._spent) * _BYTES_PER_STEP

    def _key(self, position: Position) -> Key:
        return (position.heaps, position.operations) if self._rules.no_repeat else position.heaps

    def _heaps(self, key: Key) -> Heaps:
        heaps: Heaps = key[0] if self._rules.no_repeat else key
        return heaps

    def value(self, position: Position) -> Value | None:
        return self._values.get(self._key(position))

    def outlook(self, position: Position) -> tuple[int, bool]:
        """The score of a walked position, and whether a move lets the other win with one move."""
        key = self._key(position)
        return self._values[key][0], key in self._blunders

    def _new_sizes(self, heap: int, spend: Spend) -> set[int]:
        """What the rules that look at no other heap can make of this one."""
        outcomes = (each for kind in self._local for each in kind.outcomes((heap,), heap, spend))
        return {size for _number, size in outcomes if size >= 0} - {heap}

    def _moves(self, heaps: Heaps, spend: Spend) -> list[Heaps]:
        if len(heaps) == 1:
            found: list[Heaps] = list(zip(self._new_sizes(heaps[0], spend)))
        else:
            found = []
            for index, heap in enumerate(heaps):
                if heap not in self._sizes:
                    self._sizes[heap] = self._new_sizes(heap, spend)
                    spend(2)
                left, right = heaps[:index], heaps[index + 1 :]
                found += [(*left, size, *right) for size in self._sizes[heap]]
        if not self._others:
            return found
        spend(len(self._others) * len(heaps))
        # From a list, a million moves would be hashed in one call that no thread can interrupt.
        more = (after for kind in self._others for _n, after in kind.steps(heaps, spend))
        return list(dict.fromkeys(chain(found, more)))

    def _named_moves(self, key: Key, spend: Spend) -> list[Key]:
        (heaps, operations), rules = key, self._rules
        if (steps := self._named.get(heaps)) is None:
            steps = self._named[heaps] = rules.steps(heaps, spend)
            spend(2 * len(rules.kinds) + len(steps))
        forbidden, kept = rules.forbidden(operations), rules.kept(operations)
        spend(1 + len(steps) / 2)
        return [(after, (*kept, name)) for name, after in steps if name != forbidden]

    def walk(self, starts: Iterable[Position], most_steps: float) -> None:
        """Value each start and all that can follow. Raises TooLargeError or EndlessGameError."""
        budget = Budget(steps := min(most_steps, self._steps - self._spent))
        # The game so far: each of its positions, with the positions that its moves lead to.
        path: dict[Key, Sequence[Key]] = {}
        try:
            for start in starts:
                self._walk(self._key(start), path, budget.spend)
        except EndlessGameError:
            raise
        except TooLargeError:
            raise self._why_unfinished(path) from None
        finally:
            self._spent += steps - max(budget.left, 0)

    def _walk(self, start: Key, path: dict[Key, Sequence[Key]], spend: Spend) -> None:
        rules, values, work = self._rules, self._values, self._work
        has_memory = bool(rules.no_repeat)
        moves = self._named_moves if has_memory else self._moves
        has_ended = rules.end.holds if rules.end else None
        final = None if rules.wins_if else _WON if rules.misere else _LOST
        is_known, waiting = values.__contains__, [start]
        options: Sequence[Key]
        while waiting:
            key = waiting.pop()
            if key is None:  # all that follows the last position of the path is known
                key, options = path.popitem()
            elif key in values:
                continue
            elif key in path:
                raise self._can_return(key, path)
            else:
                heaps = key[0] if has_memory else key
                if max(heaps) > MAX_REACHED:
                    raise self._grows_too_far(path)
                options = [] if has_ended and has_ended(values_of(heaps)) else moves(key, spend)
                if not options:
                    spend(work)
                    values[key] = final or (
                        _LOST if rules.last_mover_wins(Position(heaps)) else _WON
                    )
                    continue
                spend(work + 1 + len(heaps) + len(options) / 2)
                if unknown := list(filterfalse(is_known, options)):
                    path[key] = tuple(options)  # which the garbage collector soon leaves alone
                    waiting.append(None)
                    waiting += unknown
                    continue
            values[key] = value_from(found := [values[option] for option in options])
            if any(score in WON_IN_ONE for score, _chance, _is_joke in found):
                self._blunders.add(key)

    def _line(self, keys: Iterable[Key]) -> str:
        shown = [format_heaps(self._heaps(key)) for key in islice(keys, 7)]
        return " → ".join(shown if len(shown) < 7 else [*shown[:5], "…"])

    def _can_return(self, key: Key, path: dict[Key, Sequence[Key]]) -> EndlessGameError:
        keys = list(path)
        heaps = format_heaps(self._heaps(key))
        return EndlessGameError(
            _("This game can return to the position %(position)s, so it need never end: %(line)s.")
            % {"position": heaps, "line": f"{self._line(keys[keys.index(key) :])} → {heaps}"}
        )

    def _grows_too_far(self, path: dict[Key, Sequence[Key]]) -> EndlessGameError:
        return EndlessGameError(
            _(
                "This game need never end, or its numbers are too large: play can go %(line)s and "
                "reach %(position)s, after which a heap has over %(digits)d digits. Check the rule "
                "that ends the game."
            )
            % {
                "line": self._line(path),
                "position": format_heaps(self._heaps(next(reversed(path)))),
                "digits": len(str(MAX_REACHED)),
            }
        )

    def _why_unfinished(self, path: dict[Key, Sequence[Key]]) -> TooLargeError:
        if not path:
            return too_many_positions()
        first, last = self._heaps(next(iter(path))), self._heaps(next(reversed(path)))
        if sum(last) <= sum(first) or (len(path) < _LONG_GAME and self._values):
            return too_many_positions()
        return EndlessGameError(
            _(
                "This game need never end, or is too long to solve: play can go %(line)s, reach "
                "%(position)s and still not be over. Check the rule that ends the game."
            )
            % {"line": self._line(path), "position": format_heaps(last)}
        )
