"""How likely a planned lesson is to reach a verdict, by seeded simulation of a model class.

No class is played out. The probability of a win is exact, a few games show which decisions pupils
meet, and whole classes are then drawn as counts of hits, which takes milliseconds.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, filterfalse, repeat, takewhile
from math import log
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from nimclass.caching import RESULTS
from nimclass.plans import ModelClass, ModelPupil, PlannedRound, RoundKind
from nimclass.plans.rounds import smallest_first
from nimclass.plans.short_starts import LONGEST_GAME
from nimclass.plans.simulation import Named, play_round
from nimclass.records import Stage
from nimclass.rules import Card, Heaps, Position, Rules, Seat
from nimclass.solver import Player, first_wins, solver_for
from nimclass.solver.methods.move_sizes import size_of
from nimclass.solver.methods.random_play import count_moves
from nimclass.solver.players import NO_MOVE_YET
from nimclass.stats.evidence import CONVINCING, SKILLS, Floats
from nimclass.stats.judging import DEEP
from nimclass.stats.outcomes import odds_of
from nimclass.stats.prediction import first_player_wins

CLASSES = 1_000
# The share of classes that must reach a verdict for a lesson to be worth relying on.
LIKELY = 0.8
# A round's sample ends at this many moves, or at this many positions, which cost more.
SAMPLED_MOVES, SAMPLED_POSITIONS = 1_500, 400
# Past this many moves in one position, judging a sample takes many seconds.
MOST_CHOICES = 50_000


class Trials(NamedTuple):
    """Trials of one kind: their expected number, and the probability of a hit without and with
    skill. An array has a value for each simulated class."""

    number: float | Floats
    chance: float
    hit_rate: float | Floats


class Decision(NamedTuple):
    pupil: ModelPupil
    chance: float
    depth: int
    hit_rate: float


@dataclass(frozen=True)
class Outlook:
    """The share of simulated classes whose verdict is "not chance", for each question."""

    games: int  # between pupils
    wins: float
    moves: float
    strategy: float


def first_look(rounds: Sequence[PlannedRound]) -> tuple[PlannedRound, ...]:
    """The rounds that are played before the class first looks at its results."""
    return tuple(takewhile(lambda round_: round_.stage is rounds[0].stage, rounds))


@RESULTS.remembers
def outlook(rounds: tuple[PlannedRound, ...], pupils: int, model: ModelClass) -> Outlook:
    mixes = dict(zip(model.shares, _mixes(model, pupils).T, strict=True))
    moves, deep = list[Trials](), list[Trials]()
    for round_ in rounds:
        for (pupil, chance, depth, hit_rate), per_game in _decisions(round_, model).items():
            number = mixes[pupil] * pupils * round_.games_per_pair * per_game
            moves.append(Trials(number, chance, hit_rate))
            deep += moves[-1:] * (depth >= DEEP)
    games = sum(round_.games_per_pair for round_ in _in_pairs(rounds)) * (pupils // 2)
    return Outlook(games, by_wins(rounds, pupils, model), _convinced(moves), _convinced(deep))


def by_wins(rounds: Sequence[PlannedRound], pupils: int, model: ModelClass) -> float:
    """The share of simulated classes whose wins alone say "not chance"."""
    mixes, trials = _mixes(model, pupils), []
    for round_ in _in_pairs(rounds):
        wins = known_wins(round_, rounds, model)
        dealt = Counter(start for pair in range(pupils // 2) for start in round_.starts_of(pair))
        for heaps, games in dealt.items():
            start = round_.rules.position(heaps)
            if start in wins and (odds := odds_of(round_.rules, start)).testable:
                hit_rate = ((mixes @ wins[start]) * mixes).sum(axis=1)
                trials.append(Trials(games, odds.chance, hit_rate))
    return _convinced(trials)


def known_wins(
    round_: PlannedRound, rounds: Sequence[PlannedRound], model: ModelClass
) -> dict[Position, Floats]:
    """`favourite_wins` for the round, worked out at once for all that have its game and stage."""
    alike = (r for r in _in_pairs(rounds) if (r.rules, r.stage) == (round_.rules, round_.stage))
    starts = (start for each in filterfalse(is_too_large, alike) for start in each.starts)
    return favourite_wins(round_.card, starts, round_.stage, model)


def rules_with_deep_decisions(
    rounds: Iterable[PlannedRound], stage: Stage, model: ModelClass
) -> set[Rules]:
    return {
        round_.rules
        for round_ in rounds
        if round_.stage is stage
        and (is_too_large(round_) or any(each.depth >= DEEP for each in _decisions(round_, model)))
    }


def is_too_large(round_: PlannedRound) -> bool:
    """Whether the round is left out of the estimate, to keep the planner quick."""
    rules = round_.rules
    return any(count_moves(rules, rules.position(each)) > MOST_CHOICES for each in round_.starts)


def favourite_wins(
    card: Card, starts: Iterable[Heaps], stage: Stage, model: ModelClass
) -> dict[Position, Floats]:
    """The exact probability that whoever should win does, for each kind of first player (rows) and
    of second (columns). Starts that are too large are left out."""
    in_order = map(card.rules.position, smallest_first(card, sorted(set(starts))))
    players = tuple(pupil.at(stage) for pupil in model.shares)
    return _favourite_wins(card.rules, tuple(in_order), players)


@RESULTS.remembers
def _favourite_wins(
    rules: Rules, starts: tuple[Position, ...], players: tuple[Player, ...]
) -> dict[Position, Floats]:
    found = first_player_wins(rules, starts, players)
    return {at: wins if first_wins(rules, at) else 1 - wins for at, wins in found.items()}


def _in_pairs(rounds: Iterable[PlannedRound]) -> list[PlannedRound]:
    return [round_ for round_ in rounds if round_.kind is RoundKind.PAIRS]


def _mixes(model: ModelClass, pupils: int) -> Floats:
    """For each simulated class, its share of each kind of pupil."""
    counts = np.random.default_rng(0).multinomial(pupils, list(model.shares.values()), CLASSES)
    return counts / pupils


@RESULTS.remembers
def _decisions(round_: PlannedRound, model: ModelClass) -> dict[Decision, float]:
    """How often each kind of pupil meets each kind of decision in an average game."""
    solver, rng = solver_for(round_.rules), Random(0)
    # Few get past a ladder's first rung, so the others are left out.
    starts = round_.starts[:1] if round_.kind is RoundKind.CHALLENGE else round_.starts
    jokes = (solver.is_joke(round_.rules.position(start)) for start in starts)
    if round_.kind is RoundKind.DICE or is_too_large(round_) or all(jokes):
        return {}
    visits: Counter[tuple[ModelPupil, Position, int]] = Counter()  # with the last move's size
    games: Counter[ModelPupil] = Counter()
    for start in cycle(rng.sample(starts, len(starts))):
        # Each kind of pupil, and a partner drawn from the class. Their names are their places.
        kinds = [k for kind in model.shares for k in rng.sample([kind, *model.draw(1, rng)], 2)]
        seated = [Named(str(at), kind.at(round_.stage)) for at, kind in enumerate(kinds)]
        one_game = replace(round_, starts=(start,), games_per_pair=1)
        for game in play_round(one_game, seated, rng, most_moves=LONGEST_GAME):
            sizes = [NO_MOVE_YET, *map(size_of, game.positions, game.positions[1:])]
            for ply, seat in enumerate(Seat):
                if seat is not game.computer:
                    kind = kinds[int(game.player(seat))]
                    games[kind] += 1
                    visits.update(zip(repeat(kind), game.positions[ply:-1:2], sizes[ply::2]))
        positions = {position for _pupil, position, _size in visits}
        if visits.total() >= SAMPLED_MOVES or len(positions) >= SAMPLED_POSITIONS or not visits:
            break
    decisions: Counter[Decision] = Counter()
    for (pupil, position, last_size), count in visits.items():
        legal, winning = solver.choices(position)
        if 0 < winning < legal:
            hit_rate = pupil.at(round_.stage).hit_rate(round_.rules, position, last_size)
            decisions[Decision(pupil, winning / legal, solver.depth(position), hit_rate)] += count
    return {decision: count / games[decision.pupil] for decision, count in decisions.items()}


def _convinced(trials: Sequence[Trials]) -> float:
    """The share of classes whose evidence, after these trials, says "not chance"."""
    if not trials:
        return 0.0
    rng = np.random.default_rng(1)
    number = np.column_stack([np.broadcast_to(each.number, CLASSES) for each in trials])
    hit_rate = np.column_stack([np.broadcast_to(each.hit_rate, CLASSES) for each in trials])
    chance = np.array([each.chance for each in trials])
    # Rounding up at random keeps the mean of each fractional number.
    counts = (number + rng.random(number.shape)).astype(int)
    hits = rng.binomial(counts, hit_rate.clip(0, 1))
    log_products = hits @ np.log1p(np.outer(1 / chance - 1, SKILLS))
    log_products += np.outer((counts - hits).sum(axis=1), np.log1p(-SKILLS))
    return float(np.mean(logsumexp(log_products, axis=1) >= log(CONVINCING * len(SKILLS))))
