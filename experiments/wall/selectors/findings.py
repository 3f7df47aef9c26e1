"""What the wall says about a class's games at Look and at the end."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from experiments.lessons.selectors.agenda import experiment_of, quick_round_like
from experiments.models import Round
from experiments.results.selectors import Selection
from experiments.wall.selectors.stages import STAGE_TITLES
from experiments.wall.selectors.wins import Split
from nimclass.records import Stage
from nimclass.report import numbers, verdict_words
from nimclass.rules import Seat
from nimclass.stats import Analysis, Finding, Verdict, analyse
from nimclass.stats.chance import random_scores

# The share of the chart's width that is kept clear at each side, for the labels.
MARGIN = 0.09
TALLEST_BAR = 0.68


class Column(NamedTuple):
    """Some games, as a bar for each kind of start."""

    title: str
    first_should_win: Split
    second_should_win: Split
    forced: int  # games that are in neither bar, since no move could change their winner

    @property
    def games(self) -> int:
        return self.first_should_win.games + self.second_should_win.games

    @property
    def as_foretold(self) -> int:
        return self.first_should_win.first + self.second_should_win.second


class Bar(NamedTuple):
    """Shares of the chart's width and height."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class AgainstChance:
    """The class's wins among those of classes that play the same starts at random."""

    wins: Finding
    random_classes: Counter[int]  # how many reached each score

    @property
    def headline(self) -> str:
        return verdict_words(self.wins.verdict)

    @property
    def classes(self) -> str:
        return numbers.decimal(self.random_classes.total())

    @property
    def as_good(self) -> int:
        return sum(count for score, count in self.random_classes.items() if score >= self.wins.hits)

    @property
    def usual(self) -> int:
        return round(self.wins.expected)

    @property
    def bars(self) -> list[Bar]:
        tallest = max(self.random_classes.values())
        width = 0.8 * min(self._along(1) - self._along(0), MARGIN)
        bars = []
        for score, count in sorted(self.random_classes.items()):
            height = max(TALLEST_BAR * count / tallest, 0.01)
            bars.append(Bar(self._along(score) - width / 2, 1 - height, width, height))
        return bars

    @property
    def our_place(self) -> float:
        return self._along(self.wins.hits)

    @property
    def usual_place(self) -> float:
        return self._along(self.usual)

    def _along(self, score: int) -> float:
        scores = [*self.random_classes, self.wins.hits]
        lowest, span = min(scores), max(scores) - min(scores) or 1
        return MARGIN + (1 - 2 * MARGIN) * (score - lowest) / span


class Change(NamedTuple):
    columns: list[Column]
    from_stones: int  # smaller starts are left out of the earlier column; 0 if none are
    is_harder: bool


class VerdictByWins(NamedTuple):
    chart: AgainstChance | None
    moves: str
    can_repeat: bool


def us_and_the_die(round_: Round) -> list[Column]:
    """The games before the explanation: the pupils', and the die's if it played."""
    analysis = _selection(experiment_of(round_)[Stage.BEFORE]).analysis
    columns = [column(_("We played"), analysis)]
    if analysis.control:
        columns.append(column(_("The die played"), analysis.control))
    return [each for each in columns if each.games]


def before_and_now(round_: Round) -> Change:
    stages = experiment_of(round_)
    before, after = stages[Stage.BEFORE], stages[Stage.AFTER]
    earlier, from_stones = like_for_like(before, after)
    columns = [
        column(str(STAGE_TITLES[Stage.BEFORE]), earlier),
        column(str(STAGE_TITLES[Stage.AFTER]), _selection(after).analysis),
    ]
    is_harder = 0 < fewest_stones(before) < fewest_stones(after)
    return Change([each for each in columns if each.games], from_stones, is_harder)


def verdict_by_wins(round_: Round) -> VerdictByWins:
    analysis = _selection(experiment_of(round_)[Stage.BEFORE]).analysis
    can_repeat = quick_round_like(round_) is not None
    return VerdictByWins(against_chance(analysis), what_moves_show(analysis), can_repeat)


def _selection(rounds: Sequence[Round]) -> Selection:
    return Selection([round_.lesson for round_ in rounds[:1]], rounds)


def column(title: str, analysis: Analysis) -> Column:
    seats = [analysis.seats[seat] for seat in Seat]
    first, second = (Split(each.first_wins, each.n - each.first_wins) for each in seats)
    forced = sum(start.n for start in analysis.starts if start.odds.joke)
    return Column(title, first, second, forced)


def like_for_like(before: Sequence[Round], after: Sequence[Round]) -> tuple[Analysis, int]:
    """The earlier games to set beside the later ones, and the fewest stones that they start from.

    Small heaps are won without any method, so they would hide what the class has learnt. Starts
    smaller than every later one are left out, if both kinds of start remain. Otherwise all count,
    and the number is 0.
    """
    earlier = _selection(before)
    fewest = fewest_stones(after)
    if fewest > fewest_stones(before):
        records = earlier.games.values()
        large = analyse(each for each in records if sum(each.positions[0].heaps) >= fewest)
        if all(large.seats[seat].n for seat in Seat):
            return large, fewest
    return earlier.analysis, 0


def fewest_stones(rounds: Sequence[Round]) -> int:
    """In a start of these rounds' games between pupils. 0 where larger does not mean longer."""
    played = [round_ for round_ in rounds if round_.kind == Round.Kind.PAIRS]
    if any(round_.card.rules.grows or round_.card.rules.is_number_game for round_ in played):
        return 0
    return min((sum(start) for round_ in played for start in round_.starts), default=0)


def against_chance(analysis: Analysis) -> AgainstChance | None:
    """None until a game between pupils can tell skill from chance."""
    trials = analysis.outcome_trials
    scores = random_scores(trials["chance"][trials["finished"]])
    return (
        AgainstChance(analysis.outcomes, Counter(scores.tolist())) if analysis.outcomes.n else None
    )


def what_moves_show(analysis: Analysis) -> str:
    """One sentence, for a class whose wins have not settled the question."""
    moves = analysis.decisions
    if not moves.n:
        return _("The wins do not settle it yet, and more games may.")
    if moves.verdict is Verdict.UNDECIDED:
        return _("The wins do not settle it yet, and so far the moves look random.")
    text = _(
        "The wins do not settle it yet, but the moves say more: we found the winning move in "
        "%(hits)d of %(n)d turns, and random play would in about %(usual)d."
    )
    return text % {"hits": moves.hits, "n": moves.n, "usual": round(moves.expected)}
