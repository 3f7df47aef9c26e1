"""One kind of move in the game form, to and from its place in a card."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from experiments.games.forms.fields import (
    BranchingForm,
    NumbersField,
    commas,
    formula_field,
    number_field,
    words_field,
    words_mark,
)
from nimclass.rules.formulas import POSITION_NAMES
from nimclass.rules.numbers.parsing import CHOSEN_NAMES
from nimclass.rules.parsing import OCTAL_CODE

KINDS = [
    ("take", _("take stones from one heap")),
    ("take_several", _("take stones from several heaps")),
    ("take_equal", _("take equally from two heaps")),
    ("take_relative", _("take stones, limited by the previous take")),
    ("split", _("split a heap in two")),
    ("split_unequal", _("split a heap into unequal parts")),
    ("knock", _("knock neighbouring stones out of a row")),
    ("add", _("add stones to a heap")),
    ("add_other", _("add as many stones as the other heap has")),
    ("multiply", _("multiply a heap")),
    ("divide", _("divide a heap")),
    (_("Advanced"), [("octal", _("follow an octal code"))]),
    ("formula", _("follow a formula")),
]
AMOUNTS = {
    "any": _("any number"),
    "range": _("from … to …"),
    "list": _("one of a list of numbers"),
    "half": _("at most half of the heap"),
    "squares": _("a square: 1, 4, 9, …"),
    "primes": _("a prime: 2, 3, 5, …"),
    "powers_of_2": _("a power of two: 1, 2, 4, …"),
    "divisors": _("a divisor of the heap"),
}
ROUNDINGS = {
    "down": _("round down"),
    "up": _("round up"),
    "exact": _("the move is not allowed"),
}
# Each but the first and the last is the card's own formula.
CONDITIONS = {
    "": _("always"),
    "n % 2 == 0": _("only if the heap is even"),
    "n % 2 != 0": _("only if the heap is odd"),
    "n < m": _("only on the smaller heap"),
    "n <= m": _("only on the smaller heap, or on either of two equal ones"),
    "n > m": _("only on the larger heap"),
    "formula": _("only if a formula holds"),
}
CHANGES = {"one": _("the heap that the player chooses"), "each": _("all the heaps at once")}
# The values of changes, becomes, k_from and k_to that each example fills in.
EXAMPLES = (
    (_("Double and add one"), ("one", "2 × n + 1", "", "")),
    (_("Rub out the last digit"), ("one", "n div 10", "", "")),
    (_("Take up to a third"), ("one", "n − k", "1", "n div 3")),
    (_("Take a multiple of the other heap"), ("one", "n − k × m", "1", "n")),
    (_("Move stones from the first heap to the second"), ("each", "a − k; b + k", "1", "3")),
)
TAKING = ("take", "take_several", "take_equal")
GROWING = ("add", "add_other", "multiply")
CONDITIONAL = ("take", *GROWING, "divide", "formula")
MOST_KNOCKED = 100


class MoveForm(BranchingForm):
    needed_when = {
        "from_heaps": {"kind": ["take_several"]},
        "amount": {"kind": TAKING},
        "least": {"kind": TAKING, "amount": ["range"]},
        "most": {"kind": TAKING, "amount": ["range"]},
        "listed": {"kind": TAKING, "amount": ["list"]},
        "times": {"kind": ["take_relative"]},
        "knocked": {"kind": ["knock"]},
        "steps": {"kind": ["add"]},
        "factors": {"kind": ["multiply"]},
        "divisors": {"kind": ["divide"]},
        "rounding": {"kind": ["divide"]},
        "code": {"kind": ["octal"]},
        "changes": {"kind": ["formula"]},
        "becomes": {"kind": ["formula"]},
        "k_from": {"kind": ["formula"]},
        "k_to": {"kind": ["formula"]},
        "condition": {"kind": CONDITIONAL},
        "only_if": {"kind": CONDITIONAL, "condition": ["formula"]},
    }
    may_be_empty = ("least", "most", "k_from", "k_to", "condition")

    kind = forms.ChoiceField(label=_("A move may"), choices=KINDS)
    from_heaps = number_field(_("From how many heaps, at most"), least=2, initial=2)
    amount = forms.ChoiceField(label=_("How many stones"), choices=AMOUNTS, required=False)
    least = number_field(_("At least"), initial=1)
    most = number_field(_("At most"), initial=3, help_text=_("Empty: no limit."))
    listed = NumbersField(label=_("The numbers allowed"), initial="1, 3, 4")
    times = number_field(_("At most how many times the previous take"), initial=2)
    knocked = NumbersField(
        label=_("How many neighbouring stones"), most=MOST_KNOCKED, initial="1, 2"
    )
    steps = NumbersField(
        label=_("How many stones are added"),
        spans=True,
        initial="1",
        help_text=_("One number, several, or a range: 1-10."),
    )
    factors = NumbersField(
        label=_("Multiplied by"), least=2, initial="2", help_text=_("One number or several.")
    )
    divisors = NumbersField(
        label=_("Divided by"), least=2, initial="2", help_text=_("One number or several.")
    )
    rounding = forms.ChoiceField(
        label=_("If it does not divide exactly"), choices=ROUNDINGS, required=False
    )
    code = forms.CharField(
        label=_("Octal code"),
        required=False,
        initial="0.07",
        help_text=_("As in books on game theory. The preview puts it into words."),
    )
    changes = forms.ChoiceField(label=_("The move changes"), choices=CHANGES, required=False)
    becomes = formula_field(
        _("The new number of stones"),
        initial="n − 1",
        help_text=_(
            "n is the chosen heap, m the stones outside it, a, b and c the heaps in order, and "
            "total their sum. Use + − × div mod min max. For all the heaps at once, write a "
            "formula for each, parted by semicolons."
        ),
    )
    k_from = formula_field(_("k from"), help_text=_("The player picks k. Empty: there is no k."))
    k_to = formula_field(_("k up to"))
    condition = forms.ChoiceField(
        label=_("This move is allowed"), choices=CONDITIONS, required=False
    )
    only_if = formula_field(
        _("The condition"),
        help_text=_("n is the chosen heap, and m the stones outside it: n mod 3 = 0 and n > m."),
    )
    says = words_field(_("This move in your own words"))

    def examples(self) -> list[tuple[Any, str]]:
        """Each example's name, and as JSON the values that it gives to the fields."""
        names = [*map(self.add_prefix, ("changes", "becomes", "k_from", "k_to"))]
        return [(title, json.dumps(dict(zip(names, row, strict=True)))) for title, row in EXAMPLES]

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"].replace(",", ".")
        if code and not OCTAL_CODE.fullmatch(code):
            raise forms.ValidationError(_("Write 0 or 4, a point, then digits from 0 to 7: 0.77."))
        return code

    def clean(self) -> None:
        self.keep_needed_fields()
        data = self.cleaned_data
        if data.get("most") and data["most"] < (data.get("least") or 1):
            self.add_error("most", _("The upper limit is below the lower one."))
        is_each, has_k = data.get("changes") == "each", data.get("k_from") or data.get("k_to")
        names = POSITION_NAMES if is_each else CHOSEN_NAMES
        for end in ("k_from", "k_to") if has_k else ():
            if not data.get(end):
                self.add_error(end, self.fields[end].error_messages["required"])
            self.check_formula(end, names)
        with_k = (*names, "k") if has_k else names
        self.check_formula("becomes", with_k, several=is_each)
        self.check_formula("only_if", with_k)
        if is_each and data.get("condition") not in ("", "formula"):
            self.add_error("condition", _("No heap is chosen in this move, so write a formula."))

    def to_json(self) -> dict[str, Any]:
        data = self.cleaned_data
        extras = {"if": data.get("only_if") or data.get("condition"), "says": data["says"]}
        return self._rule() | {key: value for key, value in extras.items() if value}

    def _rule(self) -> dict[str, Any]:
        data = self.cleaned_data
        match data["kind"]:
            case "take" | "take_equal" as kind:
                return {kind: self._amount()}
            case "take_several":
                return {"take": self._amount(), "from_heaps": data["from_heaps"]}
            case "take_relative":
                return {"take_relative": data["times"]}
            case "split" | "split_unequal" as kind:
                return {"split": "any" if kind == "split" else "unequal"}
            case "knock":
                takes = range(1, data["knocked"][-1] + 1)
                return {"octal": "0." + "".join("07"[take in data["knocked"]] for take in takes)}
            case "add" | "add_other":
                return {"add": data.get("steps", "other")}
            case "multiply":
                return {"multiply": data["factors"]}
            case "divide":
                return {"divide": data["divisors"], "round": data["rounding"]}
            case "formula":
                text, ends = data["becomes"], [data["k_from"], data["k_to"]]
                becomes = text.split(";") if data["changes"] == "each" else text
                return {"becomes": becomes, "for_k": ends if all(ends) else None}
        return {"octal": data["code"]}

    def _amount(self) -> Any:
        data = self.cleaned_data
        if data["amount"] == "range":
            return {"min": data["least"] or 1, "max": data["most"]}
        return data["listed"] if data["amount"] == "list" else data["amount"]


