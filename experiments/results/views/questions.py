"""The five short pages, each answering one question."""

from collections.abc import Callable

from django.http import Http404, HttpResponse

from experiments.results.selectors import polls
from experiments.results.views.page import QUESTIONS, Page, explorer_url, results_page
from nimclass.report import chance, explanations, first_player, learning, pupils, strategies
from nimclass.report.blocks import Block
from nimclass.report.verdict import control_sentence, unrecorded_games_notice, verdict_summary


@results_page
def question(page: Page, key: str = "chance") -> HttpResponse:
    if key not in QUESTIONS:
        raise Http404
    analysis = page.selection.analysis
    if key != "chance":
        return page.render(key, ANSWERS[key](page))
    method = strategies.fitting_methods(analysis) if page.selection.was_explained else ""
    return page.render(
        key,
        chance.blocks(analysis),
        verdict=verdict_summary(analysis).html(method),
        control=control_sentence(analysis),
        explanation=explanations.evidence().html(),
        paper_notice=unrecorded_games_notice() if page.selection.has_paper_games else "",
    )


def _first_player(page: Page) -> list[Block]:
    voted = [] if page.selection.pooled else polls(page.selection.rounds)
    return first_player.blocks(page.selection.analysis, voted)


def _strategies(page: Page) -> list[Block]:
    analysis, games = page.selection.analysis, page.selection.games
    blocks = strategies.blocks(analysis)
    if analysis.decisions.n:
        blocks.append(strategies.misplayed_positions(analysis, lambda s: explorer_url(s, games)))
    return blocks


def _pupils(page: Page) -> list[Block]:
    ids = {name: pk for pk, name in page.selection.pupil_names.items()}
    analysis = page.selection.analysis
    return [pupils.each_pupil(analysis, lambda name: page.url("analytics-pupil", ids[name]))]


ANSWERS: dict[str, Callable[[Page], list[Block]]] = {
    "first-player": _first_player,
    "strategies": _strategies,
    "pupils": _pupils,
    "learning": lambda page: learning.blocks(page.selection.analysis),
}
