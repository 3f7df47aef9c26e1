"""Each pupil's way of playing, with the moves that gave it away. Pupils go by name, not by rank."""

from collections.abc import Callable, Mapping, Sequence

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.markup import Html, join, tag
from nimclass.records import Record, Stage
from nimclass.records.names import sort_key
from nimclass.report import explanations, numbers
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.stages import names_among, stage_names
from nimclass.report.verdict import by_chance, hard_positions_count, moves_count
from nimclass.report.ways import COLOURS, has_a_way, stages_with_choices, way_name
from nimclass.stats import Analysis, Verdict
from nimclass.stats.challenge import beat_computer
from nimclass.stats.judging import DEPTHS
from nimclass.stats.ways import UNCLEAR, Clue, Ways, clues

Clues = Mapping[tuple[str, Stage], Sequence[Clue]]


def grid(
    analysis: Analysis, pupil_url: Callable[[str], str], game_url: Callable[[Record], str]
) -> list[Block]:
    """For the teacher: one block, or none until some pupil's way is clear."""
    if not any(map(has_a_way, analysis.ways.values())):
        return []
    found, cards = clues(analysis.frames, analysis.ways), []
    for name in _in_order(analysis):
        ways = analysis.ways[name]
        summary = tag("summary", tag("b", name), [_chip(way) for way in ways.values()])
        details = [
            _moves_behind(analysis, name, found, game_url),
            tag("p", tag("b", _("Try next:")), " ", next_step(ways)),
            tag("a", _("All of this pupil's results"), href=pupil_url(name)),
        ]
        cards.append(tag("details", summary, details, style=f"--way: {COLOURS[_latest(ways)]}"))
    sentence = _("Open a name to see the telling moves, and what to try next.")
    if any(len(ways) > 1 for ways in analysis.ways.values()):
        sentence = (
            _("Under each name is the way before the explanation, then after it.") + " " + sentence
        )
    picture = tag("div", cards, class_="pupil-ways")
    return [Block("pupils", _("Each pupil"), sentence, picture=picture)]


def listed(analysis: Analysis) -> Block:
    """For a report. It has the same few columns however long the lesson was."""
    stages = stages_with_choices(analysis)
    rows = []
    for name in _in_order(analysis):
        ways, deep = analysis.ways[name], analysis.pupils[name]
        names = [way_name(ways[stage]) if stage in ways else numbers.NOTHING for stage in stages]
        found = numbers.out_of(deep.hits, deep.n) if deep.n else numbers.NOTHING
        rows.append([name, *names, found] if stages else [name])
    titles = names_among(stages, _("Way of playing"))
    header = [*(titles[stage] for stage in stages), _("Hard positions")] if stages else []
    sentence = _("Each pupil's way of playing, and the winning moves found in hard positions.")
    if not stages:
        sentence = _("This needs pupils' names and their moves.")
    table = ReportTable([_("Pupil"), *header], rows) if rows else None
    return Block("pupils", _("Each pupil"), sentence, table=table)


def own_way(own: Analysis, name: str, game_url: Callable[[Record], str]) -> list[Block]:
    """One pupil's block, or none until their way is clear."""
    if not has_a_way(own.ways.get(name, {})):
        return []
    sentence = _("Only the moves are judged here, not the thoughts behind them.")
    picture = _moves_behind(own, name, clues(own.frames, own.ways), game_url)
    how = explanations.ways()
    return [Block("way", _("Way of playing"), sentence, picture=picture, explanation=how)]


def next_step(ways: Ways) -> str:
    """What a teacher can try with a pupil, by their latest way."""
    return {
        "random": _("Play from a position close to the end, and ask: can you win in one move?"),
        "last_move": _("Ask: what should you leave, so that I cannot win with my next move?"),
        "copy": _("Let them copy you and lose, and then ask at which move copying went wrong."),
        "take_one": _("Ask them to list every move, and your best reply to each, before choosing."),
        "take_most": _("Ask what the largest move leaves you, and whether a smaller one is safer."),
        "two_moves": _("Have them list the losing positions that they know, and find the next."),
        "winning": _("Ask why their moves work, then give a larger start or change a rule."),
        UNCLEAR: _("Let them play a few more games, with the moves recorded."),
    }[_latest(ways)]


def _latest(ways: Ways) -> str:
    return ways.get(Stage.AFTER) or ways.get(Stage.BEFORE, UNCLEAR)


def _in_order(analysis: Analysis) -> list[str]:
    places = {name: place for place, name in enumerate(analysis.class_list)}
    return sorted(analysis.pupils, key=lambda name: (places.get(name, 0), sort_key(name)))


def _chip(way: str) -> Html:
    return tag("span", " ", way_name(way), class_="way", style=f"--way: {COLOURS[way]}")


def _moves_behind(
    analysis: Analysis, name: str, found: Clues, game_url: Callable[[Record], str]
) -> Html:
    parts = []
    for stage, way in analysis.ways[name].items():
        distinct = {_move(clue): clue for clue in found.get((name, stage), ())}
        moves = [
            tag(
                "li",
                tag("a", move, href=f"{game_url(clue.game)}#{clue.ply + 1}"),
                " ",
                _reason(clue, way),
            )
            for move, clue in distinct.items()
        ]
        label = f"{stage_names()[stage]}: " if Stage.AFTER in analysis.stages else ""
        parts.append(tag("p", label, _chip(way), class_="stage"))
        parts.append(tag("ul", moves, class_="clues") if moves else Html())
    return join(parts)


def _move(clue: Clue) -> str:
    return " → ".join(map(numbers.position, clue.game.positions[clue.ply : clue.ply + 2]))


def _reason(clue: Clue, way: str) -> str:
    if clue.by_habit:
        return {
            "copy": _("as much as the opponent's last move"),
            "take_one": _("a move of just one"),
            "take_most": _("the largest move there was"),
        }[way]
    if clue.hit:
        text = ngettext(
            "found a win in %(moves)s move", "found a win in %(moves)s moves", clue.depth
        )
    else:
        text = ngettext(
            "missed a win in %(moves)s move", "missed a win in %(moves)s moves", clue.depth
        )
    return text % {"moves": DEPTHS[clue.depth - 1]}


def own_facts(own: Analysis, name: str) -> list[str]:
    """At most two things that are true of one pupil, from an analysis of their moves alone."""
    moves, deep = own.decisions, own.deep_decisions
    facts = [f"{moves_count(own)} {by_chance(moves)}"] if moves.n else []
    if deep.verdict is Verdict.NOT_CHANCE:
        facts.append(hard_positions_count(deep) + " " + _("That is better than at random."))
    elif beaten := sum(
        beat_computer(game) and name in (game.first, game.second)
        for games in own.challenge_games.values()
        for game in games
    ):
        facts.append(_("Wins against the perfect computer: %(count)s.") % {"count": beaten})
    elif deep.hits:
        facts.append(f"{hard_positions_count(deep)} {by_chance(deep)}")
    return facts
