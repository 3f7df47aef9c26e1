from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from experiments.games.forms.fields import sure_game_field
from experiments.games.selectors import cards_for
from experiments.lessons.selectors.agenda import agenda_of
from experiments.models import Round, Step
from experiments.models.classes import MAX_CLASS_SIZE
from experiments.plans.selectors.own_class import own_class
from experiments.problems.forms import TextField, TitleField
from experiments.questions.forms import ExitSetField
from nimclass.plans import TYPICAL, WITH_HABITS, YOUNG, ModelClass, PlannedRound
from nimclass.plans.files import MAX_MINUTES, MAX_NOTE_LENGTH
from nimclass.plans.rounds import ANY_LANGUAGE

USUAL_CLASS = 28


class PlanForm(forms.Form):
    title = TitleField(label=_("Name of the plan"))
    summary = TextField(3, MAX_NOTE_LENGTH, label=_("What it is about"))

    def __init__(self, teacher: User, shown: dict[str, Any], data: QueryDict | None) -> None:
        super().__init__(data, initial=shown)
        self.fields["exit_set"] = ExitSetField(
            teacher, shown["exit_set_json"], _("No exit questions")
        )

    @property
    def entered(self) -> dict[str, Any]:
        """A valid form's parts of the plan."""
        entered = dict(self.cleaned_data)
        exit_set = entered.pop("exit_set")
        return entered | ({"exit_set_json": exit_set} if "exit_set" in self.data else {})


class NoteForm(forms.Form):
    minutes = forms.IntegerField(
        label=_("Minutes"), required=False, min_value=1, max_value=MAX_MINUTES
    )
    note = TextField(2, MAX_NOTE_LENGTH, label=_("Note to yourself"))


def note_forms(
    data: Mapping[str, Any], rounds: Sequence[PlannedRound], round_: PlannedRound
) -> dict[Step, NoteForm]:
    """A form for each step that is about this round, has a note on it, or is in `data`.

    Only those in `data` are bound: the page may be older than the round's other steps.
    """
    first = rounds[0] if rounds else None
    steps = {item.step for item in agenda_of(rounds) if (item.round or first) is round_}
    sent = {step for step in Step if f"{step}-note" in data or f"{step}-minutes" in data}
    shown = round_.shown_notes
    return {
        step: NoteForm(data if step in sent else None, prefix=step.value, initial=shown.get(step))
        for step in Step
        if step in {Step.PLAY, *steps, *shown, *sent}
    }


def with_notes(round_: PlannedRound, entered: Mapping[Step, NoteForm]) -> PlannedRound:
    """The round with the notes in these forms. A text that is unchanged keeps its languages."""
    notes = dict(round_.notes)
    for step, form in entered.items():
        if form.is_bound:
            data, stored = form.cleaned_data, notes.pop(step, {}).get("note", {})
            texts = stored if data["note"] in stored.values() else {ANY_LANGUAGE: data["note"]}
            if any(data.values()):
                notes[step.value] = data | {"note": texts}
    return replace(round_, notes=notes)


class ModelClassField(forms.TypedChoiceField):
    """One of these model classes; the first if none is chosen."""

    def __init__(self, models: Sequence[ModelClass], **options: Any) -> None:
        super().__init__(
            choices=lambda: [(model.key, model.title) for model in models],
            coerce={model.key: model for model in models}.__getitem__,
            empty_value=models[0],  # type: ignore[arg-type]
            required=False,
            **options,
        )


class ClassForm(forms.Form):
    """The class that the planner imagines. It may play as a real one did in its last lesson."""

    pupils = forms.IntegerField(label=_("Pupils expected"), min_value=2, max_value=MAX_CLASS_SIZE)

    def __init__(self, data: Mapping[str, Any], own: ModelClass | None = None) -> None:
        super().__init__(data)
        models = [*filter(None, [own]), TYPICAL, YOUNG, WITH_HABITS]
        self.fields["model"] = ModelClassField(models, label=_("How they play"))


def class_form(
    request: HttpRequest, rounds: Sequence[Round | PlannedRound], pupils: int = 0
) -> ClassForm:
    """The class in the request; else the one last asked about, unless a lesson has its `pupils`."""
    own, sent = own_class(rounds), request.POST or request.GET
    lesson = next((each.lesson_id for each in rounds if isinstance(each, Round)), None)
    if "pupils" in sent:
        if (form := ClassForm(sent, own)).is_valid():
            entered = {name: form[name].value() for name in form.fields}
            request.session["planned class"] = entered | {"lesson": lesson}
        return form
    last = ClassForm(request.session.get("planned class", {}), own)
    if last.is_valid() and (pupils < 2 or last.data["lesson"] == lesson):
        return last
    return ClassForm({"pupils": pupils if pupils > 1 else USUAL_CLASS}, own)


class OtherGameForm(forms.Form):
    def __init__(self, teacher: User, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.cards = cards_for(teacher)
        self.fields["game"] = sure_game_field(self.cards)
