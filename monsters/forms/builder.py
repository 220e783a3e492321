"""The monster builder."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from common.fields import Form, WholeNumber
from monsters.forms.powers import Attacks, Powers, Traits
from monsters.forms.sections import Equipment, Nature, Purchases, Spells, Stated
from monsters.remarks import Remark
from rules.monsters.block import StatBlock
from rules.monsters.fit import check
from rules.tables.book import Rulebook
from rules.text import NO_TEXT, Refused

BLANK = StatBlock.model_construct(name=NO_TEXT)


class MonsterForm(Form):
    """Once valid, `block` is what was built. Text left as it was in `start` keeps both its languages."""

    version = WholeNumber(required=False, widget=forms.HiddenInput)
    as_new = forms.BooleanField(required=False, widget=forms.HiddenInput)
    block: StatBlock

    def __init__(
        self,
        data: QueryDict | None,
        start: StatBlock,
        book: Rulebook,
        remarks: Iterable[Remark] = (),
        version: int = 0,
        *,
        retired_too: bool = False,
    ) -> None:
        super().__init__(data, initial={"version": version})
        self._book = book
        self.nature = Nature(self, start, book)
        self.stated = Stated(self, start, book)
        self.purchases = Purchases(self, start, book, retired_too=retired_too)
        self.equipment = Equipment(self, start, book, retired_too=retired_too)
        self.attacks = Attacks(self, start, book)
        self.powers = Powers(self, start, book)
        self.spells = Spells(self, start, book, retired_too=retired_too)
        self.traits = Traits(self, start, book)
        self.remarks: dict[str, list[Remark]] = {}
        """By the name of the field or fold that they stand beside; the empty name is the top of the page."""
        for remark in remarks:
            self.remarks.setdefault(self._place(remark.field), []).append(remark)

    def _place(self, source_field: str) -> str:
        key = source_field.removeprefix("attributes.").replace("saves.", "save.")
        if key in ("attacks", "abilities", "speed"):
            return key
        return next((name for name in (key, Stated.name_of(key)) if name in self.fields), "")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        sections = self.nature, self.stated, self.purchases, self.equipment, self.spells
        values = dict(data)  # An added error takes its field out of `data`.
        fields: dict[str, Any] = {}
        for section in *sections, self.attacks, self.powers, self.traits:
            fields |= section.read(values)
        if not self.errors:
            self.block = StatBlock.model_validate(fields)
            try:
                check(self.block, self._book)
            except Refused as refusal:
                self.add_error(None, str(refusal.reason))
        return data
