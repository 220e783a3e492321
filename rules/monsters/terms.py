"""The fixed vocabulary of monsters: permanent keys and what they are called."""

from typing import Literal

from rules.terms import ATTRIBUTES
from rules.text import Text

Kind = Literal[
    "trollfolk",
    "human",
    "beast",
    "snake",
    "spirit",
    "undead",
    "dragon",
    "giant",
    "ooze",
    "construct",
    "other",
]
Morale = Literal["timid", "band", "steady", "fearless"]
Movement = Literal["foot", "fly", "swim", "climb", "burrow"]
Rider = Literal["paralysis", "blood_drain", "energy_drain"]
Moment = Literal["turn", "appears", "attacks", "is_attacked", "falls", "never"]
BreathShape = Literal["cone", "mist", "ray"]
Drained = Literal[
    "chosen",
    "random",
    "strength",
    "constitution",
    "dexterity",
    "intelligence",
    "wisdom",
    "charisma",
    "effect_points",
    "grade",
]

HIT_DIE = 8
ATTACHED_DEFENCE_PENALTY = -5
PARALYSIS_MINUTES = 10

KINDS: dict[str, Text] = {
    "trollfolk": Text("Trollfolk", "Trollfolk"),
    "human": Text("People", "Folk"),
    "beast": Text("Beast", "Djur"),
    "snake": Text("Snake", "Orm"),
    "spirit": Text("Spirit", "Väsen"),
    "undead": Text("Undead", "Vandöd"),
    "dragon": Text("Dragon", "Drake"),
    "giant": Text("Giant", "Jätte"),
    "ooze": Text("Ooze", "Slem"),
    "construct": Text("Construct", "Konstrukt"),
    "other": Text("Other", "Övrigt"),
}

MORALES: dict[str, Text] = {
    "timid": Text("Flees when wounded", "Flyr vid första såret"),
    "band": Text("Flees when half the band is gone", "Flyr när halva bandet är borta"),
    "steady": Text("Flees when badly wounded", "Flyr vid svåra sår"),
    "fearless": Text("Never flees", "Flyr aldrig"),
}

MOVEMENTS: dict[str, Text] = {
    "foot": Text("On foot", "Till fots"),
    "fly": Text("Flying", "Flygande"),
    "swim": Text("Swimming", "Simmande"),
    "climb": Text("Climbing", "Klättrande"),
    "burrow": Text("Burrowing", "Grävande"),
}

RIDERS: dict[str, Text] = {
    "paralysis": Text("Paralysis", "Paralys"),
    "blood_drain": Text("Blood drain", "Blodsug"),
    "energy_drain": Text("Energy drain", "Energisug"),
}

MOMENTS: dict[str, Text] = {
    "turn": Text("On its turn", "I dess drag"),
    "appears": Text("When it joins a fight", "När den kommer in i en strid"),
    "attacks": Text("When it attacks or casts", "När den anfaller eller trollar"),
    "is_attacked": Text("When it is attacked", "När den anfalls"),
    "falls": Text("When it has fallen", "När den har fallit"),
    "never": Text("Never: it is only a fact", "Aldrig: det är bara en upplysning"),
}

BREATH_SHAPES: dict[str, Text] = {
    "cone": Text("Cone", "Kon"),
    "mist": Text("Mist", "Dimma"),
    "ray": Text("Ray", "Stråle"),
}

DRAINED: dict[str, Text] = {
    "chosen": Text("What the player chooses", "Det som spelaren väljer"),
    "random": Text("Something at random", "Något på måfå"),
    **ATTRIBUTES,
    "effect_points": Text("Effect points", "Effektpoäng"),
    "grade": Text("Highest grade", "Högsta effektgrad"),
}

SPELL_RESISTANCE = Text("Spell resistance", "Magimotstånd")
BREATH = Text("Breath", "Andedräkt")
