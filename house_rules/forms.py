from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from common.fields import Form
from house_rules.layouts import LAYOUTS, Fold, Old
from house_rules.pieces import Group, Misfit, Piece, Words
from rules.magic.workings import ANYONE, NOTHING
from rules.tables.book import Rulebook
from rules.text import NO_TEXT

_UNUSED: tuple[object, ...] = (None, False, "", (), {}, NO_TEXT, NOTHING, ANYONE)


class EntryForm(Form):
    """An entry of one of `LAYOUTS`, starting from the fields `start`. When valid it has `entry_fields`."""

    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, kind: str, book: Rulebook, start: Mapping[str, Any], version: str = ""
    ) -> None:
        super().__init__(data, initial={"version": version})
        old = Old(start)
        self.entry_fields: dict[str, Any] = {}
        self.layout: list[str | Group] = []
        self._pieces: list[Piece] = []
        name = Words("name", old["name"], _("Name"), required=True)
        description = Words("description", old["description"], _("Description (optional)"), long=True)
        for part in (name, description, *LAYOUTS[kind](old, book)):
            if isinstance(part, Fold):
                is_used = any(old[piece.name] not in _UNUSED for piece in part.pieces)
                self.layout.append(
                    Group([piece.layout for piece in part.pieces], part.label, "fold", is_used)
                )
                self._pieces += part.pieces
            else:
                self.layout.append(part.layout)
                self._pieces.append(part)
        for piece in self._pieces:
            self.fields.update(piece.inputs)

    def clean(self) -> None:
        for piece in self._pieces:
            if piece.inputs.keys() <= self.cleaned_data.keys():
                try:
                    self.entry_fields[piece.name] = piece.value(self.cleaned_data)
                except Misfit as misfit:
                    self.add_error(misfit.name, str(misfit))
        if not self.errors:
            self._check_together(self.entry_fields)

    def _check_together(self, entry: Mapping[str, Any]) -> None:
        if "uses" in entry and (entry["uses"] != ["melee"]) != bool(entry["increment"]):
            self.add_error(
                "increment", _("A thrown or missile weapon has a range increment, and no other has.")
            )
        if entry.get("helpless") and not entry["condition"]:
            self.add_error("condition", _("Name the state, such as “Asleep”."))
        if "spell" in entry and not (entry["spell"] or entry["miracle"]):
            self.add_error("miracle", _("Make it a spell, a miracle or both."))
        if (entry.get("missiles") or entry.get("strikes")) and not entry["damage"]:
            self.add_error("damage", _("Give the dice, or clear the figures that build on them."))
