from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_of
from campaign.change import FormToken
from campaign.edits import submit_edit
from campaign.submit import submit
from monsters.access import (
    encounter_of,
    entry_of,
    individual_of,
    individuals_of,
    npcs_of,
    party_of,
    saved_monsters,
)
from monsters.actions import encounters as actions
from monsters.forms import lists as forms
from monsters.models import Individual, PreparedEncounter
from monsters.presentation import STAT_BLOCK

SUGGESTIONS = 6


@require_safe
def encounters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    everyone = individuals_of(gm).prefetch_related(None)
    prepared = gm.campaign.prepared_encounters.prefetch_related(Prefetch("individuals", everyone, "foes"))
    context = {
        "member": gm,
        "encounters": prepared,
        "npcs": everyone.filter(is_npc=True),
        "party": party_of(gm),
        "form": forms.NameForm(),
    }
    return render(request, "monsters/encounters.html", context | STAT_BLOCK)


@require_POST
def create(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        forms.NameForm(request.POST),
        lambda data, token: actions.create_encounter(gm, data["name"], token),
        title=_("New encounter"),
        back=reverse("monsters:encounters", args=[campaign_id]),
        then=PreparedEncounter.get_absolute_url,
    )


@require_safe
def encounter(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    prepared = encounter_of(gm, encounter_id)
    search = forms.SearchForm(request.GET)
    npcs = npcs_of(gm)
    context = {
        "member": gm,
        "encounter": prepared,
        "foes": individuals_of(gm)
        .filter(prepared_encounters=prepared)
        .order_by("-is_npc", "ref", "number", "id"),
        "party": party_of(gm),
        "search": search,
        "suggestions": search.search.best(saved_monsters(gm), SUGGESTIONS, gm.campaign.book),
        "npcs": npcs.exclude(prepared_encounters=prepared).defer("stored_block"),
        "form": _encounter_form(prepared),
        "most": actions.MAX_INDIVIDUALS,
    }
    return render(request, "monsters/encounter.html", context | STAT_BLOCK)


def _encounter_form(prepared: PreparedEncounter, data: QueryDict | None = None) -> forms.EncounterForm:
    return forms.EncounterForm(data, initial={"name": prepared.name, "notes": prepared.notes})


@require_POST
def change(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit_edit(
        request,
        campaign_id,
        lambda data: _encounter_form(encounter_of(gm, encounter_id), data),
        lambda form, token: actions.change_encounter(gm, encounter_id, token, **form.edited),
        title=_("Name and notes"),
        back=encounter_of(gm, encounter_id).get_absolute_url(),
    )


@require_POST
def remove(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        forms.RemovalForm(request.POST),
        lambda data, token: actions.set_encounter_removed(gm, encounter_id, data["removed"], token),
        title=_("Remove"),
        back=encounter_of(gm, encounter_id).get_absolute_url(),
    )


@require_POST
def add_monsters(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        forms.AddMonstersForm(request.POST),
        lambda data, token: actions.add_monsters(
            gm, encounter_id, data["ref"], data["count"], token, roll_life=not data["typical"]
        ),
        title=_("Add monsters"),
        back=encounter_of(gm, encounter_id).get_absolute_url(),
    )


@require_POST
def enlist(request: HttpRequest, campaign_id: int, ref: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(data: dict[str, Any], token: FormToken) -> PreparedEncounter:
        encounter_id = data["encounter"].pk if data["encounter"] else None
        return actions.add_monsters(
            gm, encounter_id, ref, data["count"], token, roll_life=not data["typical"]
        )

    return submit(
        request,
        forms.EnlistForm(request.POST, gm),
        act,
        title=_("Add to an encounter"),
        back=entry_of(gm, ref).get_absolute_url(),
        then=PreparedEncounter.get_absolute_url,
    )


@require_POST
def add_npc(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        forms.IndividualIdForm(request.POST),
        lambda data, token: actions.add_npc(gm, encounter_id, data["individual"], token),
        title=_("Add to an encounter"),
        back=encounter_of(gm, encounter_id).get_absolute_url(),
    )


@require_POST
def take_out(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        forms.IndividualIdForm(request.POST),
        lambda data, token: actions.take_out(gm, encounter_id, data["individual"], token),
        title=_("Remove"),
        back=encounter_of(gm, encounter_id).get_absolute_url(),
    )


@require_POST
def create_npc(request: HttpRequest, campaign_id: int, ref: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        forms.NameForm(request.POST),
        lambda data, token: actions.create_npc(gm, ref, data["name"], token),
        title=_("Make an NPC"),
        back=entry_of(gm, ref).get_absolute_url(),
        then=Individual.get_absolute_url,
    )


@require_safe
def individual(request: HttpRequest, campaign_id: int, individual_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    found = individual_of(gm, individual_id)
    form = _individual_form(found)
    context = {"member": gm, "individual": found, "sheet": found.sheet, "form": form}
    return render(request, "monsters/individual.html", context | STAT_BLOCK)


def _individual_form(found: Individual, data: QueryDict | None = None) -> forms.IndividualForm:
    return forms.IndividualForm(
        data, initial={"name": found.name, "life": found.sheet.life.total, "notes": found.notes}
    )


@require_POST
def change_individual(request: HttpRequest, campaign_id: int, individual_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit_edit(
        request,
        campaign_id,
        lambda data: _individual_form(individual_of(gm, individual_id), data),
        lambda form, token: actions.change_individual(gm, individual_id, token, **form.edited),
        title=_("Change"),
        back=individual_of(gm, individual_id).get_absolute_url(),
    )


@require_POST
def remove_individual(request: HttpRequest, campaign_id: int, individual_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        forms.RemovalForm(request.POST),
        lambda data, token: actions.set_individual_removed(gm, individual_id, data["removed"], token),
        title=_("Remove"),
        back=individual_of(gm, individual_id).get_absolute_url(),
    )
