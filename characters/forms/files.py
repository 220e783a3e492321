from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from campaign.fields import Form, Reason
from characters import pictures
from rules import character_file


class _Content(forms.FileField):
    """Gives the file's bytes, but only one past `limit`: enough for its reader to refuse it."""

    def __init__(self, *, limit: int, accept: str, **options: Any) -> None:
        super().__init__(widget=forms.FileInput({"accept": accept}), **options)
        self.limit = limit

    def clean(self, data: Any, initial: Any = None) -> Any:
        file: UploadedFile = super().clean(data, initial)
        return file.read(self.limit + 1)


class PortraitForm(Form):
    picture = _Content(label=_("Photo or drawing"), limit=pictures.MAX_BYTES, accept="image/*")


class UploadForm(Form):
    file = _Content(
        label=_("Character file"), limit=character_file.MAX_BYTES, accept=".json,application/json"
    )


class DeclineForm(Form):
    reason = Reason()
