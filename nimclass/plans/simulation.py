"""Simulated pupils play: one game, a round, or a whole lesson."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle, islice, zip_longest
from math import inf
from random import Random
from typing import NamedTuple

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.plans.files import ready_plans
from nimclass.plans.matches import with_matches
from nimclass.plans.pupils import MODEL_CLASSES, ModelClass
from nimclass.plans.rounds import PlannedRound, RoundKind
from nimclass.progress import counted
from nimclass.records import Record
from nimclass.rules import Card, Heaps, Seat
from nimclass.solver import DIE, LEVELS, PERFECT, USUAL_LEVEL, Player, check_playable
from nimclass.solver.players import play_out

MOST_PUPILS = 10_000
MOST_GAMES = 1_000_000


class Named(NamedTuple):
    name: str
    player: Player


def simulate_class(card: Card, pupils: int, games: int, skill: float, seed: int) -> list[Record]:
    """`games` games in all between pupils of one skill, labelled as simulated."""
    simulated_names(pupils)  # refuses an impossible size before the players are made
    if not 1 <= games <= MOST_GAMES:
        raise NimclassError(
            _("A simulated class plays 1 to %(most)d games.") % {"most": MOST_GAMES}
        )
    if not 0 <= skill <= 1:
        raise NimclassError(_("Skill is a number from 0 (random play) to 1 (perfect play)."))
    check_playable(card)
    return list(
        counted(islice(play_on(card, [Player(skill)] * pupils, Random(seed)), games), games)
    )


def play_on(card: Card, players: Sequence[Player], rng: Random) -> Iterator[Record]:
    """Endless rounds of two games a pair. The odd pupil out gets a classmate, who plays twice."""
    seated = list(map(Named, simulated_names(len(players)), players))
    round_ = PlannedRound(card, (card.heaps,), has_stage=False)
    for number in count(1):
        rng.shuffle(seated)
        yield from play_round(round_, seated + seated[: len(seated) % 2], rng, str(number))


def simulate_plan(
    slug: str, pupils: int, model: str, seed: int, matches: bool = False
) -> list[Record]:
    """The games of a ready plan, played by the model class that is called `model`."""
    if slug not in ready_plans():
        raise NimclassError(
            _("“%(plan)s” is not a ready plan. Choose from: %(plans)s.")
            % {"plan": slug, "plans": ", ".join(ready_plans())}
        )
    if model not in MODEL_CLASSES:
        raise NimclassError(
            _("“%(model)s” is not a kind of simulated class. Choose from: %(models)s.")
            % {"model": model, "models": ", ".join(MODEL_CLASSES)}
        )
    rounds = ready_plans()[slug].rounds
    if matches:
        return simulate_with_matches(with_matches(rounds), pupils, MODEL_CLASSES[model], seed)
    return simulate_lesson(rounds, pupils, MODEL_CLASSES[model], seed)


def simulate_lesson(
    rounds: Sequence[PlannedRound], pupils: int, model: ModelClass, seed: int
) -> list[Record]:
    """The games of these rounds, labelled as simulated. Each round has new pairs."""
    rng = Random(seed)
    everyone = dict(zip(simulated_names(pupils), model.draw(pupils, rng), strict=True))
    records: list[Record] = []
    for number, round_ in enumerate(rounds, start=1):
        seated = [Named(name, pupil.at(round_.stage)) for name, pupil in everyone.items()]
        records += play_round(round_, rng.sample(seated, pupils), rng, str(number))
    return records


def simulate_with_matches(
    rounds: Sequence[PlannedRound], pupils: int, model: ModelClass, seed: int
) -> list[Record]:
    """The same with no names. Pairs leave only winners, and pupils take turns to volunteer."""
    rng = Random(seed)
    everyone = model.draw(len(simulated_names(pupils)), rng)
    volunteers, records = cycle(rng.sample(everyone, pupils)), []
    for number, round_ in enumerate(rounds, start=1):
        is_challenge = round_.kind is RoundKind.CHALLENGE
        paired = rng.sample(everyone, pupils - pupils % 2)
        for start in round_.starts_for_all:
            paired.reverse()  # partners swap seats
            playing = [next(volunteers)] if is_challenge else paired
            seated = [Named("", pupil.at(round_.stage)) for pupil in playing]
            once = replace(round_, starts=(start,), games_per_pair=1)
            for game in play_round(once, seated, rng, str(number)):
                positions = game.positions if is_challenge else game.positions[:1]
                records.append(replace(game, first="", second="", positions=positions))
    return records


def simulated_names(count: int) -> list[str]:
    """Names for a simulated class. Refuses a size that no class can have."""
    if not 2 <= count <= MOST_PUPILS:
        raise NimclassError(
            _("A simulated class has 2 to %(most)d pupils.") % {"most": MOST_PUPILS}
        )
    return [
        _("Simulated %(number)s") % {"number": str(number).zfill(len(str(count)))}
        for number in range(1, count + 1)
    ]


def play_round(
    round_: PlannedRound,
    seated: Sequence[Named | None],
    rng: Random,
    label: str = "",
    most_moves: float = inf,
) -> Iterator[Record]:
    """Every table's first game, then every second one, and so on.

    Neighbours in `seated` are partners, who swap seats after each game. An empty seat is the
    computer's. In a challenge each pupil has a table, and a win leads to the next rung.
    """
    rules, is_dice = round_.rules, round_.kind is RoundKind.DICE
    is_challenge = round_.kind is RoundKind.CHALLENGE
    level = DIE if is_dice else LEVELS.get(round_.computer_level, USUAL_LEVEL)
    computer = Named(_("Computer"), PERFECT if is_challenge else level)
    stage = round_.stage if round_.has_stage else None

    def game(start: Heaps, first: Named | None, second: Named | None) -> Record:
        seats = {Seat.FIRST: first or computer, Seat.SECOND: second or computer}
        players = {seat: DIE if is_dice else who.player for seat, who in seats.items()}
        empty = None if first and second else Seat.SECOND if first else Seat.FIRST
        return Record(
            round_.card,
            seats[Seat.FIRST].name,
            seats[Seat.SECOND].name,
            *play_out(rules, start, players, rng, most_moves),
            round=label,
            stage=stage,
            computer=empty,
            level=computer.player.key if empty else "",
            dice=is_dice,
            challenge=is_challenge,
            simulated=True,
        )

    def series(pair: int, first: Named | None, second: Named | None) -> Iterator[Record]:
        for start in round_.starts_of(pair):
            yield game(start, first, second)
            first, second = second, first

    def climb(pupil: Named) -> Iterator[Record]:
        rung = 0
        for _try in range(round_.games_per_pair):
            start = round_.starts[min(rung, len(round_.starts) - 1)]
            seat = pupil.player.seat(rules, rules.position(start), rng)
            played = game(start, pupil, None) if seat is Seat.FIRST else game(start, None, pupil)
            yield played
            rung += played.winner is seat

    if is_challenge:
        tables = [climb(pupil) for pupil in seated if pupil]
    else:
        pairs = zip_longest(seated[::2], seated[1::2])
        tables = [series(number, *pair) for number, pair in enumerate(pairs)]
    for _game in range(round_.games_per_pair):
        yield from map(next, tables)
