"""Starts from which a class's wins can show its skill, for any game."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from nimclass.errors import NimclassError
from nimclass.plans import ModelClass, PlannedRound, RoundKind
from nimclass.records import Stage
from nimclass.rules import Card, Heaps, Position, Rules, Seat
from nimclass.solver import DIE, PERFECT, Player, check_playable, solver_for
from nimclass.solver.conjectures import sample_positions
from nimclass.solver.players import play_out
from nimclass.stats.judging import DEEP
from nimclass.stats.outcomes import distance, odds_of
from nimclass.stats.planner import (
    LIKELY,
    LONGEST_GAME,
    by_wins,
    favourite_wins,
    first_look,
    is_too_large,
)

# In fours, so that each pupil has both kinds of start from both seats equally often.
GAMES_PER_PAIR = (4, 8, 12)
AIM = 0.9
WORTHWHILE_GAIN = 0.1
# Four starts of each kind, by rank. The best comes twice.
RANKS = (0, 1, 0, 2)
# The teacher's own start stays if a random game from it is no longer than this.
SHORT_GAME = 20
MOST_HEAPS = 3
SAMPLED_GAMES = 6
# Starts are ranked by the evidence that they give for this skill.
MIDDLING_SKILL = 0.4


class Proposal(NamedTuple):
    rounds: dict[int, PlannedRound]  # by the index of the round that each replaces
    wins_now: float  # the share of classes whose wins say "not chance" at the first look
    wins_then: float


class Candidate(NamedTuple):
    heaps: Heaps
    first_wins: bool
    moves_to_win: int
    evidence: float  # what one game adds to its logarithm, on average


def propose(
    rounds: Sequence[PlannedRound], changeable: Collection[int], pupils: int, model: ModelClass
) -> Proposal | None:
    """Better starts, and as few games as will do, for those rounds before the first look whose
    indices are in `changeable`. None if the rounds will do as they are, or cannot be helped."""
    early = first_look(rounds)
    now = by_wins(early, pupils, model)
    if now >= LIKELY:
        return None
    starts = {
        index: better_starts(round_.card, round_.stage, model)
        for index, round_ in enumerate(early)
        if index in changeable and round_.kind is RoundKind.PAIRS and not is_too_large(round_)
    }
    for games in GAMES_PER_PAIR:
        changed = {i: _with(early[i], better, games) for i, better in starts.items() if better}
        then = by_wins([changed.get(i, round_) for i, round_ in enumerate(early)], pupils, model)
        if then >= AIM:
            break
    return Proposal(changed, now, then) if then - now >= WORTHWHILE_GAIN else None


def _with(round_: PlannedRound, starts: tuple[Heaps, ...], games: int) -> PlannedRound:
    return replace(
        round_,
        card=round_.card.starting_from(starts[0]),
        starts=starts,
        games_per_pair=max(games, round_.games_per_pair),
        new_start_each_game=True,
    )


@lru_cache(maxsize=256)
def better_starts(card: Card, stage: Stage, model: ModelClass) -> tuple[Heaps, ...]:
    """Eight starts, of which half favour each seat and none is won in one move; or none at all.

    The first is the one that is voted on and explained: the card's own, unless it is too long or
    trivial. One has a hard position, where the game has any.
    """
    candidates = sorted(_candidates(card, stage, model), key=lambda each: -each.evidence)
    is_short = 0 < len(_game(card, DIE, Random(0))) <= SHORT_GAME
    own = _candidate(card.rules, card.heaps, stage, model) if is_short else None
    kept = [own] if own else []
    if not own or own.moves_to_win < DEEP:
        kept += [each for each in candidates if each.moves_to_win >= DEEP][:1]
    kinds = []
    for first_wins in (True, False):
        ranked = [each for each in candidates if each.first_wins is first_wins]
        if not ranked:
            return ()
        telling = [each for each in ranked if each.evidence > 0] or ranked[:1]
        chosen = [each for each in kept if each.first_wins is first_wins]
        chosen += [telling[rank % len(telling)] for rank in RANKS]
        kinds.append([each.heaps for each in chosen[: len(RANKS)]])
    if kept and not kept[0].first_wins:
        kinds.reverse()
    return tuple(start for both in zip(*kinds, strict=True) for start in both)


def _candidates(card: Card, stage: Stage, model: ModelClass) -> Iterator[Candidate]:
    """The game's small positions, and those near its end, that are won within three moves."""
    rules, most = card.rules, len(card.heaps)
    counts = [most] if rules.grows or rules.is_number_game else range(1, min(most, MOST_HEAPS) + 1)
    positions: set[Position] = set()
    for count in counts:
        with suppress(NimclassError):
            positions.update(sample_positions(replace(card, heaps=card.heaps[:count])).positions)
    if most <= MOST_HEAPS:
        rng = Random(0)
        for _game_number in range(SAMPLED_GAMES):
            ending = _game(card, PERFECT, rng)[-2 * DEEP :]
            positions.update(rules.position(at.heaps) for at in ending if len(at.heaps) <= most)
    for position in sorted(positions):
        # A position that cannot be played, or solved, is simply no candidate.
        with suppress(NimclassError):
            check_playable(card.starting_from(position.heaps))
            is_near = distance(rules, position) <= DEEP
            if is_near and (candidate := _candidate(rules, position.heaps, stage, model)):
                yield candidate


def _candidate(rules: Rules, heaps: Heaps, stage: Stage, model: ModelClass) -> Candidate | None:
    """None for a joke, and for a start that the first move wins."""
    start, solver = rules.position(heaps), solver_for(rules)
    first_wins, moves_to_win = solver.wins(start), distance(rules, start)
    if solver.is_joke(start) or (first_wins and moves_to_win == 1):
        return None
    evidence, wins = 0.0, favourite_wins(rules, start, stage, model)
    if wins is not None:
        shares = np.array(list(model.shares.values()))
        rate, miss = float(shares @ wins @ shares), 1 - MIDDLING_SKILL
        hit = miss + MIDDLING_SKILL / odds_of(rules, start).chance
        evidence = rate * log(hit) + (1 - rate) * log(miss)
    return Candidate(heaps, first_wins, moves_to_win, evidence)


def _game(card: Card, player: Player, rng: Random) -> tuple[Position, ...]:
    """Each position of a game from which a move is made. Empty if it is too long to follow."""
    players = dict.fromkeys(Seat, player)
    positions, winner = play_out(card.rules, card.heaps, players, rng, LONGEST_GAME)
    return positions[:-1] if winner else ()
