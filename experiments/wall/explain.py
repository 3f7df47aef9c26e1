"""What the slides of the Explain step draw."""

from typing import Any

from experiments.lessons.selectors.explaining import walkthrough_of
from experiments.models import Round
from nimclass.rules.sentences import describe_start

# A picture of a few stones is not blown up beyond what one of this size would be.
SMALLEST_PICTURE = (520, 170)
MOST_TABLE_ROWS = 7
MOST_COLUMNS_BESIDE = 7


def stones_regrouped(round_: Round, part: int) -> dict[str, Any]:
    """Part 1 shows the stones as they lie, and part 2 where they go and where they came from."""
    card, _map, regrouping, _explanation = walkthrough_of(round_)
    assert regrouping
    sizes = zip(regrouping.before.size, regrouping.after.size, SMALLEST_PICTURE, strict=True)
    width, height = (max(sides) + 8 for sides in sizes)
    before = regrouping.before.centred_in(width, height)
    shown = before if part == 1 else regrouping.after.centred_in(width, height)
    stones = [
        {"x": x, "y": y, "came_from": before.stones[stone], "taken": stone in regrouping.taken}
        for stone, (x, y) in shown.stones.items()
    ]
    return {
        "start": describe_start(card.heaps),
        "regrouping": regrouping,
        "layout": shown,
        "stones": stones,
    }


def proof_so_far(round_: Round, part: int) -> dict[str, Any]:
    """The first `part` lines, and the question that the next answers. Then the conclusion."""
    card, _map, _regrouping, explanation = walkthrough_of(round_)
    if not explanation:
        return {"card": card}
    table = explanation.table if part >= explanation.table_step else None
    return {
        "card": card,
        "explanation": explanation,
        "lines": explanation.steps[:part],
        "question": next(iter(explanation.questions[part:]), None),
        "table": table if table and len(table.rows) <= MOST_TABLE_ROWS else None,
        "table_is_wide": table and (not table.head or len(table.head) > MOST_COLUMNS_BESIDE),
    }
