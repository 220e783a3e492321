"""The list of maps, and their tiles. A map itself is looked at on the table's stage."""

from functools import lru_cache
from pathlib import PurePath
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.access import gm_of, member_of, require_gm
from campaign.change import FormToken
from campaign.models import Member
from campaign.receipts import Receipt
from campaign.snapshot import one_moment
from campaign.submit import posted, submit
from common.fields import Form
from common.heavy_work import heavy
from common.request_size import takes_body_of
from maps import tiles
from maps.access import KnownMap, map_of, maps_of
from maps.actions import library
from maps.forms import UploadForm
from maps.importers.files import MAX_BYTES, read_map
from maps.models import Map

_FOR_THE_FORM = 100_000
_A_YEAR = 365 * 24 * 60 * 60


def _index(campaign_id: int) -> str:
    return reverse("maps:index", args=[campaign_id])


@takes_body_of(MAX_BYTES + _FOR_THE_FORM)
@heavy("POST")
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if request.method == "POST":
        require_gm(member)

    def upload(data: dict[str, Any], token: FormToken) -> Map:
        name = PurePath(data["file"].name).stem.replace("_", " ").replace("-", " ").strip()
        found = read_map(data["file"].read())
        return library.add_map(member, found, found.title or name[:1].upper() + name[1:], token)

    context = {
        "member": member,
        "maps": maps_of(member),
        "deleted": library.deleted_maps_of(member) if member.is_gm else (),
        "megabytes": MAX_BYTES // 10**6,
        "thumbnail": lambda row: f"{tile_root(row)}{tiles.top_level(row)}/0/0/?v={tiles.clear_version(row)}",
    }
    form = UploadForm(posted(request), request.FILES or None)
    page = {"title": _("Maps"), "back": _index(campaign_id), "template": "maps/index.html"}
    return submit(request, form, upload, then=Map.get_absolute_url, context=context, **page)


@require_POST
def delete(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(_data: dict[str, Any], token: FormToken) -> Receipt:
        return Receipt(
            library.delete_map(gm, map_id, token).text, reverse("maps:restore", args=[campaign_id, map_id])
        )

    return submit(request, Form(request.POST), act, title=_("Maps"), back=_index(campaign_id))


@require_POST
def restore(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda _data, token: library.restore_map(gm, map_id, token),
        title=_("Maps"),
        back=_index(campaign_id),
    )


def tile_root(row: Map, *, is_paired: bool = False) -> str:
    return _tile_root("table:tv_tile" if is_paired else "maps:tile", row.campaign_id, row.pk)


@lru_cache(1024)
def _tile_root(route: str, campaign_id: int, map_id: int) -> str:
    return reverse(route, args=[campaign_id, map_id, 0, 0, 0]).removesuffix("0/0/0/")


@require_safe
def tile(request: HttpRequest, campaign_id: int, map_id: int, **place: int) -> HttpResponse:
    return tile_for(request, member_of(request, campaign_id), map_id, **place)


def tile_for(
    request: HttpRequest, viewer: Member, map_id: int, level: int, column: int, row: int
) -> HttpResponse:
    """A GM who does not ask for all of it gets the party's, as on a TV."""
    asked = request.GET.get("v", "")
    with one_moment():
        state = map_of(viewer, map_id)
        known = KnownMap(state, for_gm=viewer.is_gm and asked == tiles.clear_version(state.map))
        found = tiles.tile_of(known, level, column, row)
    reply = HttpResponse(found.content, content_type=found.content_type)
    if asked == found.version:
        patch_cache_control(reply, private=True, max_age=_A_YEAR, immutable=True)
    return reply
