from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from campaign.change import FormToken
from campaign.models import Member
from characters.access import Right, right_to
from characters.loaders import characters_of
from maps.actions.pieces import check_players_may_move
from maps.changing import MapChange, map_change
from maps.models import Fog
from rules.space.layout import Door
from rules.space.shapes import shape_of
from rules.text import Refused, Text

_TOO_FAR = Text("Go up to the door first.", "Gå fram till dörren först.")
_LOCKED = Text("The door is locked.", "Dörren är låst.")
_IN_THE_WAY = Text("Someone stands in the doorway.", "Någon står i dörröppningen.")


def change_door(
    actor: Member,
    map_id: int,
    door_id: str,
    token: FormToken = None,
    *,
    is_open: bool | None = None,
    **built: object,
) -> None:
    """`built` are fields of the door, which only a GM may change."""
    with map_change(actor, map_id, token) as edit:
        known, is_gm = edit.known, edit.changing.actor.is_gm
        if not (door := next((each.door for each in known.doors if each.door.id == door_id), None)):
            raise Http404
        if built and not is_gm:
            raise PermissionDenied(_("Only a game master may do this."))
        if not is_gm:
            _check_can_reach(edit, door)
        if is_open and door.is_hidden and edit.map.fog == Fog.NONE:
            built = {"found": True} | built
        if (changed := door.model_copy(update=built)) != door:
            edit.rebuild(edit.state.scene.layout.with_door(changed))
            if changed.is_hidden != door.is_hidden or not (changed.is_hidden or changed.kind == door.kind):
                edit.tell_players(if_they_know=shape_of(door.line))
        if is_open is None or is_open == (door.id in edit.state.open_doors):
            return
        if is_open and door.locked and not is_gm:
            raise Refused(_LOCKED)
        if not is_open and edit.state.scene.is_blocked(door, [each.at for each in known.pieces]):
            raise Refused(_IN_THE_WAY)
        edit.set(edit.map, open_doors=sorted(edit.state.open_doors ^ {door.id}))
        if edit.map.fog == Fog.NONE and not changed.is_hidden:
            edit.tell_players()


def _check_can_reach(edit: MapChange, door: Door) -> None:
    check_players_may_move(edit)
    state, player = edit.state, edit.changing.actor
    beside = [
        each.creature_id
        for each in state.pieces.values()
        if not each.is_monster and state.scene.is_beside(each.stand(edit.map.square), door, state.open_doors)
    ]
    own = [
        each
        for each in characters_of(player.campaign).filter(pk__in=beside)
        if right_to(player, each) >= Right.EDIT
    ]
    if not own:
        raise Refused(_TOO_FAR)
    min(own, key=lambda each: bool(each.fighter.hindrance)).fighter.check_can_act()
