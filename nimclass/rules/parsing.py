"""Reading the rules of a card from its JSON, with a plain message for each fault."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.rules.amounts import ANY, NAMED_AMOUNTS, Amount, Listed, Named, Span
from nimclass.rules.errors import CardError
from nimclass.rules.growing import Add, Multiply
from nimclass.rules.rule import Rule
from nimclass.rules.ruleset import Rules
from nimclass.rules.splitting import Octal, Split
from nimclass.rules.taking import Take, TakeEqual, TakeFromSeveral, TakeRelative

MAX_NUMBER = 1_000_000
MAX_RULES = 20
MAX_LISTED = 1_000
OCTAL_CODE = re.compile(r"([04]?)\.([0-7]{1,100})|(4)\.?")


def quoted(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:59] + "…"


def whole_number(value: Any, field: str, least: int = 1, most: int = MAX_NUMBER) -> int:
    if type(value) is float and value.is_integer():  # some programs write 5 as 5.0
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise CardError(
            _("“%(field)s” needs a whole number from %(least)d to %(most)d, not %(value)s.")
            % {"field": field, "least": least, "most": most, "value": quoted(value)}
        )
    return value


def _numbers(value: Any, field: str, least: int = 1) -> tuple[int, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_LISTED:
        raise CardError(
            _("“%(field)s” needs a list of 1 to %(most)d numbers, not %(value)s.")
            % {"field": field, "most": MAX_LISTED, "value": quoted(value)}
        )
    return tuple(sorted({whole_number(number, field, least) for number in value}))


def _amount(value: Any, field: str) -> Amount:
    if value == "any":
        return ANY
    if isinstance(value, str) and value in NAMED_AMOUNTS:
        return Named(value)
    if isinstance(value, list):
        return Listed(_numbers(value, field))
    if isinstance(value, dict) and set(value) <= {"min", "max"}:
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
    if rule["split"] not in ("any", "unequal"):
        raise CardError(
            _("“split” is “any” or “unequal”, not %(value)s.") % {"value": quoted(rule["split"])}
        )
    return Split(unequal=rule["split"] == "unequal")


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
    "multiply": lambda rule: Multiply(_numbers(rule["multiply"], "multiply", least=2)),
}


def _rule(value: Any) -> Rule:
    keys = set(value) if isinstance(value, dict) else set()
    if keys == {"take", "from_heaps"}:
        keys = {"take"}
    if len(keys) != 1 or not keys <= set(_READERS):
        raise CardError(
            _("%(value)s is not a rule. A rule has exactly one of: %(names)s.")
            % {"value": quoted(value), "names": ", ".join(_READERS)}
        )
    return _READERS[keys.pop()](value)


def _standard_order(kind: Rule) -> tuple[int, str]:
    data = kind.to_json()
    return list(_READERS).index(next(iter(data))), json.dumps(data)


def parse_rules(card: Mapping[str, Any]) -> Rules:
    moves = card.get("moves")
    if not isinstance(moves, list) or not 1 <= len(moves) <= MAX_RULES:
        raise CardError(_("“moves” needs a list of 1 to %(most)d rules.") % {"most": MAX_RULES})
    kinds = tuple(sorted({_rule(rule) for rule in moves}, key=_standard_order))

    last_move = card.get("last_move", "wins")
    if last_move not in ("wins", "loses"):
        raise CardError(
            _("“last_move” is “wins” or “loses”, not %(value)s.") % {"value": quoted(last_move)}
        )
    if len(kinds) > 1 and any(isinstance(kind, TakeRelative) for kind in kinds):
        raise CardError(_("A take that depends on the previous take allows no other kind of move."))

    growing = [isinstance(kind, Add | Multiply) for kind in kinds]
    goal = card.get("goal")
    if any(growing) and not all(growing):
        raise CardError(_("Moves that grow a heap cannot be mixed with moves that take or split."))
    if any(growing) and goal is None:
        raise CardError(_("A game whose heaps grow needs a goal: the total at which it ends."))
    if goal is not None and not any(growing):
        raise CardError(_("Only a game whose heaps grow can have a goal."))
    return Rules(kinds, last_move == "loses", None if goal is None else whole_number(goal, "goal"))
