"""The round that a berserker fights on after falling."""

from campaign.change import CampaignChange
from campaign.models import LogEntry, LogKind, Undo
from characters.models import Creature
from characters.vitals.effects import add_effect, end
from characters.vitals.history import record
from rules.character.vitals import Vitals
from rules.play.effect_states import LAST_ROUND
from rules.text import Text
from sessions.models import FollowUp
from sessions.play.table_access import TableAccess
from sessions.play.table_state import TableState


def settle_last_round(changing: CampaignChange, entry: LogEntry, creature: Creature, before: Vitals) -> None:
    """Call when the wounds of `entry` have changed its vitals from `before`."""
    after = creature.vitals
    if after.condition is before.condition and after.saves_due == before.saves_due:
        return
    state = TableState(changing.campaign)
    [whole] = state.creatures([creature.pk])
    held = [row for row in whole.affected if row.lasting.key == LAST_ROUND]
    if after.can_act or after.is_dead:
        end(changing, entry, held)
    elif not held and (lasting := whole.fighter.last_round(before, after)) and state.fight:
        slot, text = state.fight.slot_of(creature), Text.join([creature.called, lasting.name], ": ")
        is_secret = not slot or not TableAccess(changing.actor, state).is_in_sight(whole)
        told = record(
            changing, creature, LogKind.CONDITION, text, undo=Undo.GM, at_table=True, secret=is_secret
        )
        FollowUp.objects.create(entry=entry, follower=told)
        add_effect(changing, creature, told, lasting.laid_at(state.fight.place))
