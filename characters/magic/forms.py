from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models.magic import MAX_WISH
from common.fields import MAX_ID, Form, Reason, WholeNumber
from rules.magic.effects import MAX_GRADE


class RowId(WholeNumber):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, widget=forms.HiddenInput, **options)


class Key(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=60, widget=forms.HiddenInput, **options)


class Keys(forms.Field):
    def to_python(self, value: Any) -> list[str]:
        return [Key().clean(key) for key in value or ()]


class StartingSpellsForm(Form):
    spells = Keys(
        widget=forms.MultipleHiddenInput, error_messages={"required": _("Choose at least one spell.")}
    )


class SpellForm(Form):
    key = Key()


class ProvideForm(SpellForm):
    source = Reason(label=_("Text or teacher (optional)"))
    outright = forms.BooleanField(label=_("Known at once, without a roll"), required=False)


class PrayerForm(Form):
    wish = forms.CharField(label=_("What do you pray for?"), max_length=MAX_WISH)


class DropPrayerForm(Form):
    prayer = RowId()


class GrantPrayerForm(DropPrayerForm):
    grade = WholeNumber(label=_("Grade of the miracle"), min_value=1, max_value=MAX_GRADE, initial=1)
