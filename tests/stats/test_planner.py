import pytest

from nimclass.plans import TYPICAL, WITH_HABITS, YOUNG, PlannedRound, RoundKind, simulate_lesson
from nimclass.records import Stage
from nimclass.rules import Card, builtin_cards
from nimclass.solver import solver_for
from nimclass.stats import Verdict, analyse
from nimclass.stats.better_starts import propose
from nimclass.stats.planner import Outlook, outlook, rules_with_deep_decisions

BEFORE, AFTER = Stage


def planned(game, *starts, stage=BEFORE, games=2, kind=RoundKind.PAIRS):
    card = builtin_cards()[game] if isinstance(game, str) else Card.from_json(game)
    return (PlannedRound(card, starts or (card.heaps,), stage, games, kind, len(starts) > 1),)


@pytest.mark.parametrize(
    ("rounds", "pupils", "model"),
    [
        (planned("take-five", (6,), (9,), (13,), (12,), games=4), 16, TYPICAL),
        (planned("twin-heaps", (3, 3), (4, 2), stage=AFTER), 12, YOUNG),
        (planned("twin-heaps", (3, 3), (4, 2), (2, 2), (5, 3), games=4), 12, WITH_HABITS),
        (planned("take-five", (20,), stage=AFTER, games=1, kind=RoundKind.CHALLENGE), 3, TYPICAL),
    ],
)
def test_the_estimate_agrees_with_classes_played_out_in_full(rounds, pupils, model):
    analyses = [analyse(simulate_lesson(rounds, pupils, model, seed)) for seed in range(60)]

    def convinced(question):
        verdicts = [getattr(analysis, question).verdict for analysis in analyses]
        return pytest.approx(verdicts.count(Verdict.NOT_CHANCE) / len(verdicts), abs=0.15)

    estimate = outlook(rounds, pupils, model)
    assert estimate.games == analyses[0].outcomes.n
    assert estimate.wins == convinced("outcomes")
    assert estimate.moves == convinced("decisions")
    assert estimate.strategy == convinced("deep_decisions")


def test_fifty_stones_show_in_the_moves_and_never_in_the_wins():
    estimate = outlook(planned("take-five", games=8), 30, TYPICAL)
    assert estimate.wins < 0.05
    assert estimate.moves > 0.95


def test_a_joke_game_and_a_die_can_show_nothing():
    assert outlook(planned("split-joke", (4, 3)), 30, TYPICAL) == Outlook(30, 0, 0, 0)
    assert outlook(planned("take-five", (6,), kind=RoundKind.DICE), 30, TYPICAL).wins == 0
    assert propose(planned("split-joke"), {0}, 30, TYPICAL).rounds == {}


def test_deep_decisions_begin_at_thirteen_stones():
    twelve, thirteen = planned("take-five", (12,)), planned("take-five", (13,))
    assert rules_with_deep_decisions(twelve, BEFORE, TYPICAL) == set()
    assert rules_with_deep_decisions(thirteen, BEFORE, TYPICAL) == {thirteen[0].rules}
    assert rules_with_deep_decisions(thirteen, AFTER, TYPICAL) == set()


@pytest.mark.parametrize(
    "game",
    [
        "big-nim",
        "wythoff",
        "fibonacci",
        "kayles",
        "twenty-one",
        {"heaps": [100], "moves": [{"take": {"min": 10, "max": 25}}]},
        {"heaps": [1], "moves": [{"add": [1, 2, 3]}], "goal": 100},
    ],
)
def test_better_starts_are_balanced_and_let_wins_show_skill(game):
    proposal = propose(planned(game), {0}, 28, TYPICAL)
    (better,) = proposal.rounds.values()
    solver = solver_for(better.rules)
    starts = list(map(better.rules.position, better.starts))
    won = [start for start in starts if solver.wins(start)]

    assert 2 * len(won) == len(starts)
    assert min(map(solver.moves_to_win, won)) > 1
    assert max(map(solver.moves_to_win, starts)) >= 3
    classes = [analyse(simulate_lesson([better], 28, TYPICAL, seed)) for seed in range(5)]
    assert sum(each.outcomes.verdict is Verdict.NOT_CHANCE for each in classes) >= 3
