"""A worked explanation: a few sentences and a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop
from nimclass.rules import Position


class ExplainedMethod(StrEnum):
    INVARIANT = "invariant"
    SYMMETRY = "symmetry"
    COMPLEMENT = "complement"
    GRAPH = "graph"
    MISERE = "misere"
    BINARY = "binary"
    GRUNDY = "grundy"


class Ask(StrEnum):
    """What a class is asked before it sees a step of an argument."""

    ALIKE = gettext_noop("What do all the moves have in common?")
    ANSWER = gettext_noop("The opponent may make any move. How do we answer?")
    BACKWARDS = gettext_noop("We know the simpler cases. How do we tell about the next one?")
    BUNDLES = gettext_noop("How can the heaps be made of bundles of 1, 2, 4, 8 and so on?")
    END = gettext_noop("How will the game end?")
    GOAL = gettext_noop("Does the last move win or lose?")
    LAST = gettext_noop("Who makes the last move?")
    LENGTH = gettext_noop("How many moves can a game last?")
    LOSING = gettext_noop("Which positions are losing?")
    PATTERN = gettext_noop("Is there a pattern?")
    SIMPLEST = gettext_noop("In which positions is it plain at once who wins?")
    START = gettext_noop("Would you go first here? If so, with what move?")
    WRITE = gettext_noop("How else could we write these numbers?")


class Cell(NamedTuple):
    text: str
    marked: bool = False


@dataclass(frozen=True)
class WorkedTable:
    """The table of an explanation. The first cell of each row is its heading."""

    caption: str
    rows: tuple[tuple[Cell, ...], ...]
    head: tuple[Cell, ...] = ()
    foot: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Explanation:
    """One method's argument about a start, with the winner and the move that it arrives at."""

    method: ExplainedMethod
    title: str
    steps: tuple[str, ...]
    asked: tuple[Ask, ...]  # the question that each step answers
    move: Position | None = None  # the winning move, if the argument names one
    any_move_wins: bool = False
    table: WorkedTable | None = None
    table_step: int = 1  # the step that the table illustrates, counting from 1
    advice: str = ""  # how to win from other positions too, in one sentence

    @property
    def questions(self) -> list[str]:
        """One before each step, and one before the conclusion."""
        return [*(_(question.value) for question in self.asked), _("So who wins?")]

    @property
    def first_wins(self) -> bool:
        return self.any_move_wins or self.move is not None

    @property
    def conclusion(self) -> str:
        return (
            _("So the first player wins.") if self.first_wins else _("So the second player wins.")
        )


def cells(*texts: object) -> tuple[Cell, ...]:
    return tuple(Cell(str(text)) for text in texts)


def abridged(items: Iterable[object], most: int = 8) -> str:
    """A list with its middle left out: 48, 42, 36, …, 6, 0."""
    texts = [str(item) for item in items]
    return ", ".join(texts if len(texts) <= most else [*texts[: most - 3], "…", *texts[-2:]])
