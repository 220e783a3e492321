"""What a TV's own browser asks for. Its cookie is all that it has."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from accounts.rates import TooOften, address_of
from campaign.actions.tvs import digest_of, new_code, waiting_tvs
from campaign.models import Member
from campaign.models.tvs import paired_tvs
from campaign.snapshot import one_moment
from characters.models.uploads import Portrait
from common import pictures
from common.rendering import speaking
from journal.models import Picture
from journal.stage import shown_in
from maps.views import tile_for
from table.screens import TV_COOKIE, Screen, tv_viewer
from table.views import drawn

_SECONDS_BETWEEN_LOOKS = 2
_COOKIE_LASTS = timedelta(days=400)  # The longest that browsers allow.


def _pairer(request: HttpRequest) -> Member | None:
    found = paired_tvs().filter(key_digest=digest_of(request.COOKIES.get(TV_COOKIE, "")))
    tv = found.select_related("paired_by__campaign", "paired_by__user").first()
    return tv.paired_by if tv else None


def _require_paired(request: HttpRequest, campaign_id: int) -> Member:
    if not (pairer := _pairer(request)) or pairer.campaign_id != campaign_id:
        raise Http404
    return pairer


def _with_key(reply: HttpResponse, key: str) -> HttpResponse:
    is_secure = settings.SESSION_COOKIE_SECURE
    reply.set_cookie(
        TV_COOKIE,
        key,
        _COOKIE_LASTS,
        path=reverse("table:tv"),
        secure=is_secure,
        httponly=True,
        samesite="Lax",
    )
    return reply


@login_not_required
@require_safe
def code(request: HttpRequest) -> HttpResponse:
    """It loads itself again until a GM has typed the code."""
    if pairer := _pairer(request):
        return redirect("table:tv_stage", pairer.campaign_id)
    key = request.COOKIES.get(TV_COOKIE, "")
    if not (shown := waiting_tvs().filter(key_digest=digest_of(key)).values_list("code", flat=True).first()):
        if _pairer(request):  # Between the two queries.
            return redirect("table:tv")
        try:
            key, shown = new_code(address_of(request))
        except TooOften as refusal:
            reply = render(request, "table/tv_code.html", {"code": "", "problem": refusal.reason}, status=429)
            reply["Refresh"] = refusal.seconds
            return reply
    reply = render(request, "table/tv_code.html", {"code": shown, "problem": ""})
    reply["Refresh"] = _SECONDS_BETWEEN_LOOKS
    return _with_key(reply, key)


@login_not_required
@require_safe
def stage(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """In the language of the GM who paired it, since a TV's own is seldom chosen."""
    with one_moment():
        pairer = _pairer(request)
        if not pairer or pairer.campaign_id != campaign_id:
            return redirect("table:tv")
        request.in_archived_campaign = bool(pairer.campaign.archived_at)  # type: ignore[attr-defined]
        with speaking(pairer.user.language or translation.get_language(), timezone.get_current_timezone()):
            reply = drawn(request, Screen(is_tv=True, is_paired=True), tv_viewer(pairer.campaign))
    return _with_key(reply, request.COOKIES[TV_COOKIE])


@login_not_required
@require_safe
def portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    _require_paired(request, campaign_id)
    in_the_party = Portrait.objects.filter(
        character__campaign=campaign_id, character__approved=True, character__deleted_at=None
    )
    return _picture(get_object_or_404(in_the_party, character=character_id).image)


@login_not_required
@require_safe
def picture(request: HttpRequest, campaign_id: int, picture_id: int) -> HttpResponse:
    _require_paired(request, campaign_id)
    shown = shown_in(campaign_id)
    if not shown or picture_id not in [each.id for each in shown.pictures]:
        raise Http404
    return _picture(Picture.objects.get(pk=picture_id).image)


@login_not_required
@require_safe
def tile(request: HttpRequest, campaign_id: int, map_id: int, **place: int) -> HttpResponse:
    return tile_for(request, tv_viewer(_require_paired(request, campaign_id).campaign), map_id, **place)


def _picture(image: bytes | memoryview) -> HttpResponse:
    return HttpResponse(bytes(image), content_type=pictures.CONTENT_TYPE)
