"""The order in which a pair meets a round's starts."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from nimclass.rules import Heaps, Rules
from nimclass.solver.lookup import first_wins


def deal(rules: Rules, starts: Sequence[Heaps], games: int, pair: int) -> list[Heaps]:
    """The start of each of a pair's games, when the start changes every game.

    Partners swap seats after each game, so starts that simply took turns to favour the first and
    the second player would always favour the same pupil. Instead each pupil gets both kinds from
    both seats, with no start twice running where that can be helped. Pairs are numbered from 0,
    and each begins further down the list.
    """
    shift = pair % len(starts)
    left = [*starts[shift:], *starts[:shift]] * ceil(games / len(starts))
    is_won = {start: first_wins(rules, rules.position(start)) for start in starts}
    met: Counter[tuple[bool, int]] = Counter()  # by the kind of start, and who moved first
    dealt: list[Heaps] = []
    for game in range(games):
        opener = game % 2
        start = min(
            left,
            key=lambda each: (
                met[is_won[each], opener],
                met[is_won[each], 1 - opener],
                [each] == dealt[-1:],
                -left.count(each),
            ),
        )
        left.remove(start)
        met[is_won[start], opener] += 1
        dealt.append(start)
    return dealt
