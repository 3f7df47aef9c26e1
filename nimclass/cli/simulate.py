"""`nimclass simulate`: the records of a simulated class, as CSV on standard output."""

import argparse
import sys

from nimclass.cli.solve import find_cards
from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.records import parse_heaps, records_csv
from nimclass.rules import Card


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=_("a game's slug, or a JSON file with a card"))
    parser.add_argument("--heaps", metavar="3,5,7", help=_("a start other than the usual one"))
    parser.add_argument("--pupils", metavar="N", type=int, default=30, help=_("the class's size"))
    parser.add_argument("--games", metavar="N", type=int, default=60, help=_("the games in all"))
    parser.add_argument(
        "--skill", metavar="S", type=float, default=0.0, help=_("from 0 (random) to 1 (perfect)")
    )
    parser.add_argument(
        "--seed", metavar="K", type=int, default=0, help=_("the same seed gives the same games")
    )


def run(options: argparse.Namespace) -> None:
    card = _card(options.game)
    if options.heaps is not None:
        card = card.starting_from(parse_heaps(options.heaps) or (0,))

    from nimclass.stats import simulate_class  # loads pandas, which --help should not wait for

    records = simulate_class(card, options.pupils, options.games, options.skill, options.seed)
    sys.stdout.flush()
    sys.stdout.buffer.write(records_csv(records, for_excel=False))


def _card(game: str) -> Card:
    cards = find_cards(game)
    if len(cards) != 1:
        raise NimclassError(_("A simulation needs a file with exactly one game card."))
    return cards[0]
