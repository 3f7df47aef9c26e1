"""The results: one page that reads from top to bottom."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from experiments.models.classes import MAX_CLASS_SIZE
from experiments.results.selectors import polls
from experiments.results.views.page import GameLinks, Page, results_page
from experiments.web.access import own_lesson
from nimclass.report import (
    chance,
    contents,
    faced,
    first_player,
    own_comparison,
    pupils,
    rolls,
    seeing_ahead,
)
from nimclass.report.verdict import totals, unrecorded_games_notice
from nimclass.report.votes import votes

# Each has an address of its own, and is the key of a block.
PARTS = ("chance", "first-player", "strategies", "pupils", "learning")


@results_page
def results(page: Page) -> HttpResponse:
    selection, analysis = page.selection, page.analysis
    links, verdict = GameLinks(selection.games), chance.overall(analysis)
    if selection.has_paper_games:
        verdict = replace(verdict, notes=[*verdict.notes, unrecorded_games_notice()])
    ids = {name: pk for pk, name in selection.pupil_names.items()}
    grid = []
    if len(analysis.pupils) <= MAX_CLASS_SIZE:  # a pooled school's names are on its lessons' pages
        grid = pupils.grid(analysis, lambda n: page.url("analytics-pupil", ids[n]), links.replay)
    # The laptop may be mirrored to the wall while a lesson is open.
    in_class = not all(lesson.closed for lesson in selection.lessons)
    voted = [] if selection.pooled else polls(selection.rounds)
    folded = [
        *([votes(voted)] if voted else []),
        *seeing_ahead.misplayed_positions(analysis, links.explorer),
        *faced.blocks(analysis),
        *chance.scores(analysis),
    ]
    blocks = [
        verdict,
        *own_comparison.blocks(analysis),
        *first_player.blocks(analysis),
        *rolls.luck_to_skill(analysis),
        *contents.about_moves(analysis),
        *(replace(block, folded=in_class) for block in grid),
        *contents.about_learning(analysis),
        *(replace(block, folded=True) for block in folded),
    ]
    has_games = analysis.frames.records or analysis.frames.dice
    return page.render("results/results.html", blocks if has_games else [], totals=totals(analysis))


@require_safe
def part(request: HttpRequest, lesson_id: int, key: str) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    if key not in PARTS:
        raise Http404
    return redirect(reverse("analytics", args=[lesson.pk], query=request.GET, fragment=key))
