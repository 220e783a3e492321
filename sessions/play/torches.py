from campaign.change import FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.gear import stacks
from characters.models import Creature, Item
from characters.vitals.effects import add_effect, end
from characters.vitals.history import record
from rules.space.light import FLAMES, TORCH, Flame, flame_from
from rules.text import Refused, Text
from sessions.play.table_access import TableAccess, Uid


def _pack_of(creature: Creature) -> dict[str, Item]:
    return {each.key: each for each in creature.items.filter(table="items", quantity__gt=0)}


def flame_of(creature: Creature) -> Flame | None:
    return flame_from(_pack_of(creature))


def light_torch(actor: Member, creature: Uid, token: FormToken = None) -> LogEntry:
    """Or else a lantern or a candle. It takes the place of any that burns. A GM needs nothing in the pack."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        bearer = table.commanded(creature)
        bearer.fighter.check_can_act()
        pack = _pack_of(bearer)
        if not (flame_from(pack) or changing.actor.is_gm):
            reason = Text("{name} has no torch or other light.", "{name} har ingen fackla eller annat lyse.")
            raise Refused(reason.format(name=bearer.name))
        flame = flame_from(pack) or FLAMES[0]
        text = Text("{name} lights {what}", "{name} tänder {what}").format(name=bearer.name, what=flame.one)
        is_secret = not table.is_in_sight(bearer)
        entry = record(
            changing, bearer, LogKind.TORCH, text, undo=Undo.GM, in_play=True, at_table=True, secret=is_secret
        )
        if flame.fuel in pack:
            stacks.remove(pack[flame.fuel], entry, 1)
        end(changing, entry, (row for row in bearer.affected if row.lasting.key == TORCH))
        add_effect(changing, bearer, entry, flame.burning)
        return entry
