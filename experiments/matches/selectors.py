"""Stored matches as the records that the statistics and the exports work on."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from experiments.models import Lesson, Match, Move, Pupil, Round
from experiments.models.snapshot import snapshot
from nimclass.progress import counted
from nimclass.records import Record, Stage
from nimclass.records.names import name_key
from nimclass.rules import Position, Rules, Seat

LoggedMove = tuple[str, str]  # the heaps that it left, as JSON, and its operation


def match_records(matches: QuerySet[Match]) -> list[Record]:
    return list(records_by_match(matches).values())


def records_by_match(matches: QuerySet[Match], among: Iterable[Lesson] = ()) -> dict[Match, Record]:
    """A record for each match, oldest first, in four queries. A game in play is unfinished.

    Namesakes are numbered across the classes of the matches, and of the lessons `among`.
    """
    with snapshot():
        stored = list(matches.order_by("id"))
        moves = _moves_by_match(matches)
        round_ids = {match.round_id for match in stored}
        rounds = Round.objects.select_related("lesson").in_bulk(round_ids)
        lessons = [*among, *(round_.lesson for round_ in rounds.values())]
        class_ids = {lesson.school_class_id for lesson in lessons}
        pupils = list(Pupil.objects.filter(school_class__in=class_ids))
    names, groups = _distinct(pupils), {pupil.pk: pupil.group for pupil in pupils}
    computer, move_maker = _("Computer"), cache(_move_maker)

    def record(match: Match) -> Record:
        round_ = rounds[match.round_id]
        card, seat = round_.card, match.computer
        # Moves made between the two queries belong to a later reading.
        start, made = card.rules.position(match.start), moves[match.pk][: match.ply]
        return Record(
            card=card,
            first=names[match.first_id] if match.first_id else computer * (seat is Seat.FIRST),
            second=names[match.second_id] if match.second_id else computer * (seat is Seat.SECOND),
            positions=tuple(accumulate(made, move_maker(card.rules), initial=start)),
            winner=Seat(match.winner) if match.winner else None,
            round=round_.label or str(round_.number),
            stage=Stage(round_.stage) if round_.stage else None,
            computer=seat,
            hints=match.hints,
            id=match.uid,
            lesson=round_.lesson.title,
            excluded=match.excluded,
            simulated=match.simulated,
            dice=match.dice,
            challenge=match.challenge,
            level=match.computer_level,
            from_home=match.source == Match.Source.HOME,
            first_group=groups.get(match.first_id or 0, ""),
            second_group=groups.get(match.second_id or 0, ""),
            own_cells=tuple(map(tuple, match.own_cells)),
        )

    return {match: record(match) for match in counted(stored)}


def _moves_by_match(matches: QuerySet[Match]) -> dict[int, list[LoggedMove]]:
    logged = Move.objects.filter(match__in=matches, retracted=False).order_by("match_id", "ply")
    moves = defaultdict(list)
    for move in logged.values_list("match_id", Cast("heaps", TextField()), "operation"):
        moves[move[0]].append(move[1:])
    return moves


def _move_maker(rules: Rules) -> Callable[[Position, LoggedMove], Position]:
    """A function that makes a logged move. It decodes each distinct one only once."""
    return cache(lambda before, move: rules.arrive(before, json.loads(move[0]), move[1]))


def distinct_names(class_ids: Iterable[int]) -> dict[int, str]:
    """The names of these classes' pupils by id, in order. Namesakes have numbers."""
    return _distinct(list(Pupil.objects.filter(school_class__in=class_ids)))


def _distinct(pupils: list[Pupil]) -> dict[int, str]:
    names = {pupil.pk: "" for pupil in sorted(pupils, key=lambda each: each.school_class_id)}
    taken = set()
    for pupil in sorted(pupils, key=lambda each: (each.school_class_id, each.pk)):
        while (key := name_key(str(pupil))) in taken:
            pupil.namesake += 1
        names[pupil.pk] = str(pupil)
        taken.add(key)
    return names
