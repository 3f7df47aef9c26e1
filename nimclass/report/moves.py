"""The tidy table: a row for each move of the games that count, with its judgement."""

from collections.abc import Iterator
from functools import cache

from nimclass.records import format_positions
from nimclass.records.notation import format_move
from nimclass.records.tables.writing import Value
from nimclass.records.writing import optional_columns
from nimclass.rules import Seat
from nimclass.stats import Analysis
from nimclass.stats.judging import DEEP, METHODS

HEADER = (
    *("lesson", "round", "stage", "game", "game_number", "id", "move", "seat", "player"),
    *("computer", "before", "after", "legal_moves", "winning_moves", "winning"),
    *("decision", "chance", "depth", "deep", "method", "simulated"),
)


def move_rows(analysis: Analysis) -> Iterator[tuple[Value, ...]]:
    """The header, then the moves. Yes and no are 1 and 0, so that they can be summed."""
    headings, own_cells = optional_columns(analysis.frames.records)
    yield (*HEADER, *headings)
    own = cache(lambda game, roll: own_cells(analysis.frames.records[game], roll))
    columns = ["game", "ply", "legal", "winning", "hit", "decision", "chance", "depth", "method"]
    moves = analysis.frames.moves[columns].itertuples(index=False, name=None)
    written = cache(lambda position: format_positions([position]))
    written_move = cache(format_move)
    for game, ply, legal, winning, hit, decision, chance, depth, method in moves:
        record, seat = analysis.frames.records[game], Seat.to_move(ply)
        after = record.positions[ply + 1]
        roll = after.operation if record.card.rules.faces else ""
        yield (
            record.lesson,
            record.round,
            record.stage and record.stage.value,
            record.card.label,
            game + 1,
            record.id,
            ply + 1,
            seat.value,
            record.player(seat),
            int(seat is record.computer),
            written(record.positions[ply]),
            written(after) if roll else written_move(after),
            int(legal),
            int(winning),
            int(hit),
            int(decision),
            chance if decision else None,
            depth or None,
            int(depth >= DEEP),
            METHODS[method].value if depth >= DEEP else None,
            int(record.simulated),
            *own(game, roll),
        )
