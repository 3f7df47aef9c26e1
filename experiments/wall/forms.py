from typing import Any

from django import forms
from django.utils.translation import gettext

from experiments.errors import RefusedError
from experiments.models import Prediction
from experiments.models.classes import MAX_CLASS_SIZE


def _count() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=MAX_CLASS_SIZE)


class CountsForm(forms.Form):
    """Numbers that are typed on the wall. Only those that were sent are stored."""

    def entered(self) -> dict[str, Any]:
        """Raises RefusedError for one that is no count."""
        if not self.is_valid():
            text = gettext("Count the hands in whole numbers from 0 to %(most)d.")
            raise RefusedError(text % {"most": MAX_CLASS_SIZE})
        return {name: count for name, count in self.cleaned_data.items() if name in self.data}


class HandsForm(CountsForm):
    first, second, luck = (_count() for _choice in Prediction.Choice)


class WinsForm(CountsForm):
    first, pairs = _count(), _count()
