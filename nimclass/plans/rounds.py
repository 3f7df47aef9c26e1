"""A lesson plan and its rounds, without the classroom around them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import cycle, islice
from typing import Any

from nimclass.i18n import translated
from nimclass.problems import ProblemSet, set_from_json
from nimclass.records import Stage
from nimclass.rules import Card, Heaps, Rules, check_start
from nimclass.solver import check_playable
from nimclass.solver.dealing import deal
from nimclass.solver.near_the_end import heaps_grow

# {step: {"minutes": 5 or None, "note": {language: text}}}
Notes = dict[str, dict[str, Any]]
# The key of a teacher's own words, which every reader gets.
ANY_LANGUAGE = "*"


def text_of(texts: Mapping[str, str]) -> str:
    """The text in the current language, else in English, else the first."""
    return translated(texts) or next(iter(texts.values()), "")


def smallest_first(card: Card, starts: Iterable[Heaps]) -> list[Heaps]:
    """From the end of the game outwards, which is downwards where the heaps grow."""
    return sorted(starts, key=lambda heaps: sorted(heaps, reverse=True), reverse=heaps_grow(card))


class RoundKind(StrEnum):
    PAIRS = "pairs"
    DICE = "dice"
    CHALLENGE = "challenge"


@dataclass(frozen=True)
class PlannedRound:
    card: Card  # its heaps are the first start
    starts: tuple[Heaps, ...]  # in a challenge, the rungs of the ladder
    stage: Stage = Stage.BEFORE
    games_per_pair: int = 2  # in a challenge, for each simulated pupil
    kind: RoundKind = RoundKind.PAIRS
    new_start_each_game: bool = False
    on_table: bool = False
    vote: bool = False
    computer_level: str = ""  # a key of the solver's LEVELS; empty for the usual one
    notes: Notes = field(default_factory=dict, hash=False)
    has_stage: bool = True  # an upload may name none, and its round then counts as "before"

    @property
    def rules(self) -> Rules:
        return self.card.rules

    @property
    def stored_stage(self) -> str:
        return self.stage.value if self.has_stage else ""

    @property
    def shown_notes(self) -> Notes:
        """`notes`, with each note as one text in the current language."""
        return {step: each | {"note": text_of(each["note"])} for step, each in self.notes.items()}

    def starts_of(self, pair: int) -> list[Heaps]:
        """The start of each game of a pair. Pairs are numbered from 0."""
        if self.new_start_each_game:
            return deal(self.rules, self.starts, self.games_per_pair, pair)
        return [self.starts[pair % len(self.starts)]] * self.games_per_pair

    @property
    def starts_for_all(self) -> list[Heaps]:
        """With matches: the start of each game that all pairs play at once, or each volunteer's."""
        if self.kind is RoundKind.CHALLENGE:
            return list(islice(cycle(self.starts), self.games_per_pair))
        times = max(self.games_per_pair // len(self.starts), 1)
        return smallest_first(self.card, self.starts * times)

    def with_game(self, card: Card, starts: Sequence[Sequence[int]]) -> "PlannedRound":
        """A copy that plays `card` from `starts`, or from its usual start if there are none.

        Solves each start, and raises NimclassError for one that cannot be played.
        """
        checked = tuple(check_start(card.rules, start) for start in starts or [card.heaps])
        for start in checked:
            check_playable(card.starting_from(start))
        return replace(self, card=card.starting_from(checked[0]), starts=checked)

    def checked(self) -> "PlannedRound":
        """This round, solved. Raises NimclassError if it cannot be played."""
        return self.with_game(self.card, self.starts)


@dataclass(frozen=True)
class LessonPlan:
    title: str
    summary: str
    rounds: Sequence[PlannedRound]
    exit_set_json: dict[str, Any] | None = None  # the problem set that ends the lesson
    titles: Mapping[str, str] = field(default_factory=dict)  # by language, where it has several
    key: str = ""  # a ready plan's slug, or the id of a teacher's own

    @property
    def is_own(self) -> bool:
        return self.key.isdigit()

    @property
    def has_roll(self) -> bool:
        return any(each.rules.faces for each in self.rounds)

    @property
    def exit_set(self) -> ProblemSet | None:
        return set_from_json(self.exit_set_json) if self.exit_set_json else None
