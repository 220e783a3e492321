"""Scripts for tests, and for dice rolled for their own sake."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from rules.character.vitals import Event, Kind, decided
from rules.dice import D20, parse
from rules.gear import money
from rules.magic import turning
from rules.magic.workings import Workings
from rules.numbers import Number
from rules.play.effect_states import DRIVEN_OFF, EffectState
from rules.play.questions import Question, Result, Who, a_test
from rules.play.stage import Learn, Stage, VitalChange
from rules.tables.entries import DiceNotation
from rules.terms import BASE_DC
from rules.text import Text

APPRAISAL_PERCENT = parse("(2t6+3)x10")


@dataclass(frozen=True)
class Try:
    who: Who
    number: Number


@dataclass(frozen=True)
class FreeRoll:
    dice: DiceNotation
    label: Text
    who: Who | None = None
    kind: Literal["dice"] = "dice"

    def run(self, stage: Stage) -> None:
        stage.ask(Question("dice", "dice", self.label, parse(self.dice), self.who))


@dataclass(frozen=True)
class Check:
    """One or several creatures test against the same DC, or against none that is stated."""

    tries: tuple[Try, ...]
    dc: int | None = None
    dc_secret: bool = False
    unasked: bool = False
    """Rolled of the creature's own accord."""
    kind: Literal["check"] = "check"

    def run(self, stage: Stage) -> None:
        for each in self.tries:
            stage.ask(a_test(each.who.uid, "check", each.who, each.number, self.dc, secret=self.dc_secret))


@dataclass(frozen=True)
class Initiative:
    tries: tuple[Try, ...]
    unasked: bool = False
    kind: Literal["initiative"] = "initiative"

    def run(self, stage: Stage) -> None:
        for each in self.tries:
            number = each.number
            question = Question(each.who.uid, "initiative", number.label, D20, each.who, number.parts)
            stage.ask(replace(question, key=number.key))


def beats(one: Result, other: Result) -> bool:
    """In an opposed test. A lone natural 20 wins and a lone 1 loses, whatever the totals."""
    first, second = ((each.perfect - each.fumble, each.total + each.hidden) for each in (one, other))
    return first > second


@dataclass(frozen=True)
class Opposed:
    """The second rolls once against the first and all of its `companions`. Those who tie roll again."""

    first: Try
    second: Try
    companions: tuple[Try, ...] = ()
    kind: Literal["opposed"] = "opposed"

    def run(self, stage: Stage) -> None:
        opponent, left = self.second.who, [self.first, *self.companions]
        winners: list[Who] = []
        losers: list[Who] = []
        for bout in count():
            results = [stage.ask(self._question(bout, each, [opponent])) for each in left]
            against = stage.ask(self._question(bout, self.second, [each.who for each in left]))
            rolled = [
                (each, result, against)
                for each, result in zip(left, results, strict=True)
                if result and against
            ]
            winners += [each.who for each, own, other in rolled if beats(own, other)]
            losers += [each.who for each, own, other in rolled if beats(other, own)]
            is_waiting = len(rolled) < len(left)
            left = [each for each in left if each.who not in winners + losers]
            if is_waiting or not left:
                break
        if winners:
            wording = (
                Text("{names} win", "{names} vinner")
                if winners[1:]
                else Text("{names} wins", "{names} vinner")
            )
            stage.tell(wording, names=Text.listed(each.name for each in winners))
        if losers:
            wording = (
                Text("{name} beats {names}", "{name} vinner över {names}")
                if self.companions
                else Text("{name} wins", "{name} vinner")
            )
            stage.tell(wording, opponent, names=Text.listed(each.name for each in losers))

    @staticmethod
    def _question(bout: int, one: Try, opponents: list[Who]) -> Question:
        is_secret = any(each.is_monster for each in opponents)
        question = a_test(f"{bout}/{one.who.uid}", "opposed", one.who, one.number, None, secret=is_secret)
        return replace(question, affects=tuple(opponents))


@dataclass(frozen=True)
class Appraisal:
    """The appraiser learns a value, but not whether it is the true one."""

    attempt: Try
    dc: int
    copper: int
    kind: Literal["appraisal"] = "appraisal"

    def run(self, stage: Stage) -> None:
        who = self.attempt.who
        result = stage.ask(replace(a_test("test", "check", who, self.attempt.number, self.dc), gm_only=True))
        if not result:
            return
        copper = self.copper
        if not result.success:
            label = Text("Percent of the true value", "Procent av det sanna värdet")
            guess = stage.ask(Question("guess", "dice", label, APPRAISAL_PERCENT, who, gm_only=True))
            if not guess:
                return
            copper = copper * max(0, guess.total) // 100
        stage.tell(
            Text("{name} values it at {value}", "{name} värderar det till {value}"),
            who,
            value=money.written(copper),
        )


@dataclass(frozen=True)
class Learning:
    attempt: Try
    dc: int
    effect: str
    kind: Literal["learning"] = "learning"

    def run(self, stage: Stage) -> None:
        who = self.attempt.who
        result = stage.ask(a_test("test", "learning", who, self.attempt.number, self.dc))
        if result and result.success:
            stage.outcomes["learnt"] = Learn(who, self.effect, success=True)
            stage.tell(Text("The spell is learnt", "Formeln sitter"))
        elif result:
            stage.outcomes["failed"] = Learn(who, self.effect, success=False)
            stage.tell(Text("No luck today", "Det går inte i dag"))


@dataclass(frozen=True)
class Turning:
    attempt: Try
    foes: tuple[tuple[Who, int], ...]
    """With their evil values, in the order that the pool is spent."""
    kind: Literal["turning"] = "turning"

    def run(self, stage: Stage) -> None:
        who, number = self.attempt.who, self.attempt.number
        result = stage.ask(Question("pool", "turning", number.label, D20, who, number.parts))
        if not result:
            return
        pool = turning.pool(result.total)
        stage.tell(Text("Drives off {pool} points of evil", "Fördriver {pool} poäng ondska"), pool=pool)
        for place in turning.driven_off(pool, [evil for _foe, evil in self.foes]):
            foe = self.foes[place][0]
            stage.add_effect(
                foe.uid,
                foe,
                EffectState(
                    Text("Driven off", "Fördriven"), DRIVEN_OFF, until="fight", does=Workings(flees=True)
                ),
            )


@dataclass(frozen=True)
class FirstAid:
    attempt: Try
    patient: Who
    kind: Literal["first_aid"] = "first_aid"

    def run(self, stage: Stage) -> None:
        question = a_test("test", "check", self.attempt.who, self.attempt.number, BASE_DC)
        result = stage.ask(replace(question, affects=(self.patient,)))
        if result and result.success:
            stage.outcomes["stable"] = VitalChange(self.patient, Event(Kind.STABILISE))
            stage.tell(Text("{name} is no longer dying", "{name} är inte längre döende"), self.patient)


@dataclass(frozen=True)
class Waking:
    """A dying creature's one try at regaining consciousness."""

    attempt: Try
    kind: Literal["waking"] = "waking"

    def run(self, stage: Stage) -> None:
        who = self.attempt.who
        if result := stage.ask(a_test("save", "save", who, self.attempt.number, BASE_DC)):
            stage.outcomes["woke"] = VitalChange(who, decided(Kind.WAKING_SAVE, bool(result.success)))
            woke = Text("{name} can speak, but is still dying", "{name} kan tala, men är fortfarande döende")
            stage.tell(woke if result.success else Text("{name} does not wake", "{name} vaknar inte"), who)
