from django import forms
from django.utils.translation import gettext_lazy as _

from common.fields import Form, Reason, WholeNumber

MAX_DAMAGE = 9_999


class DamageForm(Form):
    amount = WholeNumber(label=_("Damage"), min_value=1, max_value=MAX_DAMAGE)
    reason = Reason(label=_("From what (optional)"))


class HealingForm(Form):
    amount = WholeNumber(label=_("Life points"), min_value=1, max_value=MAX_DAMAGE)
    reason = Reason()


class RestForm(Form):
    let_die = forms.BooleanField(required=False, widget=forms.HiddenInput)
