"""The game form: a start, kinds of move, an ending and a winner."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from experiments.games.exam import start_for_s
from experiments.games.forms.fields import (
    BranchingForm,
    commas,
    formula_field,
    heaps_with_s,
    number_field,
    words_field,
    words_mark,
)
from experiments.games.forms.moves import GROWING, MoveForm, initial_for
from experiments.web.refusals import refusal_shown
from experiments.web.seen import fingerprint
from nimclass.rules import MAX_STONES, Card, Heaps
from nimclass.rules.card import MAX_NAME_LENGTH
from nimclass.rules.formulas import HEAP_NAMES, POSITION_NAMES
from nimclass.rules.parsing import MAX_RULES
from nimclass.rules.rolling import MOST_FACES, USUAL_FACES
from nimclass.solver import require_sure_winner

ENDINGS = {
    "": _("when no move is left"),
    "total_reaches": _("when the total is at least …"),
    "total_falls": _("when the total is at most …"),
    "heap_reaches": _("when any heap is at least …"),
    "heap_falls": _("when any heap is at most …"),
    "product_reaches": _("when the product of the heaps is at least …"),
    "formula": _("when a formula holds"),
}
LAST_MOVES = {
    "wins": _("wins the game"),
    "loses": _("loses the game (misère)"),
    "overshoot": _("wins, but loses by overshooting"),
    "formula": _("wins only if a formula holds"),
}
REPEATS = {
    "": _("is allowed"),
    "opponent": _("is forbidden, if the opponent has just made it"),
    "own": _("is forbidden, if it was the player’s own last move"),
}
LOOKS = {
    "": _("stones, where the rules allow"),
    "numbers": _("large numbers"),
    "squares": _("two heaps as one piece on a squared board"),
}
WITHIN = "total <= "

# Moves that were added and removed again still arrive, marked as deleted.
MoveFormSet = forms.formset_factory(
    MoveForm, extra=0, min_num=1, can_delete=True, max_num=MAX_RULES, absolute_max=5 * MAX_RULES
)


def _comparisons(heap_count: int) -> dict[str, str]:
    """For each ending that has a number, its formula up to that number."""
    heaps = HEAP_NAMES[:heap_count]
    largest, smallest, product = (
        (f"max({', '.join(heaps)})", f"min({', '.join(heaps)})", " * ".join(heaps))
        if heap_count > 1
        else ("total",) * 3
    )
    return {
        "total_reaches": "total >= ",
        "total_falls": "total <= ",
        "heap_reaches": f"{largest} >= ",
        "heap_falls": f"{smallest} <= ",
        "product_reaches": f"{product} >= ",
    }


class GameForm(BranchingForm):
    """After validation `card` is the game described, if the rules and the start make sense."""

    growing_kinds = GROWING
    needed_when = {
        "goal": {"ending": [*_comparisons(1)]},
        "end": {"ending": ["formula"]},
        "ceiling": {"last_move": ["overshoot"]},
        "wins_if": {"last_move": ["formula"]},
        "faces": {"roll": [True]},
    }

    name = forms.CharField(label=_("Name of the game"), max_length=MAX_NAME_LENGTH)
    heaps = forms.CharField(
        label=_("Heaps at the start"),
        initial="3, 5, 7",
        help_text=_("One number for each heap: 21, or 3, 5, 7. For an exam problem: 7, S."),
    )
    roll = forms.BooleanField(
        label=_("Roll a die before each move, and take at most what it shows"), required=False
    )
    faces = forms.IntegerField(
        label=_("Faces of the die"),
        required=False,
        min_value=2,
        max_value=MOST_FACES,
        initial=USUAL_FACES,
    )
    ending = forms.ChoiceField(label=_("The game ends"), choices=ENDINGS, required=False)
    goal = number_field(_("The number that ends the game"), least=0)
    end = formula_field(
        _("The formula that ends the game"),
        help_text=_("a, b and c are the heaps, and total is their sum: a = b or total ≥ 40."),
    )
    last_move = forms.ChoiceField(
        label=_("Whoever makes the last move"),
        choices=LAST_MOVES,
        initial="wins",
        widget=forms.RadioSelect,
    )
    ceiling = number_field(_("The largest total that still wins"), least=0)
    wins_if = formula_field(
        _("What must hold at the end"),
        help_text=_("a, b and c are the heaps, and total is their sum: total mod 2 = 0."),
    )
    no_repeat = forms.ChoiceField(label=_("Repeating a move"), choices=REPEATS, required=False)
    look = forms.ChoiceField(label=_("The board shows"), choices=LOOKS, required=False)
    says = words_field(_("The rules in your own words"))
    keep_words = forms.BooleanField(label=_("My wording still fits: keep it"), required=False)

    def __init__(self, data: QueryDict | None = None, like: Card | None = None) -> None:
        super().__init__(data, initial=_initial(like) if like else {})
        self.card: Card | None = None
        self.left_out: list[str] = []  # words that were written for other rules
        self.moves = MoveFormSet(
            data,
            prefix="moves",
            initial=[*map(initial_for, self.initial["moves"])] if like and not data else None,
            form_kwargs={"empty_permitted": False},
        )

    def has_more(self) -> bool:
        """Whether the options that are folded away hold something that should be seen."""
        return any(self[name].value() or self[name].errors for name in ("no_repeat", "says")) or (
            self["look"].value() == "squares"
        )

    def clean_heaps(self) -> Heaps:
        heaps, self.sought = heaps_with_s(self.cleaned_data["heaps"])
        return heaps

    def row(self) -> str:
        """A valid form's start as the explorer takes it, “7, S”; empty if it has no S."""
        heaps = enumerate(self.cleaned_data["heaps"] if self.sought is not None else ())
        return ", ".join("S" if index == self.sought else str(heap) for index, heap in heaps)

    def clean(self) -> None:
        data, kept = self.cleaned_data, self._kept_moves()
        self.keep_needed_fields()
        self.check_formula("end", POSITION_NAMES)
        self.check_formula("wins_if", POSITION_NAMES)
        only_grows = kept and all(move["kind"].value() in GROWING for move in kept)
        if only_grows and data.get("ending") == "":
            self.add_error("ending", _("The heaps only grow, so choose when the game ends."))
        if data.get("look") == "squares" and len(data.get("heaps", "ab")) != 2:
            self.add_error("heaps", _("A piece on a squared board needs exactly two heaps."))
        if not 1 <= len(kept) <= MAX_RULES:
            raise forms.ValidationError(
                _("A game needs 1 to %(most)d kinds of move."), params={"most": MAX_RULES}
            )
        if all(move.is_valid() for move in kept) and set(self.errors) <= {"name"}:
            with refusal_shown(self):
                if not data["keep_words"]:
                    self._leave_out_old_words(self._card())
                card = self._card()
                if self.sought is not None:
                    require_sure_winner(card.rules)
                    card = card.starting_from(start_for_s(card.rules, data["heaps"], self.sought))
                self.card = card

    def _leave_out_old_words(self, card: Card) -> None:
        """Those that are as the page came with them, though what they describe is not."""
        now = _initial(card)
        true = {now["said"], *map(words_mark, now["moves"])}
        for data in (form.cleaned_data for form in (self, *self._kept_moves())):
            is_old = data["says"] and data["said"].startswith(fingerprint(data["says"]))
            if is_old and data["said"] not in true:
                self.left_out.append(data["says"])
                data["says"] = ""

    def _card(self) -> Card:
        data, moves = self.cleaned_data, [move.to_json() for move in self._kept_moves()]
        heaps, goal = list(data["heaps"]), data.get("goal")
        card = {
            "name": data.get("name"),
            "heaps": heaps,
            "moves": moves,
            "last_move": "loses" if data["last_move"] == "loses" else "wins",
            "wins_if": f"{WITHIN}{data['ceiling']}" if "ceiling" in data else data.get("wins_if"),
            "no_repeat": data["no_repeat"] or None,
            "board": "squares" if data["look"] == "squares" else None,
            "roll": data.get("faces"),
            "says": data["says"],
        }
        only_grows = all("add" in move or "multiply" in move for move in moves)
        fits_stones = only_grows and all(heaps) and 0 < (goal or 0) <= MAX_STONES
        if data["ending"] == "total_reaches" and fits_stones and not data["look"]:
            card["goal"] = goal
        elif goal is not None:
            card["end"] = f"{_comparisons(len(heaps))[data['ending']]}{goal}"
        else:
            card["end"] = data.get("end")
        read = Card.from_json(card)
        if data["look"] == "numbers" and not read.rules.is_number_game:
            # An ending that changes nothing is what makes a card of stones one of numbers.
            return Card.from_json(card | {"end": "total <= 0"})
        return read

    def is_valid(self) -> bool:
        return super().is_valid() and self.card is not None

    def problems(self) -> Iterator[str]:
        """What keeps the rules from being read, each with the name of its field."""
        yield from map(str, self.non_field_errors())
        for form in (self, *self._kept_moves()):
            yield from form.field_problems()

    def _kept_moves(self) -> list[MoveForm]:
        return [move for move in self.moves if not move["DELETE"].value()]


