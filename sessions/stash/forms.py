from django import forms

from characters.gear.forms import Money, Quantity
from common.fields import Form, WholeNumber


class _MoveForm(Form):
    take = forms.BooleanField(required=False, widget=forms.HiddenInput)


class CoinsForm(_MoveForm):
    amount = Money()


class ThingForm(_MoveForm):
    item = WholeNumber(min_value=1, widget=forms.HiddenInput)
    quantity = Quantity()
