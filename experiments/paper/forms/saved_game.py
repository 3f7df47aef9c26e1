"""The teacher's correction of a game from paper."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy

from experiments.paper.forms.grid import read_typed
from experiments.paper.forms.own_game import ROLLS_IN_BRACKETS
from experiments.paper.selectors.entries import StoredGame, rounds_for_pairs
from nimclass.records import format_positions
from nimclass.records.columns import Cells
from nimclass.records.rows import RowReader
from nimclass.rules import Seat

_NAME = forms.TextInput({"list": "names", "autocomplete": "off"})


class SavedGameForm(forms.Form):
    round = forms.ChoiceField(label=gettext_lazy("Round"))
    first = forms.CharField(label=gettext_lazy("Moved first"), required=False, widget=_NAME)
    second = forms.CharField(label=gettext_lazy("Moved second"), required=False, widget=_NAME)
    positions = forms.CharField(
        label=gettext_lazy("Positions, from the start"),
        required=False,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false"}),
    )
    winner = forms.ChoiceField(
        label=gettext_lazy("Winner"),
        choices=[
            (Seat.FIRST.value, gettext_lazy("First player")),
            (Seat.SECOND.value, gettext_lazy("Second player")),
            ("", gettext_lazy("Unfinished game")),
        ],
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, entry: StoredGame, data: Any = None) -> None:
        self._match, stored = entry
        rules = stored.card.rules
        initial = {
            "round": self._match.round_id,
            "first": stored.first,
            "second": stored.second,
            "positions": format_positions(stored.positions, None if rules.faces else rules),
            "winner": self._match.winner,
        }
        super().__init__(data, initial=initial)
        if rules.faces:
            self.fields["positions"].help_text = ROLLS_IN_BRACKETS
        own = self._match.round
        rounds = [own] if self._match.challenge else rounds_for_pairs(own.lesson)
        self._rounds = {str(round_.pk): round_ for round_ in rounds}
        cast(forms.ChoiceField, self.fields["round"]).choices = [
            (pk, f"{round_}. {round_.card.title}") for pk, round_ in self._rounds.items()
        ]
        if stored.computer:
            self.fields[stored.computer].disabled = True
            self.fields[stored.computer.other].required = not self._match.computer_seat

    def clean(self) -> None:
        """Leaves `chosen_round` and `record` on a valid form."""
        if self.errors:
            return
        data = dict(self.cleaned_data)
        self.chosen_round = self._rounds[data.pop("round")]
        cells = Cells(computer=self._match.computer or "", **data)
        row = read_typed(RowReader(), self.chosen_round, cells, saving=True)
        if not row.record:
            faults = {"positions" if at == "rolls" else at: text for at, text in row.faults.items()}
            raise forms.ValidationError(dict(faults))
        self.record = row.record
