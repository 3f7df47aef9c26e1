"""A whole lesson, played by model pupils."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.plans.files import ready_plans
from nimclass.plans.pupils import MODEL_CLASSES, ModelClass, ModelPupil
from nimclass.plans.rounds import PlannedRound, RoundKind
from nimclass.records import Record
from nimclass.rules import GameState, Heaps, Position, Rules, Seat
from nimclass.solver import LEVELS, Level, choose_move

MOST_PUPILS = 10_000
# The computer when a die plays, as the partner of the odd pupil out, and in a challenge.
DIE, PARTNER, PERFECT = LEVELS[0], LEVELS[len(LEVELS) // 2], LEVELS[-1]

Player = Callable[[Rules, Position, Random], Position]


class Named(NamedTuple):
    name: str
    pupil: ModelPupil


def simulate_plan(slug: str, pupils: int, model: str, seed: int) -> list[Record]:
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
    return simulate_lesson(ready_plans()[slug].rounds, pupils, MODEL_CLASSES[model], seed)


def simulate_lesson(
    rounds: Sequence[PlannedRound], pupils: int, model: ModelClass, seed: int
) -> list[Record]:
    """The games of these rounds, labelled as simulated. Each round has new pairs."""
    rng = Random(seed)
    names = simulated_names(pupils)
    everyone = list(map(Named, names, model.draw(pupils, rng)))
    records: list[Record] = []
    for number, round_ in enumerate(rounds, start=1):
        if round_.kind is RoundKind.CHALLENGE:
            games = [game for named in everyone for game in climb(round_, named, rng)]
        else:
            computer = DIE if round_.kind is RoundKind.DICE else PARTNER
            seated: list[Named | Level] = [*rng.sample(everyone, pupils), computer]
            pairs = enumerate(zip(seated[::2], seated[1::2], strict=False))
            games = [game for pair, two in pairs for game in series(round_, pair, *two, rng)]
        records += [replace(game, round=str(number)) for game in games]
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


def series(
    round_: PlannedRound, pair: int, one: Named | Level, other: Named | Level, rng: Random
) -> Iterator[Record]:
    """A pair's games. Partners swap seats after each."""
    first, second = rng.sample([one, other], 2)
    for start in round_.starts_of(pair):
        yield _game(round_, start, {Seat.FIRST: first, Seat.SECOND: second}, rng)
        first, second = second, first


def climb(round_: PlannedRound, named: Named, rng: Random) -> Iterator[Record]:
    """A pupil's challenge games. A win leads to the next rung, and a loss to another try."""
    rung = 0
    for _try in range(round_.games_per_pair):
        start = round_.starts[min(rung, len(round_.starts) - 1)]
        seat = named.pupil.seat(round_.rules, round_.rules.position(start), round_.stage, rng)
        game = _game(round_, start, {seat: named, seat.other: PERFECT}, rng)
        yield game
        rung += game.winner is seat


def play_out(
    rules: Rules, start: Heaps, players: Mapping[Seat, Player], rng: Random
) -> tuple[tuple[Position, ...], Seat]:
    """Every position of one game, and its winner."""
    state = GameState.start(rules, start)
    positions = [state.position]
    while not (winner := state.winner):
        after = players[state.turn](rules, state.position, rng)
        state = state.after(after.heaps, after.operation)
        positions.append(state.position)
    return tuple(positions), winner


def skilled_player(skill: float) -> Player:
    return lambda rules, position, rng: choose_move(rules, position, skill, rng)


def _game(
    round_: PlannedRound, start: Heaps, seats: Mapping[Seat, Named | Level], rng: Random
) -> Record:
    players = {seat: _player(round_, who) for seat, who in seats.items()}
    names = {s: who.name if isinstance(who, Named) else _("Computer") for s, who in seats.items()}
    levels = {seat: who.key for seat, who in seats.items() if isinstance(who, Level)}
    computer, level = next(iter(levels.items()), (None, ""))
    return Record(
        round_.card,
        names[Seat.FIRST],
        names[Seat.SECOND],
        *play_out(round_.rules, start, players, rng),
        stage=round_.stage,
        computer=computer,
        level=level,
        dice=round_.kind is RoundKind.DICE,
        challenge=round_.kind is RoundKind.CHALLENGE,
        simulated=True,
    )


def _player(round_: PlannedRound, who: Named | Level) -> Player:
    if round_.kind is RoundKind.DICE:
        return skilled_player(0.0)
    if isinstance(who, Level):
        return skilled_player(who.skill)
    return lambda rules, position, rng: who.pupil.move(rules, position, round_.stage, rng)
