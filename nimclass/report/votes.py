"""What the pupils predicted, beside the truth."""

from collections.abc import Sequence
from dataclasses import dataclass

from nimclass.i18n import gettext as _
from nimclass.report import figures, numbers
from nimclass.report.blocks import Block, ReportTable
from nimclass.rules import Seat


@dataclass(frozen=True)
class Poll:
    """The votes before one round."""

    label: str
    first: int
    second: int
    luck: int
    favourite: Seat | None  # of the start that the vote was about; None with a roll
    first_wins: int  # in the pupils' games from that start
    finished: int

    @property
    def voters(self) -> int:
        return self.first + self.second + self.luck

    @property
    def right(self) -> int:
        return {Seat.FIRST: self.first, Seat.SECOND: self.second, None: self.luck}[self.favourite]

    @property
    def truth(self) -> str:
        sure = {Seat.FIRST: _("The first player wins"), Seat.SECOND: _("The second player wins")}
        return sure[self.favourite] if self.favourite else _("The rolls decide")


def votes(polls: Sequence[Poll]) -> Block:
    sentence = _("Votes for the answer that is true with perfect play: %(right)s.")
    right, voters = sum(poll.right for poll in polls), sum(poll.voters for poll in polls)
    sentence %= {"right": numbers.out_of(right, voters)}
    choices = [
        (_("The first player wins"), [poll.first for poll in polls], figures.FIRST, ""),
        (_("The second player wins"), [poll.second for poll in polls], figures.SECOND, "/"),
        (_("It is luck"), [poll.luck for poll in polls], figures.RANDOM, "."),
    ]
    traces = []
    for name, counts, colour, pattern in choices:
        shares = [count / poll.voters for count, poll in zip(counts, polls, strict=True)]
        traces.append(figures.bars(name, shares, colour))
        traces[-1]["marker"]["pattern"] = figures.pattern(pattern)
    middles = list(map(_middle_of_truth, polls))
    truth = figures.outlined_marks(_("Perfect play"), middles, "star", figures.PERFECT, 19)
    labels = [figures.row_label(poll.label) for poll in polls]
    figure = figures.rows(labels, [*traces, truth], _("Share of votes"))
    figure["layout"]["barmode"] = "stack"
    figure["layout"]["legend"]["traceorder"] = "normal"
    table = ReportTable(
        [_("Round"), *(name for name, *_rest in choices), _("Perfect play"), _("First player won")],
        [
            [
                poll.label,
                *map(str, (poll.first, poll.second, poll.luck)),
                poll.truth,
                numbers.out_of(poll.first_wins, poll.finished)
                if poll.finished
                else numbers.NOTHING,
            ]
            for poll in polls
        ],
    )
    notes = [_("The star marks the answer that is true with perfect play.")]
    return Block("votes", _("What the class predicted"), sentence, figure, table, notes)


def _middle_of_truth(poll: Poll) -> float:
    """Where the right answer's part of the bar is."""
    earlier = {Seat.FIRST: 0, Seat.SECOND: poll.first, None: poll.first + poll.second}
    return (earlier[poll.favourite] + poll.right / 2) / poll.voters
