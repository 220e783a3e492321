"""The builder's attacks, special powers and free-text abilities."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from common.fields import LongText
from monsters.forms.fields import Decimal, DiceField, name_field, number, reworded, select, ticks, written
from monsters.forms.sections import Section
from rules.magic.workings import NOTHING
from rules.magic.workings_in_words import KNACKS
from rules.monsters import terms
from rules.monsters.block import (
    MAX_ATTACKS,
    MAX_EXTRAS,
    MAX_METRES,
    MAX_PROSE,
    MAX_REPEATS,
    MAX_STATED,
    MAX_TRAITS,
    StatedAttack,
    Trait,
)
from rules.terms import DAMAGE_KINDS, HARMS, TAGS, WEAPON_USES

BLANK_ROWS = 4
_TAGGED = ("immune", "halves", "unless", "doubles")


def _given(data: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    """The filled-in values under `prefix`. The block has a default for the others."""
    values = {key.removeprefix(prefix): value for key, value in data.items() if key.startswith(prefix)}
    return {key: value for key, value in values.items() if value not in (None, "")}


class _Rows(Section):
    """One group for each row that the block has, and a few blank ones."""

    key: str
    limit: int
    texts: tuple[str, ...]

    @property
    def rows(self) -> Sequence[StatedAttack | Trait]:
        rows: Sequence[StatedAttack | Trait] = getattr(self.block, self.key)
        return rows

    def build(self) -> None:
        for place in range(self.limit):
            # A page may have more rows than the block has now, if someone else has saved since.
            if place < len(self.rows) + BLANK_ROWS or f"{self.key}-{place}-name" in self.form.data:
                row = self.rows[place] if place < len(self.rows) else None
                group = f"{self.key}-{place}"
                for name, field in self.row_fields(row).items():
                    value = self.value_of(row, name)
                    self.add(group, f"{group}-{name}", field, self._shown(name, value))
                if row:
                    self.add(
                        group, f"{group}-remove", forms.BooleanField(label=_("Remove"), required=False), False
                    )

    def value_of(self, row: StatedAttack | Trait | None, name: str) -> Any:
        return getattr(row, name, None)

    def as_row(self, fields: dict[str, Any], before: StatedAttack | Trait | None) -> dict[str, Any]:
        return fields

    @staticmethod
    def _shown(name: str, value: Any) -> object:
        return (
            written(value) if name.endswith("damage") else list(value) if isinstance(value, tuple) else value
        )

    def count(self, *groups: str) -> int:
        return sum(bool(self.form[f"{group}-name"].value()) for group in self.groups)

    def row_fields(self, row: StatedAttack | Trait | None) -> dict[str, forms.Field]:
        raise NotImplementedError

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        rows = []
        for group in self.groups:
            given, place = _given(data, f"{group}-"), int(group.rpartition("-")[2])
            if given.pop("remove", False) or not any(
                value for key, value in given.items() if key not in ("use", "moment")
            ):
                continue
            if "name" not in given:
                self.form.add_error(f"{group}-name", _("Give it a name."))
            before = self.rows[place] if place < len(self.rows) else None
            texts = {key: reworded(given.get(key, ""), getattr(before, key, None)) for key in self.texts}
            rows.append(self.as_row(given | texts, before))
        return {self.key: rows}


class Attacks(_Rows):
    key, limit, texts = "attacks", MAX_ATTACKS, ("name", "note")

    def row_fields(self, row: StatedAttack | Trait | None) -> dict[str, forms.Field]:
        extras: dict[str, forms.Field] = {}
        for place in range(max(1, len(row.extras) if isinstance(row, StatedAttack) else 0)):
            extras |= {
                f"extras-{place}-damage": DiceField(_("Extra damage"), help_text=_("Such as 1d4 of poison.")),
                f"extras-{place}-deals": select(_("Its kind"), DAMAGE_KINDS, blank="–"),
                f"extras-{place}-dc": number(_("Fortitude DC against it"), 0),
                f"extras-{place}-half_on_save": forms.BooleanField(
                    label=_("A save only halves it"), required=False
                ),
            }
        return {
            "name": name_field(_("Name")),
            "use": select(_("Used for"), WEAPON_USES),
            "bonus": number(_("Attack bonus"), help_text=_("Empty: combat value and attribute.")),
            "damage": DiceField(_("Damage"), help_text=_("All of it, such as 1d6+2.")),
            "deals": select(_("Kind of damage"), DAMAGE_KINDS, blank="–"),
            "count": number(_("Times"), 1, MAX_REPEATS),
            "routine": number(_("Routine"), 1, MAX_ATTACKS, help_text=_("The same number: one action.")),
            "increment": number(_("Increment, m"), 1, MAX_METRES),
            "touch": forms.BooleanField(label=_("Touch attack"), required=False),
            "riders": ticks(_("A hit also brings"), terms.RIDERS),
            "note": LongText(label=_("Note"), limit=MAX_PROSE, rows=1),
            **extras,
        }

    def value_of(self, row: StatedAttack | Trait | None, name: str) -> Any:
        if not name.startswith("extras-"):
            return getattr(row, name, None)
        _extras, place, part = name.split("-")
        return getattr(row.extras[int(place)], part) if isinstance(row, StatedAttack) and row.extras else None

    def as_row(self, fields: dict[str, Any], before: StatedAttack | Trait | None) -> dict[str, Any]:
        extras = (_given(fields, f"extras-{place}-") for place in range(MAX_EXTRAS))
        own = {key: value for key, value in fields.items() if not key.startswith("extras-")}
        return own | {"extras": [each for each in extras if "damage" in each]}

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        for name in (name for name in data if "-extras-" in name and name.endswith("-damage")):
            if not data[name] and any(_given(data, name.removesuffix("damage")).values()):
                self.form.add_error(name, _("Fill this in, or empty the power's other fields."))
        return super().read(data)


class Traits(_Rows):
    key, limit, texts = "traits", MAX_TRAITS, ("name", "description", "judged")

    def row_fields(self, row: StatedAttack | Trait | None) -> dict[str, forms.Field]:
        return {
            "name": name_field(_("Name")),
            "points": number(_("Worth in FP"), help_text=_("Negative for a weakness.")),
            "description": LongText(label=_("Description"), limit=MAX_PROSE, rows=3),
            "judged": LongText(label=_("Left to the GM (optional)"), limit=MAX_PROSE, rows=1),
            "moment": select(_("Remind the GM"), terms.MOMENTS),
            "soaks": number(_("Damage taken off"), 1, help_text=_("In place of halving it.")),
            "knacks": ticks(_("The monster"), KNACKS),
            "immune": ticks(_("Proof against"), TAGS),
            "halves": ticks(_("Half damage from"), HARMS),
            "unless": ticks(_("But not if it is"), HARMS),
            "doubles": ticks(_("Double damage from"), HARMS),
        }

    def value_of(self, row: StatedAttack | Trait | None, name: str) -> Any:
        does = row.does if isinstance(row, Trait) else NOTHING
        if name == "knacks":
            return [key for key in KNACKS if getattr(does, key)]
        if name == "soaks":
            return does.soaks or None
        return getattr(does if name in _TAGGED else row, name, None)

    def as_row(self, fields: dict[str, Any], before: StatedAttack | Trait | None) -> dict[str, Any]:
        """What the builder has no field for stays."""
        does, powers = (before.does, before.powers) if isinstance(before, Trait) else (NOTHING, ())
        knacks = fields.pop("knacks", ())
        ticked = {key: key in knacks for key in KNACKS} | {key: fields.pop(key, ()) for key in _TAGGED}
        soaks = fields.pop("soaks", 0)
        return fields | {"does": dict(does) | ticked | {"soaks": soaks}, "powers": powers}


class Powers(Section):
    """A power is on when its leading field is filled in."""

    _LEADING = {
        "breath": "damage",
        "paralysis": "dc",
        "blood_drain": "life_per_minute",
        "energy_drain": "takes",
    }

    def build(self) -> None:
        powers: dict[str, dict[str, forms.Field]] = {
            "breath": {
                "name": name_field(_("Name")),
                "damage": DiceField(_("Damage")),
                "deals": select(_("Kind of damage"), DAMAGE_KINDS, blank="–"),
                "shape": select(_("Shape"), terms.BREATH_SHAPES),
                "metres": Decimal(_("Reach, m")),
                "dc": number(_("Cover save DC"), 0),
                "uses_per_day": number(_("Times a day"), 1),
                "every": DiceField(_("Again after, rounds")),
                "by_fortitude": forms.BooleanField(
                    label=_("Fortitude, in place of the cover save"), required=False
                ),
                "half_on_save": forms.BooleanField(label=_("A save only halves it"), required=False),
            },
            "paralysis": {
                "dc": number(_("Fortitude DC"), 0),
                "minutes": number(_("Minutes"), 1, MAX_STATED),
                "rounds": DiceField(_("Or rounds")),
                "new_save": forms.BooleanField(label=_("A new save each turn"), required=False),
            },
            "blood_drain": {
                "life_per_minute": number(_("Life points a minute"), 1),
                "minutes": number(_("Lets go after, minutes"), 1, MAX_STATED),
            },
            "energy_drain": {
                "takes": select(_("Takes"), terms.DRAINED, blank="–"),
                "dc": number(_("Fortitude DC"), 0),
            },
        }
        for power, fields in powers.items():
            for name, field in fields.items():
                value = getattr(getattr(self.block, power), name, None)
                self.add(
                    power, f"{power}-{name}", field, written(value) if isinstance(field, DiceField) else value
                )
        self.labels = {
            "evil_value": _("Evil value"),
            "spell_resistance": str(terms.SPELL_RESISTANCE),
            "hero_points": _("Hero points"),
        }
        for key, label in self.labels.items():
            self.add("", key, number(label, 0), getattr(self.block, key) or None)
        self.add(
            "weapons",
            "weapon-riders",
            ticks(_("Its carried weapons bring"), terms.RIDERS),
            list(self.block.weapon_riders),
        )

    def count(self, *groups: str) -> int:
        names = {power: f"{power}-{name}" for power, name in self._LEADING.items()} | {
            key: key for key in self.labels
        }
        return sum(self.form[names[key]].value() not in (None, "") for key in groups or names)

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        found: dict[str, Any] = {key: data[key] or 0 for key in self.labels}
        found["weapon_riders"] = data["weapon-riders"]
        carried = {rider for key, riders in data.items() if key.endswith("-riders") for rider in riders}
        for power, leading in self._LEADING.items():
            given = _given(data, f"{power}-")
            if leading in given:
                found[power] = given
            elif power in carried:
                self.form.add_error(f"{power}-{leading}", _("An attack has this power, so it needs a value."))
            elif any(value for key, value in given.items() if key != "shape"):
                self.form.add_error(
                    f"{power}-{leading}", _("Fill this in, or empty the power's other fields.")
                )
        if breath := found.get("breath"):
            before = self.block.breath.name if self.block.breath else None
            breath["name"] = reworded(breath["name"], before) if "name" in breath else terms.BREATH
        return found
