from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_of
from campaign.change import FormToken
from campaign.edits import submit_edit
from campaign.models import LogEntry, Member
from campaign.submit import submit
from common.fields import Form
from monsters.access import Entry, entry_of, monster_of, party_of, saved_monsters
from monsters.actions import bestiary as actions
from monsters.forms.fields import reworded
from monsters.forms.lists import CopyForm, EnlistForm, NameForm, RemovalForm, RevealForm, SearchForm
from monsters.models import Monster, Revelation
from monsters.presentation import STAT_BLOCK
from monsters.search import ListedMonster
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet
from rules.monsters.worth import worth_of

PAGE_SIZE = 50


def page_of(request: HttpRequest, rows: QuerySet[Monster]) -> Page[Monster]:
    return Paginator(rows.defer("original"), PAGE_SIZE).get_page(request.GET.get("page"))


@require_safe
def bestiary(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    form = SearchForm(request.GET)
    removed = gm.campaign.monsters.filter(conversion=None, removed=True)
    shows_removed = form.given["removed"]
    page = page_of(
        request, form.search.own(removed if shows_removed else saved_monsters(gm)).defer("stored_block")
    )
    context = {
        "member": gm,
        "form": form,
        "page": page,
        "own": [ListedMonster.of(row) for row in page],
        "included": [] if shows_removed or page.has_previous() else form.search.included(gm.campaign.book),
        "shows_removed": shows_removed,
        "has_removed": removed.exists(),
        "revealed": set(gm.campaign.revelations.values_list("ref", flat=True)),
        "conversions": gm.campaign.conversions.all(),
        "copy_form": CopyForm(None, gm),
    }
    return render(request, "monsters/bestiary.html", context)


def _told(gm: Member, entry: Entry) -> Revelation | StatBlock:
    """What the players have been told, or else what they would be."""
    return gm.campaign.revelations.filter(ref=entry.ref).first() or entry.block


def _reveal_form(told: Revelation | StatBlock, data: QueryDict | None = None) -> RevealForm:
    return RevealForm(data, initial={"name": str(told.name), "description": str(told.description)})


@require_safe
def monster(request: HttpRequest, campaign_id: int, ref: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    entry, book = entry_of(gm, ref), gm.campaign.book
    told = _told(gm, entry)
    context = {
        "member": gm,
        "entry": entry,
        "sheet": MonsterSheet(entry.block, book),
        "worth": worth_of(entry.block, book),
        "party": party_of(gm),
        "is_revealed": isinstance(told, Revelation),
        "reveal_form": _reveal_form(told),
        "enlist_form": EnlistForm(None, gm),
        "npc_form": NameForm(),
        "copy_form": CopyForm(None, gm),
    }
    return render(request, "monsters/monster.html", context | STAT_BLOCK)


@require_POST
def reveal(request: HttpRequest, campaign_id: int, ref: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    entry = entry_of(gm, ref)

    def write(form: RevealForm, token: FormToken) -> LogEntry:
        data, told = form.cleaned_data, _told(gm, entry)
        name, description = reworded(data["name"], told.name), reworded(data["description"], told.description)
        return actions.reveal(gm, ref, name, description, token)

    return submit_edit(
        request,
        campaign_id,
        lambda data: _reveal_form(_told(gm, entry), data),
        write,
        title=_("Show the players"),
        back=entry.get_absolute_url(),
    )


@require_POST
def conceal(request: HttpRequest, campaign_id: int, ref: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: actions.conceal(gm, ref, token),
        title=_("Hide again"),
        back=gm.campaign.get_absolute_url(),
    )


@require_POST
def remove(request: HttpRequest, campaign_id: int, monster_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        RemovalForm(request.POST),
        lambda data, token: actions.set_removed(gm, monster_id, data["removed"], token),
        title=_("Remove"),
        back=monster_of(gm, monster_id).get_absolute_url(),
    )


@require_POST
def copy(request: HttpRequest, campaign_id: int, monster_id: int | None = None) -> HttpResponse:
    """One monster, or all that the search in the address finds."""
    gm = gm_of(request, campaign_id)
    found = SearchForm(request.GET).search.narrow(saved_monsters(gm)).values_list("pk", flat=True)
    ids = [monster_of(gm, monster_id).pk] if monster_id else list(found)
    form = CopyForm(request.POST, gm)
    return submit(
        request,
        form,
        lambda data, token: actions.copy_monsters(form.seats[data["seat"]], gm, ids, token),
        title=_("Copy to another campaign"),
        back=reverse("monsters:bestiary", args=[campaign_id]),
    )
