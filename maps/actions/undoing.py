"""Undoing the latest step on a map. What it uncovered is covered again."""

from typing import Any

from django.apps import apps
from django.dispatch import Signal

from campaign.change import FormToken
from campaign.models import Member
from maps.access import KnownMap
from maps.actions.pieces import check_players_may_move
from maps.changing import MapChange, map_change
from maps.explored import from_text
from maps.ink import sector_inks, whole_ink
from maps.models import Step
from maps.seeing import look
from rules.space.layout import Layout
from rules.text import Refused, Text

_NOTHING = Text("There is nothing to undo on this map.", "Det finns inget att ångra på den här kartan.")
_OVERTAKEN = Text("More has happened since then. Ask the GM.", "Det har hänt mer sedan dess. Fråga SL.")

link_undone = Signal()
"""Sent with `edit`, `pin_id`, and the `page_id` that it led to."""


def undo_step(actor: Member, map_id: int, token: FormToken = None) -> None:
    """A GM undoes anyone's. A player undoes their own, unless a later one may rest on it."""
    with map_change(actor, map_id, token) as edit:
        edit.can_be_undone = False
        step, before = _latest(edit), _as_the_party_knows(edit)
        for key, fields in step.rows.items():
            name, _colon, pk = key.partition(":")
            if name == "link":
                link_undone.send(MapChange, edit=edit, pin_id=int(pk), **fields)
            else:
                apps.get_model("maps", name)._base_manager.filter(pk=pk).update(**fields)
            if name == "map":
                edit.map.refresh_from_db(fields=list(fields))
        edit.map.pieces.filter(removed=True).update(in_sight=False)
        for name in "pieces", "pins":
            del edit.state.__dict__[name]
        if step.built:
            edit.rebuild(_unbuilt(edit.state.scene.layout.model_dump(mode="json"), step.built))
        edit.cover(from_text(step.uncovered))
        edit.uncover(from_text(step.covered))
        step.delete()
        edit.note(edit.map, sight_key="")
        edit.changing.notify("map", secret=True)
        look(edit)
        if _as_the_party_knows(edit) != before:
            edit.tell_players()


def _latest(edit: MapChange) -> Step:
    actor, steps = edit.changing.actor, edit.map.steps.order_by("-id")
    if not (step := (steps if actor.is_gm else steps.filter(actor=actor)).first()):
        raise Refused(_NOTHING)
    if not actor.is_gm and any(not key.startswith("scribble") for key in step.rows):
        check_players_may_move(edit)
        ours = {
            *step.rows,
            *(f"piece:{each.pk}" for each in edit.state.pieces.values() if not each.is_monster),
        }
        for later in steps.filter(pk__gt=step.pk):
            if later.uncovered or later.covered or not ours.isdisjoint(later.rows):
                raise Refused(_OVERTAKEN)
    return step


def _as_the_party_knows(edit: MapChange) -> tuple[object, ...]:
    row, known = edit.map, KnownMap(edit.state, for_gm=False)
    edit.state.forget()
    return (
        (row.name, row.fog, row.light, row.locked, row.in_atlas, row.has_grid),
        [(each.creature_id, each.at, each.squares) for each in known.pieces],
        [(each.x, each.y, each.label, each.text, each.leads_to_id) for each in known.pins],
        sorted(known.scribbles()),
        [(door.id, door.kind, is_open) for door, is_open in known.doors],
        whole_ink(known),
        list(sector_inks(known)),
    )


def _unbuilt(layout: dict[str, Any], built: dict[str, Any]) -> Layout:
    parts = dict(layout)
    for part, (added, removed) in built.items():
        parts[part] = [*(each for each in layout.get(part, ()) if each not in added), *removed]
    return Layout.model_validate(parts)
