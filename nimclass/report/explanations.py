"""What opens under “How is this computed?”."""

from nimclass.i18n import gettext as _
from nimclass.report import numbers
from nimclass.report.blocks import HowComputed


def evidence() -> HowComputed:
    return HowComputed(
        _(
            "Imagine a bet against chance that starts with one coin. Before each game and each "
            "move, part of the purse is staked on the right side winning or the winning move "
            "being found. The odds are fair if everyone plays at random, so random play cannot "
            "be expected to earn anything. The evidence against chance is what the purse holds "
            "at the end."
        ),
        _(
            "Of classes that play at random, on average at most 1 in 20 ever reaches 20 coins, "
            "however often anyone looks. So 20 or more means “This is not chance”. 3 or more "
            "means “Looks like skill”, and for wins so does p < 0.05 in the textbook test. "
            "A small purse never proves that it is chance."
        ),
        _(
            "Wins and moves have a purse each, and the verdict takes their mean. Strategy has "
            "a purse of its own, for the moves in hard positions."
        ),
        *luck().words,
        _(
            "The dotted mark is about where the purse would be large enough. It lies beyond "
            "luck's range, because the verdict must stay fair however often anyone looks."
        ),
        formula=[
            _("E = the mean, over s = 0.005, 0.015, …, 0.995, of ∏ (1 − s + s · x / q)"),
            _("x is 1 if the bet came off, else 0; q is the probability of that in random play"),
        ],
    )


def skill() -> HowComputed:
    return HowComputed(
        _(
            "A move counts only where some moves win and some do not. If 1 move in 5 wins, "
            "random play finds it 1 time in 5. Adding up these probabilities gives the number "
            "of winning moves expected from random play."
        ),
        _(
            "Skill says how far the real number has come from random play (0) towards no "
            "mistakes (100). It is not the share of winning moves found: even skill 0 finds some."
        ),
        formula=[_("skill = 100 · (found − expected) / (moves − expected)")],
    )


def luck() -> HowComputed:
    return HowComputed(
        _(
            "Random play is a die that picks among the allowed moves; the computer works out "
            "exactly how well it does. Perfect play makes no mistake. “Luck allows” is the range "
            "that random play stays within 95 times in 100, in just these games."
        )
    )


def faced() -> HowComputed:
    return HowComputed(
        _(
            "In each finished game between two pupils, every position counts once for the player "
            "whose turn it was. No theory is used. Positions met fewer than three times are left "
            "out."
        ),
        _(
            "This is a picture with no verdict, because the positions of one game depend on each "
            "other. Even random play wins more often from some positions than from others."
        ),
    )


def win_rates() -> HowComputed:
    return HowComputed(
        _(
            "The dot is the share of finished games between two pupils that the first player "
            "won. The ring is perfect play: all of them, or none. Starting positions stand in "
            "order of the moves that the winner needs."
        ),
        *luck().words,
        _(
            "The wins “follow theory” where they are beyond luck, and nearer to perfect play than "
            "to random play. Several starting positions together can be beyond luck even if none "
            "is alone. One slip can lose a long game, so there even good players may look random."
        ),
    )


def rolls() -> HowComputed:
    return HowComputed(
        _(
            "In a game with a roll of the die, a perfect player makes the probability of winning "
            "as large as it can be. The computer works it out from the end of the game."
        ),
        _(
            "A move is good if it leaves a probability of winning within 0.01 of the best that "
            "the roll allows. It counts only where some moves are good and some are not. Who wins "
            "such a game is no part of the verdict, but its moves are."
        ),
    )


def ways() -> HowComputed:
    return HowComputed(
        _(
            "Imagine seven players. One moves at random. Three see a win that is one move away, "
            "two moves away, or at any distance. Three see the last move, and otherwise have a "
            "habit: they copy, take one, or take the most. Each keeps to their way 9 times in 10."
        ),
        _(
            "For each of them, the computer works out how likely they were to make exactly this "
            "pupil's moves. If one is at least three times as likely as all the others together, "
            "that is the pupil's way. Otherwise it is not clear yet."
        ),
        formula=[
            _("a move's weight = 0.1 + 0.9 · L / k if the way asks for it, and otherwise 0.1"),
            _("L moves are allowed, and the way asks for k of them; if for none, the weight is 1"),
        ],
    )


def horizon() -> HowComputed:
    return HowComputed(
        _(
            "Moves to win are the player's own moves that it takes to win against the most "
            "stubborn defence. Nearly everyone sees a win in one move. A win that is three or "
            "more moves away is hard to find without a rule."
        ),
        *luck().words,
        formula=[_("probability = winning moves / all legal moves")],
    )


def challenge() -> HowComputed:
    return HowComputed(
        _(
            "In the challenge a pupil chooses who moves first, and plays a computer that never "
            "misses a win. So the pupil must choose rightly and make no mistake. A game given up "
            "counts as lost."
        ),
        _(
            "“Random play” is how many of these games random moves would win on average, even "
            "with the right choice of who moves first."
        ),
    )


def learning(p_value: float) -> HowComputed:
    return HowComputed(
        *luck().words,
        *skill().words,
        _(
            "Each pupil is compared with themselves, under the same rules, before and after "
            "the explanation. The p-value says how often a class that had not changed at all "
            "would show so large a rise by luck. Below 0.05, the rise is taken to be real."
        ),
        formula=[
            numbers.p_value(p_value),
            *skill().formula,
            _("z = Σ c · (x − q) / √Σ c² · m · (1 − m); p is the normal upper tail"),
            _("x is 1 for a winning move, else 0; q is its probability in random play"),
            _("c = 1 − a after, and −a before; a = the share of Σ (1 − q) that came after"),
            _("m = q + s · (1 − q); s = the pupil's skill over both stages / 100"),
        ],
    )


def shuffling() -> str:
    return _(
        "Each pupil gets a skill on each side where they chose moves. If the side made no "
        "difference, the figures might as well have fallen otherwise. So we shuffle: a pupil on "
        "both sides swaps their two figures at the toss of a coin, and the other pupils are dealt "
        "out again. p is the share of shuffles with a gap as large as the real one. Below 0.05, "
        "the gap is taken to be real. Of 20 idle questions, about one passes by luck."
    )


def comparison() -> HowComputed:
    formula = _("p = (1 + shuffles with a gap as large) / (1 + all shuffles)")
    return HowComputed(*skill().words, shuffling(), formula=[*skill().formula, formula])
