"""What one creature does, or has done to it."""

from uuid import UUID

from ninja import Router

from campaign.access import member_of, require_player
from common.inputs import PathId
from exchange.api.gate import Call
from exchange.api.outcomes import add_operations
from exchange.api.replies.table import Creature
from sessions.play.table_access import TableAccess
from table.actions import creatures

router = Router(tags=["Creatures"])
_ONE = "/campaigns/{campaign_id}/creatures/{creature_id}"


@router.get(_ONE, response=Creature)
def get_creature(request: Call, campaign_id: PathId, creature_id: UUID) -> Creature:
    """Its attacks, tests, effects and targets, with the keys that the other operations take."""
    table = TableAccess(require_player(member_of(request, campaign_id)))
    creature = table.commanded(creature_id)
    return Creature.of(table, creature)


add_operations(router, creatures.actions)
