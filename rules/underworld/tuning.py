"""Choosing a level's foes by playing it: the forecast says how likely it is that someone dies."""

from collections.abc import Sequence
from functools import cache
from random import Random

from rules import dice
from rules.character.heroes import HEROES
from rules.character.sheet import Sheet
from rules.character.vitals import Vitals
from rules.forecast.combatants import Combatant
from rules.forecast.expedition import Leg, Rest, forecast_adventure
from rules.forecast.simulated_fight import Assumptions
from rules.monsters.bestiary import bestiary
from rules.monsters.creature import MonsterSheet
from rules.monsters.fit import fitted
from rules.monsters.worth import worth_of
from rules.options import Options
from rules.play.fighters import Fighter
from rules.play.questions import Who
from rules.play.traps import TrapRule
from rules.tables.book import BOOK, Rulebook
from rules.text import Text
from rules.underworld.ladders import SHARES, bands_for, ladder_for, threat_of
from rules.underworld.level import BANDS, Level, Room
from rules.underworld.tables import SNARES

_RESTED = Assumptions(rested=True)
_GLANCE, _LOOK, _STUDY = 40, 120, 280
"""Runs of the forecast. A study follows a look that is promising."""
_MOST_TRIES = 12
_ALTERNATIVES = 4
_TRAP_DAMAGES = ("1t2", "1t4", "1t6", "2t4", "2t6", "3t6", "4t6")
_TRAP_DC = 12
_STAND_INS = ("warrior", "mage", "priest", "scout")


def trap_of(level: Level, room: Room) -> TrapRule:
    deals = SNARES[room.detail % len(SNARES)].deals
    return TrapRule(damage=level.trap_damage, deals=deals, dc=_TRAP_DC, squares=3)


def rest_after(room: Room) -> Rest:
    return "night" if room.role == "refuge" else "short" if room.role in (*SHARES, "trap") else ""


def combatant(name: str, sheet: Sheet, spells: Sequence[str], band: str = "") -> Combatant:
    life, stamina = sheet.life.total, sheet.stamina.total
    who = Who(name, Text.same(name), isinstance(sheet, MonsterSheet))
    return Combatant(
        Fighter(who, sheet, Vitals(life, stamina, life, stamina), (), sheet.build.level), spells, band
    )


def stand_ins(keys: Sequence[str] = _STAND_INS) -> list[Combatant]:
    """New heroes, for a campaign that has none yet."""
    sheets = [Sheet(HEROES[key].typical(BOOK, Options())) for key in keys]
    return [
        combatant(f"{key} {n}", sheet, HEROES[key].spells)
        for n, (key, sheet) in enumerate(zip(keys, sheets, strict=True))
    ]


