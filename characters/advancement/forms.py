from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Character, Currency
from common.fields import MAX_ID, Form, Reason, Ticks, WholeNumber

MAX_AWARD = 600


class AwardForm(Form):
    characters = forms.TypedMultipleChoiceField(
        label=_("To"),
        coerce=int,
        widget=Ticks,
        error_messages={"required": _("Choose who gets the points.")},
    )
    improvement = WholeNumber(
        label=_("FP"),
        help_text=_("Improvement points"),
        min_value=0,
        max_value=MAX_AWARD,
        initial=0,
        required=False,
    )
    fate = WholeNumber(label=_("Fate points"), min_value=0, max_value=MAX_AWARD, initial=0, required=False)
    hero = WholeNumber(label=_("Hero points"), min_value=0, max_value=MAX_AWARD, initial=0, required=False)
    reason = Reason()

    def __init__(self, *args: Any, party: Iterable[Character], hero_points: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        recipients = self.fields["characters"]
        assert isinstance(recipients, forms.ChoiceField)
        party = list(party)
        recipients.choices = [(character.pk, character.name) for character in party]
        if not self.is_bound:
            recipients.initial = [each.pk for each in party if each.approved and not each.vitals.is_dead]
        if not hero_points:
            del self.fields["hero"]

    @property
    def amounts(self) -> dict[Currency, int]:
        return {currency: self.cleaned_data.get(currency) or 0 for currency in Currency}


class PurchaseForm(Form):
    choice = forms.CharField(max_length=200, widget=forms.HiddenInput)
    gift = forms.BooleanField(required=False, widget=forms.HiddenInput)


class GmPurchaseForm(PurchaseForm):
    die = WholeNumber(label=_("Die from paper (optional)"), min_value=1, max_value=6, required=False)


class ReasonForm(Form):
    reason = Reason()


class FateForm(Form):
    note = Reason(label=_("Which roll is made again?"))


class NewsForm(Form):
    entry = WholeNumber(min_value=1, max_value=MAX_ID, widget=forms.HiddenInput)
