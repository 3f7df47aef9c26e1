"""Choosing a start to explore, and uploading files that hold games."""

import re

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from experiments.games.forms.fields import (
    SOUGHT_HEAP,
    HeapsField,
    commas,
    heaps_with_s,
    without_and,
)
from experiments.web.refusals import refusal_shown
from nimclass.records import parse_range
from nimclass.rules import Card, Heaps
from nimclass.rules.ranges import usual_range, varied
from nimclass.solver import require_sure_winner

MAX_STONES_TO_SPLIT = 10_000
MOST_ROWS_OF_STONES = 1_000  # more can keep the server busy for minutes
_RANGE = re.compile(r"[0-9]\s*(\.{2,3}|…)\s*[0-9]")


class StartForm(forms.Form):
    """After validation `card` has the chosen start, or still its usual one.

    For a start with an S or a range in it, `row` has its starts. The solver may add to an S's.
    """

    heaps = forms.CharField(
        label=_("Try another starting position"),
        help_text=_("For the exam’s questions, write S for one heap, as in “7, S”."),
    )

    def __init__(self, card: Card, typed: str | None) -> None:
        super().__init__({"heaps": typed or commas(card.heaps) or "0"})
        self.card = card
        if card.rules.faces:
            self.fields["heaps"].help_text = ""
        self.row: list[Heaps] = []
        self.sought: tuple[Heaps, int] | None = None  # the typed heaps, and the index of their S

    def clean_heaps(self) -> None:
        with refusal_shown(self, "heaps"):
            starts = self._row(self.cleaned_data["heaps"])
            rules = self.card.rules
            if starts:
                require_sure_winner(rules)
            if starts[MOST_ROWS_OF_STONES:] and not (rules.is_number_game or rules.grows):
                raise forms.ValidationError(
                    _("For this game, the explorer takes a range of up to %(most)d values."),
                    params={"most": MOST_ROWS_OF_STONES},
                )
            last = starts[-1] if starts else HeapsField().clean(self.cleaned_data["heaps"])
            if rules.can_split and max(last, default=0) > MAX_STONES_TO_SPLIT:
                raise forms.ValidationError(
                    _(
                        "In a game that splits heaps, the explorer goes up to %(most)d "
                        "stones a heap."
                    ),
                    params={"most": MAX_STONES_TO_SPLIT},
                )
            self.card, self.row = self.card.starting_from(last or [0]), starts

    def _row(self, text: str) -> list[Heaps]:
        if _RANGE.search(text):
            # Beside a range, an S is refused as a second one.
            return parse_range(SOUGHT_HEAP.sub("1..1", without_and(text))) or []
        heaps, index = heaps_with_s(text)
        if index is None:
            return []
        self.card.starting_from(heaps)
        self.sought = heaps, index
        return varied(heaps, index, usual_range(self.card.rules, heaps, index))


class JsonFileForm(forms.Form):
    """After validation `content` has the file, or the text that its preview sent back."""

    def __init__(self, request: HttpRequest, label: str, name: str = "file") -> None:
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))
        self.fields[name] = forms.FileField(
            label=label,
            required=not self.data.get("previewed"),
            help_text=_("A file made with “Save to a file”, by you or by a colleague."),
            widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
        )

    def clean(self) -> None:
        for upload in self.cleaned_data.values():
            self.content = upload.read() if upload else self.data["previewed"].encode()
