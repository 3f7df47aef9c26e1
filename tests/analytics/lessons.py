"""Stored lessons for the results pages to show."""

from pathlib import Path

from experiments.models import Lesson, Match, Move, Prediction, Pupil, Round, SchoolClass
from nimclass.records import read_records
from nimclass.rules import Seat

EXAMPLE = read_records((Path(__file__).parents[1] / "data" / "lesson.csv").read_bytes())


def records_of(*rows):
    return read_records("\n".join(["game,first,second,positions,winner,round", *rows]).encode())


def stored_lesson(teacher, records, class_name="7B", simulated=False, source=Match.Source.LIVE):
    school_class, _ = SchoolClass.objects.get_or_create(
        teacher=teacher, name=class_name, simulated=simulated
    )
    lesson = Lesson.objects.create(
        school_class=school_class, title="Nim", code=str(100_000 + Lesson.objects.count())
    )
    rounds, pupils, matches, moves = {}, {}, [], []

    def pupil(record, seat):
        name = record.player(seat)
        if seat is not record.computer and name not in pupils:
            pupils[name], _ = Pupil.objects.get_or_create(school_class=school_class, name=name)
        return None if seat is record.computer else pupils[name]

    for record in records:
        boards = [list(position.heaps) for position in record.positions]
        if (record.round, record.card) not in rounds:
            rounds[record.round, record.card] = Round.objects.create(
                lesson=lesson,
                number=len(rounds) + 1,
                card_json=record.card.starting_from(boards[0]).to_json(),
                stage=record.stage or "",
                state=Round.State.ENDED,
            )
        match = Match(
            round=rounds[record.round, record.card],
            source=source,
            first=pupil(record, Seat.FIRST),
            second=pupil(record, Seat.SECOND),
            start=boards[0],
            heaps=boards[-1],
            ply=len(boards) - 1,
            status=Match.Status.FINISHED if record.winner else Match.Status.UNFINISHED,
            winner=record.winner or "",
            hints=record.hints,
            excluded=record.excluded,
            simulated=simulated or record.simulated,
        )
        matches.append(match)
        moves += [Move(match=match, ply=ply, heaps=boards[ply]) for ply in range(1, len(boards))]
    Match.objects.bulk_create(matches)
    Move.objects.bulk_create(moves)
    return lesson


def store_votes(round_, *choices):
    pupils = round_.lesson.school_class.pupils.all()
    Prediction.objects.bulk_create(
        Prediction(round=round_, pupil=pupil, choice=choice)
        for pupil, choice in zip(pupils, choices, strict=False)
    )
