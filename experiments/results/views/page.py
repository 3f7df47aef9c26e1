"""What the teacher's results pages share: the chosen games, and the frame around the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from experiments.models import Lesson, Match
from experiments.models.snapshot import snapshot
from experiments.results.forms import FilterForm, pooled_lessons
from experiments.results.own_question import OwnQuestion
from experiments.results.selectors import Selection, lesson_labels, rounds_of
from experiments.web.access import own_lesson, teacher_of
from nimclass.errors import NimclassError
from nimclass.records import Record
from nimclass.report.blocks import Block
from nimclass.report.verdict import simulated_notice
from nimclass.stats import Analysis
from nimclass.stats.breakdown import Misplayed
from nimclass.stats.comparison import compare


@dataclass(frozen=True)
class Page:
    request: HttpRequest
    lesson: Lesson
    selection: Selection
    filters: FilterForm

    @property
    def pooling(self) -> list[tuple[str, Any]]:
        return [("also", lesson.pk) for lesson in self.selection.lessons if lesson != self.lesson]

    @property
    def choices(self) -> list[tuple[str, Any]]:
        """The query that selects these games."""
        return self.pooling + [pair for pair in self.filters.cleaned_data.items() if pair[1]]

    @property
    def asked(self) -> list[tuple[str, Any]]:
        """The query of the reader's own comparison."""
        return [(key, each) for key in ("by", "between") for each in self.request.GET.getlist(key)]

    @cached_property
    def question(self) -> OwnQuestion:
        query, games = self.request.GET, self.selection.games
        # In the order of the rounds, which is then that of the two sides.
        ranks = {round_.pk: rank for rank, round_ in enumerate(self.selection.rounds)}
        rank = {id(record): ranks[match.round_id] for match, record in games.items()}
        records = sorted(self.selection.analysis.frames.records, key=lambda each: rank[id(each)])
        return OwnQuestion(records, query.get("by", ""), query.getlist("between"))

    @cached_property
    def analysis(self) -> Analysis:
        """The selection's, with that comparison."""
        analysis = self.selection.analysis
        if self.asked and (sides := self.question.sides):
            return replace(analysis, comparison=compare(analysis.frames, sides))
        return analysis

    @property
    def description(self) -> str:
        return "; ".join(
            [*lesson_labels(self.selection.lessons).values(), *self.filters.chosen_labels()]
        )

    @property
    def names_pupils(self) -> bool:
        """Whether the report lists the pupils."""
        return "names" in self.request.GET and "anonymous" not in self.request.GET

    def url(self, route: str, *arguments: str | int) -> str:
        return reverse(route, args=[self.lesson.pk, *arguments], query=self.choices + self.asked)

    def render(self, template: str, blocks: Sequence[Block], **context: Any) -> HttpResponse:
        frame = {
            "page": self,
            "lesson": self.lesson,
            "selection": self.selection,
            "unfiltered_url": f"{self.request.path}?{urlencode(self.pooling + self.asked)}",
            **shown(blocks, simulated=self.selection.simulated),
        }
        return render(self.request, template, frame | context)


def shown(blocks: Sequence[Block], simulated: bool) -> dict[str, Any]:
    """The context of results/base.html."""
    return {
        "blocks": [block.html() for block in blocks],
        "has_charts": any(block.figure for block in blocks),
        "simulated_notice": simulated_notice() if simulated else "",
    }


def results_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """As `with_page`, for a view that takes no form."""
    return require_safe(with_page(view))


def with_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the view a Page of the signed-in teacher's games, as the query chooses them."""

    @wraps(view)
    def guarded(request: HttpRequest, lesson_id: int, **arguments: Any) -> HttpResponse:
        lesson = own_lesson(request, lesson_id)
        try:
            lessons = pooled_lessons(teacher_of(request), lesson, request.GET)
            with snapshot():  # or a file that is being added might be seen in part
                filters = FilterForm(request.GET, rounds_of(lessons))
                if not filters.is_valid():
                    raise ValidationError(filters.errors.as_data())
                from_home = filters.cleaned_data.get("from_home", "")
                selection = Selection(lessons, filters.chosen_rounds(), filters.rounds, from_home)
                selection.read_games()
            return view(Page(request, lesson, selection, filters), **arguments)
        except ValidationError as error:
            messages.error(request, error.messages[0])
            return redirect("analytics", lesson_id)
        except NimclassError as error:
            messages.error(request, str(error))
            return redirect("lesson-games", lesson_id)

    return guarded


class GameLinks:
    """The addresses of the games that an analysis speaks of."""

    def __init__(self, games: dict[Match, Record]) -> None:
        self._matches = {id(record): match for match, record in games.items()}

    def replay(self, game: Record) -> str:
        return reverse("replay", args=[self._matches[id(game)].pk])

    def explorer(self, slip: Misplayed) -> str:
        """The explorer starts games afresh, so a position with a memory opens in its replay."""
        if slip.position.has_memory:
            return self.replay(slip.example)
        explorer = reverse("round-explorer", args=[self._matches[id(slip.example)].round_id])
        return f"{explorer}?heaps={','.join(map(str, slip.position.heaps))}"
