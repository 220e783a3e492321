from django import forms

from campaign.fields import Form, WholeNumber
from characters.forms.magic import Key, SpellForm
from rules.effects import MAX_GRADE
from rules.magic import BOOSTS, METAMAGIC, Manner
from sessions.forms.play import DiceForm, Uids


class CastForm(SpellForm, DiceForm):
    """The page draws these fields itself, with only the options that suit each effect."""

    variant = Key(required=False)
    targets = Uids(required=False)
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


class StudyForm(SpellForm, DiceForm):
    pass


class AbilityForm(Form):
    key = Key()
    boosted = forms.BooleanField(required=False, widget=forms.HiddenInput)
