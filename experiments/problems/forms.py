from dataclasses import replace
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from experiments.games.forms.fields import USUAL_GAME, heaps_with_s, sure_game_field
from experiments.games.selectors import cards_for
from experiments.models import SchoolClass
from experiments.models.classes import MAX_CLASS_SIZE
from experiments.web.refusals import refusal_shown
from experiments.web.seen import fingerprint
from nimclass.problems import Problem, ProblemSet
from nimclass.problems.documents import MAX_TEXT_LENGTH, MAX_TITLE_LENGTH, SetError, tidy_text
from nimclass.problems.exam import EXAM_QUESTIONS
from nimclass.problems.usable import check_start_of, check_story
from nimclass.rules import Card
from nimclass.solver import solved_in_time
from nimclass.solver.near_the_end import largest_heap

USUAL_VARIANTS = 4


class TextField(forms.CharField):
    """An author's text, tidied as a file's is."""

    def __init__(self, rows: int, max_length: int = MAX_TEXT_LENGTH, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(required=False, max_length=max_length, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return tidy_text(super().to_python(value) or "")


class TitleField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_TITLE_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        return " ".join(tidy_text(super().to_python(value) or "").split())


class SetForm(forms.Form):
    title = TitleField(label=_("Name of the set"))
    summary = TextField(
        3, label=_("What the set is about"), help_text=_("Pupils see it above the problems.")
    )


def _questions() -> list[tuple[str, str]]:
    task = gettext("Task %(number)s")
    return [("", gettext("Who wins, and with what move?"))] + [
        (key, f"{task % {'number': question.task}}. {question.text}")
        for key, question in EXAM_QUESTIONS.items()
    ]


class ProblemForm(forms.Form):
    """After validation `problem` is what was entered."""

    title = TitleField(
        label=_("Name of the problem"), required=False, help_text=_("Empty: the name of the game.")
    )
    game = forms.ChoiceField(label=_("Game"))
    start = forms.CharField(
        label=_("Starting position"),
        required=False,
        max_length=200,
        help_text=_(
            "Leave it empty for the usual one, or type the heaps: 3, 5, 7. "
            "For the exam’s questions, write S for one heap: 7, S."
        ),
    )
    exam = forms.ChoiceField(label=_("Question"), required=False, choices=_questions)
    own_numbers = forms.BooleanField(
        label=_("Own numbers for each pupil"),
        required=False,
        help_text=_("Each pupil gets another starting position of like difficulty."),
    )
    story = TextField(
        5,
        label=_("Story"),
        help_text=_(
            "It stands in place of the game’s rules, so tell them in it. Write {1} for the first "
            "heap and {2} for the second, and each pupil’s numbers will appear there. "
            "{1 nut/nuts} adds the word that suits the number."
        ),
    )
    hint = TextField(2, label=_("Hint"))
    solution = TextField(
        5,
        label=_("Solution"),
        help_text=_("The hint and the solution are shown only with your own starting position."),
    )

    def __init__(
        self, teacher: User, problem_set: ProblemSet, old: Problem | None, data: QueryDict | None
    ) -> None:
        known = cards_for(teacher)
        # First the set's own copies of games that the teacher lacks, or has changed since.
        copies = {_key_of(each.card, known): each.card for each in problem_set.problems}
        self.cards = {key: card for key, card in copies.items() if key not in known} | known
        super().__init__(data, initial=self._shown(old) if old else {"game": USUAL_GAME})
        self.fields["game"] = sure_game_field(self.cards)

    def _shown(self, problem: Problem) -> dict[str, Any]:
        heaps = [*map(str, problem.card.heaps)]
        if problem.exam:
            heaps[largest_heap(problem.card)] = "S"
        words = ("title", "exam", "own_numbers", "story", "hint", "solution")
        return {name: getattr(problem, name) for name in words} | {
            "game": _key_of(problem.card, self.cards),
            "start": ", ".join(heaps),
        }

    def clean(self) -> None:
        entered = dict(self.cleaned_data)
        if self.errors:
            return
        card, typed = self.cards[entered.pop("game")], entered.pop("start")
        with refusal_shown(self, "start"):
            self.problem = Problem(_with_start(card, typed, entered["exam"]), **entered)
            solved_in_time(lambda: check_start_of(self.problem))
            with refusal_shown(self, "story"):
                check_story(self.problem)


def _key_of(card: Card, known: dict[str, Card]) -> str:
    """The slug of the teacher's game, if the card is a copy of it as it stands."""
    game = known.get(card.slug)
    as_known = replace(card, heaps=game.heaps) if game else card
    if game and as_known.to_json() == game.to_json():
        return card.slug
    return "*" + fingerprint(replace(card, heaps=()).to_json())


def _with_start(card: Card, typed: str, exam: str) -> Card:
    """An exam problem seeks its largest heap, so S is given a size that makes it so."""
    if not typed:
        return card
    try:
        heaps, index = heaps_with_s(typed)
    except forms.ValidationError as error:
        raise SetError(error.messages[0]) from error
    if (index is not None) != bool(exam):
        raise SetError(
            gettext("For the exam’s questions, write S for one heap, as in “7, S”.")
            if exam
            else gettext("S is for the exam’s questions. Choose one of them, or write a number.")
        )
    beside = [heap for at, heap in enumerate(heaps) if at != index]
    if index is not None:
        beside.insert(index, max(max(beside, default=0) + 1, *card.heaps))
    return card.starting_from(beside)


class WorksheetForm(forms.Form):
    """For whom the sheets are: a class, or else so many numbered variants."""

    school_class = forms.ModelChoiceField(
        SchoolClass.objects.none(),
        label=_("For whom"),
        required=False,
        empty_label=_("Numbered variants, without names"),
        widget=forms.Select({"data-submit-on-change": True}),
    )
    variants = forms.IntegerField(
        label=_("Variants"),
        required=False,
        min_value=1,
        max_value=MAX_CLASS_SIZE,
        widget=forms.NumberInput({"data-submit-on-change": True}),
    )

    def __init__(self, teacher: User, data: QueryDict) -> None:
        classes = SchoolClass.objects.open_to(teacher).filter(simulated=False)
        super().__init__({"variants": USUAL_VARIANTS, **data.dict()})
        self.fields["school_class"].queryset = classes  # type: ignore[attr-defined]
