"""The GM's library of magic things."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_of
from campaign.change import FormToken
from campaign.receipts import Receipt
from campaign.submit import posted, submit
from characters.gear import things
from characters.gear.thing_forms import ThingForm
from characters.loaders import characters_of
from characters.posts import Data
from common.fields import MAX_ID, Form, WholeNumber
from rules.gear import shopping
from rules.gear.things import included_things


class _GiftForm(Form):
    ref = forms.CharField(max_length=60, widget=forms.HiddenInput)
    character = WholeNumber(min_value=1, max_value=MAX_ID, widget=forms.HiddenInput)


def _library(campaign_id: int) -> str:
    return reverse("characters:things", args=[campaign_id])


@require_safe
def library(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    own = sorted(
        gm.campaign.magic_things.filter(in_library=True),
        key=lambda row: shopping.alphabetical(row.thing.name),
    )
    context = {
        "member": gm,
        "held": list(things.in_the_partys_hands(campaign_id)),
        "own": [each for each in own if not each.removed],
        "removed": [each for each in own if each.removed],
        "included": sorted(included_things().items(), key=lambda each: shopping.alphabetical(each[1].name)),
        "party": list(characters_of(gm.campaign).values_list("pk", "name")),
    }
    return render(request, "characters/gear/things.html", context)


def write(request: HttpRequest, campaign_id: int, thing_id: int | None = None) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    row = None if thing_id is None else things.thing_of(gm, thing_id)
    like = row.thing if row else included_things().get(request.GET.get("like", ""))
    form = ThingForm(posted(request), gm.campaign.book, like)

    def act(_data: Data, token: FormToken) -> object:
        return (
            things.change_thing(gm, row.pk, form.thing, token)
            if row
            else things.create_thing(gm, form.thing, token)
        )

    title = _("Change %(thing)s") % {"thing": row} if row else _("New magic thing")
    return submit(
        request, form, act, title=title, back=_library(campaign_id), template="characters/gear/thing.html"
    )


@require_POST
def set_removed(request: HttpRequest, campaign_id: int, thing_id: int, removed: bool) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(_data: Data, token: FormToken) -> Receipt:
        undo_url = reverse("characters:restore_thing", args=[campaign_id, thing_id]) if removed else ""
        return Receipt(things.set_thing_removed(gm, thing_id, removed, token).text, undo_url)

    return submit(request, Form(request.POST), act, title=_("Magic things"), back=_library(campaign_id))


@require_POST
def give(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        _GiftForm(request.POST),
        lambda data, token: things.give_thing(gm, data["ref"], data["character"], token),
        title=_("Magic things"),
        back=_library(campaign_id),
    )


@require_POST
def identify(request: HttpRequest, campaign_id: int, thing_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda _data, token: things.identify_thing(gm, thing_id, token),
        title=_("Magic things"),
        back=_library(campaign_id),
    )


_ALL = "campaigns/<int:campaign_id>/things/"
_ONE = _ALL + "<int:thing_id>/"
routes = [
    path(_ALL, library, name="things"),
    path(_ALL + "new/", write, name="create_thing"),
    path(_ALL + "give/", give, name="give_thing"),
    path(_ONE, write, name="change_thing"),
    path(_ONE + "identify/", identify, name="identify_thing"),
    path(_ONE + "remove/", set_removed, {"removed": True}, name="remove_thing"),
    path(_ONE + "restore/", set_removed, {"removed": False}, name="restore_thing"),
]
