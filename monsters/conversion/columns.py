"""The columns of a spreadsheet of monsters: their names in both languages, and the template."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from common.spreadsheets import as_csv
from rules.text import Text

from .warnings import FIELDS


class _Column(NamedTuple):
    key: str
    title: Text
    example: Text
    other_names: str


def _column(key: str, field: str | Text, example: str | Text, other_names: str = "") -> _Column:
    title = FIELDS[field] if isinstance(field, str) else field
    return _Column(key, title, Text.same(example) if isinstance(example, str) else example, other_names)


# No example begins with + or looks like a date, which a spreadsheet would rewrite.
_TEMPLATE = (
    _column(
        "name", "name", Text("Bog troll", "Myrtroll"), "monster|creature|varelse|monster name|monsternamn"
    ),
    _column("kind", "kind", Text("troll", "troll"), "type|typ|sort|art|creature type"),
    _column("life", "life", "19", "hp|hit points|life points|liv|lp|kp|kroppspoäng|träffpoäng|health"),
    _column("hit_dice", "hit_dice", Text("3d8+6", "3t8+6"), "hd|livstärning|lt"),
    _column(
        "combat_value",
        "combat_value",
        "2",
        "bab|base attack|base attack bonus|base atk|base attack/grapple|sv",
    ),
    _column(
        "armour_class",
        "defence.normal",
        "15",
        "defense|normal defence|normal defense|defence normal|ac|armor class"
        "|armour class|försvar|fv"
        "|normalt försvar|försvar normal|försvar normalt|normal",
    ),
    _column(
        "touch",
        "defence.touch",
        "11",
        "touch|touch ac|ac touch|touch defense|defence touch|defense touch|beröring|beröringsförsvar"
        "|försvar beröring|mot beröring|försvarsvärde beröring",
    ),
    _column(
        "behind",
        "defence.behind",
        "14",
        "behind|from behind|defense from behind|defence behind|defense behind"
        "|bakifrån|försvarsvärde bakifrån",
    ),
    _column("strength", "attributes.strength", "3", "str|sty"),
    _column("constitution", "attributes.constitution", "2", "con|fys"),
    _column("dexterity", "attributes.dexterity", "1", "dex|hän|händ|smidighet|smi"),
    _column("intelligence", "attributes.intelligence", "-1", "int"),
    _column("wisdom", "attributes.wisdom", "0", "wis|vis"),
    _column("charisma", "attributes.charisma", "-2", "cha|kar"),
    _column("fortitude", "saves.fortitude", "5", "fort|fort save|fortitude save|tål"),
    _column("reflex", "saves.reflex", "2", "ref|ref save|reflex save|reflexer"),
    _column("will", "saves.will", "1", "will save|vil"),
    _column("initiative", "initiative", "1", "init|initiativ"),
    _column(
        "speed",
        "speed",
        Text("9 m, swim 6 m", "9 m, simma 6 m"),
        "spd|move|movement|walk|foot|speed foot|hastighet|förflyttning|till fots|fart till fots",
    ),
    _column(
        "full_attack",
        "attacks",
        Text(
            "2 claws +5 (1d4+3) or stone +3 ranged (1d6+3)", "2 klor +5 (1t4+3) eller sten +3 avstånd (1t6+3)"
        ),
        "full attack|actions",
    ),
    _column(
        "special_attacks",
        "abilities",
        Text(
            "Darkvision, Fears iron (flees from cold iron)", "Mörkersyn, Skyr järn (flyr för kallsmitt järn)"
        ),
        "special attacks|special abilities|special|specialattacker|specialförmågor",
    ),
    _column("feats", "feats", ""),
    _column("treasure", "treasure", Text("A silver ring", "En silverring"), "skatter|byte|loot"),
    _column(
        "description",
        "description",
        Text("Lurks under the duckboards.", "Lurar under spängerna."),
        "notes|note|anteckningar|anteckning|kommentar|comment",
    ),
)
_OTHER_COLUMNS = {
    "size": "size|storlek",
    "shield": "shield|shield bonus|sköld|sköldbonus",
    "saves": "saves|räddningsslag",
    "attributes": "attributes|ability scores|egenskaper",
    "fly": "fly|fly speed|speed fly|flyga|flygfart|fart flyga",
    "swim": "swim|swim speed|speed swim|simma|simfart|fart simma",
    "climb": "climb|climb speed|speed climb|klättra|klätterfart|fart klättra",
    "burrow": "burrow|burrow speed|speed burrow|gräva|grävfart|fart gräva",
    "melee": "melee|närstrid",
    "ranged": "ranged|avstånd|avståndsattack",
    "attack": "attack|attack name|weapon|vapen|anfall|attacknamn",
    "attack_bonus": "attack bonus|to hit|bonus|anfallsbonus",
    "attack_damage": "damage|dmg|attack damage|skada|attack skada",
    "special_qualities": "special qualities|sq|traits",
    "spell_resistance": "spell resistance|sr|magimotstånd",
    "caster_level": "caster level|cl|utförargrad",
    "challenge_rating": "challenge rating|challenge|cr|utmaningsgrad",
}
_NUMBERED = ("attack", "attack_bonus", "attack_damage")
_LONGEST_TITLE = 60


def _letters(title: str) -> str:
    """Without case, spaces or the rings and dots of å, ä and ö, which are often left out."""
    return re.sub(r"[^a-z]", "", unicodedata.normalize("NFKD", title).lower())


_KEYS = {
    **{_letters(name): key for key, names in _OTHER_COLUMNS.items() for name in names.split("|")},
    **{
        _letters(name): column.key
        for column in _TEMPLATE
        for name in (column.title.en, column.title.sv, *filter(None, column.other_names.split("|")))
    },
}


@lru_cache(maxsize=1024)
def key_of_column(title: str) -> str | None:
    """A second attack's columns ("Damage 2") get keys that end in ":2"."""
    if not title or len(title) > _LONGEST_TITLE:
        return None
    key = _KEYS.get(_letters(title)) or _KEYS.get(_letters(re.split(r"[(\[]", title)[0]))
    number = re.search(r"[0-9]+", title)
    if number and key in _NUMBERED:
        return key if number[0] == "1" else f"{key}:{number[0]}"
    return None if number else key


def csv_template(language: str) -> bytes:
    """A header and one example."""
    header = [column.title.in_language(language) for column in _TEMPLATE]
    return as_csv([header, [column.example.in_language(language) for column in _TEMPLATE]], language)
