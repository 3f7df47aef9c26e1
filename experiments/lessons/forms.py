from collections.abc import Sequence
from dataclasses import replace

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from experiments.errors import RefusedError
from experiments.games.forms.fields import USUAL_GAME, game_field, without_and
from experiments.games.selectors import cards_for
from experiments.models import Lesson, Round
from experiments.models.lessons import DEFAULT_LEVEL, KIND_LABELS, STAGE_LABELS
from experiments.web.refusals import refusal_shown
from nimclass.plans import PlannedRound, RoundKind
from nimclass.plans.files import MAX_GAMES_PER_PAIR, MAX_STARTS
from nimclass.records import Stage, parse_positions
from nimclass.rules import Card, builtin_cards
from nimclass.solver import LEVELS, solved_in_time
from nimclass.stats.better_starts import with_game

STARTS_HELP = _(
    "Leave it empty for the usual one, or type the heaps: 3, 5, 7. "
    "Part several positions with semicolons: 6; 7; 12."
)
LADDER_HELP = _(
    "The rungs of the ladder, easiest first: 13; 18; 27. "
    "A pupil who beats the computer goes on to the next."
)
CHOSEN = _("Chosen to suit the game")
IN_PAIRS = (RoundKind.PAIRS, RoundKind.DICE)
# The fields that only some kinds of round have.
NEEDED_BY = {
    "new_start_each_game": IN_PAIRS,
    "games_per_pair": IN_PAIRS,
    "on_table": IN_PAIRS,
    "computer_level": (RoundKind.PAIRS,),
}


def blank_round(earlier: Sequence[Round | PlannedRound]) -> PlannedRound:
    """What the form of a round that follows `earlier` shows at first."""
    card, stage = builtin_cards()[USUAL_GAME], earlier[-1].stage if earlier else ""
    return PlannedRound(card, (card.heaps,), Stage(stage or Stage.BEFORE))


class RoundForm(forms.Form):
    """After validation `round` is the given round with what was entered, solved."""

    # The choice for a round's own copy of a game that has since been edited or deleted.
    KEPT = "*"

    kind = forms.ChoiceField(label=_("Kind of round"), choices=KIND_LABELS, required=False)
    game = forms.ChoiceField(label=_("Game"))
    starts = forms.CharField(
        label=_("Starting positions"),
        required=False,
        max_length=600,
        help_text=STARTS_HELP,
        widget=forms.TextInput(
            {"data-help": STARTS_HELP, "data-ladder-help": LADDER_HELP, "data-chosen": CHOSEN}
        ),
    )
    new_start_each_game = forms.BooleanField(
        label=_("A new starting position every game"),
        required=False,
        help_text=_("Otherwise each pair keeps one of the positions for all its games."),
    )
    games_per_pair = forms.IntegerField(
        label=_("Games for each pair"), min_value=1, max_value=MAX_GAMES_PER_PAIR
    )
    on_table = forms.BooleanField(
        label=_("Played on the table, with matches"),
        required=False,
        help_text=_("Phones show the rule and no board. Pupils enter each game afterwards."),
    )
    computer_level = forms.ChoiceField(
        label=_("Computer's level"),
        choices=lambda: [(level.key, level.title) for level in LEVELS.values()],
        help_text=_("It plays the pupil who is left without a partner."),
    )
    stage = forms.ChoiceField(label=_("Stage"), choices=STAGE_LABELS)
    vote = forms.BooleanField(label=_("Pupils predict the winner first"), required=False)

    class Media:
        js = [forms.Script("js/round-form.js", type="module")]

    def __init__(self, teacher: User, data: QueryDict | None, round_: PlannedRound) -> None:
        self.round, self.cards, key = round_, cards_for(teacher), round_.card.slug
        if key not in self.cards or self.cards[key].rules != round_.rules:
            self.cards, key = {self.KEPT: round_.card, **self.cards}, self.KEPT
        shown = {name: getattr(round_, name) for name in ("kind", *NEEDED_BY, "stage", "vote")}
        shown |= {"game": key, "computer_level": round_.computer_level or DEFAULT_LEVEL}
        if round_.starts != (self.cards[key].heaps,):
            shown["starts"] = "; ".join(", ".join(map(str, start)) for start in round_.starts)
        super().__init__(data, initial=shown)
        self.fields["game"] = game_field(self.cards)
        # The page hides a field that the round does not need, so none is asked for.
        kind = self["kind"].value() or round_.kind
        for name, kinds in NEEDED_BY.items():
            self.fields[name].widget.attrs["data-kinds"] = " ".join(kinds)
            self.fields[name].disabled = self.is_bound and kind not in kinds
        level = self.fields["computer_level"]
        level.widget.attrs["data-screen-only"] = True
        level.disabled |= self.is_bound and bool(self["on_table"].data)

    def clean(self) -> None:
        entered = dict(self.cleaned_data)
        if "game" not in entered or "starts" not in entered:
            return
        card, text = self.cards[entered.pop("game")], entered.pop("starts")
        if not self.errors:
            entered["kind"] = RoundKind(entered["kind"] or self.round.kind)
            entered["stage"] = Stage(entered["stage"])
            entered["on_table"] &= entered["kind"] in IN_PAIRS
            self.round = replace(self.round, **entered, has_stage=True)
        with refusal_shown(self, "starts"):
            starts = parse_positions(without_and(text)) if text else []
            if len(starts) > MAX_STARTS:
                message = gettext("Too many starting positions: the limit is %(most)d.")
                raise RefusedError(message % {"most": MAX_STARTS})
            if self._needs_new_starts(card, text):
                starts = [*solved_in_time(lambda: with_game([self.round], card))[0].starts]
            self.round = self.round.with_game(card, starts)

    def _needs_new_starts(self, card: Card, text: str) -> bool:
        """The page empties them when the game changes. Left as they were, they may not fit it."""
        if card.rules == self.round.rules or "starts" not in self.initial:
            return False
        fit = len(card.heaps) in map(len, self.round.starts)
        return not text or (text == self.initial["starts"] and not fit)


class LessonTitleForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Lesson
        fields = ["title"]
        labels = {"title": _("Name of the lesson")}
