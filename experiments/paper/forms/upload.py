"""The form for a records file, or for texts from home."""

from contextlib import suppress

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from experiments.classes.forms import TABLE_FILES, content_of
from experiments.errors import RefusedError
from experiments.models import Upload
from nimclass.records.errors import FileError
from nimclass.records.home_texts import has_home_texts
from nimclass.records.limits import SMALL
from nimclass.records.tables.decoding import decode


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class RecordsFileForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Paste what pupils have sent from home"),
        help_text=gettext_lazy(
            "Any number of texts at once, with the rest of the chat if you like."
        ),
        required=False,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose their files, or a records file"),
        help_text=gettext_lazy("A records file may be Excel, ODS or CSV."),
        required=False,
        widget=FilesInput({"accept": TABLE_FILES}),
    )

    def content_and_name(self) -> tuple[bytes | str, str]:
        """The bytes of a records file, or the text that has the texts from home."""
        if not (files := self.files.getlist("file")):
            if not (text := str(self.data.get("text", "")).strip()):
                raise RefusedError(_("Paste a text or choose a file first."))
            return text, _("From home")
        SMALL.check_size(sum(file.size or 0 for file in files))
        texts = []
        for file in files:
            name, data = (
                str(file.name)[: Upload._meta.get_field("name").max_length],
                content_of(file),
            )
            if home_text := _home_text(data):
                texts.append(home_text)
            elif len(files) == 1:
                return data, name
            else:
                message = _("“%(name)s” is not a file from home. Choose a records file by itself.")
                raise RefusedError(message % {"name": name})
        return "\n".join(texts), name if len(files) == 1 else _("From home")


def _home_text(data: bytes) -> str:
    with suppress(FileError):  # a workbook is no text
        if has_home_texts(text := decode(data)):
            return text
    return ""
