"""Rules and starts in words that a ten-year-old understands."""

from collections.abc import Iterator, Sequence

from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop, ngettext
from nimclass.rules.amounts import ANY, Amount, Listed, Named
from nimclass.rules.growing import Add, Multiply
from nimclass.rules.rule import Rule
from nimclass.rules.ruleset import Rules
from nimclass.rules.splitting import LEAVES_NONE, LEAVES_ONE, LEAVES_TWO, Octal, Split
from nimclass.rules.taking import Take, TakeEqual, TakeFromSeveral, TakeRelative

_NAMED_AMOUNTS = {
    "half": gettext_noop("at most half of the stones"),
    "squares": gettext_noop("a square number of stones (1, 4, 9, 16, …)"),
    "primes": gettext_noop("a prime number of stones (2, 3, 5, 7, 11, …)"),
    "powers_of_2": gettext_noop("1, 2, 4, 8, 16, … stones (a power of two)"),
    "divisors": gettext_noop("a number of stones that divides the heap’s size"),
}
_OCTAL_DIGITS = {
    1: gettext_noop("take a whole heap, if it holds %(stones)s"),
    2: gettext_noop("take %(stones)s from one heap without emptying it"),
    3: gettext_noop("take %(stones)s from one heap"),
    4: gettext_noop("take %(stones)s from inside a row, so that it falls in two"),
    5: gettext_noop("take %(stones)s, as a whole row or from inside a row"),
    6: gettext_noop("take %(stones)s from anywhere in a row without emptying it"),
    7: gettext_noop("take %(stones)s from anywhere in a row"),
}


def describe_rules(rules: Rules, heaps: Sequence[int] = ()) -> str:
    """What a move is and who wins. Given the start, a game on one heap is put more briefly."""
    one_heap = len(heaps) == 1 and not any(isinstance(kind, Split | Octal) for kind in rules.kinds)
    return f"{_moves(rules, one_heap)} {_ending(rules, one_heap)}"


def describe_start(heaps: Sequence[int]) -> str:
    sizes = [heap for heap in heaps if heap]
    if not sizes:
        return _("No stones")
    if len(sizes) == 1:
        return ngettext("One heap of %(count)d stone", "One heap of %(count)d stones", sizes[0]) % {
            "count": sizes[0]
        }
    listed = _("%(most)s and %(last)s") % {"most": _commas(sizes[:-1]), "last": sizes[-1]}
    heap_count = ngettext("%(count)d heap", "%(count)d heaps", len(sizes)) % {"count": len(sizes)}
    return _("%(heaps)s: %(stones)s") % {"heaps": heap_count, "stones": _stones(listed, sizes[-1])}


def _moves(rules: Rules, one_heap: bool) -> str:
    if isinstance(only := rules.kinds[0], TakeRelative):
        return _relative_take(only.factor)
    choices = list(
        dict.fromkeys(choice for kind in rules.kinds for choice in _choices(kind, one_heap))
    )
    if not choices:
        return _("No move is possible.")
    if len(choices) == 1:
        sentence = _("On your turn, %(move)s.") % {"move": choices[0]}
    else:
        sentence = _("On your turn, either %(moves)s.") % {"moves": _(", or ").join(choices)}
    if any(_leaves_gaps(kind) for kind in rules.kinds):
        rows = _("Each heap is a row: the stones you take must be neighbours, and a gap splits it.")
        return f"{sentence} {rows}"
    return sentence


