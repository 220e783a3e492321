"""The fixed vocabulary of the game: permanent keys and what they are called."""

from typing import Literal

from rules.text import Text

Attribute = Literal["strength", "constitution", "dexterity", "intelligence", "wisdom", "charisma"]
Save = Literal["fortitude", "reflex", "will"]
WeaponUse = Literal["melee", "thrown", "missile"]

ATTRIBUTE_LIMIT = 4
POINTS_PER_LEVEL = 6
BASE_LIFE = 5
BASE_DEFENCE = 10
BASE_DC = 10
BASE_SPEED = 9
UNTRAINED_WEAPON_PENALTY = -4
CASTER_LEVELS_PER_GRADE = 2

ATTRIBUTES: dict[str, Text] = {
    "strength": Text("Strength", "Styrka"),
    "constitution": Text("Constitution", "Fysik"),
    "dexterity": Text("Dexterity", "Händighet"),
    "intelligence": Text("Intelligence", "Intelligens"),
    "wisdom": Text("Wisdom", "Visdom"),
    "charisma": Text("Charisma", "Karisma"),
}
PHYSICAL_ATTRIBUTES = ("strength", "constitution", "dexterity")

SAVES: dict[str, Text] = {
    "fortitude": Text("Fortitude", "Tålighet"),
    "reflex": Text("Reflex", "Reflex"),
    "will": Text("Will", "Vilja"),
}
SAVE_ATTRIBUTES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}

DEFENCES: dict[str, Text] = {
    "normal": Text("Defence", "Försvar"),
    "touch": Text("Touch defence", "Försvar mot beröring"),
    "behind": Text("Defence from behind", "Försvar bakifrån"),
}

WEAPON_USES: dict[str, Text] = {
    "melee": Text("melee", "närstrid"),
    "thrown": Text("thrown", "kast"),
    "missile": Text("missile", "skott"),
}

ARMOUR_WEIGHTS: dict[str, Text] = {
    "light": Text("light armour", "lätt pansar"),
    "medium": Text("medium armour", "medeltungt pansar"),
    "heavy": Text("heavy armour", "tungt pansar"),
}

SHIELD_SIZES: dict[str, Text] = {
    "small": Text("small shield", "liten sköld"),
    "medium": Text("medium shield", "medelstor sköld"),
    "large": Text("large shield", "stor sköld"),
}

NUMBERS: dict[str, Text] = {
    **{f"attribute.{key}": name for key, name in ATTRIBUTES.items()},
    "life": Text("Life points", "Livspoäng"),
    "stamina": Text("Stamina", "Uthållighet"),
    "defence": Text("All three defences", "Alla tre försvarsvärden"),
    **{f"defence.{key}": name for key, name in DEFENCES.items()},
    "save": Text("All saves", "Alla räddningsslag"),
    **{f"save.{key}": name for key, name in SAVES.items()},
    "cover_save": Text("Cover save", "Skyddsslag"),
    "initiative": Text("Initiative", "Turordning"),
    "speed": Text("Speed", "Fart"),
    "combat_value": Text("Combat value", "Stridsvärde"),
    "attack": Text("All attacks", "Alla anfall"),
    "attack.melee": Text("Melee attacks", "Anfall i närstrid"),
    "attack.thrown": Text("Thrown attacks", "Anfall med kastvapen"),
    "attack.missile": Text("Missile attacks", "Anfall med skjutvapen"),
    "damage": Text("All damage", "All skada"),
    "damage.melee": Text("Melee damage", "Skada i närstrid"),
    "damage.thrown": Text("Thrown damage", "Skada med kastvapen"),
    "damage.missile": Text("Missile damage", "Skada med skjutvapen"),
    "action": Text("All actions", "Alla handlingar"),
    "grade": Text("Highest grade", "Högsta effektgrad"),
    "effect_points": Text("Effect points", "Effektpoäng"),
    "caster_level": Text("Caster level", "Utförargrad"),
    "save_dc": Text("Save DC", "SG för räddningsslag"),
    "turning": Text("Turning", "Ondskefördrivning"),
}
"""What a bonus can be put on, besides `action.KEY`. A bonus on `save` also reaches `save.will`."""

DamageKind = Literal["crush", "pierce", "cut", "fire", "cold", "acid", "poison"]
Tag = Literal[
    DamageKind,
    "ordinary_fire",
    "ordinary_cold",
    "weapon",
    "silver",
    "enchanted",
    "fear",
    "charm",
    "sleep",
    "paralysis",
]
DAMAGE_KINDS: dict[str, Text] = {
    "crush": Text("crushing", "kross"),
    "pierce": Text("piercing", "stick"),
    "cut": Text("cutting", "hugg"),
    "fire": Text("fire", "eld"),
    "cold": Text("cold", "kyla"),
    "acid": Text("acid", "syra"),
    "poison": Text("poison", "gift"),
}
DANGERS = DAMAGE_KINDS | {
    "ordinary_fire": Text("ordinary heat and fire", "vanlig hetta och eld"),
    "ordinary_cold": Text("ordinary cold", "vanlig kyla"),
}
HARMS = DANGERS | {
    "weapon": Text("weapons", "vapen"),
    "silver": Text("silver", "silver"),
    "enchanted": Text("enchanted weapons", "förtrollade vapen"),
}
AFFLICTIONS = {
    "fear": Text("fear", "skräck"),
    "charm": Text("charms", "förhäxning"),
    "sleep": Text("sleep", "sömn"),
    "paralysis": Text("paralysis", "paralys"),
}
TAGS = HARMS | AFFLICTIONS
"""What a harm is, for the sake of what protects against it or ends it."""
