"""Casting spells and miracles on targets."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from campaign.change import FormToken, change
from campaign.models import LogEntry, Member, Undo
from characters.magic.spells import effect_named, known_spells
from characters.models import Creature
from characters.vitals.effects import add_effect
from characters.vitals.history import apply_vital_events
from rules.character.vitals import Event, Kind
from rules.magic.casts import Cast, Manner
from rules.play import stances
from rules.play.casting import casting
from rules.play.effect_states import PENETRATION
from rules.text import Text
from sessions.play.attacks import listed
from sessions.play.fights import reveal
from sessions.play.hero_points import spend_hero_point
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.table_access import TableAccess, Uid

_PLAINLY = Manner()


def spells_of(creature: Creature) -> Collection[str]:
    block = creature.fighter.block
    if block:
        return block.spells
    return known_spells(creature) if creature.sheet.spells else ()


def cast_effect(
    actor: Member,
    creature: Uid,
    key: str,
    targets: Sequence[Uid] = (),
    manner: Manner = _PLAINLY,
    token: FormToken = None,
    *,
    faces: Sequence[int] = (),
) -> LogEntry:
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        chosen = table.known(targets)
        caster = table.commanded(creature, seated=any(str(each.uid) != str(creature) for each in chosen))
        cast = Cast(caster.sheet, effect_named(changing, key), manner)
        cast.check(caster.vitals, spells_of(caster))
        caster.fighter.check_can_act()
        script = casting(cast, caster.fighter, [each.fighter for each in chosen])
        others = [each for each in table.load(target.who.uid for target in script.targets) if each != caster]
        if table.is_hidden(caster) and any(map(table.is_in_sight, others)):
            reveal(changing, table, caster)
            script = casting(cast, caster.fighter, [each.fighter for each in chosen])  # By its name now.
        title = Text("{name} casts {effect}", "{name} utför {effect}")
        if others:
            title = Text("{name} casts {effect} on {targets}", "{name} utför {effect} på {targets}")
        title = title.format(name=caster.name, effect=cast.name, targets=listed(chosen))
        # Undoing must never be a way to roll again.
        is_harmless_slip = not (script.yields or others or manner.boost or changing.actor.is_gm)
        play = open_play(
            changing,
            table,
            script,
            title,
            [caster, *others],
            undo=Undo.AUTHOR if is_harmless_slip else Undo.GM,
        )
        if manner.boost:
            spend_hero_point(changing, caster, play.entry)
        if manner.boost == PENETRATION and table.slot_of(caster):
            add_effect(changing, caster, play.entry, stances.keener_penetration(caster.fighter))
        apply_vital_events(caster, play.entry, Event(Kind.SPEND_EFFECT_POINTS, cast.cost))
        typed_purpose = script.yields[0].what if script.yields else ""
        return run(changing, play, replace(AutoRoll.of([caster], faces), typed_purpose=typed_purpose))
