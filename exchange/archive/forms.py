from django import forms
from django.utils.translation import gettext_lazy as _

from common.fields import Form


class ImportForm(Form):
    file = forms.FileField(
        label=_("Campaign archive"), widget=forms.FileInput({"accept": ".zip,application/zip"})
    )


class OwnCopyForm(Form):
    file = forms.FileField(
        label=_("Your own copy"), widget=forms.FileInput({"accept": ".zip,application/zip"})
    )
