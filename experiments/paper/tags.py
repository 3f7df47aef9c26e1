"""What pages say about games from paper."""

from collections.abc import Sequence

from django import template
from django.utils.translation import gettext as _

from experiments.models import MatchVersion, Round
from experiments.paper.selectors import entries
from nimclass.records import Record, format_positions
from nimclass.records.errors import shortened
from nimclass.rules import GameState, Position, Seat

register = template.Library()
register.simple_tag(entries.disputed_games)
FACES = 6


@register.filter
def die_names_the_take(round_: Round) -> bool:
    """Whether every move takes one to six stones from the only heap, so that a face is a move."""
    return all(
        len(start) == 1
        and offer["kind"] == "take"
        and all(high <= FACES for _low, high in offer["amounts"][0])
        for start in round_.starts
        for offer in GameState.start(round_.card.rules, start).offers
    ) and not (round_.card.rules.remembers_take or round_.card.rules.faces)


@register.filter
def written_positions(positions: str | Sequence[Position]) -> str:
    return positions if isinstance(positions, str) else format_positions(positions)


@register.filter
def in_a_line(record: Record) -> str:
    players = f"{record.first} – {record.second}" if record.first else _("Unnamed pair")
    moves = shortened(" → ".join(map(str, record.positions)), 120)
    return f"{players}: {moves}. {outcome(record)}"


@register.filter
def outcome(game: Record | MatchVersion) -> str:
    if not game.winner:
        return _("Unfinished game")
    first_won = game.winner == Seat.FIRST
    if name := game.first if first_won else game.second:
        return _("Winner: %(name)s") % {"name": name}
    return _("The first player won") if first_won else _("The second player won")
