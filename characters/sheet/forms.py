from django import forms
from django.utils.translation import gettext_lazy as _

from common.fields import Form, LongText


class TextForm(Form):
    text = LongText(label=_("Text"), rows=6)
    version = forms.CharField(widget=forms.HiddenInput)
