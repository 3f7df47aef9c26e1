"""Still pictures and texts of a game, and what a button that deletes needs."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from experiments.models import Round, SchoolClass, Step
from experiments.web.seen import Seen
from nimclass.caching import TEXTS
from nimclass.host.retention import KEPT_FOR
from nimclass.report.numbers import probability
from nimclass.rules import Rules
from nimclass.rules.position import format_heaps
from nimclass.rules.sentences import describe_rules

register = template.Library()
register.filter("rules_sentence", describe_rules)
register.filter("position", format_heaps)
register.filter(probability)
register.filter("owned_by", SchoolClass.is_owned_by)

STONE, GROUP_GAP, HEAP_GAP, LABEL_WIDTH = 20, 6, 5, 38
PER_LINE, MOST_STONES, MOST_HEAPS = 10, 50, 8
MOST_SQUARES = 26  # as on the board that is played on


@register.simple_tag
def kept_in_backups() -> str:
    """The end of a question that asks whether to delete."""
    day = date_format(timezone.localdate() + KEPT_FOR, "j E Y")
    text = _("A copy stays in the automatic backups for up to %(days)d days, until %(day)s.")
    return text % {"days": KEPT_FOR.days, "day": day}


@register.simple_tag
def seen(**shown: object) -> str:
    """The guard's field, for a form whose refusal leads to a fresh page."""
    return Seen(shown).field()


@register.filter
def along(share: float) -> str:
    """A share as an SVG coordinate, which no language may give a decimal comma."""
    return f"{share:.1%}"


@register.filter
def round_rules(round_: Round) -> str:
    """A sentence that holds for each of the round's starts."""
    return describe_rules(round_.card.rules, max(round_.starts, key=len))


@register.simple_tag
def asked_about(round_: Round, step: str) -> Round:
    """The round whose start the class votes on."""
    return round_.voted_round if step == Step.REVOTE else round_


@register.simple_tag
def stones(heaps: Sequence[int]) -> str:
    return _picture(tuple(heaps))


@register.simple_tag
def picture(rules: Rules, heaps: Sequence[int]) -> str:
    """A position as the game's board shows it: stones, large numbers, or a piece on squares."""
    if not rules.is_number_game:
        return stones(heaps)
    if rules.look == "squares" and (on_squares := squares(rules, heaps)):
        return on_squares
    return format_html('<p class="large-numbers">{}</p>', ", ".join(map(str, heaps)))


@register.simple_tag
def squares(rules: Rules, heaps: Sequence[int]) -> str:
    """Two heaps as a piece on a squared board; empty where a game cannot be drawn so."""
    fits = len(heaps) == 2 and max(heaps) < MOST_SQUARES and not rules.can_split
    return _squares(*heaps) if fits else ""


@TEXTS.remembers
def _squares(x: int, y: int) -> str:
    """The board from its corner, at the bottom left, to the piece; a square is one unit."""
    across, up = max(x, 1) + 1, max(y, 1) + 1
    context = {
        "label": format_heaps((x, y)),
        "across": across,
        "up": up,
        "dark": [(i, up - 1 - j) for i in range(across) for j in range(i % 2, up, 2)],
        "axes": [(i, up - 1, i) for i in range(across)]
        + [(0, up - 1 - j, j) for j in range(1, up)],
        "piece": (x, up - 1 - y),
    }
    return render_to_string("web/_squares.html", context)


@TEXTS.remembers
def _picture(heaps: tuple[int, ...]) -> str:
    """The heaps as SVG. It is cached: the live page draws the same few positions often."""
    return render_to_string("web/_stones.html", _layout(heaps))


def _layout(heaps: Sequence[int]) -> dict[str, Any]:
    """Each heap as its number and its stones; what does not fit is shown as dots."""
    shown = heaps or [0]
    # Several large heaps get a line each.
    most = MOST_STONES if sum(shown) <= MOST_STONES else PER_LINE
    labels, placed, dots = [], [], []
    top = 0
    for heap in shown[:MOST_HEAPS]:
        labels.append((LABEL_WIDTH - 6, top + 15, heap))
        drawn = heap if heap <= most else most - 1
        placed += [_place(index, top) for index in range(drawn)]
        if drawn < heap:
            x, y = _place(drawn, top)
            dots.append((x + 3, y + 13))
        top = _place(max(drawn - 1, 0), top)[1] + STONE + HEAP_GAP
    if len(shown) > MOST_HEAPS:
        dots.append((LABEL_WIDTH, top + 10))
        top += STONE
    return {
        "label": format_heaps(heaps),
        "labels": labels,
        "stones": placed,
        "dots": dots,
        "size": STONE,
        "width": max((x for x, _y in placed + dots), default=LABEL_WIDTH) + STONE,
        "height": top - HEAP_GAP,
    }


def _place(index: int, top: int) -> tuple[int, int]:
    line, column = divmod(index, PER_LINE)
    return LABEL_WIDTH + column * STONE + column // 5 * GROUP_GAP, top + line * STONE
