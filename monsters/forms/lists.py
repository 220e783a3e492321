"""Searching the bestiary, and what is done with an entry, an encounter or an individual."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.edits import EditForm
from campaign.models import Member
from common.fields import MAX_ID, Form, LongText, WholeNumber
from monsters.access import other_seats
from monsters.actions.encounters import MAX_INDIVIDUALS
from monsters.forms.fields import options
from monsters.models import MAX_REF
from monsters.search import LEVELS, Search
from rules.monsters.block import MAX_NAME, MAX_PROSE, MAX_STATED
from rules.monsters.terms import KINDS


def _levels() -> list[tuple[str, str]]:
    spans = {
        key: f"{lowest}+" if highest is None else "–".join(map(str, sorted({lowest, highest})))
        for key, (lowest, highest) in LEVELS.items()
    }
    return [
        ("", str(_("All levels"))),
        *((key, _("Level %(level)s") % {"level": span}) for key, span in spans.items()),
    ]


class SearchForm(Form):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=MAX_NAME,
        widget=forms.SearchInput({"placeholder": _("Search by name")}),
    )
    kind = forms.ChoiceField(
        label=_("Kind"), required=False, choices=lambda: options(KINDS, str(_("All kinds")))
    )
    levels = forms.ChoiceField(label=_("Level"), required=False, choices=_levels)
    order = forms.ChoiceField(
        label=_("Order"), required=False, choices=[("", _("By name")), ("points", _("By FP"))]
    )
    warned = forms.BooleanField(label=_("Only those with warnings"), required=False)
    removed = forms.BooleanField(required=False)

    @property
    def given(self) -> dict[str, Any]:
        """A filter that cannot be read is left out."""
        self.is_valid()
        return {name: self.cleaned_data.get(name, "") for name in self.fields}

    @property
    def search(self) -> Search:
        given = self.given
        return Search(given["q"], given["kind"], given["levels"], by_strength=bool(given["order"]))


class RemovalForm(Form):
    removed = forms.BooleanField(required=False, widget=forms.HiddenInput)


class NameForm(Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)


class RevealForm(NameForm, EditForm):
    description = LongText(
        label=_("Description"),
        limit=MAX_PROSE,
        rows=6,
        help_text=_("The players get these two texts and nothing else."),
    )


class CopyForm(Form):
    def __init__(self, data: QueryDict | None, gm: Member) -> None:
        super().__init__(data)
        self.seats = {str(seat.pk): seat for seat in other_seats(gm)}
        names = [(key, seat.campaign.name) for key, seat in self.seats.items()]
        self.fields["seat"] = forms.ChoiceField(label=_("To the campaign"), choices=names)


class CountForm(Form):
    count = WholeNumber(label=_("How many"), min_value=1, max_value=MAX_INDIVIDUALS, initial=1)
    typical = forms.BooleanField(label=_("Typical life for all, not rolled"), required=False)


class EnlistForm(CountForm):
    """From a monster's page, into any encounter."""

    field_order = ["count", "encounter"]

    def __init__(self, data: QueryDict | None, gm: Member) -> None:
        super().__init__(data)
        self.fields["encounter"] = forms.ModelChoiceField(
            gm.campaign.prepared_encounters.filter(removed=False),
            label=_("Encounter"),
            empty_label=_("A new encounter"),
            required=False,
        )
        self.order_fields(self.field_order)


class AddMonstersForm(CountForm):
    ref = forms.SlugField(max_length=MAX_REF, widget=forms.HiddenInput)


class IndividualIdForm(Form):
    individual = WholeNumber(min_value=1, max_value=MAX_ID, widget=forms.HiddenInput)


class EncounterForm(NameForm, EditForm):
    notes = LongText(label=_("Notes"))


class IndividualForm(EditForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=MAX_NAME,
        help_text=_("With a name of its own it becomes an NPC, and outlasts the encounter."),
    )
    life = WholeNumber(label=_("Full life"), min_value=1, max_value=MAX_STATED)
    notes = LongText(label=_("Notes"))
