"""Pins, scribbles and pings."""

from collections.abc import Sequence
from typing import Any

import shapely
from django.shortcuts import get_object_or_404

from campaign.access import require_gm
from campaign.change import FormToken
from campaign.live.signals import Ping
from campaign.models import Member
from maps.access import map_of
from maps.changing import MapChange, gm_map_change, map_change
from maps.models import Pin, Scribble
from rules.space.shapes import Point
from rules.space.strokes import smoothed
from rules.text import Refused, Text

MAX_PINS = 500
MAX_SCRIBBLES = 100
"""Of one member on one map."""


def put_pin(edit: MapChange, pin_id: int | None, at: Point, *, leads_to_id: int | None, **fields: Any) -> Pin:
    """With no `pin_id`, a new one."""
    edit.check_holds(at)
    fields |= {
        "x": at[0],
        "y": at[1],
        "leads_to_id": leads_to_id and map_of(edit.changing.actor, leads_to_id).map.pk,
    }
    if pin_id:
        tell_of(edit, pin := pin_of(edit.map.pk, pin_id))
        edit.set(pin, **fields)
    elif len(edit.state.pins) < MAX_PINS:
        edit.add(pin := Pin(map=edit.map, **fields))
    else:
        reason = Text("A map may have at most {limit} pins.", "En karta får ha högst {limit} nålar.")
        raise Refused(reason.format(limit=MAX_PINS))
    tell_of(edit, pin)
    return pin


def pin_of(map_id: int, pin_id: int) -> Pin:
    return get_object_or_404(Pin, map=map_id, pk=pin_id, removed=False)


def tell_of(edit: MapChange, pin: Pin) -> None:
    if not pin.secret:
        edit.tell_players(if_they_know=shapely.Point(pin.x, pin.y))


def remove_pin(actor: Member, map_id: int, pin_id: int, token: FormToken = None) -> None:
    with gm_map_change(actor, map_id, token) as edit:
        tell_of(edit, pin := pin_of(map_id, pin_id))
        edit.set(pin, removed=True)


def scribble(actor: Member, map_id: int, points: Sequence[Point], token: FormToken = None) -> None:
    with map_change(actor, map_id, token) as edit:
        author = edit.changing.actor
        if edit.map.scribbles.filter(author=author, removed=False).count() >= MAX_SCRIBBLES:
            reason = Text(
                "You have {limit} scribbles on this map. Wipe them first.",
                "Du har {limit} streck på den här kartan. Sudda dem först.",
            )
            raise Refused(reason.format(limit=MAX_SCRIBBLES))
        kept = smoothed(points, edit.map.square / 50)
        edit.add(Scribble(map=edit.map, author=author, by_gm=author.is_gm, points=kept))
        edit.tell_players(if_they_know=shapely.LineString(kept) if author.is_gm else None)


def wipe_scribbles(actor: Member, map_id: int, token: FormToken = None) -> None:
    """One's own, or for a GM everyone's."""
    with map_change(actor, map_id, token) as edit:
        wiper, scribbles = edit.changing.actor, edit.map.scribbles.all()
        own = scribbles if wiper.is_gm else scribbles.filter(author=wiper)
        if standing := list(own.filter(removed=False)):
            own.filter(removed=True).delete()
        for each in standing:
            edit.set(each, removed=True)
            edit.tell_players(if_they_know=shapely.LineString(each.points) if each.by_gm else None)


def ping(actor: Member, map_id: int, at: Point, token: FormToken = None, *, gathers: bool = False) -> None:
    with map_change(actor, map_id, token) as edit:
        by = require_gm(edit.changing.actor) if gathers else edit.changing.actor
        edit.check_holds(at)
        Ping(by.campaign_id, map_id, *at, by.name, gathers).send()
