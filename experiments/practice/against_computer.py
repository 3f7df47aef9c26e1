"""A practice game against the computer. Nothing is stored: the page sends the moves so far."""

from itertools import chain, repeat
from random import Random
from typing import Any

from django.http import QueryDict
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.practice.forms import MovesForm, PracticeForm
from nimclass.report.numbers import probability
from nimclass.rules import GameState, Seat
from nimclass.solver import Player, solver_for

dice = Random()


def seed_for(game: str) -> str:
    return salted_hmac("rolls", game).hexdigest()[:32]


class Practice:
    def __init__(self, setup: PracticeForm, sent: QueryDict, seed: str = "") -> None:
        """Replays the moves that a page has `sent`. Raises NimclassError for a fault in either.

        Without a `seed`, the rolls follow from the page's name for the game and the secret key.
        """
        self.seed = seed or seed_for(f"practice {sent.get('rolls', '')}")
        played = MovesForm(sent)
        for errors in (*setup.errors.values(), *played.errors.values()):
            raise RefusedError(str(errors[0]))
        self.seat: Seat = setup.cleaned_data["seat"]  # the person's
        self.level: Player = setup.cleaned_data["level"]
        self.states = [GameState.start(setup.card.rules, setup.card.heaps)]
        operations = chain(played.cleaned_data["operations"], repeat(""))
        for heaps, operation in zip(played.cleaned_data["moves"], operations, strict=False):
            self.states.append(self.state.play(heaps, operation))

    def to_json(self) -> dict[str, Any]:
        """The heaps as they lay at each turn, and each move's operation: see board/moves.js."""
        return {
            "boards": [state.heaps for state in self.states],
            "operations": [state.operation for state in self.states[1:]],
            "roll": self.state.roll,
            "rolled": self.state.last_roll,
        }

    @property
    def state(self) -> GameState:
        return self.states[-1].rolled(self.seed, len(self.states) - 1, self.seat.other)

    def let_computer_move(self) -> None:
        state = self.state
        if state.turn is not self.seat and state.winner is None:
            after = self.level.move(state.rules, state.position, dice)
            self.states.append(state.move_to(after))

    def hint(self) -> dict[str, str]:
        """Whether the person can win, and a winning move for those who ask for more."""
        state = self.state
        quickest = solver_for(state.rules).quickest_move(state.position)
        if quickest is None:
            return {"advice": _("This position is losing. Play on: the computer may slip.")}
        heaps = state.written_move(state.move_to(quickest))
        advice = _("There is a winning move here.")
        if state.roll:
            advice = _("With the best move, your probability of winning is %(share)s.")
            advice %= {"share": probability(solver_for(state.rules).perfect(state.position))}
        return {"advice": advice, "move": _("Leave %(heaps)s.") % {"heaps": heaps}}
