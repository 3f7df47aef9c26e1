"""A plan as JSON, which docs/developers/files.md describes, and the ready plans' files."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from nimclass.errors import NimclassError
from nimclass.i18n import get_language
from nimclass.i18n import gettext as _
from nimclass.plans.rounds import ANY_LANGUAGE, LessonPlan, PlannedRound, RoundKind, text_of
from nimclass.problems import check_set, set_from_json, set_to_json
from nimclass.problems.documents import MAX_TITLE_LENGTH, read_text
from nimclass.records import Stage
from nimclass.records.envelope import FileKind, unwrap, wrap
from nimclass.records.errors import FileError
from nimclass.resources import FIXTURES_DIR
from nimclass.rules import Card, builtin_cards
from nimclass.rules.fields import one_of, plain_text, quoted, true_or_false, whole_number
from nimclass.solver import LEVELS, solved_in_time

MAX_ROUNDS = 500
MAX_STARTS = 30
MAX_GAMES_PER_PAIR = 20
MAX_MINUTES = 180
MAX_NOTE_LENGTH = 1_000
READY = (
    "is-it-chance",
    "joke",
    "symmetry",
    "complement",
    "graph",
    "misere",
    "binary",
    "whole-study",
    "exam-games",
    "skill-or-luck",
)
STEPS = (
    *("join", "warm-up", "vote", "play", "look", "conjecture", "explain"),
    *("revote", "compare", "exit"),
)
FLAGS = ("new_start_each_game", "on_table", "vote")
SETTINGS = ("kind", "stage", "games_per_pair", *FLAGS, "computer_level", "notes")


def plan_file(plan: LessonPlan, library: Mapping[str, Card]) -> dict[str, Any]:
    """The file's JSON. A game that `library` still has is written with its usual start."""
    rounds = []
    for round_ in plan.rounds:
        known = library.get(round_.card.slug)
        card = known if known and known.rules == round_.rules else round_.card
        notes = {
            step: entry | {"note": entry["note"].get(ANY_LANGUAGE, entry["note"])}
            for step, entry in round_.notes.items()
        }
        rounds.append(round_to_json(replace(round_, card=card, notes=notes)))
    fields = {"title": plan.title, "summary": plan.summary, "rounds": rounds}
    questions = {"exit_questions": plan.exit_set_json} if plan.exit_set_json else {}
    return wrap(FileKind.PLAN, fields | questions)


def round_to_json(round_: PlannedRound) -> dict[str, Any]:
    settings = {name: getattr(round_, name) for name in SETTINGS} | {"stage": round_.stored_stage}
    return {"game": round_.card.to_json(), "starts": [*map(list, round_.starts)], **settings}


def read_plan(data: bytes) -> tuple[LessonPlan, list[Card]]:
    """A file's plan, solved, and each round's game with its usual start. Raises NimclassError."""
    fields = _fields(data)
    plan = solved_in_time(lambda: _plan(fields, check=True))
    return plan, [_game(entry["game"]) for entry in fields["rounds"]]


def ready_plans() -> Mapping[str, LessonPlan]:
    """The plans in fixtures/plans/ by slug, with titles and summaries in the current language."""
    return _ready_plans(get_language())


@cache
def _ready_plans(language: str) -> Mapping[str, LessonPlan]:
    return {slug: replace(_plan(_ready_fields(slug), check=False), key=slug) for slug in READY}


def _ready_fields(slug: str) -> dict[str, Any]:
    return _fields((FIXTURES_DIR / "plans" / f"{slug}.json").read_bytes())


def _fields(data: bytes) -> dict[str, Any]:
    """A file's keys, with each ready plan that it names replaced by that plan's rounds."""
    keys = ("title", "summary", "rounds", "exit_questions")
    fields = _object(unwrap(data, FileKind.PLAN), "plan", keys)
    rounds: list[Any] = []
    for entry in _list(fields.get("rounds"), "rounds", MAX_ROUNDS):
        rounds += _ready_fields(entry)["rounds"] if entry in READY else [entry]
    return fields | {"rounds": _list(rounds, "rounds", MAX_ROUNDS)}


