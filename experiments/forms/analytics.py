"""Choosing which games to look at."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.db.models import Count
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from experiments.models import Lesson, Round
from nimclass.stats.outcomes import game_label

MOST_LESSONS = 200
GONE = {"invalid_choice": _("That choice no longer exists. Choose again.")}


def check_unmixed(lessons: Sequence[Lesson]) -> None:
    if len({lesson.school_class.simulated for lesson in lessons}) > 1:
        raise forms.ValidationError(
            _("Simulated lessons are never mixed with real ones. Choose only one kind.")
        )
    if len(lessons) > MOST_LESSONS:
        raise forms.ValidationError(
            _("Choose at most %(most)d lessons."), params={"most": MOST_LESSONS}
        )


class LessonsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """Some of one teacher's lessons, oldest first."""

    def __init__(self, teacher: User, **options: Any) -> None:
        lessons = Lesson.objects.filter(school_class__teacher=teacher).order_by("id")
        super().__init__(
            lessons.select_related("school_class"),
            error_messages={
                **GONE,
                "invalid_pk_value": GONE["invalid_choice"],
                "required": _("Tick at least one lesson."),
            },
            **options,
        )


def pooled_lessons(teacher: User, lesson: Lesson, query: QueryDict) -> list[Lesson]:
    """The lesson, and those that `also` names. Raises ValidationError."""
    others = LessonsField(teacher, required=False).clean(query.getlist("also"))
    lessons = [lesson, *(other for other in others if other != lesson)]
    check_unmixed(lessons)
    return lessons


class FilterForm(forms.Form):
    round = forms.ChoiceField(label=_("Round"), required=False, error_messages=GONE)
    game = forms.ChoiceField(label=_("Game"), required=False, error_messages=GONE)
    stage = forms.ChoiceField(
        label=_("Stage"),
        required=False,
        choices=[("", _("Both stages")), *Round.Stage.choices],
        error_messages=GONE,
    )

    def __init__(self, query: QueryDict, rounds: Sequence[Round]) -> None:
        super().__init__(query)
        self.rounds = rounds
        # Rounds of several lessons would be a long list of equal names.
        one_lesson = len({each.lesson_id for each in rounds}) == 1
        named = [(str(each.pk), f"{each} · {each.card.title}") for each in rounds if one_lesson]
        games = {game_label(each.card): each.card.title for each in rounds}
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
            and chosen["game"] in ("", game_label(each.card))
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
        self.fields["lesson"] = self._lessons = LessonsField(teacher, validators=[check_unmixed])

    def offered(self) -> list[tuple[Lesson, bool]]:
        """Each lesson that has games, by class, and whether it is ticked."""
        ticked = self["lesson"].value() or []
        lessons = cast(Any, self._lessons.queryset).annotate(games=Count("rounds__matches"))
        order = ("school_class__simulated", "school_class__name", "school_class_id", "id")
        return [
            (one, str(one.pk) in ticked) for one in lessons.filter(games__gt=0).order_by(*order)
        ]
