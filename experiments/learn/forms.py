from django import forms
from django.utils.translation import gettext_lazy as _

from nimclass.rules import Seat


class AnswerForm(forms.Form):
    winner = forms.TypedChoiceField(
        choices=[
            (Seat.FIRST.value, _("The first player")),
            (Seat.SECOND.value, _("The second player")),
        ],
        coerce=Seat,
        widget=forms.RadioSelect,
        error_messages={"required": _("First choose who wins.")},
    )
    leaves = forms.CharField(
        label=_("What does the first move leave?"),
        help_text=_("Write every number that is left, in order, with spaces between."),
        required=False,
        max_length=100,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
