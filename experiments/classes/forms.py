"""Forms for a class, its roster and one pupil on it."""

from typing import Any, cast

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from experiments.models import Pupil
from nimclass.records import read_roster
from nimclass.records.limits import SMALL
from nimclass.records.names import MAX_NAME_LENGTH
from nimclass.records.rosters import Roster

TABLE_FILES = ".csv,.tsv,.txt,.xlsx,.xls,.ods"


def content_of(upload: "UploadedFile[bytes]") -> bytes:
    SMALL.check_size(upload.size or 0)
    return bytes(upload.read())


class RosterForm(forms.Form):
    """The list stays in the browser, which sends it again for each preview. It is never stored."""

    text = forms.CharField(
        label=_("Type or paste names, one on each line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file from the school's system"),
        help_text=_("Excel, ODS or CSV. Only names are kept: no e-mail address, no birth date."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": TABLE_FILES}),
    )
    sheet = forms.IntegerField(required=False)
    names = forms.IntegerField(required=False)
    surnames = forms.IntegerField(required=False)

    def roster(self) -> Roster | None:
        """The roster in the file or the text; None if both are empty."""
        self.is_valid()
        data = self.cleaned_data
        if upload := data.get("file"):
            content = content_of(upload)
        elif self.data.get("text", "").strip():
            content = self.data["text"].encode()
        else:
            return None
        columns = [data[field] for field in ("names", "surnames") if data.get(field) is not None]
        return read_roster(content, data.get("sheet"), columns)


def listed_names(values: list[str]) -> list[tuple[str, int]]:
    """The ticked boxes of a preview, each “pupils of this name already:name”."""
    parts = (value.partition(":") for value in values)
    return [(name, int(count[:4])) for count, _colon, name in parts if count.isdecimal()]


class RenameForm(forms.Form):
    name = forms.CharField(
        label=_("Pupil's name"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class MergeForm(forms.Form):
    double = forms.ModelChoiceField(Pupil.objects.none(), label=_("The other name"), empty_label="")
    drop_mutual_games = forms.BooleanField(
        label=_("Delete any games that the two played against each other"), required=False
    )

    def __init__(self, pupil: Pupil, data: Any = None) -> None:
        super().__init__(data)
        double = cast("forms.ModelChoiceField[Pupil]", self.fields["double"])
        double.queryset = pupil.school_class.pupils.exclude(pk=pupil.pk)


class ClassNameForm(forms.Form):
    name = forms.CharField(label=_("Name of the class"), max_length=MAX_NAME_LENGTH)
