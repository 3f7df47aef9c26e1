"""Starts from which a class's wins can show its skill, for any game."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from nimclass.caching import RESULTS
from nimclass.plans import TYPICAL, ModelClass, PlannedRound, RoundKind
from nimclass.plans.short_starts import ShortStart, played_from, short_starts
from nimclass.records import Stage
from nimclass.rules import Card, Heaps
from nimclass.solver import DIE, solver_for
from nimclass.stats.judging import DEEP
from nimclass.stats.outcomes import distance, odds_of
from nimclass.stats.planner import LIKELY, by_wins, favourite_wins, first_look, is_too_large

# In fours, so that each pupil has both kinds of start from both seats equally often.
GAMES_PER_PAIR = (4, 8, 12)
AIM = 0.9
WORTHWHILE_GAIN = 0.1
# Four starts of each kind, by rank. The best comes twice.
RANKS = (0, 1, 0, 2)
# The teacher's own start stays if a random game from it is no longer than this.
SHORT_GAME = 20
DICE_STARTS, RUNGS = 4, 4
# Starts are ranked by the evidence that they give for this skill.
MIDDLING_SKILL = 0.4


class Proposal(NamedTuple):
    rounds: dict[int, PlannedRound]  # by the index of the round that each replaces
    wins_now: float  # the share of classes whose wins say "not chance" at the first look
    wins_then: float

    @property
    def is_worthwhile(self) -> bool:
        return self.wins_then - self.wins_now >= WORTHWHILE_GAIN


def propose(
    rounds: Sequence[PlannedRound], changeable: Collection[int], pupils: int, model: ModelClass
) -> Proposal | None:
    """Better starts, and as few games as will do, for those rounds before the first look whose
    indices are in `changeable`. None if the rounds will do as they are, or none may change."""
    early = first_look(rounds)
    now = by_wins(early, pupils, model)
    open_ = {i: r for i, r in enumerate(early) if i in changeable and not is_too_large(r)}
    in_pairs = {i: r for i, r in open_.items() if r.kind is RoundKind.PAIRS}
    if now >= LIKELY or not in_pairs:
        return None
    # A game's rounds share their starts, so that each start is played often enough to tell.
    cards = {each.rules: each.card for each in reversed(in_pairs.values())}
    starts = {rules: better_starts(card, early[0].stage, model) for rules, card in cards.items()}
    for games in GAMES_PER_PAIR:
        changed = {
            index: _with(each, starts[each.rules], games)
            for index, each in open_.items()
            if starts.get(each.rules) and each.kind is not RoundKind.CHALLENGE
        }
        then = by_wins([changed.get(i, round_) for i, round_ in enumerate(early)], pupils, model)
        if then >= AIM:
            break
    return Proposal(changed, now, then)


def _with(round_: PlannedRound, starts: Sequence[Heaps], games: int = 0) -> PlannedRound:
    """The die plays the class's own starts, since the two are compared start by start."""
    if round_.kind is RoundKind.DICE:
        starts, games = starts[:DICE_STARTS], 0
    return replace(
        round_,
        card=round_.card.starting_from(starts[0]),
        starts=tuple(starts),
        games_per_pair=max(games, round_.games_per_pair),
        new_start_each_game=round_.kind is not RoundKind.CHALLENGE and len(starts) > 1,
    )


def with_game(rounds: Sequence[PlannedRound], card: Card) -> list[PlannedRound]:
    """The rounds with this game, each from starts that suit its kind and stage.

    After the explanation, and in a challenge, they are new ones wherever the game has enough.
    """
    first, short = better_starts(card, Stage.BEFORE, TYPICAL), short_starts(card)
    used, fitted = Counter(set(first)), []

    def pick(first_wins: bool, moves: int) -> ShortStart:
        def misfit(each: ShortStart) -> tuple[bool, bool, int]:
            gap = abs(each.moves_to_win - moves) + 2 * used[each.heaps]
            return each.off_row, each.first_wins != first_wins, gap

        used[(best := min(short, key=misfit)).heaps] += 1
        return best

    for round_ in rounds:
        if not first:
            starts = [card.heaps]
        elif round_.kind is RoundKind.CHALLENGE:
            rungs = dict.fromkeys(pick(not rung % 2, DEEP + rung) for rung in range(RUNGS))
            starts = [each.heaps for each in sorted(rungs, key=lambda each: each.moves_to_win)]
        elif round_.stage is Stage.AFTER:
            starts = [pick(wins, moves).heaps for moves in (DEEP, 2) for wins in (False, True)]
        else:
            starts = list(first)
        fitted.append(_with(replace(round_, card=card), starts))
    return fitted


@RESULTS.remembers
def better_starts(card: Card, stage: Stage, model: ModelClass) -> tuple[Heaps, ...]:
    """Eight starts, none won in one move and half for each seat if they can be; or none at all.

    The first is the one that is voted on and explained: the card's own, unless it is too long or
    trivial. One has a hard position, where the game has any.
    """
    if card.rules.faces:
        return ()
    candidates = [each for each in short_starts(card) if each.moves_to_win <= DEEP]
    evidence = _evidence(card, [each.heaps for each in candidates], stage, model)
    candidates.sort(key=lambda each: -evidence[each.heaps])
    kept = [own] if (own := _own_start(card)) else []
    if not own or own.moves_to_win < DEEP:
        kept += [each for each in candidates if each.moves_to_win >= DEEP][:1]
    kinds = []
    for first_wins in (True, False):
        ranked = [each for each in candidates if each.first_wins is first_wins] or candidates
        if not ranked:
            return ()
        telling = [each for each in ranked if evidence[each.heaps] > 0] or ranked[:1]
        chosen = [each for each in kept if each.first_wins is first_wins]
        chosen += [telling[rank % len(telling)] for rank in RANKS]
        kinds.append([each.heaps for each in chosen[: len(RANKS)]])
    if kept and not kept[0].first_wins:
        kinds.reverse()
    return tuple(start for both in zip(*kinds, strict=True) for start in both)


def _own_start(card: Card) -> ShortStart | None:
    """None if its games are long, for a joke, and for a start that the first move wins."""
    if not 0 < len(played_from(card, DIE, Random(0))) <= SHORT_GAME:
        return None
    solver = solver_for(card.rules)
    own = ShortStart(card.heaps, solver.wins(card.start), distance(card.rules, card.start))
    return own if own.first_wins < own.moves_to_win and not solver.is_joke(card.start) else None


def _evidence(
    card: Card, starts: Sequence[Heaps], stage: Stage, model: ModelClass
) -> dict[Heaps, float]:
    """What one game from each start adds to the logarithm of the evidence, on average."""
    shares, miss = np.array(list(model.shares.values())), 1 - MIDDLING_SKILL
    evidence = dict.fromkeys(starts, 0.0)
    for start, wins in favourite_wins(card, starts, stage, model).items():
        if (odds := odds_of(card.rules, start)).testable:
            rate, hit = float(shares @ wins @ shares), miss + MIDDLING_SKILL / odds.chance
            evidence[start.heaps] = rate * log(hit) + (1 - rate) * log(miss)
    return evidence
