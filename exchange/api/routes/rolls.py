from django.http import Http404
from ninja import Router

from campaign.access import member_of
from common.inputs import PathId
from exchange.api.gate import Call
from exchange.api.outcomes import add_operations, card_with
from exchange.api.replies.table import Roll
from sessions.play.table_access import TableAccess
from table.actions import rolls

router = Router(tags=["Rolls"])
_CAMPAIGN = "/campaigns/{campaign_id}"
_ONE = _CAMPAIGN + "/rolls/{roll_id}"


@router.get(_ONE, response=Roll)
def get_roll(request: Call, campaign_id: PathId, roll_id: PathId) -> Roll:
    for card in card_with(TableAccess(member_of(request, campaign_id)), roll_id):
        for line in card.lines:
            if line.id == roll_id:
                return Roll.of(line)
    raise Http404


add_operations(router, rolls.actions)