def _choices(kind: Rule, one_heap: bool) -> Iterator[str]:
    match kind:
        case Take(amount) | TakeFromSeveral(amount) if one_heap:
            yield _("take %(stones)s") % {"stones": _amount(amount)}
        case Take(amount):
            yield _("take %(stones)s from one heap") % {"stones": _amount(amount)}
        case TakeFromSeveral(amount, 2):
            yield _("choose one or two heaps and take %(stones)s from each") % {
                "stones": _amount(amount)
            }
        case TakeFromSeveral(amount, most):
            yield ngettext(
                "choose up to %(count)d heap and take %(stones)s from each",
                "choose up to %(count)d heaps and take %(stones)s from each",
                most,
            ) % {"count": most, "stones": _amount(amount)}
        case TakeEqual(amount) if amount == ANY:
            yield _("take the same number from two heaps")
        case TakeEqual(amount):
            yield _("take the same number from two heaps: %(stones)s from each") % {
                "stones": _amount(amount)
            }
        case Split(unequal):
            yield _("split one heap into two unequal heaps") if unequal else _split_in_two()
        case Octal(digits):
            yield from _octal_choices(digits)
        case Add(amount):
            message = _("add %(stones)s") if one_heap else _("add %(stones)s to one heap")
            yield message % {"stones": _amount(amount)}
        case Multiply((2,)):
            yield _("double the heap") if one_heap else _("double one heap")
        case Multiply(factors):
            message = (
                _("multiply the heap by %(factors)s")
                if one_heap
                else _("multiply one heap by %(factors)s")
            )
            yield message % {"factors": _alternatives(factors)}


def _split_in_two() -> str:
    return _("split one heap in two")


def _octal_choices(digits: Sequence[int]) -> Iterator[str]:
    if digits[0]:
        yield _split_in_two()
    for digit in dict.fromkeys(filter(None, digits[1:])):
        takes = tuple(taken for taken, other in enumerate(digits) if taken and other == digit)
        yield _(_OCTAL_DIGITS[digit]) % {"stones": _amount(Listed(takes))}


def _leaves_gaps(kind: Rule) -> bool:
    return isinstance(kind, Octal) and any(digit & LEAVES_TWO for digit in kind.digits[1:])


def _relative_take(factor: int) -> str:
    first = _("The first move takes any number of stones, but not all.")
    if factor == 1:
        later = _("After that, take no more than your opponent has just taken.")
    elif factor == 2:
        later = _("After that, take at most twice as many as your opponent has just taken.")
    else:
        later = ngettext(
            "After that, take at most %(count)d time as many as your opponent has just taken.",
            "After that, take at most %(count)d times as many as your opponent has just taken.",
            factor,
        ) % {"count": factor}
    return f"{first} {later}"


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
    if any(_can_always_take_one(kind) for kind in rules.kinds):
        if rules.misere:
            return _("Whoever takes the last stone loses.")
        return _("Whoever takes the last stone wins.")
    if rules.misere:
        return _("Whoever makes the last possible move loses.")
    return _("Whoever cannot move loses.")


def _can_always_take_one(kind: Rule) -> bool:
    """If so, the game goes on until the last stone is gone."""
    if isinstance(kind, Octal):
        both = LEAVES_NONE | LEAVES_ONE
        return len(kind.digits) > 1 and kind.digits[1] & both == both
    if isinstance(kind, Take | TakeFromSeveral):
        return 1 in kind.amount.up_to(1)
    return isinstance(kind, TakeRelative)


def _amount(amount: Amount) -> str:
    if isinstance(amount, Named):
        return _(_NAMED_AMOUNTS[amount.name])
    if isinstance(amount, Listed):
        return _stones(_alternatives(amount.values), amount.values[-1])
    least, most = amount.least, amount.most
    if amount == ANY:
        return _("any number of stones")
    if most is None:
        return ngettext("at least %(count)d stone", "at least %(count)d stones", least) % {
            "count": least
        }
    if most - least < 2:
        return _stones(_alternatives(range(least, most + 1)), most)
    return ngettext("%(least)d to %(count)d stone", "%(least)d to %(count)d stones", most) % {
        "least": least,
        "count": most,
    }


def _stones(numbers: str, last: int) -> str:
    """The noun agrees with the last of the numbers."""
    return ngettext("%(numbers)s stone", "%(numbers)s stones", last) % {"numbers": numbers}


def _alternatives(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return str(numbers[0])
    return _("%(most)s or %(last)s") % {"most": _commas(numbers[:-1]), "last": numbers[-1]}


def _commas(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))
