"""A monster on its way in: first a Block of labelled texts, then a ConvertedMonster."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from rules.text import Text

from .warnings import FieldWarning, Warnings


@dataclass(frozen=True)
class ExtraDamage:
    damage: str
    type: str = ""  # in the source's word: "poison"
    dc: int | None = None  # of a Fortitude or Constitution save against it
    half: bool = False  # that save only halves it


@dataclass(frozen=True)
class Attack:
    name: str
    bonus: int | None
    damage: str | None
    count: int = 1
    ranged: bool = False
    touch: bool = False
    further_bonuses: tuple[int, ...] = ()  # the +6 and +1 of "+11/+6/+1"
    routine: int = 0  # attacks with the same number are made together, as one action
    note: str = ""  # what the source adds to the damage: "19-20 plus poison"
    thrown: bool = False
    damage_type: str = ""
    extra_damage: tuple[ExtraDamage, ...] = ()

    def listing(self) -> dict[str, Any]:
        extra = {"extra_damage": list(map(asdict, self.extra_damage))} if self.extra_damage else {}
        return {"name": self.name, "bonus": self.bonus, "damage": self.damage, **extra}


@dataclass(frozen=True)
class Ability:
    name: str
    text: str


@dataclass
class Block:
    """What every form is reduced to: the source's own words under the keys of `labels`."""

    values: dict[str, str]
    original: str
    abilities: list[Ability] = field(default_factory=list)
    warnings: Warnings = field(default_factory=Warnings)
    attacks: list[Attack] | None = None  # set by forms that have no attack line to read
    has_scores: bool = True  # d20 scores (14) rather than attributes (+2)
    in_feet: bool = True  # the unit of a speed that states none


@dataclass(frozen=True)
class PassedOver:
    """What looked like a stat block, and gave no monster."""

    name: str
    game: Text | None = None  # of a form that is known but not read


@dataclass(frozen=True)
class ConvertedMonster:
    """None is a figure that the source lacks or that could not be read; `warnings` says which."""

    name: str
    life: int | None
    combat_value: int | None
    defence: dict[str, int | None]
    attributes: dict[str, int | None]
    saves: dict[str, int | None]
    speed: dict[str, float] | None
    attacks: list[Attack] | None
    hit_dice: str | None
    initiative: int | None
    kind: str | None
    size: str | None
    abilities: list[Ability]
    feats: list[str]
    spell_resistance: int | None
    caster_level: int | None
    challenge_rating: str | None
    treasure: str
    description: str
    original: str
    warnings: list[FieldWarning]

    @property
    def routines(self) -> list[list[Attack]]:
        """The attacks, grouped into those that are made together as one action."""
        grouped: dict[int, list[Attack]] = {}
        for attack in self.attacks or ():
            grouped.setdefault(attack.routine, []).append(attack)
        return list(grouped.values())

    def listing(self) -> dict[str, Any]:
        """The monster as an entry of the public monster listing."""
        return {
            **{each.name: getattr(self, each.name) for each in fields(self)},
            "attacks": self.attacks and [each.listing() for each in self.attacks],
            "routines": [
                [asdict(each) | {"extra_damage": []} | each.listing() for each in routine]
                for routine in self.routines
            ],
            "abilities": [asdict(ability) for ability in self.abilities],
            "warnings": [str(warning.line) for warning in self.warnings],
        }
