"""Loans, the hall of memory and replacements."""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import member_of
from campaign.change import FormToken
from campaign.models import LogEntry, Member
from campaign.submit import posted, submit
from characters.access import CharacterAccess, Right, access_to, right_to
from characters.creation import loans, successions
from characters.creation.forms import CharacterForm
from characters.loaders import characters_of
from characters.models import Character, Succession
from characters.posts import Data, character_post
from common.fields import Form
from home.party import PartyCard, card_for
from people import hall
from people.forms import EpitaphForm, LoanForm, SuccessionForm


@dataclass(frozen=True)
class _Memorial:
    card: PartyCard
    since: datetime | None
    epitaph: str
    is_keeper: bool
    succession: Succession | None
    """Only for the GM and the player who may use it."""


def _memorial(viewer: Member, character: Character) -> _Memorial:
    succession: Succession | None = getattr(character, "succession", None)
    return _Memorial(
        card_for(viewer, character),
        character.retired_at,
        character.epitaph,
        right_to(viewer, character) >= Right.OWN,
        succession if succession and (viewer.is_gm or succession.player_id == viewer.pk) else None,
    )


def _hall_of(member: Member) -> str:
    return reverse("people:hall", args=[member.campaign_id])


@require_safe
def hall_of_memory(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    retired = characters_of(member.campaign, retired_too=True).exclude(retired_at=None)
    retired = retired.select_related("succession__player__user").order_by("-retired_at")
    context = {
        "member": member,
        "memorials": [_memorial(member, character) for character in retired],
        "deleted": hall.restorable_by(member).values("pk", "name", "deleted_at"),
    }
    return render(request, "people/hall.html", context)


def lend(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    return submit(
        request,
        LoanForm(posted(request), character=here.character),
        lambda data, token: loans.lend(here.member, here.character, data["borrower"], token),
        title=_("Lend %(name)s for an evening") % {"name": here.character.name},
        back=here.character.get_absolute_url(),
        template="people/lend.html",
    )


@require_POST
def take_back(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)
    party = here.member.campaign.get_absolute_url()
    return submit(
        request,
        Form(request.POST),
        lambda data, token: loans.take_back(here.member, here.character, token),
        title=here.character.name,
        back=party,
        then=lambda entry: here.character.get_absolute_url() if here.is_keeper else party,
    )


def retire(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    return submit(
        request,
        EpitaphForm(posted(request), initial={"epitaph": here.character.epitaph}),
        lambda data, token: hall.retire(here.member, here.character, data["epitaph"], token),
        title=_("Give %(name)s a place in the hall of memory") % {"name": here.character.name},
        back=here.character.get_absolute_url(),
        then=lambda entry: _hall_of(here.member),
        template="people/retire.html",
    )


def epitaph(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    return submit(
        request,
        EpitaphForm(posted(request), initial={"epitaph": here.character.epitaph}),
        lambda data, token: hall.write_epitaph(here.member, here.character, data["epitaph"], token),
        title=here.character.name,
        back=_hall_of(here.member),
    )


@character_post(Right.OVERRULE, Form)
def bring_back(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return hall.bring_back(here.member, here.character, token)


def delete_character(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OWN)
    return submit(
        request,
        Form(posted(request)),
        lambda data, token: hall.delete_character(here.member, here.character, token),
        title=_("Delete %(name)s") % {"name": here.character.name},
        back=here.character.get_absolute_url(),
        then=lambda entry: _hall_of(here.member),
        template="people/delete_character.html",
    )


@require_POST
def restore_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: hall.restore_character(member, character_id, token),
        title=_("Restore"),
        back=_hall_of(member),
    )


def offer_replacement(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OVERRULE)
    gm, character = here.member, here.character
    points = sorted(each.points_received for each in characters_of(gm.campaign))
    initial = {"player": character.owner_id or gm.pk, "points": character.points_received}
    return submit(
        request,
        SuccessionForm(posted(request), campaign=gm.campaign, initial=initial),
        lambda data, token: successions.offer_replacement(
            gm, character, data["player"], data["points"], token, coins=data["coins"], gear=data["gear"]
        ),
        title=_("A replacement for %(name)s") % {"name": character.name},
        back=_hall_of(gm),
        template="people/offer_replacement.html",
        context={"character": character, "party_points": points, "campaign": gm.campaign},
    )


@character_post(Right.OVERRULE, Form)
def withdraw_replacement(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return successions.withdraw_replacement(here.member, here.character, token)


def make_replacement(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.GLANCE)
    member, predecessor = here.member, here.character
    succession = successions.succession_for(member, predecessor)
    form = CharacterForm(posted(request), book=member.campaign.book)
    return submit(
        request,
        form,
        lambda data, token: successions.make_replacement(
            member,
            predecessor,
            data["name"],
            form.attributes,
            token,
            archetype=data["archetype"],
            picks=form.picks,
        ),
        title=_("A replacement for %(name)s") % {"name": predecessor.name},
        back=_hall_of(member),
        then=lambda heir: reverse("characters:improve", args=[heir.pk]),
        template="people/make_replacement.html",
        context={"member": member, "free": [], "succession": succession},
    )
