"""A monster's emblem. The names are those of static/vendor/game-icons/emblems.svg."""

import re

from characters.faces import COLOURS, Face
from monsters.models import Individual
from rules.reading.plurals import singulars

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
BY_WORD = {
    word: emblem
    for emblem, words in {
        "goblin-head": "goblin hobgoblin kobold vätte",
        "orc-head": "orc orch ork bugbear",
        "ogre": "ogre ettin oni",
        "troll": "troll",
        "witch-face": "hag häxa",
        "bandit": "bandit thug assassin rövare",
        "guards": "guard soldier vakt",
        "barbarian": "berserker barbarian",
        "cultist": "cultist cult acolyte",
        "wizard-face": "mage archmage wizard druid trollkarl",
        "visored-helm": "knight veteran warrior armor riddare",
        "rat": "rat wererat weasel råtta",
        "werewolf": "werewolf varulv",
        "wolf-head": "wolf worg jackal hound hellhound dog mastiff varg hund",
        "hyena-head": "hyena gnoll",
        "bear-head": "bear owlbear werebear björn",
        "spider-face": "spider drider ettercap spindel",
        "leeching-worm": "worm leech stirge mask",
        "skeleton": "skeleton skelett",
        "crowned-skull": "lich wight",
        "mummy-head": "mummy mumie",
        "spectre": "wraith specter spectre shadow ghost banshee spöke",
        "shambling-zombie": "zombie ghoul ghast",
        "vampire-dracula": "vampire vampyr",
        "daemon-skull": "demon devil fiend balor vrock imp quasit",
        "angel-wings": "angel deva planetar solar archon",
        "golem-head": "golem elemental gargoyle",
        "horse-head": "horse pony pegasus unicorn nightmare centaur häst",
        "eagle-head": "eagle hawk owl raven vulture roc griffon hippogriff harpy örn",
        "bat": "bat fladdermus",
        "shark-jaws": "shark whale sahuagin haj",
        "scorpion": "scorpion crab centipede ankheg beetle ant wasp",
        "lion": "lion tiger panther cat leopard weretiger manticore sphinx chimera lejon",
        "boar": "boar wereboar vildsvin",
        "frog": "frog toad groda",
        "lizardman": "lizard lizardfolk crocodile basilisk salamander ödla",
        "giant-squid": "squid octopus kraken aboleth",
        "evil-tree": "treant tree shrub fungus mound dryad",
        "minotaur": "minotaur gorgon bull ox",
        "sea-serpent": "snake serpent naga hydra orm",
        "slime": "ooze pudding jelly cube",
        "dragon-head": "dragon drake wyvern wyrmling",
        "giant": "giant jätte",
    }.items()
    for word in words.split()
}
"""For the campaign's own monsters, by a word of the name that the players see."""
STRANGER = "hooded-figure"
PEOPLE = {
    "women": ("nun-face", "bandana", "swordwoman", "hair-strands"),
    "men": ("beard", "dwarf-face", "mustache", "robin-hood-hat"),
}
"""By the table that gives the name."""
_OF_PEOPLE = {*PEOPLE["women"], *PEOPLE["men"]}
ALL_EMBLEMS = sorted({*_OF_PEOPLE, *EMBLEMS.values(), *BY_WORD.values()})


def face_of(monster: Individual, kind: str) -> Face:
    """One whom the GM has named may be in disguise, so its face tells nothing of what it is."""
    if monster.emblem:
        return Face(monster.emblem, str(monster.uid.int % COLOURS) if monster.emblem in _OF_PEOPLE else "foe")
    is_named = monster.is_npc or not (monster.is_numbered or monster.sort)
    if is_named:
        return Face(STRANGER, "foe")
    return face_of_sort(monster.ref, monster.name, kind)


def face_of_sort(ref: str, name: str, kind: str) -> Face:
    return Face(EMBLEMS.get(ref) or emblem_by_name(name) or BY_KIND.get(kind, STRANGER), "foe")


def emblem_by_name(name: str) -> str:
    """The last word counts most, as in "Giant Rat", but not one after a comma, as in "Rat, Giant"."""
    for part in name.lower().split(","):
        words = (each for word in reversed(re.findall(r"[^\W\d]+", part)) for each in singulars(word))
        if emblem := next(filter(None, map(BY_WORD.get, words)), ""):
            return emblem
    return ""
