"""Setting up a practice game, and the moves that its page sends."""

import re
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from experiments.games.forms.fields import HeapsField
from experiments.web.refusals import refusal_shown
from nimclass.records import parse_positions
from nimclass.rules import MAX_HEAPS, MAX_STONES, Card, Seat
from nimclass.solver import LEVELS, Player, check_playable, require_sure_winner
from nimclass.solver.own_rule import OwnRule
from nimclass.solver.players import RULE_KEY, player_by

# A pupil could copy the moves of these into a game of the lesson.
_TELLING = (LEVELS["strong"], LEVELS["perfect"])
_LIST = re.compile(r"[0-9\s,;()]+")


def _level_choices(theory_is_open: bool) -> list[tuple[str, str]]:
    text = gettext("%(level)s (%(good)d moves in 10)")
    return [
        (level.key, text % {"level": level.title, "good": round(10 * level.skill)})
        if 0 < level.skill < 1
        else (level.key, level.title)
        for level in LEVELS.values()
        if theory_is_open or level not in _TELLING
    ]


class PracticeForm(forms.Form):
    """After validation `card` has the chosen start, or still its usual one."""

    heaps = HeapsField(label=_("Heaps at the start"))
    level = forms.ChoiceField(
        label=_("The computer's level"),
        help_text=_("How often it looks for a winning move. Otherwise it moves at random."),
    )
    seat = forms.TypedChoiceField(
        label=_("Who moves first"),
        choices=[(Seat.FIRST.value, _("Me")), (Seat.SECOND.value, _("Computer"))],
        coerce=Seat,
        widget=forms.RadioSelect,
    )
    hints = forms.BooleanField(label=_("Show hints"), required=False)
    leave = forms.CharField(label=_("The positions to leave"), required=False)

    def __init__(self, card: Card, query: QueryDict, *, theory_is_open: bool) -> None:
        usual = {"heaps": ", ".join(map(str, card.heaps)), "level": "good", "seat": "first"}
        super().__init__(usual | query.dict())
        self.card = card
        level = cast(forms.ChoiceField, self.fields["level"])
        level.choices = _level_choices(theory_is_open)
        if card.rules.faces:
            level.help_text = _(
                "How often it looks for the best move. Otherwise it moves at random."
            )
        if self.data.get("leave", "").strip():
            level.choices = [*level.choices, (RULE_KEY, gettext("Your rule"))]
        if LEVELS.get(self.data["level"]) in _TELLING:
            level.error_messages["invalid_choice"] = _(
                "This level is closed until the teacher explains the method. Pick another."
            )

    def clean_heaps(self) -> None:
        with refusal_shown(self, "heaps"):
            card = self.card.starting_from(self.cleaned_data["heaps"] or [0])
            check_playable(card)
            self.card = card

    def clean_level(self) -> Player | None:
        return LEVELS.get(self.cleaned_data["level"])

    def clean_leave(self) -> Player | None:
        """A formula, or a list of positions."""
        text, rules = self.cleaned_data["leave"], self.card.rules
        with refusal_shown(self, "leave"):
            if text:
                require_sure_winner(rules)
            if not _LIST.fullmatch(text):
                return player_by(OwnRule.of_formula(text)) if text else None
            if len(self.card.heaps) == 1 and not (rules.can_split and "(" in text):
                text = ";".join(re.findall("[0-9]+", text))
            marks = (rules.position(heaps).heaps for heaps in parse_positions(text))
            return player_by(OwnRule(marks=frozenset(marks)))
        return None

    def clean(self) -> None:
        chosen = self.cleaned_data
        chosen["level"] = chosen.get("level") or chosen.get("leave")


class MovesForm(forms.Form):
    """The heaps that each move left, and its operation where the heaps are not enough."""

    moves = forms.JSONField(required=False)
    operations = forms.JSONField(required=False)

    def clean(self) -> None:
        for name, is_sound in ("moves", _is_board), ("operations", lambda it: isinstance(it, str)):
            items = self.cleaned_data[name] = self.cleaned_data.get(name) or []
            if not isinstance(items, list) or not all(map(is_sound, items)):
                self.add_error(name, _("These are not the moves of a game."))


def _is_board(heaps: Any) -> bool:
    return (
        isinstance(heaps, list)
        and len(heaps) <= MAX_HEAPS * MAX_STONES
        and all(type(heap) is int and heap >= 0 for heap in heaps)
    )
