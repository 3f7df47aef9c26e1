from django import forms
from django.utils.translation import gettext_lazy as _

from experiments.models.classes import MAX_CLASS_SIZE


class ClassSizeForm(forms.Form):
    pupils = forms.IntegerField(label=_("Pupils expected"), min_value=2, max_value=MAX_CLASS_SIZE)