def _initial(card: Card) -> dict[str, Any]:
    """The form's values for a card: the reverse of `GameForm._card`."""
    data = card.rules.to_json() | {"name": card.title, "heaps": commas(card.heaps)}
    data["look"] = card.rules.look if card.rules.is_number_game else ""
    data["ending"] = "total_reaches" if "goal" in data else "formula" if "end" in data else ""
    for ending, comparison in reversed(_comparisons(len(card.heaps)).items()):
        if (goal := _number_after(comparison, data.get("end", ""))) is not None:
            data |= {"ending": ending, "goal": goal}
    if "wins_if" in data:
        data["ceiling"] = _number_after(WITHIN, data["wins_if"])
        data["last_move"] = "formula" if data["ceiling"] is None else "overshoot"
    # Not the card's own JSON, which spells one ending differently for different starts.
    rules = {
        key: data.get(key, "") for key in ("says", "ending", "last_move", "wins_if", "no_repeat")
    }
    rules["end"] = data.get("goal", data.get("end"))
    rules["moves"] = [kind.to_json() for kind in card.rules.kinds]
    if faces := card.rules.faces:
        data, rules = data | {"roll": True, "faces": faces}, rules | {"roll": faces}
    return data | {"said": words_mark(rules)}


def _number_after(beginning: str, formula: str) -> int | None:
    found = re.fullmatch(re.escape(beginning) + "(0|[1-9][0-9]{0,5})", formula)
    return int(found[1]) if found else None
