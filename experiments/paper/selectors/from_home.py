"""What texts from home would add to a lesson: games as a file's rows, and first answers."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from experiments.classes.selectors import ClassNames
from experiments.errors import RefusedError
from experiments.lessons.selectors.explaining import was_explained
from experiments.models import Answer, Handout, Lesson, Pupil, Quiz
from experiments.models.classes import name_digest
from experiments.models.questions import HOMEWORK
from experiments.paper.likeness import pupils_in
from experiments.web.seen import fingerprint
from nimclass.errors import NimclassError
from nimclass.problems import ProblemSet, check, set_from_json, variants_of
from nimclass.records import Record, Stage, parse_heaps
from nimclass.records.columns import Cells
from nimclass.records.errors import RowFault, shortened
from nimclass.records.home_texts import HomeText, Refusal, SentAnswer, SentGame, read_home_texts
from nimclass.records.limits import SMALL
from nimclass.records.names import name_key, one_spelling
from nimclass.records.reading import RecordsFile
from nimclass.records.rows import RowReader
from nimclass.rules import Card, Rules, Seat
from nimclass.solver import PERFECT, check_playable

MOST_STRANGERS = 200  # that the preview asks about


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
    class_list: list[Pupil]
    file: RecordsFile = field(default_factory=RecordsFile)
    sheets: list[Sheet] = field(default_factory=list)
    names: dict[str, list[str]] = field(default_factory=dict)  # as `readings_of` gives them
    # The typed names that the class lacks, each with the pupil whom it is taken for.
    strangers: dict[str, Pupil | None] = field(default_factory=dict)

    @contextmanager
    def refusing(self, name: str, what: str = "") -> Iterator[None]:
        """One pupil's fault stops nobody else's games."""
        try:
            yield
        except NimclassError as error:
            if (refusal := Refusal(name, f"{what} {error}".strip())) not in self.refusals:
                self.refusals.append(refusal)


class _Page:
    """What a page was made of. A round's page has no set."""

    def __init__(self, lesson: Lesson, key: str) -> None:
        if (handout := Handout.objects.filter(key=key).first()) is None:
            raise RefusedError(
                _("Its page was not made by this nimclass. Paste it where the page was made.")
            )
        self.key, self.document = key, handout.document
        self._stage = cache(lambda rules: Stage.AFTER if was_explained(lesson, rules) else "")
        self.problem_set = set_from_json({"problems": []} | self.document)
        cards = [each.card for each in self.problem_set.problems]
        # Problems with one game share a round, whatever their starts.
        firsts: dict[tuple[str, Rules], Card] = {}
        cards = [firsts.setdefault((each.label, each.rules), each) for each in cards]
        self._cards = dict(enumerate(cards or [Card.from_json(self.document["card"])], start=1))

    @cached_property
    def asked(self) -> str:
        return what_is_asked(self.problem_set)

    def cells(self, game: SentGame) -> Cells:
        if (card := self._cards.get(game.problem)) is None or "" in (game.first, game.second):
            raise _not_on_page()
        computer = "first" if game.first is None else "second" if game.second is None else ""
        return Cells(
            game=card.label,
            rules=json.dumps(card.to_json()),
            first=game.first or "",
            second=game.second or "",
            positions=game.positions,
            round=self.document.get("label", _("From home")),
            stage=self.document.get("stage", self._stage(card.rules)),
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
        if problem is None or not check(problem, winner, sent.written, kept=True).understood:
            raise _not_on_page()
        return Answer(number=sent.problem, start=[*start], winner=sent.winner, written=sent.written)


def what_is_asked(problem_set: ProblemSet) -> str:
    """Equal for a set and for the same with its words corrected."""
    return fingerprint([each.asked for each in problem_set.problems])


def from_home(lesson: Lesson, pasted: str, same: Mapping[str, str]) -> FromHome:
    """`same` has the id of the pupil whom a typed name means, or "" for a new pupil."""
    if lesson.school_class.simulated:
        raise RefusedError(_("This class is simulated, so real games cannot be added to it."))
    texts, refusals = read_home_texts(pasted)
    if sum(len(text.games) + len(text.answers) for text in texts) > 10 * SMALL.rows:
        raise _too_many()
    known, page_of = ClassNames(lesson.school_class), cache(lambda key: _Page(lesson, key))
    home, pages = FromHome(len(texts), refusals, known.pupils), []
    for text in texts:
        with home.refusing(text.sender):
            pages.append((text, page_of(text.page)))
    _read_games(home, pages)
    typed = [name for record in home.file.records for name in pupils_in(record)]
    _find_pupils(home, known, [*typed, *(text.sender for text, _page in pages)], same)
    _read_answers(home, pages, lesson)
    return home


def _read_games(home: FromHome, pages: list[tuple[HomeText, _Page]]) -> None:
    """A game that was sent several times counts once, at its longest."""
    reader, games = RowReader(), dict[str, tuple[Record, RowFault]]()
    for text, page in pages:
        for number, game in enumerate(text.games, start=1):
            with home.refusing(text.sender, _("Game %(number)d.") % {"number": number}):
                if isinstance(record := reader.read(page.cells(game)), list):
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


def _find_pupils(
    home: FromHome, known: ClassNames, typed: Iterable[str], same: Mapping[str, str]
) -> None:
    by_id = {str(pupil.pk): pupil for pupil in known.pupils}
    once_called = {digest: pupil for pupil in known.pupils for digest in pupil.former_names}
    for name, spelling in one_spelling(typed).items():
        pupil = known.find(name) or home.strangers.get(spelling)
        if not pupil and spelling not in home.strangers and len(home.strangers) < MOST_STRANGERS:
            likely = once_called.get(name_digest(name)) or known.resembling(name)
            pupil = home.strangers[spelling] = (
                by_id.get(same[spelling]) if spelling in same else likely
            )
        home.names[name] = [str(pupil or spelling)]


def _read_answers(home: FromHome, pages: list[tuple[HomeText, _Page]], lesson: Lesson) -> None:
    """Only a first answer counts, whichever of the class's lessons has it."""
    quizzes = Quiz.objects.filter(lesson__school_class=lesson.school_class_id, step=HOMEWORK)
    asked = {quiz.pk: what_is_asked(quiz.problem_set) for quiz in quizzes}
    names = {pupil.pk: name_key(str(pupil)) for pupil in home.class_list}
    stored = Answer.objects.filter(quiz__in=asked).values_list("quiz", "pupil", "number")
    given = {(asked[quiz], names.get(pupil), number) for quiz, pupil, number in stored}
    sheets: dict[tuple[str, str], Sheet] = {}
    for text, page in pages:
        name = home.names[text.sender][0]
        for sent in text.answers:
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
