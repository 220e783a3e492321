"""A pasted 3.5 spell or feat, to look over before it becomes a house rule."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from common.fields import Form, LongText, WholeNumber
from monsters.conversion import FIELDS, ConvertedFeat, ConvertedSpell, Extent, FieldWarning
from monsters.conversion.limits import MAX_ENTRY_LENGTH
from monsters.converted_protections import kind_of
from monsters.forms.fields import Decimal, DiceField, number, select, written
from monsters.remarks import Remark
from rules.magic.effects import MAX_FIGURE, MAX_GRADE
from rules.magic.workings_in_words import SHAPES
from rules.tables import house
from rules.terms import ATTRIBUTES, DAMAGE_KINDS, NUMBERS, SAVES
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
_GROWTHS = {"dice": Text("The dice once more", "Tärningarna en gång till"), "plus": Text("1 more", "1 mer")}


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
        self.fields |= {
            "damage": DiceField(_("Dice")),
            "heals": forms.BooleanField(label=_("They heal"), required=False),
            "deals": select(_("Kind of damage"), DAMAGE_KINDS, blank="–"),
            "grows": select(_("With the caster level"), _GROWTHS, blank="–"),
            "every": number(_("For every so many levels"), 1, MAX_GRADE),
            "at_most": number(_("At most so many"), 1, MAX_GRADE),
            "several": forms.BooleanField(label=_("It has several targets"), required=False),
            "area": forms.CharField(label=str(FIELDS["area"]), max_length=house.MAX_NAME, required=False),
            "shape": select(_("Shape"), SHAPES, blank="–"),
            "radius": number(_("Radius, m"), 0),
        }

    def show(self, spell: ConvertedSpell) -> "SpellForm":
        stated = "\n".join(f"{label.capitalize()}: {value}" for label, value in spell.stated.items())
        self._start(spell.name, [spell.description, stated], spell.warnings)
        self.initial |= {
            "grade": spell.grade,
            "spell": spell.is_spell,
            "miracle": spell.is_miracle,
            "save": spell.save,
        }
        self.initial |= {"save_halves": spell.save_halves, "several": spell.several_targets}
        if roll := spell.damage or spell.healing:
            self.initial |= {
                "damage": written(roll.dice),
                "heals": not spell.damage,
                "deals": kind_of(roll.type),
            }
            self.initial |= {
                "grows": roll.grows,
                "every": roll.every if roll.grows else None,
                "at_most": roll.at_most,
            }
        if area := spell.area:
            self.initial |= {
                "area": area.text[: house.MAX_NAME],
                "shape": area.shape,
                "radius": round(area.radius) or None,
            }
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
        if data["damage"]:
            growth = {"per_level": 1, "every": data["every"] or 1, "at_most": data["at_most"]}
            rolled = {"dice": data["damage"]} | (
                {data["grows"].replace("dice", "times"): growth} if data["grows"] else {}
            )
            fields |= {"healing" if data["heals"] else "damage": rolled, "harmless": data["heals"]}
        return fields | {
            "save": data["save"] or "none",
            "tags": [data["deals"]] if data["deals"] else [],
            "targets": "several" if data["several"] else "one",
            "area": Text.same(data["area"]),
            "shape": data["shape"],
            "radius": data["radius"] or 0,
        }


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
