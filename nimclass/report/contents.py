"""What the results say and in what order, whether as a page, a report or a Word file."""

from collections import Counter
from itertools import filterfalse, islice

from nimclass.explain import ExplainedMethod, walkthrough
from nimclass.i18n import gettext as _
from nimclass.learn.methods import taught_method
from nimclass.records import Stage
from nimclass.report import (
    challenge,
    chance,
    first_player,
    learning,
    numbers,
    own_comparison,
    rolls,
    seeing_ahead,
    ways,
)
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.verdict import totals_sentence, unrecorded_games_notice
from nimclass.rules import Card, Heaps, Position, Rules
from nimclass.rules.sentences import describe_rules
from nimclass.solver import solver_for
from nimclass.solver.conjectures import sample_positions
from nimclass.stats import Analysis

MOST_STARTS_NAMED = 8
MOST_STARTS_EXPLAINED = 4


def title() -> str:
    return _("Is winning a pattern or chance?")


def question(analysis: Analysis) -> str:
    asked = _(
        "Two players take turns, nothing is hidden, and the rules leave nothing to luck. So from "
        "any start one of them can force a win, and “should win”. Do the results differ from "
        "those of random play? How do pupils play?"
    )
    if analysis.has_roll:
        asked = _(
            "Two players take turns, and nothing is hidden. Where a roll of the die limits each "
            "move, nobody is sure to win. Do the results differ from those of random play? Are "
            "the moves better than random ones?"
        )
    improved = _("Do they improve once the strategy is explained?")
    return f"{asked} {improved}" if Stage.AFTER in analysis.stages else asked


def about_moves(analysis: Analysis) -> list[Block]:
    return [*ways.blocks(analysis), *seeing_ahead.blocks(analysis)]


def about_learning(analysis: Analysis) -> list[Block]:
    return [*learning.blocks(analysis), *challenge.blocks(analysis)]


def answer(analysis: Analysis) -> Block:
    """The reader's own comparison, or else the verdict."""
    found = analysis.comparison
    return own_comparison.answer(found) if found else chance.overall(analysis)


def first_page(analysis: Analysis, own_question: str = "") -> list[Block]:
    """All that a head teacher or a parent needs. It holds no formula."""
    asked, told, rule = own_question or question(analysis), _took_part(analysis), []
    if analysis.frames.records:
        card, starts = _main_game(analysis)
        if not analysis.comparison:  # which may be between games
            game = _("The main game was “%(game)s”.") % {"game": card.title}
            told = [game, describe_rules(card.rules, starts[0]), *told]
        # A lesson with a roll explains that game, and not always the main one.
        is_told = Stage.AFTER in analysis.stages if analysis.has_roll else analysis.method_is_open
        rule = [*(_rule(card, starts) if is_told else []), *rolls.luck_to_skill(analysis)]
    gap = "\n" if own_question else " "
    opening = Block("question", _("What we asked"), f"{asked}{gap}{' '.join(told)}".strip())
    return [opening, answer(analysis), *rule, *learning.blocks(analysis)]


def later_pages(analysis: Analysis) -> list[Block]:
    found = analysis.comparison
    opening = [*own_comparison.shuffles(found), chance.overall(analysis)] if found else []
    wins = first_player.blocks(analysis)
    return [*opening, *wins, *about_moves(analysis), *challenge.blocks(analysis)]


def _starts_by_game(analysis: Analysis) -> list[tuple[Card, Counter[Position]]]:
    """Each game that was played, and how often from each start."""
    games: dict[tuple[str, Rules], tuple[Card, Counter[Position]]] = {}
    for record in analysis.frames.records:
        _card, starts = games.setdefault(
            (record.card.title, record.card.rules), (record.card, Counter())
        )
        starts[record.positions[0]] += 1
    return list(games.values())


def _main_game(analysis: Analysis) -> tuple[Card, list[Heaps]]:
    """The game that was played most, and its commonest starts. What was explained comes first."""
    games = _starts_by_game(analysis.stages.get(Stage.AFTER, analysis))
    card, starts = max(games, key=lambda game: game[1].total())
    return card, [start.heaps for start, _games in starts.most_common(MOST_STARTS_EXPLAINED)]


def _took_part(analysis: Analysis) -> list[str]:
    pupils = len(analysis.pupils)
    return [_("Pupils who took part: %(count)s.") % {"count": pupils}] if pupils else []


def _rule(card: Card, starts: list[Heaps]) -> list[Block]:
    example, *_pictures, told = walkthrough(card, starts, taught_method(card))
    if told is None:
        return []
    rule = [told.advice] if told.advice else [f"{example.start}:", *told.steps, told.conclusion]
    if told.method is ExplainedMethod.GRAPH:  # its advice names no position
        losing = filterfalse(solver_for(card.rules).wins, sample_positions(card).positions)
        if listed := ", ".join(map(numbers.position, islice(losing, MOST_STARTS_NAMED))):
            rule.append(_("The losing positions nearest the end: %(list)s.") % {"list": listed})
    return [Block("rule", _("The rule that was explained"), " ".join([f"{told.title}.", *rule]))]


def method(analysis: Analysis) -> list[str]:
    """Paragraphs on who played, and which games count."""
    counted = _(
        "Games with hints and excluded games count nowhere, and neither do the computer's "
        "moves. Every other recorded move was judged by solving the game exactly."
    )
    control = _(
        "In some games a die chose every move. They show what chance looks like, and are counted "
        "apart from the pupils' games."
    )
    paragraphs = [" ".join([*_took_part(analysis), totals_sentence(analysis), counted])]
    if at_home := sum(record.from_home for record in analysis.frames.records):
        unwatched = _("Games played at home, where nobody checked who made the moves: %(count)s.")
        paragraphs.append(unwatched % {"count": numbers.decimal(at_home)})
    return [*paragraphs, control] if analysis.control else paragraphs


def games_table(analysis: Analysis) -> ReportTable:
    rows = []
    for card, played in _starts_by_game(analysis):
        named = [str(start) for start in sorted(played)]
        if len(named) > MOST_STARTS_NAMED:
            named[MOST_STARTS_NAMED:] = ["…"]
        widest = max((start.heaps for start in played), key=len)
        rules = describe_rules(card.rules, widest)
        rows.append([card.title, rules, " ".join(named), str(played.total())])
    return ReportTable([_("Game"), _("Rules"), _("Starting position"), _("Games that count")], rows)


def limits(analysis: Analysis) -> list[str]:
    practice = _("A rise after the explanation does not show its cause: practice helps too.")
    return [
        _(
            "Of classes that play at random, on average at most 1 in 20 is wrongly told “This is "
            "not chance”. That holds for each finding on its own, and this report has many."
        ),
        _("“So far this could be chance” does not prove chance: there may be too few games."),
        unrecorded_games_notice(),
        _("Moves show what play is consistent with, not what a pupil was thinking."),
        _("Looking ahead, or a lucky habit, can pass for a strategy, above all in tiny games."),
        *[practice] * (Stage.AFTER in analysis.stages),
    ]
