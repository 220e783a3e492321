"""What is sent from a creature's hand and from the feed. The page draws these fields itself."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.fields import MAX_ID, DiceNotation, Faces, Form, WholeNumber
from rolls.models import Audience
from rules.entries import MAX_BONUS
from rules.play.attacks import BOOSTS, Tactics
from rules.terms import DEFENCES
from sessions.models.table import MAX_MESSAGE

MAX_DC = 999
AUDIENCES = [
    (Audience.ALL, _("Everyone")),
    (Audience.ROLLER, _("The GM and whoever rolls")),
    (Audience.BLIND, _("Blind: only the GM sees the result")),
    (Audience.GM, _("Secret: only the GM knows of it")),
]


class Modifier(WholeNumber):
    """Cleans to 0 when left empty."""

    def __init__(self, **options: Any) -> None:
        defaults: dict[str, Any] = {
            "label": _("Modifier"),
            "min_value": -MAX_BONUS,
            "max_value": MAX_BONUS,
            "required": False,
        }
        super().__init__(**defaults | options)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class Dc(WholeNumber):
    def __init__(self, **options: Any) -> None:
        defaults: dict[str, Any] = {
            "label": _("DC"),
            "min_value": -MAX_DC,
            "max_value": MAX_DC,
            "required": False,
        }
        super().__init__(**defaults | options)


class Uids(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        return [forms.UUIDField().clean(each) for each in value or () if each]


class DiceForm(Form):
    faces = Faces(label=_("What real dice showed (optional)"), max_length=400, required=False)


class TestForm(DiceForm):
    number = forms.CharField(max_length=400, widget=forms.HiddenInput)
    modifier = Modifier()
    dc = Dc()
    audience = forms.ChoiceField(label=_("Who sees it"), choices=AUDIENCES, required=False)


class FreeDiceForm(Form):
    dice = DiceNotation(label=_("Damage"))


class TargetsForm(DiceForm):
    targets = Uids(error_messages={"required": _("Choose a target.")})


class AttackForm(TargetsForm):
    routine = forms.CharField(max_length=400, widget=forms.HiddenInput)
    whole_band = forms.BooleanField(required=False, widget=forms.HiddenInput)
    side = forms.ChoiceField(
        choices=[(key, key) for key in DEFENCES], required=False, widget=forms.HiddenInput
    )
    boost = forms.ChoiceField(
        choices=[(key, key) for key in BOOSTS], required=False, widget=forms.HiddenInput
    )
    modifier = Modifier()
    metres = Modifier(label=_("Distance (m)"), min_value=0, max_value=10_000)
    power = Modifier(label=_("Power attack"), min_value=0)
    miss_chance = Modifier(label=_("Miss chance in percent"), min_value=0)

    @property
    def tactics(self) -> Tactics:
        names = ("side", "metres", "modifier", "power", "miss_chance", "boost")
        return Tactics(**{name: self.cleaned_data[name] for name in names})


class StanceForm(Form):
    boosted = forms.BooleanField(required=False, widget=forms.HiddenInput)


class ExpertiseForm(StanceForm):
    amount = WholeNumber(label=_("Taken from the attack"), min_value=1, max_value=MAX_BONUS)


class OtherForm(StanceForm, DiceForm):
    other = forms.UUIDField(widget=forms.HiddenInput)


class FeatForm(Form):
    feat = forms.CharField(max_length=200, widget=forms.HiddenInput)


class FateForm(DiceForm):
    creature = forms.UUIDField(widget=forms.HiddenInput)
    attempts = WholeNumber(min_value=0, max_value=MAX_ID, widget=forms.HiddenInput)


class TurnForm(Form):
    turn = forms.CharField(max_length=100, widget=forms.HiddenInput)


class SwitchForm(Form):
    on = forms.BooleanField(required=False, widget=forms.HiddenInput)


class FlightForm(SwitchForm):
    creatures = Uids()


class MessageForm(Form):
    text = forms.CharField(label=_("Message"), max_length=MAX_MESSAGE)
    to = WholeNumber(min_value=1, max_value=MAX_ID, required=False, widget=forms.HiddenInput)
    creature = forms.UUIDField(required=False, widget=forms.HiddenInput)