def _plan(fields: dict[str, Any], check: bool) -> LessonPlan:
    titles = _texts(fields.get("title"), "title", MAX_TITLE_LENGTH)
    titles = {code: plain_text(text, "title", MAX_TITLE_LENGTH) for code, text in titles.items()}
    if not (title := text_of(titles)):
        raise FileError(_("The plan needs a name in “title”."))
    rounds = []
    for number, entry in enumerate(fields["rounds"], start=1):
        try:
            rounds.append(round_from_json(entry, check))
        except NimclassError as error:
            values = {"number": number, "reason": error}
            raise FileError(_("Round %(number)d: %(reason)s") % values) from error
    summary = text_of(_texts(fields.get("summary"), "summary"))
    return LessonPlan(title, summary, rounds, _exit_set(fields.get("exit_questions")), titles)


def round_from_json(entry: Any, check: bool = False) -> PlannedRound:
    """Reads a round. Its starts are trusted, unless `check` solves them. Raises NimclassError."""
    fields = _object(entry, "rounds", ("game", "starts", *SETTINGS))
    game, level = _game(fields.get("game")), fields.get("computer_level", "")
    stage, levels = fields.get("stage", Stage.BEFORE), list(LEVELS)
    games = fields.get("games_per_pair", PlannedRound.games_per_pair)
    notes = _object(fields.get("notes", {}), "notes", STEPS)
    round_ = PlannedRound(
        game,
        (game.heaps,),
        Stage.BEFORE if stage == "" else Stage(one_of(stage, "stage", [*Stage])),
        whole_number(games, "games_per_pair", most=MAX_GAMES_PER_PAIR),
        RoundKind(one_of(fields.get("kind", RoundKind.PAIRS), "kind", [*RoundKind])),
        computer_level="" if level == "" else one_of(level, "computer_level", levels),
        notes={step: _note(note) for step, note in notes.items()},
        has_stage=stage != "",
        **{name: true_or_false(fields.get(name, False), name) for name in FLAGS},
    )
    if check:
        return round_.with_game(game, _list(fields.get("starts", []), "starts", MAX_STARTS))
    starts = tuple(map(tuple, fields.get("starts") or round_.starts))
    return replace(round_, card=game.starting_from(starts[0]), starts=starts)


def _game(value: Any) -> Card:
    cards = builtin_cards()
    is_slug = isinstance(value, str)
    return cards[one_of(value, "game", [*cards])] if is_slug else Card.from_json(value)


def _note(entry: Any) -> dict[str, Any]:
    fields = _object(entry, "notes", ("minutes", "note"))
    if (minutes := fields.get("minutes")) is not None:
        minutes = whole_number(minutes, "minutes", most=MAX_MINUTES)
    return {"minutes": minutes, "note": _texts(fields.get("note"), "note")}


def _exit_set(document: Any) -> dict[str, Any] | None:
    if document is None:
        return None
    try:
        check_set(problem_set := set_from_json(document))
    except NimclassError as error:
        raise FileError(_("Exit questions: %(reason)s") % {"reason": error}) from error
    return set_to_json(problem_set) if problem_set.problems else None


def _object(value: Any, field: str, keys: Collection[str]) -> dict[str, Any]:
    """The object without its nulls. A key that is not known may be a misprint, so it is refused."""
    if not isinstance(value, dict):
        message = _("“%(field)s” needs a JSON object, not %(value)s.")
        raise FileError(message % {"field": field, "value": quoted(value)})
    if unknown := [key for key in value if key not in keys]:
        message = _("The key %(key)s is not known here. The known ones are %(keys)s.")
        raise FileError(message % {"key": quoted(unknown[0]), "keys": ", ".join(keys)})
    return {key: each for key, each in value.items() if each is not None}


def _list(value: Any, field: str, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        message = _("“%(field)s” needs a list no longer than %(most)d.")
        raise FileError(message % {"field": field, "most": most})
    return value


def _texts(value: Any, field: str, most: int = MAX_NOTE_LENGTH) -> dict[str, str]:
    """A plain text or {language: text}, as {language: text}."""
    texts = value if isinstance(value, dict) else {ANY_LANGUAGE: value}
    return {plain_text(code, field, 10): read_text(texts[code], field, most) for code in texts}
