"""Where a script runs: it gets its rolls here, and leaves what follows from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.character.vitals import Event, Kind
from rules.play.effect_states import EffectState
from rules.play.questions import Question, Result, Who
from rules.text import Text

_HARMED = Text("{name} takes {amount} damage", "{name} tar {amount} i skada")


@dataclass(frozen=True)
class VitalChange:
    who: Who
    event: Event
    position: int = 0
    """Orders the events of one script, whichever of them come to pass."""


@dataclass(frozen=True)
class AddEffect:
    who: Who
    lasting: EffectState


@dataclass(frozen=True)
class End:
    who: Who
    key: str
    serial: int = 0
    """Of those with the key, only this one."""


@dataclass(frozen=True)
class Drain:
    who: Who
    takes: str


@dataclass(frozen=True)
class Learn:
    who: Who
    key: str
    success: bool


Outcome = VitalChange | AddEffect | End | Drain | Learn


class Stage:
    def __init__(self, ask: Callable[[Question], Result | None]) -> None:
        self.ask = ask
        """None while the roll waits for its dice, or for a hero point."""
        self.outcomes: dict[str, Outcome] = {}
        self.news: list[Text] = []
        """What came of it, in words that all who see the play may read."""
        self._harmed: dict[Who, tuple[int, int]] = {}
        """Where in the news it is told, and how much it has come to."""

    def tell(self, text: Text, who: Who | None = None, **values: object) -> None:
        self.news.append(text.format(name=who.name if who else "", **values))

    def tell_once(self, text: Text, who: Who, **values: object) -> None:
        if text.format(name=who.name, **values) not in self.news:
            self.tell(text, who, **values)

    def harm(self, step: str, who: Who, amount: int, position: int = 0, untold: int = 0) -> None:
        if amount:
            self.outcomes[step] = VitalChange(who, Event(Kind.DAMAGE, amount), position)
            place, before = self._harmed.get(who, (len(self.news), 0))
            amount -= untold
            self._harmed[who] = place, before + amount
            self.news[place : place + 1] = [_HARMED.format(name=who.name, amount=before + amount)]
        else:
            self.tell(Text("{name} is unharmed", "{name} klarar sig"), who)

    def end(self, step: str, ends: Sequence[End], told: Text) -> None:
        self.outcomes.update({f"{step}/ends{place}": each for place, each in enumerate(ends)})
        self.news += [told] if told else []

    def has_ended(self, end: End) -> bool:
        return end in self.outcomes.values()

    def add_effect(self, step: str, who: Who, lasting: EffectState) -> None:
        self.outcomes[step] = AddEffect(who, lasting)
        self.tell_once(Text.same("{name}: {what}"), who, what=lasting.name)
