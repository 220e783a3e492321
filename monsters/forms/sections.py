"""The parts of the builder. Each shows some fields of a stat block, and reads them back."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _

from common.fields import LongText
from monsters.forms.fields import Decimal, DiceField, name_field, number, reworded, select, ticks, written
from rules.character import choices
from rules.monsters import terms
from rules.monsters.block import (
    MAX_PROSE,
    MAX_SPELLS,
    MAX_STATED,
    MAX_WEAPONS,
    Carried,
    StatBlock,
    read_hit_dice,
)
from rules.monsters.fit import statable
from rules.tables.book import Rulebook
from rules.tables.entries import Entry
from rules.terms import ATTRIBUTES
from rules.text import Text


class Section:
    def __init__(
        self, form: forms.Form, block: StatBlock, book: Rulebook, *, retired_too: bool = False
    ) -> None:
        self.form, self.block, self.book, self.retired_too = form, block, book, retired_too
        self.groups: dict[str, list[str]] = {}
        self.build()

    def build(self) -> None:
        """Add the fields."""
        raise NotImplementedError

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """The block's fields, from valid `data`. May add errors to the form."""
        raise NotImplementedError

    def add(self, group: str, name: str, field: forms.Field, initial: object) -> None:
        self.form.fields[name] = field
        self.form.initial[name] = str(initial) if isinstance(initial, Text) else initial
        self.groups.setdefault(group, []).append(name)

    def available(self, table: Mapping[str, Entry], held: Iterable[str]) -> dict[str, Text]:
        kept = set(table if self.retired_too else held)
        return {key: row.name for key, row in table.items() if not row.retired or key in kept}

    def fields(self, group: str = "") -> list[BoundField]:
        return [self.form[name] for name in self.groups.get(group, ())]

    def all_fields(self, *groups: str) -> list[BoundField]:
        return [field for group in groups or self.groups for field in self.fields(group)]

    def count(self, *groups: str) -> int:
        """How many values are filled in, for the heading of a closed fold."""
        values = (field.value() for field in self.all_fields(*groups))
        return sum(len(value) if isinstance(value, list) else value not in (None, "") for value in values)


class Nature(Section):
    _TEXTS = ("name", "description", "motive", "treasure")

    def build(self) -> None:
        block = self.block
        self.add("", "name", name_field(_("Name"), required=True), block.name)
        self.add("", "kind", select(_("Kind"), terms.KINDS), block.kind)
        hint = _("What the players may be told. Keep secrets in the motive and the abilities.")
        description = LongText(label=_("Description"), limit=MAX_PROSE, rows=3, help_text=hint)
        self.add("", "description", description, block.description)
        self.add("mind", "motive", LongText(label=_("Motive"), limit=MAX_PROSE, rows=2), block.motive)
        self.add("mind", "morale", select(_("Morale"), terms.MORALES), block.morale)
        self.add("mind", "treasure", LongText(label=_("Treasure"), limit=MAX_PROSE, rows=2), block.treasure)
        values = block.model_dump(include={"attributes", "speeds"})
        for key, name in ATTRIBUTES.items():
            self.add("attributes", key, number(name), values["attributes"].get(key, 0))
        for key, name in terms.MOVEMENTS.items():
            self.add("speeds", f"speed-{key}", Decimal(name), values["speeds"].get(key))

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        return {
            **{key: reworded(data[key], getattr(self.block, key)) for key in self._TEXTS},
            **{key: data[key] for key in ("kind", "morale") if data[key]},
            "attributes": {key: data[key] for key in ATTRIBUTES},
            "speeds": {key: data[f"speed-{key}"] for key in terms.MOVEMENTS if data[f"speed-{key}"]},
        }


