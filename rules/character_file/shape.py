"""The keys of a character file, with their types and limits."""

from typing import Annotated, Any, Literal
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from rules.character.build import Faith
from rules.character.losses import Cause
from rules.character.vitals import Condition
from rules.magic.workings import NOTHING, Tags, Workings
from rules.tables.entries import MAX_BONUS, Amount, Copper, DiceNotation
from rules.terms import Tag

FORMAT = "dunkel-character"
VERSION = 1

MAX_NAME = 100
MAX_LABEL = 200
MAX_NOTE = 2_000
MAX_PROSE = 50_000
MAX_PORTRAIT = 1_000_000
MAX_IMPROVEMENTS = 5_000
MAX_ROWS = 1_000
MAX_COUNT = 1_000_000
MAX_EPITAPH = 500
MAX_EFFECT_BONUS = 9_999

Code = Annotated[
    str, Field(max_length=130), AfterValidator(lambda code: normalize("NFKC", code).strip().lower())
]
Label = Annotated[str, Field(max_length=MAX_LABEL)]
Prose = Annotated[str, Field(max_length=MAX_PROSE)]
Tally = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Signed = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Attributes(Shape):
    strength: Signed
    constitution: Signed
    dexterity: Signed
    intelligence: Signed
    wisdom: Signed
    charisma: Signed


class ImprovementRow(Shape):
    key: Code
    target: Code = ""
    paid: Tally | None = None
    die: Signed | None = None
    lost: bool = False
    dormant: bool = False
    """It was got by the rules, but could not be got today."""


class GearRow(Shape):
    table: Literal["weapons", "armour", "shields", "items"] = "items"
    key: Code = ""
    name: Label = ""
    quantity: int = Field(default=1, ge=1, le=MAX_COUNT)
    equipped: bool = False
    enchantment: Amount = 0
    bonuses: dict[Code, Amount] = Field(default={}, max_length=MAX_BONUS)
    note: str = Field(default="", max_length=MAX_NOTE)


class BonusRow(Shape):
    number: Code
    amount: Amount
    label: str = Field(min_length=1, max_length=MAX_LABEL)


class Words(Shape):
    en: str = Field(max_length=MAX_PROSE)
    sv: str = Field(max_length=MAX_PROSE)


EffectAmount = Annotated[int, Field(ge=-MAX_EFFECT_BONUS, le=MAX_EFFECT_BONUS)]


class EffectBonus(Shape):
    number: Code
    amount: EffectAmount
    label: Words


class EffectRow(Shape):
    """A `EffectState` with the `rounds` that are left, and without other creatures and their numbers."""

    name: Words
    key: Code = ""
    rounds: int | None = Field(default=None, ge=1, le=2**53)
    until: Literal["", "turn", "fight"] = ""
    bonuses: tuple[EffectBonus, ...] = Field(default=(), max_length=MAX_ROWS)
    against_evil: tuple[EffectBonus, ...] = Field(default=(), max_length=MAX_ROWS)
    note: Words = Words(en="", sv="")
    helpless: bool = False
    amount: EffectAmount = 0
    feat: Code = ""
    stops: tuple[Code, ...] = Field(default=(), max_length=MAX_ROWS)
    strike: DiceNotation | None = None
    does: Workings = NOTHING
    tags: Tags = ()
    against: tuple[tuple[Tag, EffectBonus], ...] = Field(default=(), max_length=MAX_ROWS)
    sometimes: tuple[EffectBonus, ...] = Field(default=(), max_length=MAX_ROWS)
    judged: Words = Words(en="", sv="")
    save: Code = ""
    serial: int = Field(default=0, ge=0, le=2**31)
    is_image: bool = False
    is_placed: bool = False


class StudyRow(Shape):
    key: Code
    source: Label = ""


class Wounds(Shape):
    """What is lost or spent just now."""

    life: Tally = 0
    stamina: Tally = 0
    condition: Condition = Condition.AWAKE
    effect_points: Tally = 0
    ability_uses: dict[Code, Tally] = Field(default={}, max_length=MAX_ROWS)
    tried_waking: bool = False
    owed_life_points: Tally = 0
    owed_stamina_points: Tally = 0


class FileOptions(Shape):
    attribute_cap: bool = True


class Details(Shape):
    """What a character has besides what it is built of."""

    archetype: Code = ""
    background: Prose = ""
    personality: Prose = ""
    private_notes: Prose = ""
    epitaph: str = Field(default="", max_length=MAX_EPITAPH)
    coins: Copper = 0
    starting_gold_rolled: bool = False
    fate_points: Tally = 0
    hero_points: Tally = 0
    hero_level: Tally | None = None
    """The level up to which hero points have been granted."""
    known_spells: tuple[Code, ...] = Field(default=(), max_length=MAX_ROWS)
    spells_from_master: Tally | None = None
    """How many of the known spells were starting spells. If it is not said, as many as can be."""
    spell_studies: tuple[StudyRow, ...] = Field(default=(), max_length=MAX_ROWS)
    """The spells for which there is a text or a teacher."""
    failed_today: tuple[Code, ...] = Field(default=(), max_length=MAX_ROWS)
    open_prayer: Label = ""
    due_losses: tuple[Cause, ...] = Field(default=(), max_length=MAX_ROWS)
    wounds: Wounds = Wounds()
    running_effects: tuple[EffectRow, ...] = Field(default=(), max_length=MAX_ROWS)
    portrait: str = Field(default="", max_length=MAX_PORTRAIT)
    """An image file, in Base64."""


class Core(Shape):
    format: str
    version: int
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
    attribute_sum: Signed
    attributes: Attributes
    points_received: Tally
    improvements: tuple[ImprovementRow, ...] = Field(max_length=MAX_IMPROVEMENTS)
    armour: Code | None = None
    shield: Code | None = None
    weapons: tuple[Code, ...] = Field(default=(), max_length=MAX_ROWS)
    in_hand: Code | None = None
    gear: tuple[GearRow, ...] = Field(default=(), max_length=MAX_ROWS)
    faith: Faith = Faith.GOOD
    bonuses: tuple[BonusRow, ...] = Field(default=(), max_length=MAX_ROWS)
    options: FileOptions = FileOptions()
    house_rules: dict[Code, dict[Code, dict[str, Any]]] = {}
    """By table and key: the fields that differ from the book's, which for a new entry is all of them."""


class CharacterFile(Details, Core):
    pass