def initial_for(move: dict[str, Any]) -> dict[str, Any]:
    """The form's values for one of a card's `moves`: the reverse of `MoveForm.to_json`."""
    only_if = move.get("if", "")
    listed = only_if in CONDITIONS
    condition = {"condition": only_if} if listed else {"condition": "formula", "only_if": only_if}
    return (
        _initial_rule(move) | condition | {"says": move.get("says", ""), "said": words_mark(move)}
    )


def _initial_rule(move: dict[str, Any]) -> dict[str, Any]:
    match move:
        case {"take": amount, "from_heaps": most}:
            return {"kind": "take_several", "from_heaps": most, **_initial_amount(amount)}
        case {"take": amount} | {"take_equal": amount}:
            return {"kind": next(iter(move)), **_initial_amount(amount)}
        case {"take_relative": factor}:
            return {"kind": "take_relative", "times": factor}
        case {"split": parts}:
            return {"kind": "split" if parts == "any" else "split_unequal"}
        case {"octal": code} if set(code) == set("0.7"):
            takes = [take for take, digit in enumerate(code[2:], start=1) if digit == "7"]
            return {"kind": "knock", "knocked": commas(takes)}
        case {"add": "other"}:
            return {"kind": "add_other"}
        case {"add": {"min": least, "max": most}}:
            return {"kind": "add", "steps": f"{least}-{most}"}
        case {"add": steps}:
            return {"kind": "add", "steps": commas(steps)}
        case {"multiply": factors}:
            return {"kind": "multiply", "factors": commas(factors)}
        case {"divide": divisors, "round": rounding}:
            return {"kind": "divide", "divisors": commas(divisors), "rounding": rounding}
        case {"becomes": becomes}:
            is_each, (k_from, k_to) = isinstance(becomes, list), move.get("for_k", ("", ""))
            return {
                "kind": "formula",
                "changes": "each" if is_each else "one",
                "becomes": "; ".join(becomes) if is_each else becomes,
                "k_from": k_from,
                "k_to": k_to,
            }
    return {"kind": "octal", "code": move["octal"]}


def _initial_amount(amount: Any) -> dict[str, Any]:
    if isinstance(amount, list):
        return {"amount": "list", "listed": commas(amount)}
    if isinstance(amount, dict):
        return {"amount": "range", "least": amount["min"], "most": amount.get("max")}
    return {"amount": amount}
