"""How often each ready plan lets a simulated class reach "not chance" by wins alone.

    python -m benchmarks.plans [--classes N] [--matches] [SLUG ...]

The planner draws 1,000 classes from exact probabilities. With --classes, that many are instead
played out in full, with seeds from 0, as `nimclass simulate --plan` plays them. That takes minutes.
With --matches, small classes are played out in full, and judged by wins and moves together.
"""

import argparse
from collections.abc import Sequence
from statistics import mean

from nimclass.plans import MODEL_CLASSES, TYPICAL, ready_plans, simulate_plan, with_matches
from nimclass.plans.simulation import simulate_lesson, simulate_with_matches
from nimclass.records import Record, Stage
from nimclass.rules import Seat
from nimclass.stats import Verdict, analyse, finding
from nimclass.stats.outcomes import odds_of
from nimclass.stats.planner import by_wins, first_look

PUPILS = 28
MODELS = ("typical", "young", "random")
LEFT_OUT = ("whole-study", "skill-or-luck")  # six of the others, and one with no sure winner
SMALL_CLASSES = ((6, "typical"), (14, "young"), (6, "young"), (14, "random"))


def between_pupils(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if not (record.computer or record.dice)]


def wins_convince(records: Sequence[Record]) -> bool:
    """The verdict of `outcomes`, without the rest of the analysis, which takes far longer."""
    games = [
        (game, odds_of(game.card.rules, game.positions[0])) for game in between_pupils(records)
    ]
    hits = [game.winner is odds.favourite for game, odds in games if odds.testable]
    chances = [odds.chance for _game, odds in games if odds.testable]
    return finding(hits, chances).verdict is Verdict.NOT_CHANCE


def moves_a_pair(records: Sequence[Record]) -> float:
    return sum(len(game.positions) - 1 for game in records if not game.computer) / (PUPILS // 2)


def first_favoured(records: Sequence[Record]) -> float:
    starts = (odds_of(game.card.rules, game.positions[0]) for game in between_pupils(records))
    return mean(odds.favourite is Seat.FIRST for odds in starts)


def shares(slug: str, model: str, classes: int | None) -> list[float]:
    """The share of classes with a verdict by wins: at the first look, and at the end."""
    if classes is None:
        rounds = ready_plans()[slug].rounds
        parts = (first_look(rounds), rounds)
        return [by_wins(part, PUPILS, MODEL_CLASSES[model]) for part in parts]
    lessons = [simulate_plan(slug, PUPILS, model, seed) for seed in range(classes)]
    early = [[game for game in lesson if game.stage is Stage.BEFORE] for lesson in lessons]
    return [mean(map(wins_convince, each)) for each in (early, lessons)]


def row(slug: str, classes: int | None) -> list[str]:
    lessons = [simulate_plan(slug, PUPILS, "typical", seed) for seed in range(3)]
    moves = mean(moves_a_pair(between_pupils(lesson)) for lesson in lessons)
    return [
        f"`{slug}`",
        f"{moves:.0f} ({mean(map(moves_a_pair, lessons)):.0f})",
        f"{first_favoured(lessons[0]):.0%}",
        *(", ".join(map("{:.0%}".format, shares(slug, key, classes))) for key in MODELS),
    ]


def convinced_with_matches(slug: str, pupils: int, model: str, classes: int) -> float:
    rounds = with_matches(ready_plans()[slug].rounds)
    lessons = (
        simulate_with_matches(rounds, pupils, MODEL_CLASSES[model], s) for s in range(classes)
    )
    return mean(analyse(lesson).overall.verdict is Verdict.NOT_CHANCE for lesson in lessons)


def moves_with_matches(slug: str) -> float:
    """A typical pair's moves, which the records of a lesson with matches leave out."""
    rounds = [each for each in with_matches(ready_plans()[slug].rounds) if each.kind != "challenge"]
    return mean(moves_a_pair(simulate_lesson(rounds, PUPILS, TYPICAL, seed)) for seed in range(3))


def row_with_matches(slug: str, classes: int | None) -> list[str]:
    found = (convinced_with_matches(slug, *each, classes or 200) for each in SMALL_CLASSES)
    return [f"`{slug}`", f"{moves_with_matches(slug):.0f}", *map("{:.0%}".format, found)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slugs", nargs="*", metavar="SLUG")
    parser.add_argument("--classes", type=int)
    parser.add_argument("--matches", action="store_true")
    options = parser.parse_args()
    if options.matches:
        print("| Plan | Moves a pair |", " | ".join(f"{n} {key}" for n, key in SMALL_CLASSES), "|")
    else:
        print("| Plan | Moves a pair (with dice) | Favour the first |", " | ".join(MODELS), "|")
    cells = row_with_matches if options.matches else row
    for slug in options.slugs or [each for each in ready_plans() if each not in LEFT_OUT]:
        print("|", " | ".join(cells(slug, options.classes)), "|", flush=True)


if __name__ == "__main__":
    main()
