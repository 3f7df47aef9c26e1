"""How likely a planned lesson is to reach a verdict, by seeded simulation.

A few games from each start show which decisions pupils will meet, and how often. Whole classes
are then drawn as counts of hits among those decisions, which takes milliseconds for any class.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from nimclass.records import Stage
from nimclass.rules import Heaps, Position, Rules, Seat
from nimclass.solver import choose_move, solver_for
from nimclass.stats.evidence import CONVINCING, SKILLS
from nimclass.stats.judging import DEEP
from nimclass.stats.outcomes import odds_of
from nimclass.stats.prediction import first_player_chance

ASSUMED_SKILL = {Stage.BEFORE: 0.3, Stage.AFTER: 0.7}
CLASSES = 1_000
# For each round, shared among its starts.
SAMPLED_MOVES = 600
# No class plays for longer in one round, and a game may last many thousands of moves.
LONGEST_GAME = 120
# How much good play must raise the favourite's chance for a class to see it in the wins.
VISIBLE_EDGE = 0.15


class PlannedRound(NamedTuple):
    rules: Rules
    starts: Sequence[Heaps]
    stage: Stage
    games_per_pair: int


class Trials(NamedTuple):
    """Trials of one kind: their expected number, and the chance of a hit without and with skill."""

    number: float
    chance: float
    hit_rate: float


@dataclass(frozen=True)
class Outlook:
    """The share of simulated classes whose verdict is "not chance", for each question."""

    games: int
    wins: float
    moves: float
    strategy: float


def outlook(rounds: Sequence[PlannedRound], pupils: int) -> Outlook:
    wins, moves, deep = list[Trials](), list[Trials](), list[Trials]()
    for round_ in rounds:
        skill = ASSUMED_SKILL[round_.stage]
        share = round_.games_per_pair / len(round_.starts)
        for start in map(Position.of, round_.starts):
            if odds := _favourite_odds(round_.rules, start, skill):
                wins.append(Trials(pupils // 2 * share, *odds))
        for (chance, is_deep), per_game in _decisions(round_).items():
            # The odd pupil plays the computer, and makes half of that table's decisions.
            number = per_game * round_.games_per_pair * pupils / 2
            moves.append(Trials(number, chance, chance + skill * (1 - chance)))
            deep += moves[-1:] * is_deep
    games = sum(round_.games_per_pair for round_ in rounds) * ((pupils + 1) // 2)
    return Outlook(games, _convinced(wins), _convinced(moves), _convinced(deep))


def rules_with_deep_decisions(rounds: Iterable[PlannedRound], stage: Stage) -> set[Rules]:
    return {
        round_.rules
        for round_ in rounds
        if round_.stage is stage and any(is_deep for _chance, is_deep in _decisions(round_))
    }


def wins_show_skill(rules: Rules, start: Position) -> bool:
    odds = _favourite_odds(rules, start, ASSUMED_SKILL[Stage.AFTER])
    return odds is not None and odds[1] - odds[0] >= VISIBLE_EDGE


@lru_cache(maxsize=256)
def shorter_start(rules: Rules, start: Position) -> Position | None:
    """A position from a well-played game, as far from its end as wins still show skill."""
    game = list(_game(rules, start, 1.0, Random(0)))
    if len(game) == LONGEST_GAME:
        return None
    found, misses = None, 0
    for position in reversed(game):
        fresh = Position(position.heaps)
        if wins_show_skill(rules, fresh):
            found, misses = fresh, 0
        elif not solver_for(rules).is_joke(fresh):
            misses += 1
        # The two seats differ, so one miss does not yet mean that the game has grown too long.
        if misses > 2:
            break
    return found


@lru_cache(maxsize=4096)
def _favourite_odds(rules: Rules, start: Position, skill: float) -> tuple[float, float] | None:
    """The favourite's chance under random play and at this skill, where wins count as trials."""
    odds = odds_of(rules, start)
    skilled = first_player_chance(rules, start, skill) if odds.testable else None
    if skilled is None:
        return None
    if odds.favourite is Seat.FIRST:
        return odds.chance_first, skilled
    return 1 - odds.chance_first, 1 - skilled


def _decisions(round_: PlannedRound) -> dict[tuple[float, bool], float]:
    return _sample_decisions(round_.rules, tuple(round_.starts), ASSUMED_SKILL[round_.stage])


@lru_cache(maxsize=256)
def _sample_decisions(
    rules: Rules, starts: tuple[Heaps, ...], skill: float
) -> dict[tuple[float, bool], float]:
    """How many decisions an average game has, by their chance and whether they are deep."""
    solver, rng = solver_for(rules), Random(0)
    if all(solver.is_joke(Position.of(start)) for start in starts):
        return {}
    visits: Counter[Position] = Counter()
    games = 0
    while visits.total() < SAMPLED_MOVES:
        for start in starts:
            visits.update(_game(rules, Position.of(start), skill, rng))
        games += len(starts)
    decisions: Counter[tuple[float, bool]] = Counter()
    for position, count in visits.items():
        legal, winning = solver.choices(position)
        if 0 < winning < legal:
            decisions[winning / legal, solver.depth(position) >= DEEP] += count
    return {kind: count / games for kind, count in decisions.items()}


def _game(rules: Rules, position: Position, skill: float, rng: Random) -> Iterator[Position]:
    """Each position from which a move is made."""
    for _move in range(LONGEST_GAME):
        if rules.is_over(position):
            return
        yield position
        position = choose_move(rules, position, skill, rng)


def _convinced(trials: Sequence[Trials]) -> float:
    if not trials:
        return 0.0
    rng = np.random.default_rng(0)
    number, chance, hit_rate = np.array(trials).T
    # Rounding up at random keeps the mean of each fractional number.
    counts = (number + rng.random((CLASSES, len(trials)))).astype(int)
    hits = rng.binomial(counts, hit_rate.clip(0, 1))
    log_products = hits @ np.log1p(np.outer(1 / chance - 1, SKILLS))
    log_products += np.outer((counts - hits).sum(axis=1), np.log1p(-SKILLS))
    return float(np.mean(logsumexp(log_products, axis=1) >= log(CONVINCING * len(SKILLS))))
