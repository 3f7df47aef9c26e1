"""`nimclass solve`: who wins a game, and how."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from nimclass.cli.console import warn_of_keys
from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.records import parse_heaps, parse_range, read_cards, read_file
from nimclass.rules import Card, CardError, Heaps, Seat, builtin_cards, find_builtin
from nimclass.rules.position import format_heaps
from nimclass.rules.sentences import describe_rules
from nimclass.solver import RollSolution, Solution, SolvedStart, solve, solve_table

MOST_SHOWN = 40


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game",
        metavar="GAME",
        help=_("a built-in game's slug, or a JSON file with one card or a list of cards"),
    )
    parser.add_argument(
        "--heaps",
        metavar="3,5,7",
        help=_("start from these heaps; with a range, as in 7,1..69, print a table"),
    )
    parser.add_argument(
        "--up-to",
        metavar="N",
        type=int,
        help=_("also list the losing positions whose heaps hold 1 to N stones"),
    )
    parser.add_argument(
        "--leave",
        metavar="FORMULA",
        help=_("test the rule of leaving these positions, such as “total mod 6 = 0”"),
    )
    parser.add_argument("--json", action="store_true", help=_("print one line of JSON per card"))


def run(options: Namespace) -> None:
    cards = find_cards(options.game)
    starts = None if options.heaps is None else parse_range(options.heaps)
    heaps = None if options.heaps is None or starts else parse_heaps(options.heaps)
    if starts and (options.up_to, options.leave) != (None, None):
        raise NimclassError(_("A range of heaps goes with neither --up-to nor --leave."))
    reports, refusals = [], []
    for number, card in enumerate(cards, 1):
        try:
            if starts:
                reports.append(_range_report(card, starts, options.json))
            else:
                started = card if heaps is None else card.starting_from(heaps)
                solution = solve(started, options.up_to, options.leave)
                reports.append(
                    json.dumps(solution.to_json()) if options.json else _table(started, solution)
                )
        except NimclassError as error:
            if len(cards) == 1:
                raise
            refusals.append(_("Card %(number)d: %(reason)s") % {"number": number, "reason": error})
            # A refused card keeps its line, so that line N always answers card N.
            if options.json:
                reports.append(json.dumps({"error": str(error)}))
    if len(refusals) < len(cards):
        print(("\n" if options.json else "\n\n").join(reports))
    if refusals:
        raise CardError("\n".join(refusals))


def find_cards(game: str) -> list[Card]:
    """The built-in game with this slug, or else the cards in the file with this name."""
    if card := find_builtin(game):
        return [card]
    if Path(game).suffix or Path(game).name != game or os.path.lexists(game):
        cards = read_cards(read_file(Path(game)))
        warn_of_keys(cards)
        return cards
    raise CardError(
        _("“%(game)s” is neither a file nor a built-in game. The built-in games are: %(slugs)s.")
        % {"game": game, "slugs": ", ".join(builtin_cards())}
    )


def _range_report(card: Card, starts: Sequence[Heaps], as_json: bool) -> str:
    rows = solve_table(card, starts)
    if as_json:
        return json.dumps({"table": [row.to_json() for row in rows]})
    lines = [card.title, describe_rules(card.rules, starts[0]), ""]
    for (label, blunder), alike in groupby(rows, key=lambda row: (row.label, row.blunder)):
        lines.append(f"{_span(list(alike)):28}{label:6}{'*' * blunder}".rstrip())
    labels = _("W2: the first player wins in 2 moves. L2: the second player does.")
    star = _("*: some first move lets the second player win in one.")
    return "\n".join([*lines, "", labels, star])


def _span(rows: Sequence[SolvedStart]) -> str:
    return " … ".join(dict.fromkeys(format_heaps(row.heaps) for row in (rows[0], rows[-1])))


def _shortened(items: Sequence[str]) -> str:
    if len(items) > MOST_SHOWN:
        values = {"some": " ".join(items[:MOST_SHOWN]), "count": len(items)}
        return _("%(some)s … (%(count)d in all; --json lists them)") % values
    return " ".join(items) or "—"


def _positions(positions: Iterable[Sequence[int]]) -> str:
    return _shortened([format_heaps(heaps) for heaps in positions])


def _table(card: Card, solution: Solution | RollSolution) -> str:
    rows = _sure_rows(solution) if isinstance(solution, Solution) else _roll_rows(solution)
    width = max(map(len, rows))
    lines = [f"{card.title} {format_heaps(card.heaps)}", describe_rules(card.rules, card.heaps), ""]
    return "\n".join([*lines, *(f"{label:{width}}  {value}" for label, value in rows.items())])


def _roll_rows(solution: RollSolution) -> dict[str, str]:
    by_seat = {seat: f"{wins:.1%}" for seat, wins in solution.perfect_against_random.items()}
    return {
        _("Probability that the first wins in perfect play"): f"{solution.perfect_first:.1%}",
        _("Probability that the first wins in random play"): f"{solution.chance_first:.1%}",
        _("Perfect play beats random play"): _by_seat(by_seat),
        **{
            _("Good moves after a roll of %(roll)s") % {"roll": roll}: _positions(moves)
            for roll, moves in solution.good_moves.items()
        },
    }


def _by_seat(wins: dict[str, str]) -> str:
    return _("%(first)s moving first, %(second)s moving second") % wins


def _sure_rows(solution: Solution) -> dict[str, str]:
    winner = _("the first player") if solution.winner is Seat.FIRST else _("the second player")
    if solution.joke:
        winner = _("%(winner)s, however both play") % {"winner": winner}
    chance = f"{solution.chance_first:.1%}"
    if not solution.chance_exact:
        chance = _("about %(chance)s (an estimate)") % {"chance": f"{solution.chance_first:.0%}"}
    moves = solution.moves_to_win
    rows = {
        _("Winner"): winner,
        _("Winning moves"): _positions(solution.winning_moves),
        _("Moves to win"): _("too many positions to count") if moves is None else str(moves),
        _("Probability that the first wins in random play"): chance,
    }
    if solution.losing is not None:
        rows[_("Losing positions")] = _positions(solution.losing)
    if solution.grundy is not None:
        rows[_("Grundy values from heap 0")] = _shortened([str(each) for each in solution.grundy])
    if solution.rule:
        opponents = _("The rule beats random play"), _("The rule beats perfect play")
        for label, wins in zip(opponents, solution.rule.written, strict=True):
            rows[label] = _by_seat(wins)
    return rows
