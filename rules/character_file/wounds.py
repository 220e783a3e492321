"""Between a creature's vitals and a file's `wounds`."""

from collections.abc import Iterator

from rules.character.vitals import Condition, Event, Kind, Vitals
from rules.character_file.shape import Wounds
from rules.dice import D20

_FAILED, _MADE = D20.minimum, D20.maximum
_SAVES = {
    Condition.AWAKE: (),
    Condition.UNCONSCIOUS: (Event(Kind.DEATH_SAVE, face=_MADE),),
    Condition.DYING: (Event(Kind.DYING_SAVE, face=_FAILED),),
    Condition.DYING_AWAKE: (Event(Kind.DYING_SAVE, face=_FAILED), Event(Kind.WAKING_SAVE, face=_MADE)),
    Condition.DEAD: (Event(Kind.DEATH_SAVE, face=_FAILED),),
}


def wounds_of(vitals: Vitals) -> Wounds:
    """One who has fallen and is yet to make the save is written with no condition."""
    return Wounds(
        life=vitals.maximum_life - vitals.life,
        stamina=vitals.maximum_stamina - vitals.stamina,
        condition=Condition.AWAKE if vitals.saves_due and not vitals.is_dying else vitals.condition,
        effect_points=vitals.effect_points_spent,
        ability_uses={key: uses for key, uses in vitals.ability_uses.items() if uses},
        tried_waking=vitals.tried_waking and vitals.condition is Condition.DYING,
        owed_life_points=vitals.life_owed,
        owed_stamina_points=vitals.stamina_owed,
    )


def events_for(wounds: Wounds, unhurt: Vitals) -> list[Event]:
    """What brings an unhurt creature into the state that the file tells of."""
    life = wounds.life if wounds.condition is Condition.AWAKE else max(wounds.life, unhurt.life)
    amounts = (
        Event(Kind.SPEND_EFFECT_POINTS, wounds.effect_points),
        *(Event(Kind.USE_ABILITY, uses, key=key) for key, uses in wounds.ability_uses.items()),
        Event(Kind.DAMAGE, 0 if wounds.owed_stamina_points else min(wounds.stamina, unhurt.stamina)),
        Event(Kind.LIFE_DAMAGE, life),
    )
    waking = [Event(Kind.WAKING_SAVE, face=_FAILED)] if wounds.tried_waking else []
    return [
        *_debts(wounds, unhurt),
        *(each for each in amounts if each.amount),
        *_SAVES[wounds.condition],
        *waking,
    ]


def _debts(wounds: Wounds, unhurt: Vitals) -> Iterator[Event]:
    """They arise as they once did: by wounds that were taken under a higher maximum."""
    if owed := wounds.owed_life_points:
        yield Event(Kind.MAXIMUM_LIFE, unhurt.life + owed)
        yield Event(Kind.LIFE_DAMAGE, unhurt.life + owed - 1)
        yield Event(Kind.MAXIMUM_LIFE, unhurt.life)
        yield Event(Kind.HEAL, unhurt.life - 1)
    if owed := wounds.owed_stamina_points:
        yield Event(Kind.MAXIMUM_STAMINA, unhurt.stamina + owed)
        yield Event(Kind.DAMAGE, unhurt.stamina + owed)
        yield Event(Kind.MAXIMUM_STAMINA, unhurt.stamina)
