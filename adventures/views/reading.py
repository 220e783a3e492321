"""An adventure's forecast and booklet, and the random tables."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from adventures.access import adventure_of
from adventures.booklet import booklet_of
from adventures.forecast import ahead_in
from campaign.access import gm_of
from common.heavy_work import heavy
from journal.access import pages_of
from journal.models import Kind
from maps import tiles
from maps.access import KnownMap
from monsters.forecast import party_combatants
from monsters.forms.forecast import WhatIfForm
from rules import dice
from rules.forecast import expedition, omissions
from rules.gear import money
from rules.monsters.terms import RIDERS
from rules.random_tables import TableEntry, included_tables
from rules.text import Refused


@heavy("GET")
@require_safe
def forecast(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    adventure = adventure_of(gm, adventure_id)
    form, ahead = WhatIfForm(request.GET, party_combatants(gm)), ahead_in(gm, adventure)
    everyone = [*form.present, *(each for leg in ahead.legs for foes in leg.fights for each in foes)]
    context: dict[str, object] = {
        "member": gm,
        "adventure": adventure,
        "form": form,
        "ahead": ahead,
        "worth": money.written(ahead.copper),
        "left_out": omissions.left_out(everyone),
        "unarmed": omissions.unarmed(form.present),
    }
    try:
        context["prospects"] = expedition.forecast_adventure(
            form.present, ahead.legs, gm.campaign.options, form.assumptions
        )
    except Refused as refusal:
        context["obstacle"] = refusal.reason
    return render(request, "adventures/forecast.html", context)


@heavy("GET")
@require_safe
def booklet(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    adventure = adventure_of(gm, adventure_id)
    context = {"member": gm, "adventure": adventure, "booklet": booklet_of(gm, adventure)}
    return render(request, "adventures/booklet.html", context | {"riders": RIDERS, "parse_dice": dice.parse})


@heavy("GET")
@require_safe
def map_picture(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    known = KnownMap.by(gm_of(request, campaign_id), map_id)
    return HttpResponse(tiles.whole_picture(known), content_type="image/png")


@require_safe
def tables(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    own = list(pages_of(gm).filter(kind=Kind.TABLE).values_list("pk", "title"))
    included = included_tables()

    def readable(entry: TableEntry) -> str:
        return re.sub(r"\[\[(\w+)\]\]", lambda found: f"‹{included[found[1]].name}›", str(entry.text))

    context = {"member": gm, "own": own, "included": included, "readable": readable}
    return render(request, "adventures/tables.html", context)
