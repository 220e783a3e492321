"""Life, stamina and what is spent today, as a fold over events that record intent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce

from rules.play.checks import FUMBLE, PERFECT, succeeds
from rules.terms import BASE_DC
from rules.text import Text

DEAD_AT = -10
ROUNDS_PER_MINUTE = 10
REST_MINUTES = 10
MINUTES_PER_DAY = 24 * 60


class Condition(StrEnum):
    AWAKE = "awake"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    DYING_AWAKE = "dying_awake"
    DEAD = "dead"


class Kind(StrEnum):
    MAXIMUM_LIFE = "maximum_life"
    MAXIMUM_STAMINA = "maximum_stamina"
    DAMAGE = "damage"
    LIFE_DAMAGE = "life_damage"
    HEAL = "heal"
    DEATH_SAVE = "death_save"
    DYING_SAVE = "dying_save"
    """A death save under the option that makes failure mean dying."""
    WAKING_SAVE = "waking_save"
    STABILISE = "stabilise"
    REVIVE = "revive"
    SET_LIFE = "set_life"
    SET_STAMINA = "set_stamina"
    SET_CONDITION = "set_condition"
    MINUTES = "minutes"
    REST = "rest"
    NEW_DAY = "new_day"
    SPEND_EFFECT_POINTS = "spend_effect_points"
    USE_ABILITY = "use_ability"


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    amount: int = 0
    """Points or minutes; for a save, the Fortitude modifier."""
    face: int = 0
    key: str = ""


def decided(kind: Kind, success: bool) -> Event:
    """A save that was judged elsewhere, with whatever boosts and last words."""
    return Event(kind, face=PERFECT if success else FUMBLE)


@dataclass(frozen=True, slots=True)
class Vitals:
    maximum_life: int = 0
    maximum_stamina: int = 0
    life: int = 0
    stamina: int = 0
    condition: Condition = Condition.AWAKE
    saves_due: tuple[int, ...] = ()
    """The life left after each wound whose death save has not been made."""
    tried_waking: bool = False
    effect_points_spent: int = 0
    ability_uses: Mapping[str, int] = field(default_factory=dict, hash=False)
    life_owed: int = 0
    stamina_owed: int = 0
    """Wounds that a lowered maximum had no room for. They return when it rises."""

    @property
    def is_dead(self) -> bool:
        return self.condition is Condition.DEAD

    @property
    def is_dying(self) -> bool:
        return self.condition in (Condition.DYING, Condition.DYING_AWAKE)

    @property
    def can_act(self) -> bool:
        return self.condition is Condition.AWAKE

    @property
    def can_be_healed(self) -> bool:
        return not self.is_dead and self.life < self.maximum_life

    @property
    def may_try_waking(self) -> bool:
        return self.condition is Condition.DYING and not self.tried_waking and not self.saves_due

    def effect_points_left(self, maximum: int) -> int:
        return max(0, maximum - self.effect_points_spent)

    @property
    def state(self) -> str:
        """A key of `STATES`: how the creature looks, without its numbers."""
        if self.saves_due:
            return "fallen"
        if self.condition is not Condition.AWAKE:
            return self.condition.value
        if self.life < self.maximum_life:
            return "badly_wounded" if self.life * 2 <= self.maximum_life else "wounded"
        return "winded" if self.stamina < self.maximum_stamina else "unhurt"

    @property
    def in_words(self) -> Text:
        return STATES[self.state]


NOT_DYING = Text("{name} is not dying.", "{name} är inte döende.")
CANNOT_ACT = Text("{state}, and cannot act.", "{state}. Kan inte agera.")
NOTHING_TO_HEAL = Text("{name} has no wounds that can be healed.", "{name} har inga sår som går att läka.")
STATES = {
    "unhurt": Text("Unhurt", "Oskadd"),
    "winded": Text("Winded", "Andfådd"),
    "wounded": Text("Wounded", "Sårad"),
    "badly_wounded": Text("Badly wounded", "Svårt sårad"),
    "fallen": Text("Fallen", "Fallen"),
    "unconscious": Text("Unconscious", "Avsvimmad"),
    "dying": Text("Dying", "Döende"),
    "dying_awake": Text("Dying, able to speak", "Döende, kan tala"),
    "dead": Text("Dead", "Död"),
}


def helpless(vitals: Vitals) -> Text | None:
    """Why the creature cannot act, if its wounds keep it from that."""
    return None if vitals.can_act else CANNOT_ACT.format(state=vitals.in_words)


def fold(events: Iterable[Event], start: Vitals | None = None) -> Vitals:
    return reduce(apply, events, start or Vitals())


def apply(now: Vitals, event: Event) -> Vitals:
    """An event that does not apply, such as a save for a wound since undone, changes nothing."""
    amount = event.amount
    match event.kind:
        case Kind.MAXIMUM_LIFE:
            # Wounds stay as they are, but only damage can fell a creature.
            due = now.life - now.life_owed + amount - now.maximum_life
            life = max(due, min(now.life, 1))
            return _woken(replace(now, maximum_life=amount, life=life, life_owed=life - due))
        case Kind.MAXIMUM_STAMINA:
            due = now.stamina - now.stamina_owed + amount - now.maximum_stamina
            return replace(now, maximum_stamina=amount, stamina=max(0, due), stamina_owed=max(0, -due))
        case Kind.REVIVE:
            return _woken(replace(now, life=max(1, now.life), condition=Condition.AWAKE))
        case Kind.SET_LIFE:
            life = min(amount, now.maximum_life)
            fell = life < 1 and now.can_act
            condition = Condition.UNCONSCIOUS if fell else now.condition
            return _woken(replace(now, life=life, life_owed=0, condition=condition))
        case Kind.SET_STAMINA:
            return replace(now, stamina=max(0, min(amount, now.maximum_stamina)), stamina_owed=0)
        case Kind.SET_CONDITION:
            condition = Condition(event.key)
            life = max(1, now.life) if condition is Condition.AWAKE else now.life
            return replace(now, condition=condition, life=life, saves_due=())
        case _ if now.is_dead:
            return now
        case Kind.DAMAGE:
            absorbed = min(now.stamina, amount)
            return _wounded(replace(now, stamina=now.stamina - absorbed), amount - absorbed)
        case Kind.LIFE_DAMAGE:
            return _wounded(now, amount)
        case Kind.HEAL:
            return _healed(now, amount)
        case Kind.DEATH_SAVE | Kind.DYING_SAVE if now.saves_due:
            return _saved(now, event)
        case Kind.WAKING_SAVE if now.may_try_waking:
            woke = succeeds(event.face, amount + now.life, BASE_DC)
            return replace(now, tried_waking=True, condition=Condition.DYING_AWAKE if woke else now.condition)
        case Kind.STABILISE if now.is_dying:
            return replace(now, condition=Condition.UNCONSCIOUS)
        case Kind.MINUTES if now.is_dying:
            return _bled_out(replace(now, life=max(DEAD_AT, now.life - amount)))
        case Kind.REST:
            return _rested(now)
        case Kind.NEW_DAY:
            return _healed(replace(_rested(now), effect_points_spent=0, ability_uses={}), 1)
        case Kind.SPEND_EFFECT_POINTS:
            return replace(now, effect_points_spent=max(0, now.effect_points_spent + amount))
        case Kind.USE_ABILITY:
            used = max(0, now.ability_uses.get(event.key, 0) + amount)
            return replace(now, ability_uses={**now.ability_uses, event.key: used})
    return now


def _wounded(now: Vitals, amount: int) -> Vitals:
    life = now.life - amount
    if life > 0 or not amount:
        return replace(now, life=life)
    condition = Condition.DYING if now.is_dying else Condition.UNCONSCIOUS
    return _bled_out(replace(now, life=life, condition=condition, saves_due=(*now.saves_due, life)))


def _saved(now: Vitals, event: Event) -> Vitals:
    life_then, now = now.saves_due[0], replace(now, saves_due=now.saves_due[1:])
    if succeeds(event.face, event.amount + life_then, BASE_DC):
        return now
    if event.kind is Kind.DEATH_SAVE:
        return _dead(now)
    return _bled_out(replace(now, condition=Condition.DYING))


def _bled_out(now: Vitals) -> Vitals:
    return _dead(now) if now.is_dying and now.life <= DEAD_AT else now


def _dead(now: Vitals) -> Vitals:
    return replace(now, condition=Condition.DEAD, saves_due=())


def _rested(now: Vitals) -> Vitals:
    return replace(now, stamina=now.maximum_stamina, stamina_owed=0)


def _healed(now: Vitals, amount: int) -> Vitals:
    gained = min(amount, now.maximum_life - now.life)
    owed = max(0, now.life_owed - (amount - gained))
    return _woken(replace(now, life=now.life + gained, life_owed=owed))


def _woken(now: Vitals) -> Vitals:
    if now.life < 1 or now.is_dead:
        return now
    return replace(now, condition=Condition.AWAKE, saves_due=(), tried_waking=False)
