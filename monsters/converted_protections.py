"""A converted monster's resistances, immunities and weaknesses, as the workings of its traits."""

import re
from typing import Any

from monsters.conversion import Ability

_KINDS = {
    "bludgeoning": "crush",
    "piercing": "pierce",
    "slashing": "cut",
    "eld": "fire",
    "kyla": "cold",
    "syra": "acid",
    "gift": "poison",
    **{each: each for each in ("fire", "cold", "acid", "poison")},
}
_PHYSICAL = {"crush", "pierce", "cut"}
_MIND = ("charm", "fear", "sleep")
_BODY = ("poison", "sleep", "paralysis")
_AFFLICTIONS = {
    r"charm": ("charm",),
    r"fear|frightened": ("fear",),
    r"sleep|unconscious": ("sleep",),
    r"paraly[sz]": ("paralysis",),
    r"mind-affecting": _MIND,
    r"elemental traits": _BODY,
    r"(?:undead|construct|ooze|plant) traits": (*_MIND, *_BODY),
}
_GETS_PAST = {"magic": "enchanted", "silver": "silver"} | {
    word: _KINDS[word] for word in ("bludgeoning", "piercing", "slashing")
}
_CONDITIONAL = re.compile(r"\(|\b(?:while|wielded|except|when|if)\b")
_LONGEST_LIST = 300

Workings = dict[str, Any]


def kind_of(word: str) -> str | None:
    """None for what this game has no word for, such as lightning."""
    return _KINDS.get(word.lower())


def protections_in(ability: Ability) -> list[Workings]:
    """Several if the amounts differ. Empty for any other ability."""
    name = ability.name.lower()
    listed = ability.text.lower().partition("\n")[0] if len(ability.text) <= _LONGEST_LIST else ""
    if name in ("damage reduction", "dr"):
        return _damage_reduction(listed)
    if re.fullmatch(r"resist(?:ances?)?|resistance to .*", name) and re.search(r"\d", listed):
        return _soaked(f"{name} {listed}")
    if re.fullmatch(r"(?:damage |condition )?immun(?:e|ities)|immun(?:e|ity) to .*|\w+ traits", name):
        return _against("immune", name if " to " in name or "traits" in name else listed)
    if re.fullmatch(r"(?:damage )?resistances", name):
        return _against("halves", listed)
    if re.fullmatch(r"(?:damage )?vulnerabilities", name):
        return _against("doubles", listed)
    weaknesses = re.findall(r"vulnerab\w+ to [^,;]*", f"{name}; {listed}" if name == "weaknesses" else name)
    return _against("doubles", ", ".join(weaknesses))


def _kinds_in(words: str) -> list[str]:
    return [kind for word in re.findall(r"\w+", words) if (kind := kind_of(word))]


def _against(how: str, listed: str) -> list[Workings]:
    """Each clause stands by itself: "cold; piercing and slashing from nonmagical attacks"."""
    tags, unless = list[str](), list[str]()
    for clause in (each for each in listed.split(";") if not _CONDITIONAL.search(each)):
        own = _kinds_in(clause)
        if re.search(r"non-?magical|\bmundane", clause):
            unless += ["enchanted", *["silver"] * ("silver" in clause)]
            own = (
                [each for each in own if each not in _PHYSICAL] + ["weapon"]
                if not own or {*own} >= _PHYSICAL
                else own
            )
        elif {*own} >= _PHYSICAL:
            own.append("weapon")
        if how == "immune":
            own += [tag for words, found in _AFFLICTIONS.items() if re.search(words, clause) for tag in found]
        tags += own
    return [{how: list(dict.fromkeys(tags)), "unless": list(dict.fromkeys(unless))}] if tags else []


def _soaked(listed: str) -> list[Workings]:
    by_amount: dict[int, list[str]] = {}
    for word, amount in re.findall(r"(\w+) ([1-9]\d?)\b", listed):
        if kind := kind_of(word):
            by_amount.setdefault(int(amount), []).append(kind)
    return [{"halves": kinds[:20], "soaks": amount} for amount, kinds in by_amount.items()]


def _damage_reduction(listed: str) -> list[Workings]:
    """Nothing in this game is two things at once, such as "silver and good"."""
    if not (found := re.match(r"([1-9]\d?) ?/ ?([^;,]*)", listed)):
        return []
    choices = re.sub(r"^\+\d", "magic", found[2]).strip().split(" or ")
    return [
        {
            "halves": ["weapon"],
            "soaks": int(found[1]),
            "unless": [_GETS_PAST[each] for each in _GETS_PAST if each in choices],
        }
    ]