class Tuner:
    def __init__(self, party: Sequence[Combatant], book: Rulebook, options: Options) -> None:
        self._party, self._book, self._options = party, book, options
        self._sheet = cache(self._typical)

    def tuned(self, level: Level, lot: Random) -> Level:
        """All its fights climb their ladders together, and then one at a time until the risk is right."""
        level, band = self._with_traps(level), BANDS[level.order.danger]
        fights = [number for number, room in enumerate(level.rooms) if room.role in SHARES]
        roles = [level.rooms[number].role for number in fights]
        ladders = [ladder_for(role, level.order.folk, lot) for role in roles]
        climb = sorted(
            (threat_of(foes) / SHARES[roles[fight]], fight)
            for fight, ladder in enumerate(ladders)
            for foes in ladder[1:]
        )

        def after(steps: int) -> tuple[int, ...]:
            return tuple(
                sum(each == fight for _threat, each in climb[:steps]) for fight in range(len(fights))
            )

        def at(rungs: tuple[int, ...]) -> Level:
            stocked = level
            for number, ladder, rung in zip(fights, ladders, rungs, strict=True):
                stocked = stocked.with_room(number, foes=ladder[rung])
            return stocked

        low, high = 0, len(climb) + 1
        while high - low > 1:
            middle = (low + high) // 2
            is_too_hard = self.risk(at(after(middle)), _GLANCE, lot) > band.aim
            low, high = (low, middle) if is_too_hard else (middle, high)

        tried: dict[tuple[int, ...], Level] = {}
        rungs: tuple[int, ...] | None = after(low)
        while rungs and len(tried) < _MOST_TRIES:
            tried[rungs] = self._judged(at(rungs), lot)
            if _miss(tried[rungs]) <= band.leeway:
                break
            rungs = _next_try(tried, [len(each) for each in ladders], lot)
        return min(tried.values(), key=_miss)

    def with_other_foes(self, level: Level, number: int, lot: Random) -> Level:
        """If some keep the risk in its band. A leader stays, and a beast, since other rooms hint at it."""
        room, band = level.rooms[number], BANDS[level.order.danger]
        if room.role not in ("guards", "leader") or not room.foes:
            return level
        others = [each for each in bands_for(room.role, level.order.folk) if each != room.foes]
        others = [each for each in others if room.role == "guards" or each[0] == room.foes[0]]
        others.sort(key=lambda each: abs(threat_of(each) - threat_of(room.foes)))
        for foes in lot.sample(others[:_ALTERNATIVES], len(others[:_ALTERNATIVES])):
            if _miss(other := self._judged(level.with_room(number, foes=foes), lot)) <= band.leeway:
                return other
        return level

    def risk(self, level: Level, runs: int, lot: Random) -> float:
        legs = [
            Leg([self._foes(room)], [trap_of(level, room)] * (room.role == "trap"), rest_after(room))
            for room in level.rooms
        ]
        seed = lot.getrandbits(32)
        prospects = forecast_adventure(self._party, legs, self._options, _RESTED, seed=seed, runs=runs)
        return prospects.someone_dies.count / prospects.runs

    def _judged(self, level: Level, lot: Random) -> Level:
        band, risk = BANDS[level.order.danger], self.risk(level, _LOOK, lot)
        if abs(risk - band.aim) <= 1.8 * band.leeway:
            risk = (risk * _LOOK + self.risk(level, _STUDY, lot) * _STUDY) / (_LOOK + _STUDY)
        return level.model_copy(update={"risk": risk})

    def _with_traps(self, level: Level) -> Level:
        """A trap alone fells nobody who is unhurt."""
        sheets = [each.fighter.sheet for each in self._party]
        frailest = min(each.life.total + each.stamina.total for each in sheets)
        damages = [each for each in _TRAP_DAMAGES if dice.parse(each).maximum < frailest] or _TRAP_DAMAGES[:1]
        mean_level = round(sum(each.build.level for each in sheets) / len(sheets))
        return level.model_copy(update={"trap_damage": damages[-1], "party_level": max(1, mean_level)})

    def _typical(self, key: str) -> MonsterSheet:
        block = fitted(bestiary()[key].block, self._book)[0]
        return MonsterSheet(block, self._book).having_received(worth_of(block, self._book).points)

    def _foes(self, room: Room) -> list[Combatant]:
        """A leader has a name, and so acts alone."""
        bands = ["" if room.role == "leader" and not place else key for place, key in enumerate(room.foes)]
        return [
            combatant(f"{key} {place}", self._sheet(key), self._sheet(key).block.spells, bands[place])
            for place, key in enumerate(room.foes)
        ]


def _miss(level: Level) -> float:
    return abs(level.risk - BANDS[level.order.danger].aim)


def _next_try(tried: dict[tuple[int, ...], Level], heights: list[int], lot: Random) -> tuple[int, ...] | None:
    """One fight goes a rung or two toward the aim, from the best try that has such a step left."""
    for rungs, level in sorted(tried.items(), key=lambda each: _miss(each[1])):
        band = BANDS[level.order.danger]
        step = (1 if level.risk < band.aim else -1) * (2 if _miss(level) > 2.5 * band.leeway else 1)
        for fight in lot.sample(range(len(rungs)), len(rungs)):
            rung = min(heights[fight] - 1, max(0, rungs[fight] + step))
            if (moved := (*rungs[:fight], rung, *rungs[fight + 1 :])) not in tried:
                return moved
    return None
