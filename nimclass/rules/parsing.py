"""Reading the rules of a card from its JSON, with a plain message for each fault."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.rules.amounts import ANY, NAMED_AMOUNTS, Amount, Listed, Named, Span
from nimclass.rules.errors import CardError
from nimclass.rules.fields import one_of, plain_text, quoted, whole_number, whole_numbers
from nimclass.rules.growing import Add, Multiply
from nimclass.rules.numbers import parsing as numbers
from nimclass.rules.numbers.arithmetic import AddOther
from nimclass.rules.rolling import MOST_FACES, RollRules, TakeUpToRoll
from nimclass.rules.rule import Rule
from nimclass.rules.ruleset import Rules
from nimclass.rules.splitting import Octal, Split
from nimclass.rules.taking import Take, TakeEqual, TakeFromSeveral, TakeRelative

MAX_RULES = 20
MAX_SAYS_LENGTH = 500
OCTAL_CODE = re.compile(r"([04]?)\.([0-7]{1,100})|(4)\.?")


def _amount(value: Any, field: str) -> Amount:
    if value == "any":
        return ANY
    if isinstance(value, str) and value in NAMED_AMOUNTS:
        return Named(value)
    if isinstance(value, list):
        return Listed(whole_numbers(value, field))
    if isinstance(value, dict):
        least = whole_number(value.get("min", 1), "min")
        most = value.get("max")
        return Span(least, None if most is None else whole_number(most, "max", least))
    raise CardError(
        _("“%(field)s” needs a list, a range or one of %(names)s, not %(value)s.")
        % {"field": field, "names": ", ".join(["any", *NAMED_AMOUNTS]), "value": quoted(value)}
    )


def _take(rule: Mapping[str, Any]) -> Rule:
    amount = _amount(rule["take"], "take")
    from_heaps = whole_number(rule.get("from_heaps", 1), "from_heaps")
    return Take(amount) if from_heaps == 1 else TakeFromSeveral(amount, from_heaps)


def _split(rule: Mapping[str, Any]) -> Rule:
    return Split(unequal=one_of(rule["split"], "split", ("any", "unequal")) == "unequal")


def _octal(rule: Mapping[str, Any]) -> Rule:
    code = rule["octal"]
    found = OCTAL_CODE.fullmatch(code) if isinstance(code, str) else None
    if not found:
        raise CardError(
            _(
                "An octal code is a text such as “0.77”: 0 or 4, a point, then digits from 0 to 7. "
                "%(value)s is not one."
            )
            % {"value": quoted(code)}
        )
    digits = (found[1] or found[3] or "0") + (found[2] or "").rstrip("0")
    return Octal(tuple(map(int, digits)))


def _add(rule: Mapping[str, Any]) -> Rule:
    if rule["add"] == "other":
        return AddOther()
    amount = _amount(rule["add"], "add")
    if isinstance(amount, Named) or (isinstance(amount, Span) and amount.most is None):
        raise CardError(_("“add” needs a list, or a range with a “max”."))
    return Add(amount)


_READERS: dict[str, Callable[[Mapping[str, Any]], Rule]] = {
    "take": _take,
    "take_equal": lambda rule: TakeEqual(_amount(rule["take_equal"], "take_equal")),
    "take_relative": lambda rule: TakeRelative(
        whole_number(rule["take_relative"], "take_relative")
    ),
    "split": _split,
    "octal": _octal,
    "add": _add,
    "multiply": lambda rule: Multiply(whole_numbers(rule["multiply"], "multiply", least=2)),
    "divide": numbers.read_divide,
    "becomes": numbers.read_becomes,
}
# The keys that may stand beside a rule's own, besides "if" and "says".
_COMPANIONS = {"take": "from_heaps", "divide": "round", "becomes": "for_k"}
_CARD_KEYS = {"moves", "last_move", "goal", "roll", "says", *numbers.CARD_KEYS}


def _rule(value: Any) -> Rule:
    keys = set(value).intersection(_READERS) if isinstance(value, dict) else set()
    if len(keys) != 1:
        raise CardError(
            _("%(value)s is not a rule. A rule has exactly one of: %(names)s.")
            % {"value": quoted(value), "names": ", ".join(_READERS)}
        )
    return _READERS[keys.pop()](value)


def _standard_order(said: tuple[Rule, str]) -> tuple[int, str]:
    data = said[0].to_json()
    return list(_READERS).index(next(iter(data))), json.dumps(data)


def _says(data: Mapping[str, Any]) -> str:
    return plain_text(data.get("says"), "says", MAX_SAYS_LENGTH)


def parse_rules(card: Mapping[str, Any]) -> Rules:
    moves = card.get("moves")
    if not isinstance(moves, list) or not 1 <= len(moves) <= MAX_RULES:
        raise CardError(_("“moves” needs a list of 1 to %(most)d rules.") % {"most": MAX_RULES})
    read = [(_rule(data), data) for data in moves]
    misere = one_of(card.get("last_move", "wins"), "last_move", ("wins", "loses")) == "loses"
    rules: Rules
    if numbers.is_number_game(card, read):
        said = [(numbers.as_number_rule(kind, data), _says(data)) for kind, data in read]
        # Under `no_repeat`, a rule that stands twice is two operations.
        kept = said if card.get("no_repeat") else dict(said).items()
        kinds, sayings = zip(*sorted(kept, key=_standard_order), strict=True)
        rules = numbers.number_rules(card, kinds)
        misere = misere and rules.wins_if is None
    else:
        distinct = {kind: _says(data) for kind, data in read}
        kinds, sayings = zip(*sorted(distinct.items(), key=_standard_order), strict=True)
        rules = _plain_rules(kinds, card.get("goal"))
    if card.get("roll") is not None:
        rules = _with_a_roll(rules, card["roll"])
    return replace(rules, misere=misere, sayings=sayings, says=_says(card))


def _plain_rules(kinds: tuple[Rule, ...], goal: Any) -> Rules:
    if len(kinds) > 1 and any(isinstance(kind, TakeRelative) for kind in kinds):
        raise CardError(_("A take that depends on the previous take allows no other kind of move."))
    growing = [isinstance(kind, Add | Multiply) for kind in kinds]
    if any(growing) and not all(growing):
        raise CardError(_("Moves that grow a heap cannot be mixed with moves that take or split."))
    if any(growing) and goal is None:
        raise CardError(_("A game whose heaps grow needs a goal: the total at which it ends."))
    if goal is not None and not any(growing):
        raise CardError(_("Only a game whose heaps grow can have a goal."))
    return Rules(kinds, goal=None if goal is None else whole_number(goal, "goal"))


def _with_a_roll(rules: Rules, faces: Any) -> Rules:
    if not rules.is_nim:
        raise CardError(
            _(
                "With a roll of the die, the only move is to take any number of stones from one "
                "heap, until none is left. The die sets the limit."
            )
        )
    return RollRules((TakeUpToRoll(whole_number(faces, "roll", 2, MOST_FACES)),))


def unknown_keys(card: Mapping[str, Any], others: Collection[str]) -> Iterator[str]:
    """The keys of a good card, at any level, that neither the rules nor `others` account for."""
    yield from (key for key in card if key not in _CARD_KEYS and key not in others)
    for rule in card["moves"]:
        own = next(key for key in rule if key in _READERS)
        yield from (key for key in rule if key not in (own, _COMPANIONS.get(own), "if", "says"))
        if isinstance(rule[own], dict):
            yield from (key for key in rule[own] if key not in ("min", "max"))
