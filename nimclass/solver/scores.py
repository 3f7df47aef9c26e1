"""A position's worth to the player who moves *to* it, as one number: the higher the better.

It is positive when that player wins, and a step nearer to zero for each move left to play. So a
position whose best move scores s itself scores sign(s) − s.
"""

from nimclass.rules import Rules

_ENDED = 1 << 29


def end_score(rules: Rules) -> int:
    return -_ENDED if rules.misere else _ENDED


def plies_of(score: int) -> int:
    return _ENDED - abs(score)
