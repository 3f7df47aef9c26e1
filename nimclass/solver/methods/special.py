"""Which theorem or table suits which rules."""

from nimclass.rules import Rules
from nimclass.rules.amounts import ANY, Span
from nimclass.rules.splitting import Octal, Split
from nimclass.rules.taking import Take, TakeEqual, TakeFromSeveral, TakeRelative
from nimclass.solver.methods.fibonacci import Fibonacci
from nimclass.solver.methods.growing import OneGrowingHeap, TwoGrowingHeaps
from nimclass.solver.methods.kayles import MisereKayles
from nimclass.solver.methods.method import SolvingMethod
from nimclass.solver.methods.nim import Moore, Nim
from nimclass.solver.methods.theorems import Complement, SplitAny, Wythoff


def special_methods(rules: Rules) -> list[SolvingMethod]:
    """The methods made for just these rules, the quickest first; most rules have none."""
    if rules.goal is not None:
        return [OneGrowingHeap(rules, rules.goal), TwoGrowingHeaps(rules, rules.goal)]
    match rules.kinds:
        case (Take(span),) if span == ANY:
            return [Nim(rules)]
        case (Take(Span() as span),):
            return [Complement(rules, span)]
        case (TakeFromSeveral(amount, most_heaps),) if amount == ANY:
            return [Moore(rules, most_heaps)]
        case (TakeRelative() as rule,):
            return [Fibonacci(rules, rule)]
        case kinds if kinds == (Take(ANY), TakeEqual(ANY)):
            return [Wythoff(rules)]
        case (Octal((0, 7, 7)),) if rules.misere:
            return [MisereKayles(rules)]
        case (Split(unequal=False),):
            return [SplitAny(rules)]
    return []
