"""One game's answers."""

from functools import lru_cache

from nimclass.i18n import gettext as _
from nimclass.rules import Position, Rules
from nimclass.rules.rule import OneHeapRule
from nimclass.solver.answers import DEEPEST, Chance, Choices
from nimclass.solver.budget import TooLargeError

MOST_MOVES = 1_000_000


class Solver:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._known: dict[Position, tuple[bool, int, float]] = {}

    def _search(self, start: Position) -> tuple[bool, int, float]:
        known, stack, work = self._known, [start], 0
        while stack:
            if stack[-1] in known:
                stack.pop()
                continue
            after = self.rules.successors(stack[-1])
            work += len(after)
            if work > MOST_MOVES:
                raise TooLargeError(_("This game is too large to solve exactly."))
            if missing := [each for each in after if each not in known]:
                stack += missing
            elif not after:
                known[stack.pop()] = (self.rules.misere, 0, float(self.rules.misere))
            else:
                won = [known[each][1] for each in after if not known[each][0]]
                plies = 1 + (min(won) if won else max(known[each][1] for each in after))
                chance = 1 - sum(known[a][2] * n for a, n in after.items()) / after.total()
                known[stack.pop()] = (bool(won), plies, chance)
        return known[start]

    def wins(self, position: Position) -> bool:
        return self._search(position)[0]

    def winning_moves(self, position: Position) -> list[Position]:
        return sorted(after for after in self.rules.successors(position) if not self.wins(after))

    def moves_to_win(self, position: Position) -> int | None:
        wins, plies, _chance = self._search(position)
        return (plies + wins) // 2

    def depth(self, position: Position) -> int:
        return min(self.moves_to_win(position) or 0, DEEPEST)

    def chance(self, position: Position) -> Chance:
        return Chance(self._search(position)[2], True)

    def is_joke(self, position: Position) -> bool:
        return self._search(position)[2] in (0, 1)

    def choices(self, position: Position) -> Choices:
        after = self.rules.successors(position)
        return Choices(after.total(), sum(n for each, n in after.items() if not self.wins(each)))

    def grundy_values(self, up_to: int) -> list[int] | None:
        kinds = [kind for kind in self.rules.kinds if isinstance(kind, OneHeapRule)]
        if self.rules.misere or self.rules.goal or len(kinds) < len(self.rules.kinds):
            return None
        values: list[int] = []
        for heap in range(up_to + 1):
            seen = set()
            for kind in kinds:
                for parts in kind.results(heap):
                    value = 0
                    for part in parts:
                        value ^= values[part]
                    seen.add(value)
            values.append(min(set(range(len(seen) + 1)) - seen))
        return values


@lru_cache(maxsize=64)
def solver_for(rules: Rules) -> Solver:
    return Solver(rules)
