from django.db.models import Exists, OuterRef
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.change import FormToken
from campaign.models import LogEntry
from campaign.paging import log_page
from campaign.receipts import Receipt
from campaign.submit import submit
from characters.access import CharacterAccess, Right, access_to
from characters.advancement.forms import GmPurchaseForm, PurchaseForm, ReasonForm
from characters.advancement.improvements import (
    buy_improvement,
    open_stamina_die,
    reroll_stamina,
    take_archetype,
)
from characters.creation.forms import ArchetypeForm
from characters.models import Joint
from characters.posts import Data, character_post
from characters.undo.reversals import latest_slip, latest_step, undo_entry, undoable_archetype
from characters.vitals.history import last_played
from rules.character.advancement import die_for, offers
from rules.character.build import Choice
from rules.character.choices import SECTIONS


@require_safe
def improve(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    campaign, character = here.member.campaign, here.character
    gift = here.member.is_gm and "gift" in request.GET
    is_blank = not character.bought and not last_played(character)
    context = here.context(
        gift=gift,
        offers=offers(character.own_sheet, campaign.options, gift=gift),
        section_names=SECTIONS,
        purchase_form=GmPurchaseForm() if here.member.is_gm else PurchaseForm(),
        archetype_form=ArchetypeForm(book=campaign.book) if is_blank else None,
        slip=latest_step(here.member, character),
        archetype=undoable_archetype(here.member, character),
        stamina_die=open_stamina_die(character) if character.fate_points else None,
    )
    return render(request, "characters/advancement/improve.html", context)


@require_POST
def buy(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)

    def act(data: Data, token: FormToken) -> LogEntry | Receipt:
        choice = Choice.parse(data["choice"])
        entry = buy_improvement(
            here.member, here.character, choice, token, gift=data["gift"], die=data.get("die")
        )
        return Receipt(entry.text) if die_for(choice) and not here.member.is_gm else entry

    return submit(
        request,
        (GmPurchaseForm if here.member.is_gm else PurchaseForm)(request.POST),
        act,
        title=_("Improve"),
        back=reverse("characters:improve", args=[character_id]),
    )


@require_POST
def archetype(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    form = ArchetypeForm(request.POST, book=here.member.campaign.book)
    return submit(
        request,
        form,
        lambda data, token: take_archetype(here.member, here.character, data["archetype"], form.picks, token),
        title=_("Archetype"),
        back=reverse("characters:improve", args=[character_id]),
    )


@require_safe
def history(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.READ)
    entries = here.character.history.seen_by(here.member).select_related("joint")
    others = Joint.objects.filter(first=OuterRef("joint__first"), entry__reversal=None).exclude(
        entry=OuterRef("pk")
    )
    context = here.context(
        page=log_page(request, entries.annotate(others_stand=Exists(others))),
        archetype=undoable_archetype(here.member, here.character) if here.may_edit else None,
        news=[],  # They are in the list, which would move up as an undone award left them.
        slip=latest_slip(here.member, here.character) if here.may_edit else None,
    )
    return render(request, "characters/undo/history.html", context)


@character_post(Right.EDIT, ReasonForm)
def undo(here: CharacterAccess, data: Data, token: FormToken, entry_id: int) -> LogEntry:
    return undo_entry(here.member, here.character, entry_id, data["reason"], token)


@character_post(Right.EDIT, Form)
def reroll(here: CharacterAccess, data: Data, token: FormToken, attempt_id: int) -> LogEntry:
    return reroll_stamina(here.member, here.character, attempt_id, token)


routes = [
    path("characters/<int:character_id>/improve/", improve, name="improve"),
    path("characters/<int:character_id>/improve/buy/", buy, name="buy"),
    path("characters/<int:character_id>/improve/archetype/", archetype, name="archetype"),
    path("characters/<int:character_id>/improve/reroll/<int:attempt_id>/", reroll, name="reroll_stamina"),
    path("characters/<int:character_id>/history/", history, name="history"),
    path("characters/<int:character_id>/history/<int:entry_id>/undo/", undo, name="undo"),
]
