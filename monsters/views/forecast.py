from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import gm_of
from common.heavy_work import heavy
from monsters.access import Party, encounter_of
from monsters.forecast import foe_combatants, party_combatants
from monsters.forms.forecast import WhatIfForm
from monsters.presentation import STAT_BLOCK
from rules.forecast import omissions, outlook
from rules.forecast.simulated_fight import MAX_ROUNDS
from rules.text import Refused


@heavy("GET")
@require_safe
def forecast(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    """A page of its own, from which the encounter's page also takes the result."""
    gm = gm_of(request, campaign_id)
    encounter = encounter_of(gm, encounter_id)
    form = WhatIfForm(request.GET, party_combatants(gm))
    party, foes = form.present, foe_combatants(gm, encounter)
    context: dict[str, object] = {
        "member": gm,
        "encounter": encounter,
        "form": form,
        "party": Party(len(party), sum(each.fighter.sheet.build.points_received for each in party)),
        "points": sum(each.fighter.sheet.build.points_received for each in foes),
        "left_out": omissions.left_out([*party, *foes]),
        "unarmed": omissions.unarmed([*party, *foes]),
        "usual_fights": outlook.FIGHTS,
        "max_rounds": MAX_ROUNDS,
    }
    try:
        context["outlook"] = outlook.forecast(party, foes, gm.campaign.options, form.assumptions)
    except Refused as refusal:
        context["obstacle"] = refusal.reason
    return render(request, "monsters/forecast.html", context | STAT_BLOCK)
