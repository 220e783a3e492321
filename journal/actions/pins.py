"""Pins on maps, which may lead to pages."""

from typing import Any

from campaign.change import FormToken
from campaign.models import Member
from journal.access import page_of
from journal.models import Page, PagePin
from maps.actions import marking
from maps.changing import MapChange, gm_map_change
from rules.space.shapes import Point


def put_pin(
    actor: Member,
    map_id: int,
    pin_id: int | None,
    at: Point,
    token: FormToken = None,
    *,
    page_id: int | None,
    **fields: Any,
) -> None:
    with gm_map_change(actor, map_id, token) as edit:
        pin = marking.put_pin(edit, pin_id, at, **fields)
        before = PagePin.objects.filter(pin=pin).values_list("page", flat=True).first()
        if page_id != before:
            edit.keep_link(pin, before)
            lead_to(edit=edit, pin_id=pin.pk, page_id=page_id and page_of(edit.changing.actor, page_id).pk)


def lead_to(*, edit: MapChange, pin_id: int, page_id: int | None, **_signal: object) -> None:
    PagePin.objects.filter(pin=pin_id).delete()
    for page in Page.objects.filter(pk=page_id) if page_id else ():
        PagePin.objects.create(pin_id=pin_id, page=page)
    marking.tell_of(edit, edit.map.pins.get(pk=pin_id))
