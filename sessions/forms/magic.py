from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.fields import Faces, Form, WholeNumber
from characters.forms.magic import Key, SpellForm
from rules.effects import MAX_GRADE
from rules.magic import BOOSTS, METAMAGIC, Manner


class _Targets(forms.Field):
    """The choice of nobody is an empty value."""

    def to_python(self, value: Any) -> list[UUID]:
        return [forms.UUIDField().clean(uid) for uid in value or () if uid]


class RealDiceForm(Form):
    faces = Faces(label=_("What real dice showed (optional)"), max_length=400, required=False)


class CastForm(SpellForm, RealDiceForm):
    """The page draws these fields itself, with only the options that suit each effect."""

    variant = Key(required=False)
    targets = _Targets(required=False, widget=forms.MultipleHiddenInput)
    metamagic = forms.MultipleChoiceField(
        choices=[(key, key) for key in METAMAGIC], required=False, widget=forms.MultipleHiddenInput
    )
    heighten_by = WholeNumber(min_value=0, max_value=MAX_GRADE, required=False, widget=forms.HiddenInput)
    boost = forms.ChoiceField(
        choices=[(key, key) for key in BOOSTS], required=False, widget=forms.HiddenInput
    )

    @property
    def manner(self) -> Manner:
        data = self.cleaned_data
        metamagic = frozenset([*data["metamagic"], *(["heighten"] if data["heighten_by"] else [])])
        return Manner(data["variant"], metamagic, data["heighten_by"] or 1, data["boost"])


class StudyForm(SpellForm, RealDiceForm):
    pass


class AbilityForm(Form):
    key = Key()
    boosted = forms.BooleanField(required=False, widget=forms.HiddenInput)
