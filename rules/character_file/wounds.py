"""Between a creature's vitals and a file's `wounds`."""

from rules.character_file.shape import Wounds
from rules.dice import D20
from rules.vitals import Condition, Event, Kind, Vitals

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
    )


def events_for(wounds: Wounds, unhurt: Vitals) -> list[Event]:
    """What brings an unhurt creature into the state that the file tells of."""
    life = wounds.life if wounds.condition is Condition.AWAKE else max(wounds.life, unhurt.life)
    amounts = (
        Event(Kind.SPEND_EFFECT_POINTS, wounds.effect_points),
        *(Event(Kind.USE_ABILITY, uses, key=key) for key, uses in wounds.ability_uses.items()),
        Event(Kind.DAMAGE, min(wounds.stamina, unhurt.stamina)),
        Event(Kind.LIFE_DAMAGE, life),
    )
    return [*(event for event in amounts if event.amount), *_SAVES[wounds.condition]]
