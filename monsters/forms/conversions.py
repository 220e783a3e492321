"""Pasting or uploading monsters, and choosing among the drafts."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.fields import MAX_ID, Form, LongText
from monsters.conversion import MAX_BYTES, MAX_MEGABYTES


class SourceForm(Form):
    text = LongText(label=_("Paste one or more stat blocks"), limit=MAX_BYTES, rows=10, strip=False)
    file = forms.FileField(label=_("Or upload a file"), required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        text, file = data["text"].strip(), data["file"]
        if bool(text) == bool(file):
            raise forms.ValidationError(_("Paste a text or choose a file, one of the two."))
        if file and file.size > MAX_BYTES:
            self.add_error("file", _("The file is larger than %(limit)s MB.") % {"limit": MAX_MEGABYTES})
        return data


class _Ids(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        one = forms.IntegerField(min_value=1, max_value=MAX_ID)
        return [one.clean(each) for each in value or ()]


class ChoiceForm(Form):
    """The ticks of one page, and then perhaps something for all that the filter shows."""

    shown = _Ids(required=False)
    kept = _Ids(required=False)
    then = forms.ChoiceField(
        required=False, choices=[(key, key) for key in ("all", "none", "save")], widget=forms.HiddenInput
    )
