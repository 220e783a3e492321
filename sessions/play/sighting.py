"""Monsters that come into the party's sight, on a map or by the GM's word."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.change import CampaignChange
from campaign.models import LogKind
from characters.models import Creature
from maps.changing import editing
from rules.play.fighters import Fighter
from rules.play.questions import SOMETHING
from rules.text import Text
from sessions.models import Combatant, Slot
from sessions.play.numbering import number_in_order_of_sight
from sessions.play.table_access import TableAccess
from sessions.play.turns import close_ranks


def hide_pieces(
    changing: CampaignChange, table: TableAccess, creatures: Sequence[Creature], hidden: bool
) -> None:
    pieces = [piece for each in creatures if each.is_monster and (piece := table.state.pieces.get(each.pk))]
    if table.state.shown_map and any(each.hidden != hidden for each in pieces):
        with editing(changing, table.state.shown_map, can_be_undone=False) as edit:
            for each in pieces:
                edit.set(each, hidden=hidden)


def reveal(changing: CampaignChange, table: TableAccess, creature: Creature) -> None:
    """With its band, as far as the fog allows. It may get another number, so call this before it is named."""
    slot = table.slot_of(creature)
    band = table.state.creatures(slot.creature_ids) if slot and slot.hidden else [creature]
    if not (creature.is_monster and table.is_hidden(creature)):
        return
    if pieceless := [each for each in band if each.pk not in table.state.pieces]:
        _appear(changing, table, pieceless)
    if len(pieceless) < len(band):
        hide_pieces(changing, table, band, False)
        names = dict(Creature.objects.filter(pk__in=[each.pk for each in band]).values_list("pk", "name"))
        for each in band:
            each.name = names[each.pk]
    table.state.__dict__.pop("fight", None)


def step_forth(
    changing: CampaignChange, table: TableAccess, actors: Sequence[Creature], others: Sequence[Creature]
) -> list[Creature]:
    """Hidden ones who act on someone in sight are revealed. Gives those whom the fog hides even so."""
    if not any(map(table.is_in_sight, others)):
        return []
    reveal(changing, table, actors[0])
    return [each for each in actors if table.is_off_in_the_fog(each)]


def as_told(creature: Creature, unseen: Sequence[Creature]) -> Fighter:
    fighter = creature.fighter
    who = replace(fighter.who, name=SOMETHING if creature in unseen else creature.called)
    return fighter if who == fighter.who else replace(fighter, who=who)


def note_arrivals(changing: CampaignChange, creature_ids: Sequence[int], **_signal: object) -> None:
    """Their pieces have come into sight."""
    table = TableAccess(changing.actor)
    _appear(changing, table, table.state.creatures(creature_ids))


def _appear(changing: CampaignChange, table: TableAccess, creatures: Sequence[Creature]) -> None:
    pieces, by_id = table.state.pieces, {each.pk: each for each in creatures}
    new = [
        each
        for each in creatures
        if not (table.is_known(each) or (each.pk in pieces and pieces[each.pk].was_seen))
    ]
    if new:
        number_in_order_of_sight(changing, table, new)
    fight = table.fight
    for slot in [each for each in fight.order if each.hidden] if fight else ():
        if members := [each for each in slot.members if each.creature_id in by_id]:
            for each in members:
                each.creature = by_id[each.creature_id]
            name = _step_out(slot, members).name
            changing.log(
                LogKind.FIGHT, Text("{name} appears", "{name} dyker upp").format(name=name), at_table=True
            )
    if fight:
        fight.reload_order()
        close_ranks(fight)


def _step_out(slot: Slot, members: list[Combatant]) -> Slot:
    """The rest of the band keeps the hidden place."""
    if len(members) == len(slot.members):
        slot.hidden = False
        slot.save(update_fields=["hidden"])
        return slot
    shared = ("fight", "roll", "next_roll", "dexterity", "had_round", "turns_owed")
    own = Slot.objects.create(**{name: getattr(slot, name) for name in shared})
    Combatant.objects.filter(pk__in=[each.pk for each in members]).update(slot=own)
    own.members = members
    return own
