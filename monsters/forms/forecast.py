from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from common.fields import Form, Ticks
from rules.forecast.combatants import Combatant
from rules.forecast.simulated_fight import Assumptions


class WhatIfForm(Form):
    rested = forms.BooleanField(label=_("The party is healed and rested"), required=False)
    gang_up = forms.BooleanField(label=_("The foes gang up on one character at a time"), required=False)
    to_the_death = forms.BooleanField(label=_("No foe flees"), required=False)
    absent = forms.MultipleChoiceField(label=_("Without"), required=False, widget=Ticks)

    def __init__(self, data: QueryDict, party: Sequence[Combatant]) -> None:
        """An address may name someone who has since left the party. That is no error."""
        names = {each.fighter.who.uid: str(each.fighter.who.name) for each in party}
        data = data.copy()
        data.setlist("absent", [uid for uid in data.getlist("absent") if uid in names])
        super().__init__(data)
        absent = self.fields["absent"]
        assert isinstance(absent, forms.MultipleChoiceField)
        absent.choices = list(names.items())
        self.full_clean()
        chosen = dict(self.cleaned_data)
        away = chosen.pop("absent")
        self.present = [each for each in party if each.fighter.who.uid not in away]
        self.assumptions = Assumptions(**chosen)
