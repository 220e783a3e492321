"""What a converted monster's abilities say that it can do, as the powers of a stat block."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from monsters.conversion import Ability, Attack, ConvertedMonster
from monsters.conversion.damage import DICE, TYPES
from monsters.conversion.fifth.actions import ON_FAILURE, SAVE, dice_of
from monsters.conversion.figures import dice_expression
from monsters.converted_protections import kind_of
from rules import dice
from rules.character.vitals import ROUNDS_PER_MINUTE
from rules.monsters import d20
from rules.monsters.block import MAX_NAME
from rules.terms import BASE_DC
from rules.text import Text

_ONLY_TEXT = Text(
    "“{name}” could not be made into a power, and is left to you as text.",
    "”{name}” gick inte att göra om till en kraft, och lämnas åt dig som text.",
)
_NO_CARRIER = Text(
    "No attack says that it brings “{name}”, so it is left to you as text. Add it under Special powers.",
    "Inget anfall anger att det ger ”{name}”, så det lämnas åt dig som text. "
    "Lägg till det under Särskilda krafter.",
)
_SEVERAL = Text(
    "“{name}” has figures for several creatures. The first are used.",
    "”{name}” har siffror för flera varelser. De första används.",
)
_NO_FIGURE = Text(
    "No {what} was found for “{name}”. Check it under Special powers.",
    "För ”{name}” hittades ingen {what}. Se över den under Särskilda krafter.",
)
_DC, _REACH, _TIME = Text("DC", "SG"), Text("reach", "räckvidd"), Text("duration", "varaktighet")
_LASTING = Text(
    "“{name}” becomes this game's energy drain, which takes a point for good.",
    "”{name}” blir det här spelets energisug, som tar en poäng för gott.",
)
_BLOOD = Text(
    "“{name}” becomes this game's blood drain, of {life} life a minute.",
    "”{name}” blir det här spelets blodsug, på {life} livspoäng i minuten.",
)
_BREATH = re.compile(r"(?<!hold )\bbreath\b(?!less)|andedräkt", re.I)
_BREATH_DAMAGE = re.compile(
    rf"(?P<dice>{DICE})(?:\)? (?:points of |magical )?(?:(?P<type>{TYPES})\b|damage)| \((?P<dc>\d+)\))"
    rf"(?:(?: damage)? (?:and|plus) \d+ \((?P<more>{DICE})\) (?:{TYPES}))?"
    rf"|(?<=damage )(?P<bare>{DICE})(?! (?-i:[A-Z])|\d| ?[-+])",
    re.I,
)
_FEET = re.compile(r"(\d{1,4}) feet long|(\d{1,4})(?:- ?| )(?:foot|feet|ft)\b")
_DURATION = re.compile(rf"(?<!every )(?<![\w+])({DICE}|\d{{1,3}}) (round|minute|hour)s?\b")
_PARALYSED = re.compile(r"paraly[sz](?:ed|is)", re.I)
_BESIDE_THE_POINT = re.compile(r"[^.]*(?:\b0 hit points|by 5 or more).*", re.I | re.S)
_HELPLESS = re.compile(
    r"(?: or (?:be|fall|become)|\. On a failure,? [\w ]{1,20} (?:is|falls)) (?P<state>paralyzed|unconscious)"
    r"(?P<time> (?:for|until) [^.]*)"
)
_SAVES = {"str": "fortitude", "con": "fortitude", "dex": "reflex"}
_LONGEST_READ = 3000
_MOST_LIFE_A_MINUTE = 99


@dataclass
class Powers:
    """Call `read` once. `remark` takes what the GM should check."""

    monster: ConvertedMonster
    remark: Callable[[Text], None]
    fields: dict[str, Any] = field(default_factory=dict)
    riders: dict[Attack, list[str]] = field(default_factory=dict)
    counted: set[Ability] = field(default_factory=set)
    """Those that have become one of the `fields`."""

    def read(self) -> "Powers":
        self._breath()
        self._paralysis()
        self._energy_drain()
        self._blood_drain()
        return self

    def _called(self, pattern: str | re.Pattern[str]) -> list[Ability]:
        return [each for each in self.monster.abilities if re.search(pattern, each.name.lower())]

    def _text_of(self, ability: Ability) -> str:
        """A family's text may have a paragraph for each of its members."""
        paragraphs = [each for each in ability.text[:_LONGEST_READ].split("\n\n") if "DC " in each]
        if len({_dc(each) for each in paragraphs}) < 2:
            return ability.text[:_LONGEST_READ]
        own = [each for each in paragraphs if re.search(rf"(?i)\b{re.escape(self.monster.name)}\b", each)]
        if len(own) != 1:
            self.remark(_SEVERAL.format(name=ability.name))
        return (own or paragraphs)[0]

    def _told(self) -> Iterator[tuple[Attack, Ability]]:
        """In 5th edition an attack's text is an ability of its name."""
        abilities = {each.name.lower(): each for each in self.monster.abilities}
        return (
            (each, own) for each in self.monster.attacks or () if (own := abilities.get(each.name.lower()))
        )

    def _carriers(self, note: str, text: str) -> list[Attack]:
        """The attacks that say that they bring it, or else those that its text names."""
        attacks = [
            each for each in self.monster.attacks or () if not each.ranged or note in each.note.lower()
        ]
        named = [each for each in attacks if _last_word(each.name) in text.lower()]
        by_any = attacks * bool(re.search("(?i)hit by|struck by|natural attack", text))
        return [each for each in attacks if note in each.note.lower()] or named or by_any

    def _add(self, rider: str, figures: dict[str, Any], carriers: Sequence[Attack], ability: Ability) -> None:
        self.fields[rider] = figures
        self.counted.add(ability)
        for each in carriers:
            self.riders.setdefault(each, []).append(rider)

    def _breath(self) -> None:
        breaths = self._called(_BREATH)
        usage = " ".join(each.name for each in self._called("breath weapon"))
        for each in breaths:
            text = self._text_of(each)
            damage = _BREATH_DAMAGE.search(text)
            rolled = damage and dice_expression("+".join(filter(None, damage.group("dice", "more", "bare"))))
            if damage and rolled and "breath" not in self.fields:
                self.fields["breath"] = self._breath_figures(each.name, text, damage, usage) | {
                    "damage": rolled
                }
                self.counted.add(each)
            elif not (power_in(each) or text.endswith((":", "weapons."))):
                self.remark(_ONLY_TEXT.format(name=each.name))

    def _breath_figures(self, name: str, text: str, damage: re.Match[str], usage: str) -> dict[str, Any]:
        lowered = text.lower()
        shape = re.search(r"\b(?:cone|line)\b", lowered)
        is_a_dragon = (
            self.monster.kind and self.monster.kind.startswith("dragon") and "saving throw" not in lowered
        )
        length = next((each for each in _FEET.finditer(lowered) if each[1]), None) or _FEET.search(lowered)
        feet = int(length[1] or length[2]) if length and not damage["dc"] else 0
        if not feet and damage["dc"]:
            feet = d20.DRAGON_BREATH_FEET.get(self.monster.size or "", 0) * (
                2 if shape and shape[0] == "line" else 1
            )
        dc = int(damage["dc"]) if damage["dc"] else _dc(text)
        for what, found in (_REACH, feet), (_DC, dc):
            if not found:
                self.remark(_NO_FIGURE.format(what=what, name=name))
        kind = damage["type"] or next(iter(re.findall(rf"\b(?:{TYPES})\b", lowered) * bool(damage["dc"])), "")
        how_often = _how_often(f"{name} {usage} {text}".lower())
        return {
            "name": Text.same(name.partition(" (")[0][:MAX_NAME] or "?"),
            "shape": {"cone": "cone", "line": "ray"}.get(shape[0] if shape else "", "mist"),
            "dc": dc or BASE_DC,
            "deals": kind_of(kind),
            "by_fortitude": bool(re.search("constitution sav|fortitude", lowered))
            and "reflex" not in lowered,
            "half_on_save": bool(damage["dc"])
            or "hal" in lowered
            or not re.search("negates|saving throw|or take", lowered),
            **({"metres": d20.metres_from_feet(feet)} if feet else {}),
            **(how_often or ({"every": d20.DRAGON_BREATH_ROUNDS} if is_a_dragon else {})),
        }

    def _paralysis(self) -> None:
        told = [
            (attack, own, text)
            for attack, own in self._told()
            if _PARALYSED.search(text := _BESIDE_THE_POINT.sub("", own.text[:_LONGEST_READ]))
        ]
        noted = any("paralysis" in each.note.lower() for each in self.monster.attacks or ())
        if told:
            _attack, ability, text = told[0]
            carriers = [each for each, _own, words in told if SAVE.search(words) and _dc(words) == _dc(text)]
        elif own := self._called(r"^paraly[sz]") or [Ability("Paralysis", "")] * noted:
            ability, text = own[0], self._text_of(own[0])
            carriers = self._carriers("paralysis", text)
        else:
            return
        if not carriers:
            self.remark((_ONLY_TEXT if told else _NO_CARRIER).format(name=ability.name))
            return
        after = text[found.start() :] if (found := _PARALYSED.search(text)) else ""
        rounds = _rounds(after.partition(". ")[0]) or _rounds(text)
        for what, stated in (_DC, _dc(text)), (_TIME, rounds):
            if not stated:
                self.remark(_NO_FIGURE.format(what=what, name=ability.name))
        figures = {"dc": _dc(text) or BASE_DC, "rounds": rounds, "new_save": "repeat" in text}
        self._add("paralysis", figures, carriers, ability)

    def _energy_drain(self) -> None:
        told = [
            (attack, own)
            for attack, own in self._told()
            if re.search("(?:life|energy|strength) drain", own.name.lower())
        ]
        noted = any("energy drain" in each.note.lower() for each in self.monster.attacks or ())
        own = (
            [each for _attack, each in told]
            or self._called("^(?:energy|life) drain")
            or [Ability("Energy drain", "")] * noted
        )
        for ability in own[:1]:
            text = self._text_of(ability)
            if carriers := [each for each, _own in told] or self._carriers(
                "energy drain", text.partition(". ")[0]
            ):
                takes = "strength" if "strength" in ability.name.lower() else "chosen"
                self._add("energy_drain", {"takes": takes, "dc": _dc(text)}, carriers, ability)
                self.remark(_LASTING.format(name=ability.name))
            elif not power_in(ability):
                self.remark(_ONLY_TEXT.format(name=ability.name))

    def _blood_drain(self) -> None:
        told = [
            (attack, own)
            for attack, own in self._told()
            if re.search("(?i)blood loss|drains? .{0,20}blood", own.text[:_LONGEST_READ])
        ]
        for ability in ([each for _attack, each in told] or self._called("^blood drain"))[:1]:
            text = ability.text[:_LONGEST_READ]
            amount = re.search(rf"(?:loses \d+ \()({DICE})|({DICE}|\d) (?:points? of )?Con", text)
            rolled = amount and dice_expression(amount[1] or amount[2])
            carriers = [each for each, _own in told] or self._carriers("attach", f"{text} bite touch")
            if rolled and carriers:
                life = max(1, min(_MOST_LIFE_A_MINUTE, int(dice.parse(rolled).mean * ROUNDS_PER_MINUTE)))
                self._add("blood_drain", {"life_per_minute": life}, carriers, ability)
                self.remark(_BLOOD.format(name=ability.name, life=life))
            else:
                self.remark(_ONLY_TEXT.format(name=ability.name))


