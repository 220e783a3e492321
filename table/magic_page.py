"""A character's magic page, which casts at those who are at the table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.models import LogEntry, LogKind
from characters.access import Right, access_to
from characters.magic.views import learning_context, prayer_context
from characters.models import Creature
from characters.undo.reversals import latest_slip
from rolls.models import State
from sessions.play.roll_visibility import RollVisibility, rolls_with_participants
from sessions.play.table_access import TableAccess
from table.regions.powers import Powers

_USES_OF_MAGIC = (
    LogKind.CASTING,
    LogKind.TURNING,
    LogKind.LEARNING,
    LogKind.PRAYER_GRANTED,
    LogKind.REGAINED,
)


@require_safe
def page(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.READ)
    character, table = here.character, TableAccess(here.member)
    seen = character.history.seen_by(here.member)
    latest = seen.filter(kind__in=_USES_OF_MAGIC, secret=False).first()
    context = here.context(
        magic=Powers.of(table, character),
        latest=latest,
        slip=latest_slip(here.member, character) if here.may_edit else None,
        **(_dice_of(table, latest, character) if latest else {}),
        **(learning_context(here) if character.sheet.spells else prayer_context(character)),
    )
    return render(request, "characters/magic/magic.html", context)


def _dice_of(table: TableAccess, entry: LogEntry, roller: Creature) -> dict[str, Any]:
    sights = [
        RollVisibility(table, roll) for roll in rolls_with_participants().filter(entry=entry, void=False)
    ]
    seen = [sight for sight in sights if sight.is_seen]
    return {
        "latest_rolls": [each.roll for each in seen if each.roller == roller and each.roll.result],
        "latest_waits": any(each.roll.state != State.DONE for each in seen),
    }
