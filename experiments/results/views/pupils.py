"""One pupil's results: for the teacher, and for that pupil alone."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from experiments.matches.selectors import distinct_names, records_by_match
from experiments.models import Attendance, Match
from experiments.results.views.page import GameLinks, Page, results_page, shown
from experiments.web.access import pupil_required
from experiments.web.own_lessons import chosen_lesson, may_be_judged, own_lessons
from nimclass.records import Record
from nimclass.report.blocks import Block
from nimclass.report.pupils import next_step, own_facts, own_way
from nimclass.report.seeing_ahead import misplayed_positions
from nimclass.report.verdict import fitting_methods
from nimclass.stats import Analysis, analyse
from nimclass.stats.breakdown import of_pupil

MOST_SLIPS = 3


@results_page
def pupil(page: Page, pupil_id: int) -> HttpResponse:
    name = page.selection.pupil_names.get(pupil_id)
    if name is None:
        raise Http404
    games = {match: r for match, r in page.selection.games.items() if match.seat_of(pupil_id)}
    own = of_pupil(analyse(games.values()), name)
    return page.render(
        "results/pupil.html",
        _blocks(own, name, games),
        next_step=next_step(own.ways[name]) if own.ways.get(name) else "",
        pupil_name=name,
        facts=[*own_facts(own, name), *filter(None, [fitting_methods(own)])],
        games=[(match, record, match.seat_of(pupil_id)) for match, record in games.items()],
    )


@never_cache
@require_safe
@pupil_required
def my_results(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    own = chosen_lesson(request, attendance)
    choices = {"own": own, "own_lessons": own_lessons(attendance)}
    if not may_be_judged(request, attendance, own.lesson):
        return render(request, "web/theory_closed.html", choices, status=403)
    # Judging a game that is still in play would be a hint.
    games = records_by_match(Match.objects.filter(own.games).exclude(status=Match.Status.PLAYING))
    name = distinct_names([own.lesson.school_class_id])[own.pupil.pk]
    analysis = of_pupil(analyse(games.values()), name)
    context = {
        **choices,
        **shown(_blocks(analysis, name, games), simulated=analysis.simulated),
        "facts": own_facts(analysis, name),
    }
    return render(request, "results/my_results.html", context)


def _blocks(own: Analysis, name: str, games: dict[Match, Record]) -> list[Block]:
    replay = GameLinks(games).replay
    slips = misplayed_positions(own, lambda slip: replay(slip.example), MOST_SLIPS)
    return [*own_way(own, name, replay), *slips]
