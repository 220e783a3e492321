"""The labels of stat blocks in 3.5 and Pathfinder, and how to know one at the start of a line."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .cleaning import masked
from .markup import Line

_SPELLINGS = {
    "kind": "Size/Type|Size and Type|Size & Type|Type",
    "hit_dice": "Hit Dice|Hit Die|Hit Dice (hp)|HD",
    "life": "hp|Hit Points",
    "initiative": "Initiative|Init",
    "speed": "Speed|Spd",
    "armour_class": "Armor Class|Armour Class|AC",
    "combat_value": "Base Attack/Grapple|Base Atk/Grapple|Base Atk/Grp|BAB/Grapple|BAB/Grp|Base Attack Bonus"
    "|Base Attack Bonus/Grapple|Base Attack|Base Atk|BAB",
    "attack": "Attack|Attacks|Atk",
    "full_attack": "Full Attack|Full Atk",
    "melee": "Melee",
    "ranged": "Ranged",
    "damage": "Damage",
    "special_attacks": "Special Attacks|Special Attack|Atk Options|Attack Options|Special Actions|SA",
    "special_qualities": "Special Qualities|Special Quality|SQ",
    "defensive_abilities": "Defensive Abilities",
    "senses": "Senses",
    "aura": "Aura",
    "damage_reduction": "DR",
    "immune": "Immune",
    "resist": "Resist",
    "weaknesses": "Weaknesses|Weakness",
    "spell_resistance": "SR",
    "spell_like_abilities": "Spell-Like Abilities",
    "spells": "Spells Known|Spells Prepared",
    "saves": "Saves|Saving Throws|SV",
    "attributes": "Abilities|Ability Scores",
    "skills": "Skills",
    "feats": "Feats",
    "epic_feats": "Epic Feats",
    "languages": "Languages",
    "gear": "Gear|Possessions",
    "combat_gear": "Combat Gear",
    "other_gear": "Other Gear",
    "challenge_rating": "Challenge Rating|CR",
    "treasure": "Treasure",
    # The rest have no counterpart in the game. They are known so that they end the field before them.
    "space": "Space/Reach|Face/Reach|Space",
    "reach": "Reach",
    "grapple": "Grp|Grapple|CMB",
    "manoeuvre_defence": "CMD",
    "racial_modifiers": "Racial Modifiers",
    "experience": "XP",
    "source": "Source",
    "environment": "Environment|Climate/Terrain",
    "organisation": "Organization|Organisation",
    "alignment": "Alignment|AL",
    "advancement": "Advancement",
    "level_adjustment": "Level Adjustment",
}
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
_KINDS = (
    "aberration|animal|beast|construct|dragon|elemental|fey|giant|humanoid|magical beast|monstrous humanoid"
    "|ooze|outsider|plant|shapechanger|undead|vermin|deathless"
)
KIND_LINE = re.compile(
    rf"(?:(?:always|usually|often|any|[LNC][GNE]|N)\b.{{0,20}}?)?\b({'|'.join(SIZES)})(?:[- ]sized?)? "
    rf"((?:{_KINDS})(?: ?[(\[][^;]{{0,100}})?)(?=$|;)",
    re.I,
)
_DICE = r"[\d/ ]{1,6}[dD]\d"
# How a real value begins, as against "Hit Dice: Increase to d12" in the text of a template.
_SHAPES = {
    "hit_dice": re.compile(rf"\(?{_DICE}|\d+ \(\d+ hp"),
    "life": re.compile(r"\d+(?: each)?(?: ?[(;]|$)"),
    "initiative": re.compile(r"[-+—] ?\d|\d+$"),
    "speed": re.compile(r"(?:[a-zA-Z]+ )?\d+ ?(?:ft|feet|'|m\b)"),
    "armour_class": re.compile(r"(?:AC )?\d+(?: ?[(,;]| touch| or|$)"),
    "combat_value": re.compile(r"[-+] ?\d|\d+(?:/|$)"),
    "saves": re.compile(r"Fort\w*:? ?[-+—\d]", re.I),
    "attributes": re.compile(r"Str\w*:? ?(?:\d|[-—](?!\d))", re.I),
    "challenge_rating": re.compile(r"\d"),
    "spell_resistance": re.compile(r"\d"),
    "experience": re.compile(r"\d"),
    "attack": re.compile(r".{0,80}[-+] ?\d|[-—]$"),
    "damage": re.compile(r".{0,40}\dd\d"),
    "kind": KIND_LINE,
}
_UNMISTAKABLE = re.compile(
    rf"(?P<hit_dice>{_DICE}.{{0,60}} hp\))|(?P<armour_class>\d+ \(.{{0,150}}touch)"
    r"|(?P<combat_value>\+\d+/[-+]\d+$)|(?P<saves>Fort [-+]\d.{0,60}Will)"
    r"|(?P<attributes>Str \S+ Dex .{0,60}Cha)"
)
_FIGURES = re.compile(
    r"(?:(?P<saves>Fort(?:itude)?|Ref(?:lex)?|Will)|Str|Dex|Con|Int|Wis|Cha):? ?(?:[-+—]? ?\d|[-—](?:,|$))",
    re.I,
)
_NAME_AND_RATING = re.compile(
    r"([^;]{1,100}?)[ :,(]{1,3}CR:? ?(\d[\d/]{0,4}|[-—]|$)\)?(?: ?/? ?MR \d+)?(?: XP [\d,]+)?(?:$|; )"
)
_ON_ONE_LINE = re.compile(
    rf"(.{{1,100}}?) (?:Size/Type: )?((?:{'|'.join(SIZES).title()})[- ][^:]{{3,100}}) (Hit Dice: {_DICE}.*)"
)
_CASTER_CLASS = re.compile(r"(?:[A-Z][a-z]+ ){1,2}(?=Spells (?:Known|Prepared)|Spell-Like Abilities \()")


def _letters(label: str) -> str:
    return re.sub(r"[^a-z]", "", label.lower())


def _one_letter_short(word: str) -> list[str]:
    return [word[:index] + word[index + 1 :] for index in range(len(word))]


_KEYS = {_letters(label): key for key, labels in _SPELLINGS.items() for label in labels.split("|")}
_NEAR_KEYS = {
    near: key for word, key in _KEYS.items() if len(word) > 6 for near in (word, *_one_letter_short(word))
}
_WRITTEN = {label for labels in _SPELLINGS.values() for label in labels.split("|")}
_ANY = "|".join(
    map(re.escape, sorted(_WRITTEN | {label.upper() for label in _WRITTEN}, key=len, reverse=True))
)
# Without a colon the letter case has to be right, or any wrapped line could pass for a label.
_BARE_LABEL = re.compile(rf"({_ANY})(?: |$|(?=[-+\d]))")
_RUN_IN = re.compile(rf"; (?=(?:{_ANY}|Fort|Str) )| (?=(?:{_ANY}) ?:)")
_FIRST_WORD_OF_LABEL = re.compile(
    r"(?:Full|Base|Special|Epic|Combat|Other|Defensive|Spell-Like|and|&)$", re.I
)


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    values: list[str]  # one for each column
    is_certain: bool  # the label had a colon or a cell of its own

    @property
    def looks_right(self) -> bool:
        return any(looks_right(self.key, value) for value in self.values)


def looks_right(key: str, value: str) -> bool:
    return key not in _SHAPES or bool(_SHAPES[key].match(value[:200]))


@lru_cache(maxsize=1024)
def key_of(label: str) -> str | None:
    """The key of a label, forgiving a letter that is missing, extra, wrong or swapped."""
    if len(label) > 30 or any(map(str.isdigit, label)):
        return None
    word = _letters(label)
    near = (_NEAR_KEYS[each] for each in (word, *_one_letter_short(word)) if each in _NEAR_KEYS)
    return _KEYS.get(word) or next(near, None)


def _key_by_value(label: str, values: list[str]) -> str | None:
    """A row whose label is past recognising is still known by values that nothing else resembles."""
    found = _UNMISTAKABLE.match(next(filter(None, values))) if label.endswith(":") else None
    return found.lastgroup if found else None


def fields_of(line: Line) -> list[Field]:
    """The fields that a line holds; none if it does not begin with a label."""
    is_indented = not line.cells[0] and line.filled[0].endswith(":")
    first, *rest = line.filled if is_indented else line.cells
    if any(rest):
        if key := key_of(first) or _key_by_value(first, rest):
            if len(line.filled) == 2 and line.cells[1] and _RUN_IN.search(masked(line.cells[1])):
                return _run_in_fields(f"{first.rstrip(' :')}: {line.cells[1]}")
            return [Field(key, rest, is_certain=True)]
        if (all if first else any)(KIND_LINE.fullmatch(cell) for cell in line.filled):
            return [Field("kind", line.filled, is_certain=False)]
        if (label := first.partition(":"))[2] and (key := key_of(label[0])):
            return [Field(key, [label[2].strip(), *rest], is_certain=True)]
    text = line.text
    if " Hit Dice: " in text and (whole := _ON_ONE_LINE.match(text)):
        return [
            Field("name", [whole[1]], False),
            Field("kind", [whole[2]], False),
            *split_run_in(whole[3])[1],
        ]
    title = _NAME_AND_RATING.match(text) if "CR" in text else None
    if title and not ((field := _field(text)) and field.looks_right and field.is_certain):
        heading = [Field("name", [title[1]], False), Field("challenge_rating", [title[2]], False)]
        return heading + _run_in_fields(text[title.end() :])
    return _run_in_fields(text)


def _run_in_fields(text: str) -> list[Field]:
    """Several fields can share a line: "Init +2; Senses scent"."""
    if ":" not in text and ";" not in text:
        return [field] if (field := _field(text)) else []
    return split_run_in(text)[1] if _field(text[:300]) else []


def split_run_in(text: str) -> tuple[str, list[Field]]:
    """The text before the first label, and the fields from there on."""
    pieces, start = [], 0
    for gap in _RUN_IN.finditer(masked(text)):
        if not _FIRST_WORD_OF_LABEL.search(text[max(0, gap.start() - 12) : gap.start()]):
            pieces.append(text[start : gap.start()])
            start = gap.end()
    fields = [Field("", [], is_certain=False)]
    for piece in (*pieces, text[start:]):
        if field := _field(piece):
            fields.append(field)
        else:
            fields[-1].values.append(piece)
    before, *whole = (Field(field.key, ["; ".join(field.values)], field.is_certain) for field in fields)
    return before.values[0], whole


def _field(text: str) -> Field | None:
    if figures := _FIGURES.match(text):
        return Field("saves" if figures["saves"] else "attributes", [text], is_certain=False)
    label, colon, value = text[:32].partition(":")
    if colon and (key := key_of(label)):
        return Field(key, [(value + text[32:]).strip()], is_certain=True)
    if kind := KIND_LINE.match(text):
        return Field("kind", [kind[0]], is_certain=False)
    caster = _CASTER_CLASS.match(text)
    if bare := _BARE_LABEL.match(text, caster.end() if caster else 0):
        return Field(_KEYS[_letters(bare[1])], [text[bare.end() :]], is_certain=False)
    return None
