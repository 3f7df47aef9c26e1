"""Who has found it? Pupils go by name, never by rank."""

from collections import Counter
from collections.abc import Callable

from nimclass.i18n import gettext as _
from nimclass.records.names import sort_key
from nimclass.report import explanations, numbers
from nimclass.report.blocks import Block, Link, ReportTable
from nimclass.report.scores import round_labels
from nimclass.report.verdict import by_chance, hard_positions_count, moves_count, no_hard_positions
from nimclass.rules import Seat
from nimclass.stats import Analysis, Finding, Verdict
from nimclass.stats.breakdown import by_round
from nimclass.stats.challenge import beat_computer

MOST_COLUMNS = 12


def pupils_sentence(analysis: Analysis) -> str:
    if not analysis.pupils:
        return _("No game has its players' names, so there is nothing to say about each pupil.")
    if not analysis.deep_decisions.n:
        return no_hard_positions(analysis)
    found = sum(each.verdict is Verdict.NOT_CHANCE for each in analysis.pupils.values())
    count = numbers.out_of(found, len(analysis.pupils))
    return _("Pupils who play hard positions better than at random: %(count)s.") % {"count": count}


def each_pupil(
    analysis: Analysis, url_of: Callable[[str], str] | None = None, *, rounds: bool = True
) -> Block:
    """A table with a row for each pupil. `url_of` makes each name a link; `rounds` adds columns."""
    if not analysis.pupils:
        return Block("pupils", _("Each pupil"), pupils_sentence(analysis))
    played = Counter(
        record.player(seat)
        for record in analysis.frames.records
        for seat in Seat
        if seat is not record.computer
    )
    every = _columns(analysis) if rounds else {}
    columns = dict(list(every.items())[-MOST_COLUMNS:]) if len(every) > 1 else {}
    rows = []
    places = {name: place for place, name in enumerate(analysis.class_list)}
    for name in sorted(analysis.pupils, key=lambda name: (places.get(name, 0), sort_key(name))):
        deep = analysis.pupils[name]
        ticked = f"{name} ✓" if deep.verdict is Verdict.NOT_CHANCE else name
        counts = [(found[name], met[name]) for found, met in columns.values()]
        rows.append(
            [
                Link(ticked, url_of(name)) if url_of else ticked,
                numbers.decimal(played[name]),
                *_beside_chance(deep),
                *(numbers.out_of(*count) if count[1] else numbers.NOTHING for count in counts),
            ]
        )
    header = [_("Pupil"), _("Games played"), _("Hard positions"), _("Random play")]
    table = ReportTable([*header, *columns], rows)
    notes = [
        _(
            "The table counts the winning moves found in hard positions, where the win is three "
            "or more moves away. ✓ marks those who do better than at random; for the others it "
            "is not shown yet, often only for want of moves."
        ),
        _("Of the pupils who play at random, on average at most 1 in 20 gets a ✓ by luck."),
    ]
    if len(every) > MOST_COLUMNS:
        notes.append(_("Only the latest rounds or lessons have a column."))
    sentence, notes = pupils_sentence(analysis), notes if analysis.deep_decisions.n else []
    return Block("pupils", _("Each pupil"), sentence, None, table, notes, explanations.skill())


def _columns(analysis: Analysis) -> dict[str, tuple[Counter[str], Counter[str]]]:
    """For each round, or each of several lessons: the pupils' winning moves and hard positions."""
    rounds = [each for each in by_round(analysis.frames) if each.pupils]
    examples = [each.example for each in rounds]
    lessons = [each.lesson for each in examples]
    labels = lessons if len(set(lessons)) > 1 else round_labels(examples)
    columns: dict[str, tuple[Counter[str], Counter[str]]] = {}
    for label, each in zip(labels, rounds, strict=True):
        found, met = columns.setdefault(label, (Counter(), Counter()))
        for name, (hits, n) in each.pupils.items():
            found[name] += hits
            met[name] += n
    return columns


def _beside_chance(found: Finding) -> list[str]:
    if not found.n:
        return [numbers.NOTHING] * 2
    return [numbers.out_of(found.hits, found.n), numbers.decimal(found.expected, 1)]


def own_facts(own: Analysis, name: str) -> list[str]:
    """At most two things that are true of one pupil, from an analysis of their moves alone."""
    moves, deep = own.decisions, own.deep_decisions
    facts = [f"{moves_count(moves)} {by_chance(moves)}"] if moves.n else []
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


def own_rounds(own: Analysis) -> list[Block]:
    """A table of one pupil's hard positions by round, if they met any."""
    rounds = [each for each in by_round(own.frames) if each.pupils]
    if not rounds:
        return []
    labels = round_labels([each.example for each in rounds])
    table = ReportTable(
        [_("Round"), _("Winning moves found"), _("Random play")],
        [
            [f"{label} · {each.example.card.title}", *_beside_chance(each.deep_decisions)]
            for label, each in zip(labels, rounds, strict=True)
        ],
    )
    sentence = _("The moves made when the win was three or more moves away.")
    return [Block("own", _("Hard positions"), sentence, table=table)]
