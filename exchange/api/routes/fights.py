from django.http import Http404
from ninja import Router

from campaign.access import member_of
from common.inputs import PathId
from exchange.api.gate import Call
from exchange.api.outcomes import add_operations
from exchange.api.replies.table import Fight
from sessions.play.table_access import TableAccess
from table.actions import fights

router = Router(tags=["Fights"])
_FIGHT = "/campaigns/{campaign_id}/fight"


@router.get(_FIGHT, response=Fight)
def get_fight(request: Call, campaign_id: PathId) -> Fight:
    """404 when none is going on."""
    if fight := Fight.of(TableAccess(member_of(request, campaign_id))):
        return fight
    raise Http404


add_operations(router, fights.actions)
