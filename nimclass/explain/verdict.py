"""Who wins from a start, in words."""

from dataclasses import dataclass

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.rules import Card
from nimclass.solver import solver_for


@dataclass(frozen=True)
class StartVerdict:
    first_wins: bool
    joke: bool
    over: bool
    moves_to_win: int | None

    @property
    def headline(self) -> str:
        if self.joke and not self.over:
            if self.first_wins:
                return _("The first player wins, however both play.")
            return _("The second player wins, however both play.")
        if self.first_wins:
            return _("With perfect play, the first player wins.")
        return _("With perfect play, the second player wins.")

    @property
    def length(self) -> str:
        if self.over:
            return _("There is no move to make: the game is already over.")
        if self.moves_to_win is None:
            return _("The game is too large to count the moves that this takes.")
        if self.moves_to_win == 0:
            return _("The first player’s very first move ends the game.")
        return ngettext(
            "The winner needs %(count)d move if the loser holds out as long as possible.",
            "The winner needs %(count)d moves if the loser holds out as long as possible.",
            self.moves_to_win,
        ) % {"count": self.moves_to_win}


def verdict_of(card: Card) -> StartVerdict:
    solver, start = solver_for(card.rules), card.start
    return StartVerdict(
        first_wins=solver.wins(start),
        joke=solver.is_joke(start),
        over=card.rules.is_over(start),
        moves_to_win=solver.moves_to_win(start),
    )
