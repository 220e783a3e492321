"""Drains and lapses."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.change import FormToken
from campaign.models import LogEntry
from characters.access import CharacterAccess, Right, access_to
from characters.losses import actions
from characters.losses.forms import AtonementForm, ChooseLossForm, DrainForm, LapseForm
from characters.posts import Data, character_post
from rules.character import advancement, choices, losses
from rules.character.build import Choice
from rules.character.changes import changes
from rules.character.losses import Cause
from rules.character.sheet import Sheet


@require_safe
def page(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)
    character, book = here.character, here.member.campaign.book
    due = list(character.due_losses.open().select_related("entry"))
    options = losses.possible(character.own_build, book, Cause(due[0].cause)) if due else []
    context = here.context(
        due=due,
        options=[(loss, changes(character.sheet, Sheet(loss.after, book))) for loss in options],
        missing=[_buying_back(here, *each) for each in Counter(actions.not_regained(character)).items()],
    )
    if here.member.is_gm:
        context |= {
            "drainable": losses.possible(character.own_build, book),
            "lapsable": losses.possible(character.own_build, book, Cause.LAPSE),
            "drain_form": DrainForm(),
            "lapse_form": LapseForm(),
            "atonement_form": AtonementForm(),
        }
    return render(request, "characters/losses/losses.html", context)


def _buying_back(here: CharacterAccess, choice: Choice, count: int) -> dict[str, object]:
    campaign = here.member.campaign
    price = choices.list_price(choice, campaign.book)
    return {
        "code": choice.code,
        "name": choices.name_of(choice, campaign.book),
        "count": count,
        "price": price,
        "is_for_sale": not advancement.is_gift_only(choice, campaign.book),
        "obstacle": advancement.obstacle(
            choice, here.character.own_build, campaign.book, campaign.options, price
        ),
    }


@character_post(Right.OVERRULE, DrainForm)
def drain(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return actions.drain(here.member, here.character, data["what"], data["reason"], token)


@character_post(Right.OVERRULE, LapseForm)
def lapse(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return actions.lapse(
        here.member, here.character, data["what"], data["reason"], token, suspend=data["suspend"]
    )


@character_post(Right.OVERRULE, AtonementForm)
def atone(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return actions.accept_atonement(here.member, here.character, data["reason"], token)


@character_post(Right.EDIT, ChooseLossForm)
def choose(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return actions.choose_loss(here.member, here.character, data["due"], data["what"], token)


routes = [
    path("characters/<int:character_id>/losses/", page, name="losses"),
    path("characters/<int:character_id>/losses/drain/", drain, name="drain"),
    path("characters/<int:character_id>/losses/lapse/", lapse, name="lapse"),
    path("characters/<int:character_id>/losses/atone/", atone, name="atone"),
    path("characters/<int:character_id>/losses/choose/", choose, name="choose_loss"),
]
