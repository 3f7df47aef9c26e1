"""Sets for the file, and reading the file back."""

import json
import re

from nimclass.problems import Problem, ProblemSet
from nimclass.rules import Card
from tests.sure_games import SURE_CARDS

UNUSUAL = [
    {"heaps": [5, 3, 4], "moves": [{"take": [1]}, {"take_equal": [1, 2]}, {"split": "any"}]},
    {
        "heaps": [3],
        "moves": [{"becomes": "n + 1"}, {"becomes": "n * 2"}],
        "goal": 20,
        "no_repeat": "own",
    },
]


def every_kind_of_game():
    large = ("big-nim", "split-joke")
    cards = [card for slug, card in SURE_CARDS.items() if slug not in large]
    cards += [Card.from_json({"name": "Unusual", **card}) for card in UNUSUAL]
    return ProblemSet("Every kind", "", tuple(map(Problem, cards)))


def data_of(file):
    scripts = re.findall(r'"application/json">(.*?)</script>', file.decode(), re.S)
    problems, *tables = map(json.loads, scripts)
    return {"problems": problems, "tables": tables}
