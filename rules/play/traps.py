"""A trap: how hard it is to find, and what it does."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules import dice
from rules.character.build import Build
from rules.character.sheet import Sheet
from rules.character.vitals import Vitals
from rules.gear.things import EffectKey, Level, effects_of, use_of
from rules.live_text import cues_in, names_of_tests
from rules.magic.effects import Effect, Variant
from rules.play.aiming import using
from rules.play.attacks import danger
from rules.play.casting import Casting
from rules.play.fighters import Fighter
from rules.play.harm import METRES_PER_FALL_DIE, Danger, fall_dice
from rules.play.questions import Who
from rules.tables.book import Rulebook
from rules.tables.entries import DiceNotation, Row
from rules.terms import ATTRIBUTES, CASTER_LEVELS_PER_GRADE, DAMAGE_KINDS, DANGERS, Tag
from rules.text import NO_TEXT, Refused, Text

USUAL_DC = 15
_Dc = Annotated[int, Field(ge=0, le=999)]
_FALL = re.compile(
    r"\bfall(?: på| of)? ([1-5]?[0-9]{1,2}) ?m\b|\b([1-5]?[0-9]{1,2}) ?m (?:fall|djup|deep)", re.IGNORECASE
)
_HALVES = re.compile(r"\b(?:halve?s?|half|halv(?:a|erar|eras)|hälften)\b", re.IGNORECASE)
_SAVES = Text("cover save DC {dc}", "skyddsslag SG {dc}"), Text("Fortitude DC {dc}", "Tålighet SG {dc}")
_BY_FORTITUDE = {"cover_save": False, "save.reflex": False, "save.fortitude": True}
_FINDING = ("action.search", "action.spot")
_TOO_MUCH = Text(
    "A trap has one roll of damage, and a cover save or Fortitude against it.",
    "En fälla har ett skadeslag, och ett skyddsslag eller Tålighet mot det.",
)
_SHORT_FALL = Text(
    "A fall of less than {metres} m does no harm.", "Ett fall under {metres} m gör ingen skada."
)


def trap_effects(book: Rulebook) -> dict[str, Effect | Variant]:
    """Those that harm, and need no caster once they are let loose."""
    return {
        key: way
        for key, way in effects_of(book).items()
        if way.is_hostile
        and way.targets != "none"
        and way.range != "self"
        and not way.does.charmed
        and "concentration" not in way.workings.ends_on
    }


class TrapRule(Row):
    """With no damage, fall or effect, it is an alarm or whatever its name says."""

    find_dc: _Dc = USUAL_DC
    damage: DiceNotation | None = None
    deals: Tag | None = None
    metres: Annotated[int, Field(ge=0, le=600)] = 0
    """Of a fall."""
    dc: _Dc | None = None
    """Of the save against the damage and the fall."""
    by_fortitude: bool = False
    """In place of the cover save."""
    half_on_save: bool = False
    effect: EffectKey = ""
    level: Level = CASTER_LEVELS_PER_GRADE
    squares: Annotated[int, Field(ge=1, le=6)] = 1
    """Across, on a map."""

    def checked(self, book: Rulebook) -> "TrapRule":
        if self.metres and not fall_dice(self.metres):
            raise Refused(_SHORT_FALL.format(metres=METRES_PER_FALL_DIE))
        if self.effect and self.effect not in trap_effects(book):
            reason = Text("A trap cannot have the effect “{key}”.", "En fälla kan inte ha effekten ”{key}”.")
            raise Refused(reason.format(key=self.effect))
        return self

    def summary(self, book: Rulebook) -> Text:
        kind = DANGERS.get(self.deals or "", Text("damage", "i skada"))
        save = _SAVES[self.by_fortitude].format(dc=self.dc)
        effect = effects_of(book).get(self.effect)
        parts = (
            Text.join([dice.parse(self.damage).text, kind], " ") if self.damage else NO_TEXT,
            Text("a fall of {m} m", "fall på {m} m").format(m=self.metres) if self.metres else NO_TEXT,
            save if self.dc is not None and (self.damage or self.metres) else NO_TEXT,
            effect.name if effect else NO_TEXT,
        )
        return Text.join(filter(None, parts))

    def scripts(self, name: str, victims: Sequence[Fighter], book: Rulebook) -> list[Danger | Casting]:
        """One save stands for both the damage and the fall."""
        found: list[Danger | Casting] = []
        if harm := [
            each for each in (self.damage and dice.parse(self.damage), fall_dice(self.metres)) if each
        ]:
            script = danger(
                str(sum(harm[1:], harm[0])),
                victims,
                self.dc,
                self.deals or "",
                by_fortitude=self.by_fortitude,
            )
            found.append(replace(script, dc_secret=self.dc is not None, half_on_save=self.half_on_save))
        if self.effect in trap_effects(book):
            use = use_of(self.effect, self.level, book)
            sheet = Sheet(Build(dict.fromkeys(ATTRIBUTES, 0)), book)
            source = Fighter(Who("trap", Text.same(name), is_monster=True), sheet, Vitals())
            most = use.way.most_targets(use.missiles)
            groups = [victims] if most is None or len(victims) <= most else [[each] for each in victims]
            found += [using(use, source, group) for group in groups]
        return found


def read_trap(words: str, book: Rulebook) -> tuple[str, TrapRule]:
    """Its name and rule, from such as "Pit. Search DC 15, a fall of 6 m, Reflex DC 12"."""
    cues = list(cues_in(words, names_of_tests(book), {}))
    tests = [cue for _words, cue in cues if cue.kind == "test"]
    saves = [each for each in tests if each.what.startswith(("save.", "cover_save"))]
    rolls = [(said, cue.what) for said, cue in cues if cue.kind == "dice"]
    fall = _FALL.search(words)
    metres = int(fall[1] or fall[2]) if fall and fall_dice(int(fall[1] or fall[2])) else 0
    save = saves[0] if saves and (rolls or metres) else None
    if rolls[1:] or (save and (saves[1:] or save.what not in _BY_FORTITUDE)):
        raise Refused(_TOO_MUCH)
    rule = TrapRule(
        find_dc=next((each.dc for each in tests if each.what in _FINDING), USUAL_DC),
        damage=rolls[0][1] if rolls else None,
        deals=_kind_in(words.partition(rolls[0][0])[2]) if rolls else None,
        metres=metres,
        dc=save.dc if save else None,
        by_fortitude=bool(save and _BY_FORTITUDE[save.what]),
        half_on_save=bool(save and _HALVES.search(words)),
    )
    name = re.split(r"[.,:;(]| [-–—] ", words)[0].strip()
    return "" if any(each in name for each, _cue in cues) else name, rule


def _kind_in(after_the_dice: str) -> Any:
    """As in "fire damage", "i eldskada" or "skada av eld"."""
    clause = re.split(r"[.,;(]", after_the_dice)[0].casefold()
    words = {each.removesuffix("skada") for each in clause.split()}
    return next((key for key, name in DAMAGE_KINDS.items() if {name.en, name.sv} & words), None)
