"""What each pair's printed sheet says."""

from experiments.models import Lesson, Round
from experiments.paper.selectors.entries import rounds_for_pairs
from experiments.play.selectors.tables import series_of
from nimclass.rules import Heaps

MOST_LINES = 12
USUAL_PAIRS = 14


def sheets_for(lesson: Lesson, pairs: int | None) -> list[dict[Round, list[Heaps]]]:
    """Each round's starts for each pair, by default the class's; for one if all would be alike."""
    rounds = rounds_for_pairs(lesson)
    if lesson.no_phones or all(len(round_.starts) == 1 for round_ in rounds):
        pairs = 1 if rounds else 0
    elif not pairs:
        pairs = lesson.school_class.pupils.filter(removed=False).count() // 2 or USUAL_PAIRS
    return [{each: _dealt(each, pair) for each in rounds} for pair in range(pairs)]


def _dealt(round_: Round, pair: int) -> list[Heaps]:
    return series_of(round_, pair, games=min(max(round_.games_per_pair, 2), MOST_LINES))
