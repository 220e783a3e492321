"""A monster's emblem. The names are those of static/vendor/game-icons/emblems.svg."""

from characters.faces import COLOURS, Face
from monsters.models import Individual

EMBLEMS = {
    "vatte": "goblin-head",
    "vatte_champion": "goblin",
    "vatte_shaman": "tribal-mask",
    "illvatte": "imp-laugh",
    "gelatinkub": "transparent-slime",
    "smatroll": "imp",
    "ork": "orc-head",
    "ork_chief": "ogre",
    "troll": "troll",
    "troll_crone": "witch-face",
    "mountain_king": "throne-king",
    "robber": "bandit",
    "robber_captain": "pirate-captain",
    "villager": "farmer",
    "guard": "guards",
    "berserker": "barbarian",
    "warlock": "cultist",
    "zealot": "torch",
    "giant_rat": "rat",
    "wolf": "wolf-head",
    "bear": "bear-head",
    "bog_leech": "leeching-worm",
    "cave_spider": "spider-face",
    "werewolf": "werewolf",
    "tomte": "bad-gnome",
    "will_o_wisp": "lantern-flame",
    "nack": "violin",
    "skogsra": "fox-tail",
    "brook_horse": "horse-head",
    "mara": "evil-moon",
    "skeleton": "skeleton",
    "myling": "floating-ghost",
    "night_raven": "raven",
    "mumie": "mummy-head",
    "gast": "spectre",
    "draug": "crowned-skull",
    "bjara": "rabbit-head",
    "rune_warden": "golem-head",
    "giant": "giant",
    "frost_giant": "ice-golem",
    "lindorm": "sea-serpent",
    "drake": "dragon-head",
}
# Only what anyone can see. A spirit or one of the undead may well pass for a human.
BY_KIND = {
    "trollfolk": "troll",
    "beast": "paw-print",
    "snake": "sea-serpent",
    "dragon": "dragon-head",
    "giant": "giant",
    "ooze": "slime",
}
STRANGER = "hooded-figure"
PEOPLE = {
    "women": ("nun-face", "bandana", "swordwoman", "hair-strands"),
    "men": ("beard", "dwarf-face", "mustache", "robin-hood-hat"),
}
"""By the table that gives the name."""


def face_of(monster: Individual, kind: str) -> Face:
    """One whom the GM has named may be in disguise, so its face tells nothing of what it is."""
    if monster.emblem:
        return Face(monster.emblem, str(monster.uid.int % COLOURS))
    is_named = monster.is_npc or not (monster.is_numbered or monster.sort)
    return Face(STRANGER if is_named else EMBLEMS.get(monster.ref) or BY_KIND.get(kind, STRANGER), "foe")
