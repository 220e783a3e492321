"""Secret doors that someone may just have found."""

from typing import NamedTuple

from campaign.models import LogKind
from maps.models import Piece
from rolls.models import Roll, State
from rules.space.scene import SEARCHED_SQUARES, SECRET_DOOR_DC
from sessions.play.table_access import TableAccess

_SEARCH = "action.search"
_LATEST_ROLLS = 40


class Find(NamedTuple):
    door_id: str
    finder: str
    total: int


def finds(table: TableAccess) -> list[Find]:
    """For the GM: a search has succeeded near one, and the searcher has not moved since."""
    state = table.state.shown_map
    hidden = (
        [each for each in state.scene.layout.doors if each.is_hidden] if state and table.member.is_gm else []
    )
    if not (state and hidden):
        return []
    near = [
        (door, piece)
        for piece in state.pieces.values()
        if not piece.is_monster
        for door in hidden
        if state.scene.is_beside(piece.stand(state.map.square), door, state.open_doors, SEARCHED_SQUARES)
    ]
    totals = successes(table, [piece for _door, piece in near], SECRET_DOOR_DC) if near else {}
    found = {
        door.id: Find(door.id, table.state.creatures([piece.creature_id])[0].name, totals[piece.creature_id])
        for door, piece in near
        if piece.creature_id in totals
    }
    return list(found.values())


def successes(
    table: TableAccess, pieces: list[Piece], dc: int, *, is_its_own: bool = False
) -> dict[int, int]:
    """By creature, the totals of searches since they last moved.

    One that was rolled against no DC is held to `dc`, and so are all if the thing's DC `is_its_own`.
    """
    by_uid, totals = {str(each.uid): each for each in pieces}, dict[int, int]()
    rolls = Roll.objects.filter(
        campaign=table.campaign,
        void=False,
        state=State.DONE,
        entry__kind=LogKind.CHECK,
        step__in=by_uid,
        entry__created_at__gte=min(each.moved_at for each in pieces),
    )
    for roll in (
        rolls.select_related("entry__play").prefetch_related("attempts").order_by("-id")[:_LATEST_ROLLS]
    ):
        piece, result = by_uid[roll.step], roll.result
        is_search = roll.entry.play.script["tries"][0]["number"]["key"] == _SEARCH
        if is_search and result and roll.entry.created_at >= piece.moved_at:
            is_found = (
                result.perfect or result.total + result.hidden >= dc
                if is_its_own or result.success is None
                else result.success
            )
            totals |= {piece.creature_id: result.total} if is_found and not result.fumble else {}
    return totals
