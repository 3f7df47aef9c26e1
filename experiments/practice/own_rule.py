"""A pupil's own rule on trial: how often it wins, and a game to look at."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _

from experiments.matches.replay import Replay
from experiments.practice.against_computer import dice
from nimclass.rules import Card, GameState, Position, Seat
from nimclass.solver import DIE, PERFECT, Player
from nimclass.solver.players import play_out
from nimclass.solver.rule_chances import MOST_MOVES_FOR_PAGE, RuleChances, rule_chances


class RuleTrial(NamedTuple):
    chances: RuleChances
    rows: list[tuple[str, str, dict[str, str]]]  # an opponent's key and name, and the wins by seat
    replay: Replay | None  # of the game that was asked for, or else of one that the rule loses
    is_watched: bool


def trial_of(player: Player, card: Card, watch: str, may_judge: bool) -> RuleTrial:
    """`watch` may name an opponent and the rule's seat: "random-first". Raises TooLargeError."""
    assert player.rule
    chances = rule_chances(card.rules, card.start, player.rule, MOST_MOVES_FOR_PAGE)
    opponents = {DIE: _("The die"), PERFECT: _("The perfect computer")}
    written = zip(opponents.items(), chances.written, strict=True)
    rows = [(opponent.key, name, wins) for (opponent, name), wins in written]
    games = {f"{each.key}-{seat}": (each, seat) for each in opponents for seat in Seat}
    if watch in games:
        opponent, seat = games[watch]
        game = play_out(card.rules, card.heaps, {seat: player, seat.other: opponent}, dice)[0]
    else:
        game, seat, opponent = chances.lost_game, chances.favourite, PERFECT
    names = {seat: player.title, seat.other: opponents[opponent]}
    replay = _replay(card, game, names, may_judge) if game else None
    return RuleTrial(chances, rows, replay, watch in games)


def _replay(
    card: Card, game: Sequence[Position], names: dict[Seat, str], may_judge: bool
) -> Replay:
    start = GameState.start(card.rules, card.heaps)
    states = list(accumulate(game[1:], GameState.move_to, initial=start))
    boards, operations = [each.heaps for each in states], [each.operation for each in states[1:]]
    return Replay(card.rules, boards, names, states[-1].winner, may_judge, operations)
