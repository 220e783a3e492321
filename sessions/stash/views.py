"""The party's purse and stash."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.access import member_of, require_player
from campaign.change import FormToken
from campaign.models import LogEntry
from campaign.paging import log_page
from characters.access import CharacterAccess, Right, right_to
from characters.loaders import characters_of
from characters.models import Item
from characters.posts import Data, character_post
from rules.gear import money, shopping
from rules.tables.book import Rulebook
from rules.text import Text
from sessions.stash import actions
from sessions.stash.forms import CoinsForm, ThingForm


@require_safe
def stash(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    campaign = member.campaign
    held = actions.stash_of(campaign)
    party = characters_of(campaign).filter(approved=True)
    mine = [each for each in party if right_to(member, each) >= Right.EDIT and not campaign.archived_at]
    mine.sort(key=lambda each: each.owner_id != member.pk)
    chosen = next(
        (each for each in mine if str(each.pk) == request.GET.get("for")), mine[0] if mine else None
    )
    context = {
        "member": member,
        "purse": money.written(held.purse),
        "things": _listed(held.items.filter(quantity__gt=0) if held.pk else (), campaign.book),
        "mine": mine,
        "chosen": chosen,
        "own_purse": money.written(chosen.copper) if chosen else None,
        "own_things": _listed(chosen.carried if chosen else (), campaign.book),
        "coins_form": CoinsForm(),
        "page": log_page(
            request, held.history.seen_by(member) if held.pk else LogEntry.objects.unfiltered().none()
        ),
    }
    return render(request, "sessions/stash.html", context)


def _listed(items: Iterable[Item], book: Rulebook) -> list[tuple[Item, Text, Text | None]]:
    rows = ((item, item.label(book), shopping.powers(item.as_rule(), book)) for item in items)
    return sorted(rows, key=lambda row: shopping.alphabetical(row[1]))


@character_post(Right.EDIT, CoinsForm)
def move_coins(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return actions.move_coins(here.member, here.character, data["amount"], token, take=data["take"])


@character_post(Right.EDIT, ThingForm)
def move_item(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return actions.move_item(
        here.member, here.character, data["item"], data["quantity"], token, take=data["take"]
    )


routes = [
    path("campaigns/<int:campaign_id>/stash/", stash, name="stash"),
    path("characters/<int:character_id>/stash/coins/", move_coins, name="move_coins"),
    path("characters/<int:character_id>/stash/items/", move_item, name="move_item"),
]
