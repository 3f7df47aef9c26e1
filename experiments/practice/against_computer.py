"""A practice game against the computer. Nothing is stored: the page sends the moves so far."""

from itertools import chain, repeat
from random import Random
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.practice.forms import MovesForm, PracticeForm
from nimclass.rules import GameState, Seat
from nimclass.solver import Player, solver_for

dice = Random()


class Practice:
    def __init__(self, setup: PracticeForm, sent: QueryDict) -> None:
        """Replays the moves that a page has `sent`. Raises NimclassError for a fault in either."""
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
        }

    @property
    def state(self) -> GameState:
        return self.states[-1]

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
        return {
            "advice": _("There is a winning move here."),
            "move": _("Leave %(heaps)s.") % {"heaps": heaps},
        }
