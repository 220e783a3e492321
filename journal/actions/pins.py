"""Pins on maps, which may lead to pages."""

from typing import Any

from campaign.change import FormToken
from campaign.models import Member
from journal.access import page_of
from journal.models import PagePin
from maps.actions import marking
from maps.changing import TOPIC, gm_map_change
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
        PagePin.objects.filter(pin=pin).delete()
        if page_id:
            PagePin.objects.create(pin=pin, page=page_of(edit.changing.actor, page_id))
        edit.changing.notify(TOPIC, secret=True)
