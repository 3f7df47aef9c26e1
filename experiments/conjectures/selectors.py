"""The positions that pupils mark, and what the class's games and marks say of each."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from experiments.matches.selectors import match_records
from experiments.models import Attendance, Conjecture, Lesson, Match, Pupil, Round, Step
from experiments.play.selectors.devices import pupils_at
from nimclass.caching import RESULTS
from nimclass.rules import Heaps, Position
from nimclass.solver import TooLargeError
from nimclass.solver.conjectures import CounterExample, Sample, counter_example, sample_positions
from nimclass.stats import analyse
from nimclass.stats.faced import Faced

# A bar from fewer games is drawn pale.
FEWEST_FIRM = 3
SHORTEST_STRIP = 12
SMALLEST_GRID = 4


class Wins(NamedTuple):
    """`n` players had a position on their turn, and `won` of them went on to win."""

    won: int = 0
    n: int = 0

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.n) if self.n else 0

    @property
    def is_firm(self) -> bool:
        return self.n >= FEWEST_FIRM


class PositionResults(NamedTuple):
    position: Position
    pupils: Wins
    die: Wins
    marked: int  # by how many pupils
    on_wall: bool  # marked by the class together


@dataclass(frozen=True)
class Strip:
    """A cell for each position to mark. It holds no theory."""

    shape: str
    cells: list[PositionResults]
    by_hands: bool = False  # then only the starts have bars

    @property
    def projected(self) -> list[PositionResults]:
        """Without the cells that nobody met or marked, where that leaves no gap in a pattern."""
        used = [at for at, cell in enumerate(self.cells) if cell.pupils.n or cell.marked]
        used = sorted({*used, *(at for at, cell in enumerate(self.cells) if cell.on_wall)})
        if not self.has_games:
            return self.cells
        if self.by_hands and self.shape != "list":
            return self.cells[: used[-1] + 1]
        if self.shape == "grid":
            rows = max(*self.cells[used[-1]].position.heaps, SMALLEST_GRID)
            return [cell for cell in self.cells if max(cell.position.heaps) <= rows]
        if self.shape == "list":
            return [self.cells[at] for at in used]
        return self.cells[: max(used[-1] + 1, SHORTEST_STRIP)]

    @property
    def has_games(self) -> bool:
        return any(cell.pupils.n for cell in self.cells)

    @property
    def has_dice(self) -> bool:
        return not self.by_hands and any(cell.die.n for cell in self.cells)

    @property
    def has_marks(self) -> bool:
        return any(cell.marked for cell in self.cells)


def is_being_guessed(round_: Round, lesson: Lesson) -> bool:
    return not lesson.closed and (lesson.step, lesson.round_id) == (Step.CONJECTURE, round_.pk)


def conjectures_of(round_: Round) -> QuerySet[Conjecture]:
    return round_.conjectures.filter(pupil__removed=False)


def latest_conjecture(round_: Round, pupil: Pupil) -> Conjecture | None:
    return round_.conjectures.filter(pupil=pupil).order_by("changed_at").last()


def sample_of(round_: Round) -> Sample:
    """The positions to mark; none if the game is too large to judge them all."""
    card = round_.card.starting_from(max(round_.starts, key=len))
    starts = [start for each in _rounds_like(round_) for start in each.starts]
    if starts and all(len(start) != len(card.heaps) for start in starts):
        card = card.starting_from(starts[0])
    try:
        return sample_positions(card)
    except TooLargeError:
        return Sample("list", ())


def counter_example_to(conjecture: Conjecture | None, sample: Sample) -> CounterExample | None:
    if conjecture is None or not conjecture.marks:
        return None
    rules = conjecture.round.card.rules
    return counter_example(rules, sample.positions, set(map(rules.position, conjecture.marks)))


def refuted_by(position: Position, attendance: Attendance, round_: Round) -> Pupil | None:
    """The pupil at this device whose counter-example is `position`, while the class guesses."""
    if not is_being_guessed(round_, attendance.lesson):
        return None
    sample = sample_of(round_)
    for pupil in pupils_at(attendance):
        example = counter_example_to(latest_conjecture(round_, pupil), sample)
        if example and example.position.heaps == position.heaps:
            return pupil
    return None


def strip_of(round_: Round, sample: Sample) -> Strip:
    """From the lesson's games by the same rules, up to this round."""
    games = Match.objects.filter(round__in=_rounds_like(round_), challenge=False)
    rows = list(games.values_list())
    pupils, die = _wins(tuple(row[0] for row in rows), hash(repr(rows)))
    marks = conjectures_of(round_).filter(late=False).values_list("marks", flat=True)
    marked = Counter(round_.card.rules.position(heaps).heaps for own in marks for heaps in own)
    cells = [
        PositionResults(
            each,
            pupils.get(each.heaps, Wins()),
            die.get(each.heaps, Wins()),
            marked[each.heaps],
            list(each.heaps) in round_.marks,
        )
        for each in sample.positions
    ]
    return Strip(sample.shape, cells, round_.lesson.no_phones)


def _rounds_like(round_: Round) -> list[Round]:
    earlier = Round.objects.filter(lesson=round_.lesson_id, number__lte=round_.number)
    return [each for each in earlier if each.card.rules == round_.card.rules]


@RESULTS.remembers
def _wins(match_ids: tuple[int, ...], state: int) -> list[Mapping[Heaps, Wins]]:
    """The pupils' wins and the die's. The whole class asks at once, so they are kept by `state`."""
    analysis = analyse(match_records(Match.objects.filter(pk__in=match_ids)))
    rolled = analysis.control.faced if analysis.control else ()
    return [_by_heaps(analysis.faced), _by_heaps(rolled)]


def _by_heaps(faced: Iterable[Faced]) -> dict[Heaps, Wins]:
    found: dict[Heaps, Wins] = {}
    for each in faced:
        won, n = found.get(each.heaps, Wins())
        found[each.heaps] = Wins(won + each.won, n + each.n)
    return found
