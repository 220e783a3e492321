from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.fields import Faces, Form, Reason, WholeNumber
from characters.models.magic import MAX_WISH
from rules.effects import MAX_GRADE
from rules.magic import BOOSTS, METAMAGIC, Manner

MAX_ID = 2**63 - 1


class RowId(WholeNumber):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, widget=forms.HiddenInput, **options)


class Key(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=60, widget=forms.HiddenInput, **options)


class CastForm(Form):
    """The page draws these fields itself, with only the options that suit each effect."""

    key = Key()
    variant = Key(required=False)
    metamagic = forms.MultipleChoiceField(
        choices=[(key, key) for key in METAMAGIC], required=False, widget=forms.MultipleHiddenInput
    )
    heighten_by = WholeNumber(min_value=0, max_value=MAX_GRADE, required=False, widget=forms.HiddenInput)
    boost = forms.ChoiceField(
        choices=[(key, key) for key in BOOSTS], required=False, widget=forms.HiddenInput
    )
    patient = RowId(required=False)
    faces = Faces(label=_("What real dice showed (optional)"), max_length=400, required=False)

    @property
    def manner(self) -> Manner:
        data = self.cleaned_data
        metamagic = frozenset([*data["metamagic"], *(["heighten"] if data["heighten_by"] else [])])
        return Manner(data["variant"], metamagic, data["heighten_by"] or 1, data["boost"])


class Keys(forms.Field):
    def to_python(self, value: Any) -> list[str]:
        return [Key().clean(key) for key in value or ()]


class StartingSpellsForm(Form):
    spells = Keys(
        widget=forms.MultipleHiddenInput, error_messages={"required": _("Choose at least one spell.")}
    )


class D20Form(Form):
    face = WholeNumber(
        label=_("What a real die showed (optional)"), min_value=1, max_value=20, required=False
    )


class SpellForm(Form):
    key = Key()


class StudyForm(SpellForm, D20Form):
    pass


class ProvideForm(SpellForm):
    source = Reason(label=_("Text or teacher (optional)"))
    outright = forms.BooleanField(label=_("Known at once, without a roll"), required=False)


class PrayerForm(Form):
    wish = forms.CharField(label=_("What do you pray for?"), max_length=MAX_WISH)


class DropPrayerForm(Form):
    prayer = RowId()


class GrantPrayerForm(DropPrayerForm):
    grade = WholeNumber(label=_("Grade of the miracle"), min_value=1, max_value=MAX_GRADE, initial=1)


class AbilityForm(Form):
    key = Key()
    boosted = forms.BooleanField(required=False, widget=forms.HiddenInput)
