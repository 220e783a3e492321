"""A pasted 3.5 spell or feat, to look over before it becomes a house rule."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from common.fields import Form, LongText, WholeNumber
from monsters.conversion import FIELDS, ConvertedFeat, ConvertedSpell, Extent, FieldWarning
from monsters.conversion.limits import MAX_ENTRY_LENGTH
from monsters.forms.fields import Decimal, number, select
from monsters.remarks import Remark
from rules.magic.effects import MAX_FIGURE, MAX_GRADE
from rules.tables import house
from rules.terms import ATTRIBUTES, NUMBERS, SAVES
from rules.text import Text

_EXTENTS = {
    "range": {
        "metres": Text("Metres", "Meter"),
        "touch": Text("Touch", "Beröring"),
        "self": Text("The caster", "Utföraren själv"),
    },
    "duration": {
        "rounds": Text("Rounds", "Rundor"),
        "instant": Text("Instant", "Ögonblicklig"),
        "permanent": Text("Permanent", "Bestående"),
    },
}


class PasteForm(Form):
    table = forms.ChoiceField(
        label=_("What is it?"),
        choices=[("effects", _("A spell")), ("feats", _("A feat"))],
        initial="effects",
        widget=forms.RadioSelect,
    )
    text = LongText(
        label=_("Paste it here, with its name first"), limit=MAX_ENTRY_LENGTH, rows=12, required=True
    )


class ReviewForm(Form):
    initial: dict[str, Any]
    name = forms.CharField(label=_("Name"), max_length=house.MAX_NAME)
    description = LongText(
        label=_("Description"), limit=house.MAX_TEXT, rows=10, help_text=_("The players can read it.")
    )

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        self.remarks: dict[str, list[Remark]] = {}

    def _start(self, name: str, paragraphs: list[str], warnings: list[FieldWarning]) -> None:
        self.initial |= {"name": name, "description": "\n\n".join(filter(None, paragraphs))}
        for warning in warnings:
            place = {"tradition": "spell", "prerequisites": "description"}.get(warning.field, warning.field)
            remark = Remark(warning.field, FIELDS[warning.field], warning.message)
            self.remarks.setdefault(place if place in self.fields else "name", []).append(remark)

    @property
    def rule(self) -> dict[str, Any]:
        """The fields of the house rule."""
        return {key: Text.same(self.cleaned_data[key]) for key in ("name", "description")}


class SpellForm(ReviewForm):
    grade = WholeNumber(label=_("Grade"), min_value=1, max_value=MAX_GRADE)
    spell = forms.BooleanField(label=_("Can be cast as a spell"), required=False)
    miracle = forms.BooleanField(label=_("Can be asked for as a miracle"), required=False)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["save"] = select(FIELDS["save"], SAVES, blank="–")
        self.fields["save_halves"] = forms.BooleanField(label=_("A save only halves it"), required=False)
        for key, kinds in _EXTENTS.items():
            self.fields[key] = select(FIELDS[key], kinds, blank="–")
            for part, label in ("base", _("Fixed part")), ("per_level", _("Per caster level")):
                self.fields[f"{key}-{part}"] = Decimal(label, MAX_FIGURE)

    def show(self, spell: ConvertedSpell) -> "SpellForm":
        stated = "\n".join(f"{label.capitalize()}: {value}" for label, value in spell.stated.items())
        self._start(spell.name, [spell.description, stated], spell.warnings)
        self.initial |= {
            "grade": spell.grade,
            "spell": spell.is_spell,
            "miracle": spell.is_miracle,
            "save": spell.save,
        }
        self.initial["save_halves"] = "half" in spell.stated.get("saving throw", "").lower()
        extents: dict[str, Extent | None] = {"range": spell.range, "duration": spell.duration}
        for key, extent in extents.items():
            if extent:
                self.initial |= {key: extent.kind, f"{key}-base": extent.base or None}
                self.initial[f"{key}-per_level"] = extent.per_level or None
        return self

    def clean(self) -> None:
        if not (self.cleaned_data["spell"] or self.cleaned_data["miracle"]):
            self.add_error("spell", _("Tick spell, miracle or both."))

    @property
    def rule(self) -> dict[str, Any]:
        data = self.cleaned_data
        fields = super().rule | {key: data[key] for key in ("grade", "spell", "miracle", "save_halves")}
        for key in _EXTENTS:
            scaled = {part: data[f"{key}-{part}"] or 0 for part in ("base", "per_level")}
            fields[key] = scaled if data[key] in ("metres", "rounds") else data[key] or None
        return fields | {"save": data["save"] or "none"}


class FeatForm(ReviewForm):
    mighty = forms.BooleanField(label=_("Mighty: it costs double"), required=False)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        least = Text("{name}, at least", "{name}, minst")
        self.fields["combat_value"] = number(least.format(name=NUMBERS["combat_value"]), 0)
        self.fields |= {key: number(least.format(name=name)) for key, name in ATTRIBUTES.items()}

    def show(self, feat: ConvertedFeat) -> "FeatForm":
        others = ", ".join(feat.other_prerequisites)
        self._start(
            feat.name, [feat.description, others and f"{FIELDS['prerequisites']}: {others}"], feat.warnings
        )
        self.initial |= {"combat_value": feat.combat_value, **feat.attribute_minimums}
        return self

    @property
    def rule(self) -> dict[str, Any]:
        data = self.cleaned_data
        return super().rule | {
            "mighty": data["mighty"],
            "needs_combat_value": data["combat_value"] or 0,
            "needs_attributes": {key: data[key] for key in ATTRIBUTES if data[key] is not None},
        }
