from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from experiments.games.forms.fields import USUAL_GAME, game_field, without_and
from experiments.games.selectors import cards_for
from experiments.models import Lesson, SchoolClass
from experiments.models.classes import MAX_CLASS_SIZE
from experiments.plans.selectors.plans import plans_for
from experiments.questions.forms import ExitSetField
from nimclass.plans import LessonPlan, PlannedRound
from nimclass.records import parse_heaps
from nimclass.records.names import MAX_NAME_LENGTH

ONE_GAME = "game"


class NewLessonForm(forms.Form):
    # A class is chosen by its id, since one that is shared may be called as one's own is.
    class_id = forms.ModelChoiceField(
        SchoolClass.objects.none(),
        required=False,
        error_messages={
            "invalid_choice": _("That class has been deleted, or is no longer shared with you.")
        },
    )
    school_class = forms.CharField(
        label=_("Class"),
        max_length=MAX_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autofocus": True}),
        help_text=_("For example, 7B."),
    )
    plan = forms.ChoiceField()
    game = forms.ChoiceField(label=_("Game"), required=False)
    # Shown only to a teacher who comes from the explorer, with its start.
    heaps = forms.CharField(label=_("Starting position"), required=False)
    no_phones = forms.BooleanField(required=False)
    pupils = forms.IntegerField(
        label=_("About how many pupils?"), required=False, min_value=2, max_value=MAX_CLASS_SIZE
    )
    warm_up = forms.BooleanField(
        label=_("Begin with a warm-up"),
        required=False,
        help_text=_("Up to three positions that this class missed most often last time."),
    )

    def __init__(self, teacher: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.classes = SchoolClass.objects.open_to(teacher).filter(simulated=False)
        self.fields["class_id"].queryset = self.classes  # type: ignore[attr-defined]
        self.plans = list(plans_for(teacher))
        self.cards = cards_for(teacher)
        self.fields["plan"] = forms.ChoiceField(
            choices=[*((plan.key, plan.title) for plan in self.plans), (ONE_GAME, "")],
            initial=self.plans[0].key,
        )
        self.fields["game"] = game_field(self.cards, required=False)
        # Shown only to a teacher who comes from a problem set.
        self.fields["exit_set"] = ExitSetField(teacher, blank=gettext("As in the plan"))
        last = Lesson.objects.filter(school_class__in=self.classes).first()
        self.has_taught = last is not None
        self.initial.setdefault("no_phones", bool(last and last.no_phones))
        self.initial.setdefault("game", USUAL_GAME)

    def chosen_plan(self) -> LessonPlan:
        """A valid form's plan, or one round of its game. Raises NimclassError for a bad start."""
        data = self.cleaned_data
        if data["plan"] != ONE_GAME:
            return next(plan for plan in self.plans if plan.key == data["plan"])
        card, typed = self.cards[data["game"]], without_and(data["heaps"])
        card = card.starting_from(parse_heaps(typed)) if typed else card
        return LessonPlan(card.title, "", [PlannedRound(card, (card.heaps,), vote=True)])

    def clean(self) -> None:
        if not (self.data.get("class_id") or self.data.get("school_class", "").strip()):
            self.add_error(
                "school_class", gettext("Choose a class, or type the name of a new one.")
            )
        if self.cleaned_data.get("no_phones") and not self.data.get("pupils"):
            self.add_error("pupils", gettext("Say how many, so that the pairs can be counted."))
        if self.cleaned_data.get("plan") == ONE_GAME and not self.cleaned_data.get("game"):
            self.add_error("game", gettext("Choose a game."))