def power_in(ability: Ability) -> dict[str, Any] | None:
    """Damage, paralysis or sleep against a save, which the GM sets off."""
    text = " ".join(ability.text[:_LONGEST_READ].split())
    save = SAVE.search(text)
    if not save or re.search("to hit|Attack Roll", text):
        return None
    does = _harm(text, save.end()) | _helplessness(text[save.end() :])
    return (
        None
        if not does
        else does
        | {
            "name": Text.same(ability.name[:MAX_NAME]),
            "targets": "several"
            if re.search(r"(?i)\b(?:each|every|all) ", text[: save.end() + 30])
            else "one",
            "save": _SAVES.get((save["ability"] or save["named"]).lower(), "will"),
            "dc": int(save["dc"] or save["stated"]),
        }
    )


def _harm(text: str, start: int) -> dict[str, Any]:
    failure = ON_FAILURE.match(text, start)
    if not (failure and (rolled := dice_of(failure))):
        return {}
    return {
        "save_halves": "half" in text[failure.end() :][:200].lower(),
        "damage": {"dice": rolled},
        "tags": list(filter(None, [kind_of(failure["type"] or "")])),
    }


def _helplessness(after_the_save: str) -> dict[str, Any]:
    found = _HELPLESS.match(after_the_save)
    if not (found and (rounds := _rounds(found["time"])) and rounds.isdecimal()):
        return {}
    is_asleep = found["state"].lower() == "unconscious"
    return {
        "condition": Text("Asleep", "Sover") if is_asleep else Text("Paralysed", "Paralyserad"),
        "helpless": True,
        "duration": int(rounds),
        "tags": ["sleep" if is_asleep else "paralysis"],
        "does": {"ends_on": ["wound"] * is_asleep, "new_save": "turn" * ("repeat" in after_the_save)},
    }


