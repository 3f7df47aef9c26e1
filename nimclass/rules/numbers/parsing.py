"""Reading the rules of a number game from its card."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.rules.errors import CardError
from nimclass.rules.fields import one_of, quoted, whole_number, whole_numbers
from nimclass.rules.formulas import HEAP_NAMES, POSITION_NAMES, Formula
from nimclass.rules.growing import Add, Multiply
from nimclass.rules.numbers.arithmetic import (
    ROUNDINGS,
    Divide,
    Increase,
    Subtract,
    SubtractFromTwo,
    Times,
)
from nimclass.rules.numbers.becoming import AllBecome, Becomes
from nimclass.rules.numbers.rule import NumberRule
from nimclass.rules.numbers.ruleset import NumberRules
from nimclass.rules.rule import Rule
from nimclass.rules.ruleset import Rules
from nimclass.rules.taking import Take, TakeEqual

CARD_KEYS = ("end", "wins_if", "no_repeat", "board")
CHOSEN_NAMES = (*POSITION_NAMES, "n", "m")


def is_number_game(card: Mapping[str, Any], rules: list[tuple[Rule, Mapping[str, Any]]]) -> bool:
    """`rules` has each rule of the card with its JSON."""
    return any(card.get(key) is not None for key in CARD_KEYS) or any(
        isinstance(kind, NumberRule) or data.get("if") is not None for kind, data in rules
    )


def read_formula(value: Any, field: str, names: Collection[str]) -> Formula:
    if type(value) is int and abs(value) < 10**20:
        value = str(value)
    if not isinstance(value, str):
        raise CardError(
            _("“%(field)s” needs a formula in quotation marks, not %(value)s.")
            % {"field": field, "value": quoted(value)}
        )
    return Formula.parse(value, names)


def read_divide(rule: Mapping[str, Any]) -> Rule:
    divisors = whole_numbers(rule["divide"], "divide", least=2)
    return Divide(divisors, one_of(rule.get("round", "down"), "round", ROUNDINGS))


def read_becomes(rule: Mapping[str, Any]) -> Rule:
    value, ends = rule["becomes"], rule.get("for_k")
    is_each = isinstance(value, list)
    names: tuple[str, ...] = POSITION_NAMES if is_each else CHOSEN_NAMES
    for_k = None
    if ends is not None:
        if not isinstance(ends, list) or len(ends) != 2:
            raise CardError(_("“for_k” needs two formulas: the first k and the last."))
        for_k = read_formula(ends[0], "for_k", names), read_formula(ends[1], "for_k", names)
        names = (*names, "k")
    if not is_each:
        return Becomes((read_formula(value, "becomes", names),), for_k=for_k)
    if not 1 <= len(value) <= len(HEAP_NAMES):
        raise CardError(_("A number game has one to three heaps."))
    return AllBecome(tuple(read_formula(each, "becomes", names) for each in value), for_k=for_k)


def as_number_rule(kind: Rule, data: Mapping[str, Any]) -> NumberRule:
    """The rule as a number game plays it, with the condition in its JSON."""
    rule = _converted(kind, data)
    if data.get("if") is None:
        return rule
    if isinstance(rule, SubtractFromTwo):
        raise CardError(_("“take_equal” cannot have an “if”."))
    names: tuple[str, ...] = POSITION_NAMES if isinstance(rule, AllBecome) else CHOSEN_NAMES
    if isinstance(rule, Becomes | AllBecome) and rule.for_k:
        names = (*names, "k")
    return replace(rule, only_if=read_formula(data["if"], "if", names))


def _converted(kind: Rule, data: Mapping[str, Any]) -> NumberRule:
    match kind:
        case NumberRule():
            return kind
        case Take():
            return Subtract(kind)
        case TakeEqual():
            return SubtractFromTwo(kind)
        case Add():
            return Increase(kind)
        case Multiply():
            return Times(kind)
    raise CardError(_("A number game cannot have the rule %(rule)s.") % {"rule": quoted(data)})


def number_rules(card: Mapping[str, Any], kinds: tuple[NumberRule, ...]) -> NumberRules:
    """The rules with the card's ending, in which the last move wins unless `wins_if` decides."""
    end, wins_if = (
        None if card.get(key) is None else read_formula(card[key], key, POSITION_NAMES)
        for key in ("end", "wins_if")
    )
    if card.get("goal") is not None:
        reached = f"total >= {whole_number(card['goal'], 'goal')}"
        end = Formula.parse(f"{end.text} or {reached}" if end else reached)
    no_repeat = card.get("no_repeat")
    no_repeat = "" if no_repeat is None else one_of(no_repeat, "no_repeat", ("opponent", "own"))
    squared = card.get("board") is not None and bool(one_of(card["board"], "board", ("squares",)))
    return NumberRules(kinds, end=end, wins_if=wins_if, no_repeat=no_repeat, squared=squared)


def as_number_game(rules: Rules) -> NumberRules | None:
    """A number game that is played just as this one is, with up to three heaps; None if none is."""
    if isinstance(rules, NumberRules):
        return rules
    if not rules.grows:
        return None
    kinds = tuple(_converted(kind, {}) for kind in rules.kinds)
    return replace(number_rules({"goal": rules.goal}, kinds), misere=rules.misere)
