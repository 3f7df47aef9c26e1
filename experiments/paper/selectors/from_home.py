"""What texts from home would add to a lesson: games as a file's rows, and first answers."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.lessons.selectors.explaining import was_explained
from experiments.models import Answer, Handout, Lesson, Quiz
from experiments.models.questions import HOMEWORK
from experiments.paper.selectors.typed_names import TypedNames
from experiments.web.seen import fingerprint
from nimclass.errors import NimclassError
from nimclass.problems import ProblemSet, check, set_from_json, variants_of
from nimclass.records import Record, Stage, parse_heaps
from nimclass.records.columns import Cells
from nimclass.records.errors import RowFault, shortened
from nimclass.records.home_texts import (
    MOST_REFUSED,
    HomeText,
    Refusal,
    SentAnswer,
    SentGame,
    read_home_texts,
)
from nimclass.records.limits import SMALL
from nimclass.records.names import name_key
from nimclass.records.reading import RecordsFile
from nimclass.records.rows import RowReader
from nimclass.rules import Card, Rules, Seat
from nimclass.solver import PERFECT, check_playable


@dataclass(frozen=True)
class GamePlace(RowFault):
    """Its `row` is the game's number in its text, and its `sheet` the sender."""

    @property
    def place(self) -> str:
        return _("From %(name)s, game %(number)d") % {"name": self.sheet, "number": self.row}


class Sheet(NamedTuple):
    """One pupil's answers to one set, which the class's table lacks."""

    name: str
    asked: str
    document: dict[str, Any]
    answers: dict[int, Answer]  # by number, unsaved


@dataclass
class FromHome:
    texts: int
    refusals: list[Refusal]
    names: TypedNames
    file: RecordsFile = field(default_factory=RecordsFile)
    sheets: list[Sheet] = field(default_factory=list)
    other_lessons: set[int] = field(default_factory=set)  # that some of the pages were made for
    asks_stage: bool = False  # an explanation is in question, so the teacher may say when
    stage: str = ""  # as the teacher has said

    @contextmanager
    def refusing(self, name: str, what: str = "") -> Iterator[None]:
        """One pupil's fault stops nobody else's games."""
        try:
            yield
        except NimclassError as error:
            refusal = Refusal(name, f"{what} {error}".strip())
            if len(self.refusals) < MOST_REFUSED and refusal not in self.refusals:
                self.refusals.append(refusal)


class _Page:
    """What a page was made of. A round's page has no set."""

    def __init__(self, lesson: Lesson, key: str, stage: str) -> None:
        if (handout := Handout.objects.filter(key=key).first()) is None:
            raise RefusedError(
                _("Its page was not made by this nimclass. Paste it where the page was made.")
            )
        self.key, self.document = key, handout.document
        self.problem_set = set_from_json({"problems": []} | self.document)
        cards = [each.card for each in self.problem_set.problems]
        # Problems with one game share a round, whatever their starts.
        firsts: dict[tuple[str, Rules], Card] = {}
        cards = [firsts.setdefault((each.label, each.rules), each) for each in cards]
        self._cards = dict(enumerate(cards or [Card.from_json(self.document["card"])], start=1))
        self._rules = {n: json.dumps(card.to_json()) for n, card in self._cards.items()}
        self._is_after = self.document.get("stage") == Stage.AFTER
        explained = {c.rules for c in self._cards.values() if was_explained(lesson, c.rules)}
        self.asks_stage = self._is_after or bool(explained)
        if stage and self.asks_stage:
            explained = {card.rules for card in self._cards.values() if stage == Stage.AFTER}
        self._explained = explained

    @cached_property
    def asked(self) -> str:
        return what_is_asked(self.problem_set)

    def cells(self, game: SentGame, called: Callable[[str], str]) -> Cells:
        """A round's game goes back to it, unless it was played at the other stage."""
        if (card := self._cards.get(game.problem)) is None or "" in (game.first, game.second):
            raise _not_on_page()
        computer = "first" if game.first is None else "second" if game.second is None else ""
        is_after = card.rules in self._explained
        own_round = self.document if is_after == self._is_after else {}
        return Cells(
            game=card.label,
            rules=self._rules[game.problem],
            first=called(game.first) if game.first else "",
            second=called(game.second) if game.second else "",
            positions=game.positions,
            round=own_round.get("label", _("From home")),
            stage=Stage.AFTER if is_after else own_round.get("stage", ""),
            computer=computer,
            level=PERFECT.key if computer else "",
            challenge="yes" if self.document.get("challenge") else "",
            id="g" + fingerprint([self.key, game.id]),
            from_home="yes",
        )

    def answer(self, sent: SentAnswer) -> Answer:
        problems, start = self.problem_set.problems, parse_heaps(sent.start)
        variants = (
            variants_of(problems[sent.problem - 1]) if 0 < sent.problem <= len(problems) else []
        )
        problem = next((each for each in variants if each.card.heaps == start), None)
        winner = Seat(sent.winner) if sent.winner else None
        # A pupil may have said "the first player", and shown no move.
        if problem is None or not (
            (winner and not sent.written) or check(problem, winner, sent.written, True).understood
        ):
            raise _not_on_page()
        return Answer(number=sent.problem, start=[*start], winner=sent.winner, written=sent.written)


