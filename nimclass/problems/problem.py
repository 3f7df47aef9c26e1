"""A problem is a game and a start, with the author's words. The solver knows its answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from nimclass.caching import RESULTS
from nimclass.i18n import gettext as _
from nimclass.problems.exam import ExamTask, exam_task
from nimclass.problems.stories import filled, named_heaps
from nimclass.rules import Card, GameState, Position, Rules, Seat
from nimclass.rules.position import format_heaps
from nimclass.rules.sentences import describe_rules
from nimclass.solver import first_wins, solver_for
from nimclass.solver.near_the_end import largest_heap


@RESULTS.remembers
def _is_joke(rules: Rules, start: Position) -> bool:
    """Remembered, since a worksheet may have more games than the solver keeps tables for."""
    return solver_for(rules).is_joke(start)


@dataclass(frozen=True)
class Problem:
    card: Card  # its heaps are the start
    title: str = ""
    story: str = ""  # with its blanks; people read `text`
    hint: str = ""
    solution: str = ""
    own_numbers: bool = False
    # The key of one of the exam's questions, which is then asked in place of “Who wins?”.
    exam: str = ""
    # Fixes its own numbers on a worksheet, wherever the problem is moved or copied to.
    seed: str = field(default="", compare=False)

    @property
    def name(self) -> str:
        return self.title or self.card.title

    @property
    def text(self) -> str:
        """The story with its numbers; without a story, the rules."""
        heaps, sought = self.card.heaps, largest_heap(self.card) if self.exam else None
        return filled(self.story, heaps, sought) or describe_rules(self.card.rules, heaps)

    @property
    def task(self) -> ExamTask | None:
        """What an exam problem asks for: values of S, and not a winner."""
        return exam_task(self.card, self.exam) if self.exam else None

    @property
    def start_text(self) -> str:
        """Such as (3, 5, 7); in an exam problem, (7, S), 1 ≤ S ≤ 69."""
        return self.task.start if self.task else format_heaps(self.card.heaps)

    @property
    def question(self) -> str:
        if self.task:
            return self.task.question
        if self.asks_for_move:
            return _("Who wins with perfect play? If it is the first player, with what move?")
        return _("Who wins with perfect play?")

    @property
    def asks_for_move(self) -> bool:
        """False in an exam problem, and in a joke game, where every move is as good as another."""
        return not self.exam and not _is_joke(self.card.rules, self.card.start)

    @property
    def winner(self) -> Seat:
        return Seat.FIRST if first_wins(self.card.rules, self.card.start) else Seat.SECOND

    @property
    def start(self) -> GameState:
        return GameState.start(self.card.rules, self.card.heaps)

    @property
    def asked(self) -> list[object]:
        """What is asked, whatever its words, as JSON."""
        return [replace(self.card.rules, says="", sayings=()).to_json(), self.start_text, self.exam]

    def starting_from(self, heaps: Sequence[int]) -> "Problem":
        """The variant with this start, and without the words that were about another one.

        Those are the hint, the solution, and a story that has no blanks.
        """
        if tuple(heaps) == self.card.heaps:
            return self
        story = self.story if named_heaps(self.story) else ""
        return replace(self, card=self.card.starting_from(heaps), story=story, hint="", solution="")


@dataclass(frozen=True)
class ProblemSet:
    title: str
    summary: str = ""
    problems: tuple[Problem, ...] = ()

    def is_same_as(self, known: "ProblemSet") -> bool:
        """Whether it says the same, and has the same seeds wherever it has any."""
        return self == known and all(
            own.seed in ("", other.seed) and own.card.rules.sayings == other.card.rules.sayings
            for own, other in zip(self.problems, known.problems, strict=True)
        )
