"""Adding maps to a campaign, and deleting them."""

from datetime import datetime

import shapely
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.access import require_gm
from campaign.change import CampaignChange, FormToken, gm_change, locked
from campaign.models import LogEntry, LogKind, Member
from campaign.models.campaigns import oldest_restorable
from campaign.quotas import measure_again
from maps.actions.settings import set_shown
from maps.changing import TOPIC, gm_map_change
from maps.importers.found import FoundMap
from maps.models import MAX_NAME, Fog, Map, Pin, Tile
from rules.space.layout import Layout, outlines_of
from rules.space.shapes import SQUARE
from rules.text import Refused, Text

MAX_MAPS = 500
_SKETCH, _FIELD = (64, 48), (20, 14)
"""In squares."""
_NAMELESS = Text("New map", "Ny karta")


def add_map(actor: Member, found: FoundMap, name: str = "", token: FormToken = None) -> Map:
    """Without a `name` it gets the title in the file."""
    with gm_change(actor, token) as changing:
        changing.require_room()
        return add_found(changing, found, name or found.title, found.fog)


def begin_sketch(actor: Member, name: str = "", token: FormToken = None) -> Map:
    with gm_change(actor, token) as changing:
        return add_found(changing, FoundMap(*(each * SQUARE for each in _SKETCH)), name, Fog.SIGHT)  # type: ignore[arg-type]


def add_field(changing: CampaignChange) -> Map:
    width, height = (each * SQUARE for each in _FIELD)
    found = FoundMap(width, height, Layout(floor=outlines_of(shapely.box(0, 0, width, height))))
    return add_found(changing, found, str(Text("Battlefield", "Slagfält")), Fog.NONE)


def _check_room(changing: CampaignChange) -> None:
    if changing.campaign.maps.filter(deleted_at=None).count() >= MAX_MAPS:
        reason = Text("A campaign may have at most {limit} maps.", "En kampanj får ha högst {limit} kartor.")
        raise Refused(reason.format(limit=MAX_MAPS))


def add_found(changing: CampaignChange, found: FoundMap, name: str, fog: Fog) -> Map:
    _check_room(changing)
    picture = found.picture
    row = changing.campaign.maps.create(
        name=name[:MAX_NAME] or str(_NAMELESS),
        width=found.width,
        height=found.height,
        has_grid=found.has_grid,
        pixels_across=picture.across if picture else 0,
        pixels_down=picture.down if picture else 0,
        layout=found.layout.model_dump(mode="json"),
        stored_warnings=[[each.en, each.sv] for each in found.warnings],
        fog=fog,
        light=found.light,
        open_doors=found.open_doors,
    )
    tiles = picture.tiles.items() if picture else ()
    Tile.objects.bulk_create(
        (
            Tile(map=row, level=level, column=column, row=line, image=image)
            for (level, column, line), image in tiles
        ),
        batch_size=20,
    )
    Pin.objects.bulk_create(
        Pin(map=row, x=x, y=y, label=label, text=text) for (x, y), label, text in found.notes
    )
    _log(changing, row, Text("Added the map {name}", "Lade till kartan {name}"))
    return row


def _log(changing: CampaignChange, row: Map, text: Text) -> LogEntry:
    changing.notify(TOPIC, secret=True)
    return changing.log(LogKind.MAP, text.format(name=row.name), secret=True)


def delete_map(actor: Member, map_id: int, token: FormToken = None) -> LogEntry:
    with gm_map_change(actor, map_id, token) as edit:
        set_shown(edit, False)
        edit.note(edit.map, deleted_at=timezone.now(), in_atlas=False)
        edit.tell_players()
        return _log(edit.changing, edit.map, Text("Deleted the map {name}", "Raderade kartan {name}"))


def deleted_maps_of(member: Member) -> QuerySet[Map]:
    return require_gm(member).campaign.maps.filter(deleted_at__gt=oldest_restorable()).defer("layout")


def restore_map(actor: Member, map_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        row = get_object_or_404(deleted_maps_of(changing.actor), pk=map_id)
        _check_room(changing)
        row.deleted_at = None
        row.save(update_fields=["deleted_at"])
        return _log(changing, row, Text("Restored the map {name}", "Återställde kartan {name}"))


def purge_deleted_maps(before: datetime) -> None:
    old = Map.objects.filter(deleted_at__lt=before).only("pk")
    for campaign_id in set(old.values_list("campaign", flat=True)):
        with locked(campaign_id):
            old.filter(campaign=campaign_id).delete()
            measure_again([campaign_id])
