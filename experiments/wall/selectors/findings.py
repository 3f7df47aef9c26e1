"""What the wall says about a class's games: the blocks of the results page, with no names."""

from experiments.lessons.selectors.agenda import experiment_of
from experiments.models import Round, Step
from experiments.results.selectors import Selection
from nimclass.records import Stage
from nimclass.report import chance, first_player, learning, ways
from nimclass.report.blocks import Block

BLOCKS = {
    "starts": first_player.blocks,
    "verdict": chance.by_wins_and_moves,
    "ways": ways.blocks,
    "change": learning.blocks,
}


def finding(slide: str, step: Step, round_: Round, part: int = 0) -> Block | None:
    """Look is about the games before the explanation, and the last step about both stages."""
    stages = experiment_of(round_)
    rounds = stages[Stage.BEFORE] + ([] if step == Step.LOOK else stages[Stage.AFTER])
    blocks = chance.by_wins if (slide, step) == ("verdict", Step.LOOK) else BLOCKS[slide]
    return next(iter(blocks(Selection([round_.lesson], rounds).analysis)[part:]), None)
