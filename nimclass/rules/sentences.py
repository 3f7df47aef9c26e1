"""Rules and starts in words that a ten-year-old understands."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.rules.amounts import commas, stones
from nimclass.rules.formulas import Formula
from nimclass.rules.numbers.ruleset import NumberRules
from nimclass.rules.numbers.sentences import NumberWords, piece_sentences
from nimclass.rules.rule import Rule
from nimclass.rules.ruleset import Rules

_SIGNS = {"take": "−", "add": "+", "multiply": "×", "divide": "÷"}


def describe_rules(rules: Rules, heaps: Sequence[int] = ()) -> str:
    """What a move is and who wins. Given the start, a game on one heap is put more briefly."""
    if rules.says:
        return rules.says
    one_heap = len(heaps) == 1 and not rules.can_split
    if not isinstance(rules, NumberRules):
        return f"{_moves(rules, one_heap)} {_ending(rules, one_heap)}"
    if piece := piece_sentences(rules):
        return piece
    words = NumberWords(rules, len(heaps))
    return " ".join(filter(None, [_moves(rules, one_heap, words.phrase), *words.sentences()]))


def short_rules(rules: Rules) -> str:
    """Enough to tell two versions of a game apart in a list: “+1, ×2; Σ ≥ 77”."""
    data = rules.to_json()
    end, wins_if = (
        key in data and Formula.parse(data[key]).printed() for key in ("end", "wins_if")
    )
    parts = [
        ", ".join(map(_short_move, rules.kinds)),
        f"total ≥ {rules.goal}" if rules.goal else end,
        _("wins if %(condition)s") % {"condition": wins_if}
        if wins_if
        else rules.misere and _("misère"),
        "no_repeat" in data and _("no repeats"),
    ]
    return "; ".join(part for part in parts if part).replace("total", "Σ")


def _short_move(kind: Rule) -> str:
    (key, amount), *_others = (data := kind.to_json()).items()
    sign = "" if "from_heaps" in data else _SIGNS.get(key)
    if sign and isinstance(amount, list):
        move = ", ".join(f"{sign}{number}" for number in amount)
    elif sign and isinstance(amount, dict):
        move = f"{sign}{amount['min']}…{amount.get('max', '')}"
    elif key == "take_relative":
        move = _("the limit is the previous take × %(factor)d") % {"factor": amount}
    else:
        move = ", ".join(kind.phrases("from_heaps" not in data)) or str(amount)
    move += {"down": "↓", "up": "↑"}.get(data.get("round", ""), "")
    return f"{move} ({Formula.parse(data['if']).printed()})" if "if" in data else move


def describe_start(sizes: Sequence[int]) -> str:
    """The heaps of a card's start in words."""
    if not any(sizes) and len(sizes) < 2:
        return _("No stones")
    if len(sizes) == 1:
        message = ngettext("One heap of %(count)d stone", "One heap of %(count)d stones", sizes[0])
        return message % {"count": sizes[0]}
    listed = _("%(most)s and %(last)s") % {"most": commas(sizes[:-1]), "last": sizes[-1]}
    heap_count = ngettext("%(count)d heap", "%(count)d heaps", len(sizes)) % {"count": len(sizes)}
    return _("%(heaps)s: %(stones)s") % {"heaps": heap_count, "stones": stones(listed, sizes[-1])}


def _moves(
    rules: Rules, one_heap: bool, finish: Callable[[Any, str], str] = lambda kind, phrase: phrase
) -> str:
    phrases, remarks = [], []
    for kind, says in zip_longest(rules.kinds, rules.sayings):
        if says:
            phrases.append(says.removesuffix("."))
        else:
            phrases += [finish(kind, phrase) for phrase in kind.phrases(one_heap)]
            remarks.append(kind.remark())
    choices, sentences = list(dict.fromkeys(phrases)), list(dict.fromkeys(filter(None, remarks)))
    if len(choices) == 1:
        sentences.insert(0, _("On your turn, %(move)s.") % {"move": choices[0]})
    elif choices:
        either = _(", or ").join(choices)
        sentences.insert(0, _("On your turn, either %(moves)s.") % {"moves": either})
    return " ".join(sentences) or _("No move is possible.")


def _ending(rules: Rules, one_heap: bool) -> str:
    if rules.goal is not None:
        if one_heap and rules.misere:
            message = _("Whoever brings the heap to %(goal)d or more loses.")
        elif one_heap:
            message = _("Whoever brings the heap to %(goal)d or more wins.")
        elif rules.misere:
            message = _("Whoever brings the total to %(goal)d or more loses.")
        else:
            message = _("Whoever brings the total to %(goal)d or more wins.")
        return message % {"goal": rules.goal}
    if any(kind.can_always_take_one() for kind in rules.kinds):
        if rules.misere:
            return _("Whoever takes the last stone loses.")
        return _("Whoever takes the last stone wins.")
    if rules.misere:
        return _("Whoever makes the last possible move loses.")
    return _("Whoever cannot move loses.")
