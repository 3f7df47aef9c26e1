"""The challenge: a ladder of starts, each played against the perfect computer.

A challenge round's starts are the rungs. After the explanation, those who finish an earlier round
of the same game may begin the ladder there, so a ladder's games can lie in several rounds.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from experiments.models import Attendance, Match, Round
from nimclass.records import Stage
from nimclass.rules import Heaps


@dataclass(frozen=True)
class Climb:
    """One pupil's way up a ladder."""

    rungs: list[Heaps]
    won: int  # how many of the rungs
    tries: int

    @property
    def at_top(self) -> bool:
        return self.won == len(self.rungs)

    @property
    def start(self) -> Heaps:
        """What the pupil plays next. The top rung can be played again."""
        return self.rungs[min(self.won, len(self.rungs) - 1)]


@dataclass(frozen=True)
class ChallengeResult:
    """How a class has done in a challenge, counted in pupils.

    Only `first_try` compares one challenge with another. With more tries, a pupil can copy the
    computer's moves or find the win by trial and error, and a longer round gives more tries.
    """

    who: set[int | str]  # a pupil's id, or that of a game whose player has no name
    beat: int  # won at any try
    first_try: int  # won their very first game
    rungs: list[tuple[Heaps, int]]  # each start, and how many have won it

    @property
    def took_part(self) -> int:
        return len(self.who)


def challenge_result(ladder: Round) -> ChallengeResult:
    """How the class has done in a challenge round. Games with hints do not count."""
    games: dict[int | str, list[Match]] = defaultdict(list)
    counted = Match.objects.filter(challenge=True, excluded=False, hints=False)
    for game in counted.filter(round__in=rounds_of(ladder)):
        games[game.first_id or game.second_id or game.uid].append(game)
    climbs = [_climb(ladder, own) for own in games.values()]
    return ChallengeResult(
        who=set(games),
        beat=sum(any(map(_is_won, own)) for own in games.values()),
        first_try=sum(_is_won(own[0]) for own in games.values()),
        rungs=[
            (start, sum(climb.won > below for climb in climbs))
            for below, start in enumerate(ladder.starts)
        ],
    )


def climb_of(attendance: Attendance, ladder: Round, games: Iterable[Match]) -> Climb:
    """The pupil's way, from their own among these games of the challenge.

    A rung that was won with hints is won only for as long as the pupil has hints.
    """
    rounds = rounds_of(ladder)
    own = [game for game in games if attendance.pupil_id in game.pupil_ids]
    return _climb(
        ladder,
        [game for game in own if game.round_id in rounds and (attendance.hints or not game.hints)],
    )


def ladder_from(round_: Round) -> Round | None:
    """The challenge round whose ladder can be climbed during this round, if any."""
    return _ladder_among(round_, round_.lesson.class_rounds)


def _ladder_among(round_: Round, rounds: Iterable[Round]) -> Round | None:
    if round_.kind == Round.Kind.CHALLENGE:
        return round_
    if round_.kind != Round.Kind.PAIRS or round_.stage != Stage.AFTER:
        return None
    later = (each for each in rounds if each.number > round_.number)
    ladder = next((each for each in later if each.kind == Round.Kind.CHALLENGE), None)
    fits = ladder and ladder.stage == Stage.AFTER and ladder.card.rules == round_.card.rules
    return ladder if fits else None


def rounds_of(ladder: Round) -> list[int]:
    """The ids of the rounds in which this ladder's games can lie."""
    if ladder.stage != Stage.AFTER:
        return [ladder.pk]
    rounds = ladder.lesson.class_rounds
    return [ladder.pk, *(each.pk for each in rounds if _ladder_among(each, rounds) == ladder)]


def _is_won(game: Match) -> bool:
    return bool(game.winner) and game.winner != game.computer


def _climb(ladder: Round, games: list[Match]) -> Climb:
    rungs, won = ladder.starts, 0
    for game in games:
        won += _is_won(game) and won < len(rungs) and tuple(game.start) == rungs[won]
    return Climb(rungs, won, len(games))
