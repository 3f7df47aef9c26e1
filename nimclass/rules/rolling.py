"""Games with a roll of the die, which limits the next take.

A position remembers the roll that its mover must obey as `limited_by`, and the roll that led to it
as its `operation`. Until the die is rolled, its moves are all that some roll would allow.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.rules.amounts import Span
from nimclass.rules.errors import IllegalMoveError, RollError
from nimclass.rules.offers import Offer
from nimclass.rules.position import Heaps, Move, Position
from nimclass.rules.rule import Rule
from nimclass.rules.ruleset import Rules
from nimclass.rules.taking import Take

USUAL_FACES, MOST_FACES = 6, 20


@dataclass(frozen=True)
class TakeUpToRoll(Rule):
    faces: int

    def _take(self, roll: int) -> Take:
        return Take(Span(1, roll or self.faces))

    def moves(self, position: Position) -> Iterator[Move]:
        return self._take(position.limited_by).moves(position)

    def allows(self, position: Position, after: Heaps) -> bool:
        return self._take(position.limited_by).allows(position, after)

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        return self._take(limited_by).offer(heaps, 0)

    def phrases(self, one_heap: bool) -> Iterator[str]:
        if one_heap:
            yield _("roll the die and take stones: at least one, and at most what it shows")
        else:
            yield _("roll the die and take from one heap: at least one, and at most what it shows")

    def remark(self) -> str:
        text = ngettext("The die has %(count)d face.", "The die has %(count)d faces.", self.faces)
        return "" if self.faces == USUAL_FACES else text % {"count": self.faces}

    def can_always_take_one(self) -> bool:
        return True

    def to_json(self) -> dict[str, Any]:
        return {"take": "any"}


@dataclass(frozen=True)
class RollRules(Rules):
    kinds: tuple[TakeUpToRoll]

    __hash__ = Rules.__hash__  # which the decorator would replace

    @property
    def faces(self) -> int:
        return self.kinds[0].faces

    def rolled(self, position: Position, rng: Random) -> Position:
        return position._replace(limited_by=rng.randint(1, self.faces) if position.heaps else 0)

    def as_played(self, position: Position, operation: str) -> Position:
        return Position(position.heaps, position.limited_by or self._read_roll(operation))

    def arrive(self, position: Position, heaps: Iterable[int], operation: str = "") -> Position:
        roll = str(position.limited_by or operation)
        return Position(Position.of(heaps).heaps, 0, (roll,) if roll else ())

    def follow(self, position: Position, heaps: Iterable[int], operation: str = "") -> Position:
        left = super().follow(Position(position.heaps), heaps).heaps
        rolled, taken = self.as_played(position, operation), sum(position.heaps) - sum(left)
        if taken > rolled.limited_by:
            message = _("The move takes %(taken)d, but the die showed only %(roll)d.")
            raise IllegalMoveError(message % {"taken": taken, "roll": rolled.limited_by})
        return self.arrive(rolled, left)

    def _read_roll(self, text: str) -> int:
        if not text:
            raise RollError(_("Its roll is missing. Each move needs what the die showed."))
        if text not in map(str, range(1, self.faces + 1)):
            message = _("The die shows 1 to %(faces)d, not “%(text)s”.")
            raise RollError(message % {"faces": self.faces, "text": text[:20]})
        return int(text)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"roll": self.faces}