class Stated(Section):
    _MAIN = ("life", "defence.normal", "combat_value")

    def build(self) -> None:
        hit_dice = DiceField(
            _("Hit dice"), read_hit_dice, widget=forms.TextInput({"placeholder": written("2t8+1")})
        )
        self.add("main", "hit_dice", hit_dice, written(self.block.hit_dice))
        self.names = statable(self.book)
        for key, name in self.names.items():
            group = "main" if key in self._MAIN else "actions" if key.startswith("action.") else "more"
            self.add(group, self.name_of(key), number(name, most=MAX_STATED), self.block.stated.get(key))

    @staticmethod
    def name_of(key: str) -> str:
        return f"stated-{key.replace('.', '-')}"

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        stated = {key: data[self.name_of(key)] for key in self.names}
        return {"hit_dice": data["hit_dice"], "stated": {k: n for k, n in stated.items() if n is not None}}


class Purchases(Section):
    """A count for what can be bought again and again, and a tick for the rest."""

    def build(self) -> None:
        book, held = self.book, self.block.improvements
        self.counted: dict[str, str] = {}
        ticked: dict[tuple[str, str], dict[str, Text]] = {}
        for choice in choices.all_choices(book):
            if choices.is_retired(choice, book) and choice.code not in held and not self.retired_too:
                continue
            section, price = choices.section_of(choice, book), choices.list_price(choice, book)
            label = Text.same("{name} ({price}\u00a0FP)").format(
                name=choices.short_name(choice, book), price=price
            )
            if choice.key in choices.ONCE_ONLY:
                feat = choice.target.partition("/")[0] if "/" in choice.target else ""
                ticked.setdefault((section, feat), {})[choice.code] = label
            else:
                name = f"buy-{choice.code.replace(':', '-')}"
                self.counted[name] = choice.code
                self.add(section, name, number(label, least=0), held.get(choice.code))
        self.ticked = [f"learn-{section}-{feat}".rstrip("-") for section, feat in ticked]
        for name, ((section, feat), labels) in zip(self.ticked, ticked.items(), strict=True):
            title = book.feats[feat].name if feat else choices.SECTIONS[section]
            self.add(
                f"feat:{feat}" if feat else section,
                name,
                ticks(title, labels),
                [c for c in labels if c in held],
            )

    @property
    def titles(self) -> dict[str, Text]:
        feats = {f"feat:{key}": feat.name for key, feat in self.book.feats.items()}
        return {group: title for group, title in (choices.SECTIONS | feats).items() if group in self.groups}

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        bought = {code: data[name] for name, code in self.counted.items() if data[name]}
        return {"improvements": bought | {code: 1 for name in self.ticked for code in data[name]}}


class Equipment(Section):
    def build(self) -> None:
        block = self.block
        self._slot("armour", _("Armour"), "armour", block.armour)
        self._slot("shield", _("Shield"), "shields", block.shield)
        for place in range(MAX_WEAPONS):
            label = _("Another weapon") if place else _("Weapon in hand")
            self._slot(f"weapon-{place}", label, "weapons", next(iter(block.weapons[place:]), None))

    def _slot(self, name: str, label: str, table: str, held: Carried | None) -> None:
        names = self.available(self.book.table(table), [held.key] if held else [])
        self.add(name, name, select(label, names, blank="–"), held.key if held else "")
        self.add(name, f"{name}-plus", number(_("Magic +")), held.enchantment or None if held else None)

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        armour, shield, *weapons = (
            Carried(key=data[name], enchantment=data[f"{name}-plus"] or 0) if data[name] else None
            for name in self.groups
        )
        return {"armour": armour, "shield": shield, "weapons": list(filter(None, weapons))}


class Spells(Section):
    def build(self) -> None:
        names = self.available(self.book.effects, self.block.spells)
        effects = sorted((self.book.effects[key] for key in names), key=lambda effect: effect.grade)
        graded = Text("{name}, grade\u00a0{grade}", "{name}, grad\u00a0{grade}")
        labels = {effect.key: graded.format(name=effect.name, grade=effect.grade) for effect in effects}
        self.add("", "spells", ticks(_("Spells and miracles"), labels), list(self.block.spells))

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        if len(data["spells"]) > MAX_SPELLS:
            self.form.add_error("spells", _("Choose at most %(limit)s.") % {"limit": MAX_SPELLS})
        return {"spells": list(dict.fromkeys(data["spells"]))}
