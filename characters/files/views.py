"""The portrait, the printed sheet and the character file."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import member_of
from campaign.change import FormToken
from campaign.models import LogEntry
from campaign.submit import posted, submit
from characters.access import CharacterAccess, Right, access_to
from characters.files import portraits, upload_views
from characters.files.download import portable
from characters.files.forms import PortraitForm
from characters.magic.spells import known_spells
from characters.models.uploads import Portrait
from characters.posts import Data, character_post
from characters.sheet.texts import read_text
from common import pictures
from common.fields import Form
from common.heavy_work import heavy
from rules import character_file
from rules.character import abilities, choices
from rules.character.build import Build
from rules.character.sheet import Sheet
from rules.gear import money, shopping
from rules.magic import casts
from rules.terms import ATTRIBUTES

_A_YEAR = 365 * 24 * 60 * 60


@require_safe
def portrait(request: HttpRequest, character_id: int) -> HttpResponse:
    character = access_to(request, character_id, Right.GLANCE).character
    image = get_object_or_404(Portrait, character=character).image
    response = HttpResponse(bytes(image), content_type=pictures.CONTENT_TYPE)
    # A new portrait gets a new address.
    is_current = request.GET.get("v") == str(character.portrait_version)
    patch_cache_control(response, private=True, max_age=_A_YEAR if is_current else 0)
    return response


@heavy("POST")
def set_portrait(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    return submit(
        request,
        PortraitForm(posted(request), request.FILES or None),
        lambda data, token: portraits.set_portrait(here.member, here.character, data["picture"], token),
        title=_("Portrait"),
        back=reverse("characters:manage", args=[character_id]),
    )


@character_post(Right.OWN, Form)
def remove_portrait(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return portraits.remove_portrait(here.member, here.character, token)


@require_safe
@never_cache
def download(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)
    name = slugify(here.character.name, allow_unicode=True) or "dunkel"
    return HttpResponse(
        character_file.write(portable(here)),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.json")},
    )


@require_safe
def printed_sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.READ)
    character, sheet = here.character, here.character.own_sheet
    effects = casts.repertoire(sheet, known_spells(character))
    context = here.context(
        sheet=sheet,
        learnt=choices.learnt(sheet.build, sheet.book),
        abilities=abilities.held(sheet),
        casts=[casts.Cast(sheet, effect) for effect in effects],
        coins=money.coins(character.copper, (money.GOLD, money.SILVER, money.COPPER)),
        figures=shopping.figures,
        text_of=partial(read_text, here.member, character),
    )
    return render(request, "characters/files/print.html", context)


@require_safe
def blank_sheet(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    context = {
        "member": member,
        "character": None,
        "sheet": Sheet(Build(dict.fromkeys(ATTRIBUTES, 0)), member.campaign.book),  # For its labels.
        "coins": money.coins(0),
    }
    return render(request, "characters/files/print.html", context)


routes = [
    path("characters/<int:character_id>/portrait/", portrait, name="portrait"),
    path("characters/<int:character_id>/portrait/set/", set_portrait, name="set_portrait"),
    path("characters/<int:character_id>/portrait/remove/", remove_portrait, name="remove_portrait"),
    path("characters/<int:character_id>/download/", download, name="download"),
    path("characters/<int:character_id>/print/", printed_sheet, name="print"),
    path("campaigns/<int:campaign_id>/blank-sheet/", blank_sheet, name="blank_sheet"),
    *upload_views.routes,
]
