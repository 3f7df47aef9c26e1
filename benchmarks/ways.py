"""How often simulated pupils in the first lesson get a way of playing, and how often their own.

python -m benchmarks.ways
"""

from dataclasses import replace
from itertools import cycle
from random import Random
from statistics import mean

from nimclass.plans import ready_plans
from nimclass.plans.simulation import Named, play_round, simulated_names
from nimclass.records import Stage
from nimclass.solver import WAYS
from nimclass.stats import analyse
from nimclass.stats.ways import UNCLEAR

PUPILS, CLASSES = 28, 100


def found_ways(follows: float, seed: int) -> dict[Stage, list[tuple[str, str]]]:
    """Each pupil's true and found way, in a class that has all seven in equal shares."""
    rng, ways = Random(seed), cycle(WAYS.values() if follows else [WAYS["random"]])
    pupils = [Named(name, replace(next(ways), skill=follows)) for name in simulated_names(PUPILS)]
    rounds = ready_plans()["is-it-chance"].rounds
    games = [game for each in rounds for game in play_round(each, rng.sample(pupils, PUPILS), rng)]
    found = analyse(games).ways
    return {stage: [(p.player.key, found[p.name][stage]) for p in pupils] for stage in Stage}


def main() -> None:
    print("| Follow their way | Stage | Get a way | Of those, rightly |")
    for follows in (0.95, 0.75, 0):
        classes = [found_ways(follows, seed) for seed in range(CLASSES)]
        for stage in Stage:
            pairs = [pair for each in classes for pair in each[stage]]
            clear = [found == true for true, found in pairs if found != UNCLEAR]
            print(
                f"| {follows:.0%} | {stage} | {len(clear) / len(pairs):.0%} | {mean(clear):.0%} |"
            )


if __name__ == "__main__":
    main()
