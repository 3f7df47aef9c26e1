"""Fields that read what teachers type, and forms that need only some of their fields."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, ClassVar

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from experiments.web.seen import fingerprint
from nimclass.errors import NimclassError
from nimclass.records import parse_heaps
from nimclass.rules import Card, CardError, Heaps, builtin_cards
from nimclass.rules.fields import MAX_LISTED, MAX_NUMBER
from nimclass.rules.formulas import Formula
from nimclass.rules.parsing import MAX_SAYS_LENGTH
from nimclass.rules.position import format_heaps
from nimclass.rules.sentences import short_rules
from nimclass.solver import require_sure_winner

USUAL_GAME = "nim"
# The exam's S, with the Cyrillic letter that a Russian keyboard gives for it.
SOUGHT_HEAP = re.compile(r"\b[SsСс]\b")
_AND = re.compile(r"\b(?:and|и)\b", re.IGNORECASE)
_DASH = re.compile(r" ?(?:[-–—]|\.\.+|…|\bto\b|\bдо\b) ?")
_FILLER = re.compile(r"\b(?:or|and|from|или|либо|и|от)\b")
_NUMBER_OR_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def commas(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def without_and(typed: str) -> str:
    """A form takes “7 and 10” for a position, though a file does not."""
    return _AND.sub(" ", typed)


class HeapsField(forms.CharField):
    def clean(self, value: Any) -> Heaps:
        try:
            return parse_heaps(without_and(super().clean(value)))
        except NimclassError as error:
            # The reader's own message speaks of whole games and of spreadsheets.
            raise forms.ValidationError(
                _("Write one whole number for each heap: 21, or 3, 5, 7.")
            ) from error


def heaps_with_s(typed: str) -> tuple[Heaps, int | None]:
    """The heaps, with 1 in place of an S, and the index of that S."""
    before, *after = SOUGHT_HEAP.split(typed)
    if len(after) > 1:
        raise forms.ValidationError(_("Write S for only one heap, as in “7, S”."))
    index = len(re.findall("[0-9]+", before)) if after else None
    return HeapsField().clean("1".join([before, *after])), index


class NumbersField(forms.CharField):
    """Reads “1, 3 or 4” and “1-5” as a list. With `spans`, one range stays a card's range."""

    def __init__(
        self, *, least: int = 1, most: int = MAX_NUMBER, spans: bool = False, **options: Any
    ) -> None:
        super().__init__(required=False, **options)
        self.least, self.most, self.spans = least, most, spans

    def clean(self, value: Any) -> list[int] | dict[str, int] | None:
        text = _DASH.sub("-", " ".join(super().clean(value).lower().split()))
        parts = re.findall(r"[^\s,;]+", _FILLER.sub(" ", text))
        numbers: set[int] = set()
        for part in parts:
            found = _NUMBER_OR_RANGE.fullmatch(part)
            low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not self.least <= low <= high <= self.most:
                raise forms.ValidationError(
                    _("Write whole numbers from %(least)d to %(most)d, not “%(text)s”."),
                    params={"least": self.least, "most": self.most, "text": part[:30]},
                )
            if self.spans and len(parts) == 1 and "-" in part:
                return {"min": low, "max": high}
            numbers.update(range(low, high + 1)[: MAX_LISTED + 1])
            if len(numbers) > MAX_LISTED:
                raise forms.ValidationError(
                    _("That is too many numbers: the limit is %(most)d."),
                    params={"most": MAX_LISTED},
                )
        return sorted(numbers) or None


def game_label(card: Card) -> str:
    """A built-in game is known by its name. Any other may be one of several versions."""
    label, builtin = f"{card.title} {format_heaps(card.heaps)}", builtin_cards().get(card.slug)
    if builtin and builtin.rules == card.rules:
        return label
    return f"{label}: {Truncator(short_rules(card.rules)).chars(70)}"


def game_field(cards: Mapping[str, Card], required: bool = True) -> forms.ChoiceField:
    choices = {key: game_label(card) for key, card in cards.items()}
    for key, card in cards.items():
        if key != card.slug and card.slug in cards:  # a round's or a problem's own copy
            choices[key] = _("Earlier: %(game)s") % {"game": choices[key]}
    gone = {"invalid_choice": _("This game has been changed or deleted. Choose one again.")}
    return forms.ChoiceField(
        label=_("Game"), choices=choices, required=required, error_messages=gone
    )


def sure_game_field(cards: Mapping[str, Card]) -> forms.ChoiceField:
    """Offers no game with a roll, and says why if it is given one."""

    def has_sure_winner(key: str) -> None:
        try:
            require_sure_winner(cards[key].rules)
        except NimclassError as error:
            raise forms.ValidationError(str(error)) from None

    field = game_field(cards)
    field.validators.append(has_sure_winner)
    field.widget.choices = [each for each in field.widget.choices if not cards[each[0]].rules.faces]
    return field


def number_field(label: Any, least: int = 1, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=least, max_value=MAX_NUMBER, **options
    )


def formula_field(label: Any, **options: Any) -> forms.CharField:
    """Its form checks it with `check_formula`, knowing which names it may use."""
    widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=label, required=False, widget=widget, **options)


def words_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=False,
        max_length=MAX_SAYS_LENGTH,
        help_text=_("Optional. The class reads this in place of the sentence made for you."),
    )


def words_mark(described: Mapping[str, Any]) -> str:
    """For a move or a game: a fingerprint of its own words, then one of what they describe."""
    return fingerprint(described.get("says", "")) + fingerprint(described)


class BranchingForm(forms.Form):
    """A form in which some fields count only after certain choices. The page hides the rest."""

    # Field -> {a field that comes before it: the values of that one which call for it}.
    needed_when: ClassVar[Mapping[str, Mapping[str, Collection[object]]]]
    may_be_empty: ClassVar[Collection[str]] = ()

    # The `words_mark` of the wording that the page came with.
    said = forms.CharField(required=False, widget=forms.HiddenInput)

    def branches(self) -> dict[str, tuple[forms.BoundField, str]]:
        """Each such field, with its conditions as JSON for game-form.js."""
        return {
            name: (
                self[name],
                json.dumps({self.add_prefix(on): [*are] for on, are in when.items()}),
            )
            for name, when in self.needed_when.items()
        }

    def keep_needed_fields(self) -> None:
        """Forgets the values and errors of fields that do not count, and requires the others."""
        data = self.cleaned_data
        for name, when in self.needed_when.items():
            if not all(data.get(on) in values for on, values in when.items()):
                self.errors.pop(name, None)
                data.pop(name, None)
            elif data.get(name) in (None, "") and name not in (*self.errors, *self.may_be_empty):
                self.add_error(name, self.fields[name].error_messages["required"])

    def check_formula(self, name: str, names: Collection[str], *, several: bool = False) -> None:
        """Puts an error on the field, if it is filled in with anything but a formula."""
        if text := self.cleaned_data.get(name):
            try:
                for part in text.split(";") if several else [text]:
                    Formula.parse(part.strip(), names)
            except CardError as error:
                self.add_error(name, str(error))

    def field_problems(self) -> Iterator[str]:
        for field in self:
            if field.name != "name":
                yield from (f"{field.label}: {error}" for error in field.errors)
