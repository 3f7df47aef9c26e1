from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from experiments.problems.selectors import sets_for
from experiments.questions.selectors.marks import MarkRow, MarkTable
from nimclass.problems import Problem, ProblemSet, check, set_from_json
from nimclass.rules import Seat

MAX_WRITTEN_LENGTH = 300
RIGHT, WRONG, UNMARKED = "+", "-", "."
# With what a phone's or a Russian keyboard gives for them.
SIGNS = {
    **dict.fromkeys("+1", True),
    **dict.fromkeys("-−–0", False),
    **dict.fromkeys("._?", None),
}


class ExitSetField(forms.ChoiceField):
    """One of the teacher's problem sets. It cleans to the set's JSON, or to None."""

    # The choice for a copy of a set that has since been edited or deleted.
    KEPT = "*"

    def __init__(
        self, teacher: User, current: dict[str, Any] | None = None, blank: object = ""
    ) -> None:
        """`current` is chosen at first. With a label for the `blank` choice, none need be."""
        self.documents = {key: each for key, each in sets_for(teacher).items() if each["problems"]}
        choices = [(key, _label(set_from_json(each))) for key, each in self.documents.items()]
        chosen = next((key for key, each in self.documents.items() if each == current), "")
        if current and not chosen:
            chosen, self.documents[self.KEPT] = self.KEPT, current
            kept = gettext("%(set)s, as it is now") % {"set": _label(set_from_json(current))}
            choices.insert(0, (self.KEPT, kept))
        super().__init__(
            label=gettext("Exit questions"),
            choices=[("", blank), *choices] if blank else choices,
            required=not blank,
            initial=chosen,
            error_messages={"invalid_choice": _("This set no longer exists. Choose another.")},
        )

    def clean(self, value: Any) -> dict[str, Any] | None:
        return self.documents.get(super().clean(value))


def _label(problem_set: ProblemSet) -> str:
    size = len(problem_set.problems)
    text = ngettext("%(title)s (%(n)d question)", "%(title)s (%(n)d questions)", size)
    return text % {"title": problem_set.title, "n": size}


class ExitSetForm(forms.Form):
    def __init__(
        self, teacher: User, data: QueryDict | None, current: dict[str, Any] | None
    ) -> None:
        super().__init__(data)
        self.fields["exit_set"] = ExitSetField(teacher, current)


class AnswerForm(forms.Form):
    """Valid once the answer is whole and its move is legal. Its errors give nothing away."""

    winner = forms.ChoiceField(
        choices=[(Seat.FIRST.value, _("First player")), (Seat.SECOND.value, _("Second player"))],
        required=False,
    )
    written = forms.CharField(
        required=False,
        max_length=MAX_WRITTEN_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, problem: Problem, data: QueryDict | None) -> None:
        super().__init__(data)
        self.problem = problem
        self.fields["written"].label = (
            gettext("Your answer: S") if problem.exam else gettext("What does your move leave?")
        )

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        winner = "" if self.problem.exam else self.cleaned_data["winner"]
        needs_text = self.problem.exam or (winner == Seat.FIRST and self.problem.asks_for_move)
        written = self.cleaned_data["written"] if needs_text else ""
        feedback = check(self.problem, Seat(winner) if winner else None, written)
        if not feedback.understood:
            raise forms.ValidationError(feedback.text)
        return {"winner": winner, "written": written}


class PaperMarksField(forms.CharField):
    """A sign for each question, such as “++-.”. It cleans to True, False or None for each."""

    def __init__(self, row: MarkRow) -> None:
        self.size = len(row.answers)
        signs = "".join({True: RIGHT, False: WRONG, None: UNMARKED}[mark] for mark in row.on_paper)
        label = gettext("Paper marks: %(pupil)s") % {"pupil": row.pupil}
        super().__init__(
            required=False,
            initial=signs if signs.strip(UNMARKED) else "",
            widget=forms.TextInput(
                {"aria-label": label, "autocomplete": "off", "size": self.size + 2}
            ),
        )

    def clean(self, value: Any) -> list[bool | None]:
        signs = [sign for sign in super().clean(value) if not (sign.isspace() or sign in ",;")]
        if unknown := [sign for sign in signs if sign not in SIGNS]:
            message = gettext("“%(sign)s” is not a mark. Type +, - or a dot.")
            raise forms.ValidationError(message, params={"sign": unknown[0]})
        if signs and len(signs) != self.size:
            raise forms.ValidationError(
                gettext("Marks typed: %(typed)d. Questions: %(size)d. Type a dot for no answer."),
                params={"typed": len(signs), "size": self.size},
            )
        return [SIGNS[sign] for sign in signs] or [None] * self.size


class PaperMarksForm(forms.Form):
    def __init__(self, table: MarkTable, data: QueryDict | None) -> None:
        super().__init__(data)
        for row in table.rows:
            if row.takes_paper_marks or row.key in self.data:
                self.fields[row.key] = PaperMarksField(row)

    def field_for(self, row: MarkRow) -> forms.BoundField | None:
        return self[row.key] if row.key in self.fields else None

    @property
    def entered(self) -> dict[str, list[bool | None]]:
        """The rows of a valid form that its page had."""
        return {key: marks for key, marks in self.cleaned_data.items() if key in self.data}
