"""The solver's word on a problem, for the teacher's pages."""

import re
from typing import Any

from django import template

from nimclass.problems import Problem, answer_text, short_answer, variety_of
from nimclass.problems.stories import named_heaps

register = template.Library()
register.filter(answer_text)
register.filter(short_answer)


@register.filter
def unbroken(answer: str) -> str:
    """The same text, in which no line can end inside a position."""
    return re.sub(r"(?<=[0-9],) ", "\N{NO-BREAK SPACE}", answer)


@register.inclusion_tag("problems/_variety.html")
def own_numbers(problem: Problem) -> dict[str, Any]:
    """What own numbers can and cannot do for this problem."""
    loses_story = bool(problem.story) and not named_heaps(problem.story)
    return {"variety": variety_of(problem), "loses_story": loses_story}