def what_is_asked(problem_set: ProblemSet) -> str:
    """Equal for a set and for the same with its words corrected."""
    return fingerprint([each.asked for each in problem_set.problems])


def from_home(lesson: Lesson, pasted: str, choices: Mapping[str, str]) -> FromHome:
    """`choices` are those of the preview: who each stranger is, and the "stage"."""
    if lesson.school_class.simulated:
        raise RefusedError(_("This class is simulated, so real games cannot be added to it."))
    texts, refusals = read_home_texts(pasted)
    if sum(len(text.games) + len(text.answers) for text in texts) > 10 * SMALL.rows:
        raise _too_many()
    home = FromHome(len(texts), refusals, TypedNames(lesson.school_class, texts, choices))
    home.stage = choices.get("stage", "")
    page_of, pages = cache(lambda key: _Page(lesson, key, home.stage)), []
    for text in texts:
        with home.refusing(text.sender):
            pages.append((text, page_of(text.page)))
    home.asks_stage = any(page.asks_stage for text, page in pages if text.games)
    home.other_lessons = {page.document.get("lesson", lesson.pk) for _text, page in pages} - {
        lesson.pk
    }
    _read_games(home, pages)
    _read_answers(home, pages, lesson)
    return home


def _read_games(home: FromHome, pages: list[tuple[HomeText, _Page]]) -> None:
    """A game that was sent several times counts once, at its longest."""
    reader, games = RowReader(), dict[str, tuple[Record, RowFault]]()
    for text, page in pages:
        called = partial(home.names.called, text)
        for number, game in enumerate(text.games, start=1):
            with home.refusing(text.sender, _("Game %(number)d.") % {"number": number}):
                if isinstance(record := reader.read(page.cells(game, called)), list):
                    raise record[0] if record else _not_on_page()
                check_playable(record.card.starting_from(record.positions[0].heaps))
                earlier, _place = games.get(record.id, (record, None))
                if len(record.positions) >= len(earlier.positions):
                    place = GamePlace(number, shortened(game.positions), "", text.sender)
                    games[record.id] = record, place
    if len(games) > SMALL.rows:
        raise _too_many()
    home.file.records = [record for record, _place in games.values()]
    home.file.places = [place for _record, place in games.values()]


def _read_answers(home: FromHome, pages: list[tuple[HomeText, _Page]], lesson: Lesson) -> None:
    """Only a first answer counts, whichever of the class's lessons has it."""
    quizzes = Quiz.objects.filter(lesson__school_class=lesson.school_class_id, step=HOMEWORK)
    asked = {quiz.pk: what_is_asked(quiz.problem_set) for quiz in quizzes}
    names = {pupil.pk: name_key(str(pupil)) for pupil in home.names.pupils}
    stored = Answer.objects.filter(quiz__in=asked).values_list("quiz", "pupil", "number")
    given = {(asked[quiz], names.get(pupil), number) for quiz, pupil, number in stored}
    sheets: dict[tuple[str, str], Sheet] = {}
    for text, page in pages:
        for sent in text.answers:
            name = home.names.called(text, text.sender)
            if (key := (page.asked, name_key(name), sent.problem)) not in given:
                with home.refusing(text.sender, _("Answer %(number)d.") % {"number": sent.problem}):
                    answer = page.answer(sent)
                    sheet = sheets.setdefault(key[:2], Sheet(name, page.asked, page.document, {}))
                    sheet.answers[sent.problem] = answer
                    given.add(key)
    home.sheets = [*sheets.values()]


def _not_on_page() -> RefusedError:
    return RefusedError(_("The page cannot have written this."))


def _too_many() -> RefusedError:
    message = _("These texts hold too much. Paste up to %(most)d games at a time.")
    return RefusedError(message % {"most": SMALL.rows})