def _dc(text: str) -> int | None:
    """Of a save, and not of an escape."""
    found = re.search(r"(?<!escape )\b(?:DC|SG) (?:is )?(\d{1,2})\b", text)
    return int(found[1]) if found else None


def _last_word(name: str) -> str:
    return name.partition(" (")[0].lower().rpartition(" ")[2].removesuffix("s") or "?"


def _rounds(text: str) -> str | None:
    if not (found := _DURATION.search(text)):
        return "1" if "next turn" in text else None
    rounds = d20.ROUNDS_PER[found[2]]
    if found[1].isdecimal():
        return str(max(1, int(found[1]) * rounds))
    return dice_expression(found[1] if rounds == 1 else f"({found[1]})*{rounds}")


def _how_often(text: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if recharge := re.search(r"recharge ([4-6])", text):
        found["every"] = d20.RECHARGE_ROUNDS[int(recharge[1])]
    elif pause := re.search(rf"every ({DICE}|\d{{1,3}}) rounds|(?:once per|1/)\s?(minute|hour)", text):
        found["every"] = dice_expression(pause[1]) if pause[1] else str(d20.ROUNDS_PER[pause[2]])
    if daily := re.search(r"\b([1-9])/day|once (?:per|a) day|recharges? after", text):
        found["uses_per_day"] = int(daily[1] or 1)
    return found
