from campaign.change import FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.gear import stacks
from characters.models import Creature, Item
from characters.vitals.effects import add_effect, end
from characters.vitals.history import record
from rules.space.light import BURNING_TORCH, TORCH
from rules.text import Refused, Text
from sessions.play.table_access import TableAccess, Uid


def torches_of(creature: Creature) -> list[Item]:
    return list(creature.items.filter(table="items", key=TORCH, quantity__gt=0))


def light_torch(actor: Member, creature: Uid, token: FormToken = None) -> LogEntry:
    """It takes one from the pack, and the place of any that burns. A GM needs none in the pack."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        bearer = table.commanded(creature)
        bearer.fighter.check_can_act()
        torches = torches_of(bearer)
        if not (torches or changing.actor.is_gm):
            raise Refused(Text("{name} has no torch.", "{name} har ingen fackla.").format(name=bearer.name))
        text = Text("{name} lights a torch", "{name} tänder en fackla").format(name=bearer.name)
        is_secret = not table.is_in_sight(bearer)
        entry = record(
            changing, bearer, LogKind.TORCH, text, undo=Undo.GM, in_play=True, at_table=True, secret=is_secret
        )
        if torches:
            stacks.remove(torches[0], entry, 1)
        end(changing, entry, (row for row in bearer.affected if row.lasting.key == TORCH))
        add_effect(changing, bearer, entry, BURNING_TORCH)
        return entry
