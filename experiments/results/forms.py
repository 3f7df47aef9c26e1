"""Choosing which games to look at."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from experiments.models import Lesson, Match, Round
from experiments.models.lessons import STAGE_LABELS
from experiments.results.versions import versions_of

MOST_LESSONS = 200
GONE = {"invalid_choice": _("That choice no longer exists. Choose again.")}


class LessonsField(forms.MultipleChoiceField):
    """Some of the lessons that are open to one account, oldest first."""

    def __init__(self, teacher: User) -> None:
        own = Lesson.objects.open_to(teacher).select_related("school_class")
        self.lessons = list(own.order_by("id"))
        super().__init__(
            choices=[(lesson.pk, str(lesson)) for lesson in self.lessons],
            error_messages={**GONE, "required": _("Tick at least one lesson.")},
        )

    def clean(self, value: Any) -> list[Lesson]:
        ticked = set(super().clean(value))
        lessons = [lesson for lesson in self.lessons if str(lesson.pk) in ticked]
        if len({lesson.school_class.simulated for lesson in lessons}) > 1:
            raise forms.ValidationError(
                _("Simulated lessons are never mixed with real ones. Choose only one kind.")
            )
        if len(lessons) > MOST_LESSONS:
            raise forms.ValidationError(
                _("Choose at most %(most)d lessons."), params={"most": MOST_LESSONS}
            )
        return lessons


def pooled_lessons(teacher: User, lesson: Lesson, query: QueryDict) -> list[Lesson]:
    """The lesson, and those that `also` names. Raises ValidationError."""
    if "also" not in query:
        return [lesson]
    return LessonsField(teacher).clean([lesson.pk, *query.getlist("also")])


class FilterForm(forms.Form):
    round = forms.ChoiceField(label=_("Round"), required=False, error_messages=GONE)
    game = forms.ChoiceField(label=_("Game"), required=False, error_messages=GONE)
    stage = forms.ChoiceField(
        label=_("Stage"),
        required=False,
        choices=[("", _("Both stages")), *STAGE_LABELS.items()],
        error_messages=GONE,
    )
    from_home = forms.ChoiceField(
        label=_("Where it was played"),
        required=False,
        choices=[("", _("In class and at home")), ("no", _("In class")), ("yes", _("From home"))],
        error_messages=GONE,
    )

    def __init__(self, query: QueryDict, rounds: Sequence[Round]) -> None:
        super().__init__(query)
        at_home = Match.objects.filter(round__in=rounds, source=Match.Source.HOME)
        if not (query.get("from_home") or at_home.exists()):
            del self.fields["from_home"]
        self.rounds = rounds
        # Rounds of several lessons would be a long list of equal names.
        one_lesson = len({each.lesson_id for each in rounds}) == 1
        self.versions = versions_of(rounds)
        cards = {pk: version.card for pk, version in self.versions.items()}
        named = [(str(r.pk), f"{r} · {cards[r.pk].title}") for r in rounds if one_lesson]
        games = {}
        for round_ in rounds:
            key, card = self.versions[round_.pk]
            if key != round_.card.label:
                every = _("%(game)s (all versions)") % {"game": round_.card.title}
                games[round_.card.label] = every
            games[key] = card.title
        cast(forms.ChoiceField, self.fields["round"]).choices = [("", _("All rounds")), *named]
        cast(forms.ChoiceField, self.fields["game"]).choices = [
            ("", _("All games")),
            *games.items(),
        ]

    def chosen_rounds(self) -> list[Round]:
        chosen = self.cleaned_data
        return [
            each
            for each in self.rounds
            if chosen["round"] in ("", str(each.pk))
            and chosen["game"] in ("", each.card.label, self.versions[each.pk].key)
            and chosen["stage"] in ("", each.stage)
        ]

    def chosen_labels(self) -> list[str]:
        return [
            str(dict(cast(Any, field).choices)[value])
            for name, field in self.fields.items()
            if (value := self.cleaned_data[name])
        ]


class CompareForm(forms.Form):
    def __init__(self, query: QueryDict, teacher: User) -> None:
        super().__init__(query or None)
        self.fields["lesson"] = self._lessons = LessonsField(teacher)

    def offered(self) -> list[tuple[Lesson, bool]]:
        """Each lesson that has games, by class, and whether it is ticked."""
        ticked = self["lesson"].value() or []
        with_games = Match.objects.filter(round__lesson__in=self._lessons.lessons).order_by()
        played_ids = set(with_games.values_list("round__lesson", flat=True).distinct())
        played = [lesson for lesson in self._lessons.lessons if lesson.pk in played_ids]
        played.sort(key=lambda each: (each.school_class.name, each.school_class_id))
        return [(lesson, str(lesson.pk) in ticked) for lesson in played]
