from django import forms
from django.utils.translation import gettext_lazy as _

from characters.magic.forms import RowId
from common.fields import Form, Reason


class LossForm(Form):
    """The page draws the options of `what`; the action knows which of them still hold."""

    what = forms.CharField(max_length=200, widget=forms.HiddenInput)


class DrainForm(LossForm):
    reason = Reason(label=_("From what (optional)"))


class LapseForm(LossForm):
    suspend = forms.BooleanField(label=_("Suspend the remaining powers until an atonement"), required=False)
    reason = Reason()


class ChooseLossForm(LossForm):
    due = RowId()


class AtonementForm(Form):
    reason = Reason(label=_("How it was atoned for (optional)"))
