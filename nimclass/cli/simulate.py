"""`nimclass simulate`: the records of a simulated class, as CSV on standard output."""

import argparse
import sys

from nimclass.cli.console import progress_shown
from nimclass.cli.solve import find_cards
from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.plans import MODEL_CLASSES, TYPICAL, simulate_class, simulate_plan
from nimclass.records import Record, parse_heaps, records_csv
from nimclass.rules import Card

USUAL_GAMES = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pupils", metavar="N", type=int, default=30, help=_("the class's size"))
    parser.add_argument(
        "--seed", metavar="K", type=int, default=0, help=_("the same seed gives the same games")
    )
    game = parser.add_argument_group(_("one game"))
    game.add_argument(
        "game", metavar="GAME", nargs="?", help=_("a game's slug, or a JSON file with a card")
    )
    game.add_argument(
        "--heaps", metavar="3,5,7", help=_("a starting position other than the usual one")
    )
    game.add_argument("--games", metavar="N", type=int, help=_("the games in all"))
    game.add_argument("--skill", metavar="S", type=float, help=_("from 0 (random) to 1 (perfect)"))
    plan = parser.add_argument_group(_("a whole lesson"))
    plan.add_argument("--plan", metavar="SLUG", help=_("a ready plan, such as is-it-chance"))
    plan.add_argument(
        "--class",
        dest="model",
        metavar="|".join(MODEL_CLASSES),
        help=_("how the simulated pupils play"),
    )
    plan.add_argument("--matches", action="store_true", help=_("with matches, and no phones"))


def run(options: argparse.Namespace) -> None:
    if (options.game is None) == (options.plan is None):
        raise NimclassError(
            _("Name either a game or a plan: “simulate nim” or “simulate --plan is-it-chance”.")
        )
    with progress_shown():
        records = _one_game(options) if options.plan is None else _whole_lesson(options)
        written = records_csv(records, for_excel=False)
    sys.stdout.flush()
    sys.stdout.buffer.write(written)


def _whole_lesson(options: argparse.Namespace) -> list[Record]:
    for name in ("heaps", "games", "skill"):
        if getattr(options, name) is not None:
            raise NimclassError(
                _("%(option)s does not go with --plan, which has its own games and pupils.")
                % {"option": f"--{name}"}
            )
    model = TYPICAL.key if options.model is None else options.model
    return simulate_plan(options.plan, options.pupils, model, options.seed, options.matches)


def _one_game(options: argparse.Namespace) -> list[Record]:
    if options.model is not None:
        raise NimclassError(_("--class goes with --plan. For one game, use --skill."))
    if options.matches:
        raise NimclassError(_("--matches goes with --plan."))
    card = _card(options.game)
    if options.heaps is not None:
        card = card.starting_from(parse_heaps(options.heaps))
    games = USUAL_GAMES if options.games is None else options.games
    return simulate_class(card, options.pupils, games, options.skill or 0.0, options.seed)


def _card(game: str) -> Card:
    cards = find_cards(game)
    if len(cards) != 1:
        raise NimclassError(_("A simulation needs a file with exactly one game card."))
    return cards[0]
