"""A pupil's own game, played on the table. Nothing here asks the solver, so no theory leaks."""

import hashlib
from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from experiments.classes.selectors import ClassNames
from experiments.errors import RefusedError
from experiments.models import Attendance, Round
from experiments.models.matches import new_uid
from experiments.paper.starts import is_start
from nimclass.errors import NimclassError
from nimclass.records import Record
from nimclass.records.names import MAX_NAME_LENGTH, name_key, tidy_name
from nimclass.records.notation import parse_move, split_positions
from nimclass.records.replaying import Replayer
from nimclass.rules import GameState, Position, Seat

MAX_TEXT_LENGTH = 10_000
ME, PARTNER, NOBODY, OTHER = "me", "partner", "nobody", "other"
ROLLS_IN_BRACKETS = gettext_lazy("Each move has its roll in curly brackets: 14 > 11 {4} > 10 {1}.")


def replay(round_: Round, text: str) -> tuple[tuple[Position, ...], Seat | None]:
    """The positions of a game that begins at one of the round's starts, and who won by them."""
    if len(text) > MAX_TEXT_LENGTH:
        raise RefusedError(_("This is too long. Enter just the starting position and who won."))
    if not text.strip() and len(round_.starts) > 1:
        raise RefusedError(_("Choose the position that you started from."))
    positions, winner = Replayer(round_.card).replay(text)
    if not is_start(round_, positions[0]):
        reason = _("Begin with the starting position: %(start)s.")
        raise RefusedError(reason % {"start": round_.starts_text})
    return positions, winner


def board_after(round_: Round, text: str, roll: str = "") -> dict[str, Any]:
    """What the board shows after these positions, with the heaps lying as they were typed.

    In a game with a roll, it offers no move until it is told what the real die showed.
    """
    positions, winner = replay(round_, text)
    rules = round_.card.rules
    typed = [parse_move(part)[0] for part in split_positions(text)] or [round_.card.heaps]
    operations = [position.operation for position in positions[1:]]
    state = GameState.history(rules, typed, operations)[-1]
    offers = []
    if roll or not rules.faces:
        offers = rules.offers(state.heaps, rules.as_played(state.position, roll))
    return {"typed": typed, "operations": operations, "offers": offers, "winner": winner}


class OwnGameForm(forms.Form):
    id = forms.RegexField("^g[0-9a-f]{16}$", initial=new_uid, widget=forms.HiddenInput)
    partner = forms.ChoiceField(label=gettext_lazy("Who did you play?"))
    partner_name = forms.CharField(
        label=gettext_lazy("Your partner's name"), max_length=MAX_NAME_LENGTH, required=False
    )
    first = forms.ChoiceField(
        label=pgettext_lazy("my game", "Who moved first?"),
        choices=[
            (ME, pgettext_lazy("moved first", "I did")),
            (PARTNER, pgettext_lazy("moved first", "My partner")),
        ],
        widget=forms.RadioSelect,
    )
    positions = forms.CharField(
        label=gettext_lazy("The game so far"),
        help_text=gettext_lazy("You can type it too: the heaps after each move, with > between."),
        required=False,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false", "autocomplete": "off"}),
    )
    winner = forms.ChoiceField(
        label=pgettext_lazy("my game", "Who won?"),
        choices=[
            (ME, pgettext_lazy("won", "I did")),
            (PARTNER, pgettext_lazy("won", "My partner")),
            (NOBODY, gettext_lazy("We did not finish")),
        ],
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, attendance: Attendance, round_: Round, data: Any = None) -> None:
        start, *others = round_.starts
        super().__init__(data, initial={"positions": "" if others else " ".join(map(str, start))})
        self.rolls = range(1, round_.card.rules.faces + 1)
        if self.rolls:
            self.fields["positions"].help_text = ROLLS_IN_BRACKETS
        self.me, self.round = attendance.pupil, round_
        self.names = ClassNames(attendance.lesson.school_class)
        self.others = {str(p.pk): p for p in self.names.pupils if p != self.me and not p.removed}
        cast(forms.ChoiceField, self.fields["partner"]).choices = [
            ("", ""),
            *((pk, str(pupil)) for pk, pupil in self.others.items()),
            (OTHER, _("Someone who is not in the list")),
        ]

    def clean(self) -> None:
        """Leaves `record` on a valid form."""
        if self.errors:
            return
        data = self.cleaned_data
        try:
            positions, winner = replay(self.round, data["positions"])
        except NimclassError as error:
            raise forms.ValidationError({"positions": str(error)}) from None
        my_seat = Seat.FIRST if data["first"] == ME else Seat.SECOND
        stated = {ME: my_seat, PARTNER: my_seat.other}.get(data["winner"])
        if not winner and not data["winner"]:
            raise forms.ValidationError({"winner": _("Say who won, or play on to the end.")})
        if winner and stated and stated is not winner:
            reason = _("By these moves the other player wins. Check them, and who moved first.")
            raise forms.ValidationError({"winner": reason})
        name = self._partner_name()
        first, second = (str(self.me), name) if my_seat is Seat.FIRST else (name, str(self.me))
        winner = winner or stated
        # Back may bring the page's id again, so only the id and the game together mark a repeat.
        sent = f"{data['id']} {self.round.pk} {(name_key(name), my_seat, positions, winner)}"
        uid = "g" + hashlib.sha256(sent.encode()).hexdigest()[:16]
        dice = self.round.kind == Round.Kind.DICE
        self.record = Record(self.round.card, first, second, positions, winner, id=uid, dice=dice)

    def _partner_name(self) -> str:
        name = tidy_name(self.cleaned_data["partner_name"])
        pupil = self.others.get(self.cleaned_data["partner"]) or self.names.find(name)
        if not pupil and not name:
            raise forms.ValidationError({"partner_name": _("Type your partner's name.")})
        if pupil and str(pupil.pk) not in self.others:
            reason = _("This name cannot be used. Add a surname, or ask the teacher.")
            raise forms.ValidationError({"partner_name": reason})
        return str(pupil or name)
