"""Getting out from under an effect, by a new save or by force."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.numbers import Number, Part
from rules.play.effect_states import EffectState
from rules.play.fighters import Fighter
from rules.play.passing_time import ran_out
from rules.play.questions import Who, a_test
from rules.play.stage import End, Stage
from rules.terms import BASE_DC
from rules.text import Refused, Text

THREATENED = Text("Threatened", "Hotad")


@dataclass(frozen=True)
class Struggle:
    """A test that ends an effect if it succeeds."""

    roller: Who
    number: Number
    dc: int
    end: End
    told: Text
    dc_secret: bool = False
    tries: int = 1
    kind: Literal["struggle"] = "struggle"

    def run(self, stage: Stage, prefix: str = "0") -> None:
        for attempt in range(self.tries):
            step = f"{prefix}/{attempt}"
            question = a_test(step, "save", self.roller, self.number, self.dc, secret=self.dc_secret)
            result = stage.ask(replace(question, affects=(self.end.who,) * (self.end.who != self.roller)))
            if not result:
                return
            if result.success:
                stage.end(step, [self.end], self.told)
                return


def new_save(bearer: Fighter, effect: EffectState, *also: Part, tries: int = 1) -> Struggle:
    """Against the DC that laid it."""
    number = bearer.number_against(effect.save or "save.will", None, effect.tags).plus(*also)
    is_secret = not effect.source or effect.source.is_monster
    return Struggle(
        bearer.who,
        number,
        effect.dc or BASE_DC,
        bearer.end_of(effect),
        ran_out(bearer.who.name, effect),
        is_secret,
        tries,
    )


def threatened_save(bearer: Fighter, effect: EffectState) -> Struggle:
    return new_save(bearer, effect, Part(THREATENED, effect.amount))


def escape(bearer: Fighter, key: str) -> Struggle:
    """`key` is the test that it tries."""
    effect = bearer.stuck_in
    way = next((each for each in effect.does.stuck if each.test == key), None) if effect else None
    if not (effect and way):
        reason = Text(
            "{name} is not stuck in anything that this would help with.",
            "{name} sitter inte fast i något som det hjälper mot.",
        )
        raise Refused(reason.format(name=bearer.who.name))
    bearer.check_can_test(key)
    told = Text("{name} breaks free", "{name} tar sig loss").format(name=bearer.who.name)
    return Struggle(bearer.who, bearer.test(key), way.dc, bearer.end_of(effect), told)
