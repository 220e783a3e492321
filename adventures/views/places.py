"""An adventure's places, and what they hold."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from adventures import inputs
from adventures.access import adventure_of, hoard_of, place_of, trap_of
from adventures.actions import stocking, writing
from adventures.models import Rest
from adventures.views.document import index_url
from campaign.access import gm_of
from campaign.change import FormToken
from campaign.models import Member
from campaign.receipts import Receipt
from campaign.submit import posted, submit
from characters.gear.library import Library
from common.fields import Form, WholeNumber
from common.inputs import Given, InputForm


class _PlaceForm(Form):
    move_by = WholeNumber(min_value=-1, max_value=1, required=False, widget=forms.HiddenInput)
    rest = forms.ChoiceField(choices=Rest.choices, required=False, widget=forms.HiddenInput)
    visited = forms.NullBooleanField(required=False, widget=forms.HiddenInput)


def _tap(
    request: HttpRequest,
    back: str,
    act: Callable[[dict[str, Any], FormToken], object],
    form: Form | None = None,
) -> HttpResponse:
    return submit(request, form or Form(request.POST), act, title=_("Adventures"), back=back)


@require_POST
def add_place(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    back = adventure_of(gm, adventure_id).get_absolute_url()
    return _tap(request, back, lambda _data, token: writing.add_place(gm, adventure_id, token))


@require_POST
def change_place(request: HttpRequest, campaign_id: int, place_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(data: dict[str, Any], token: FormToken) -> None:
        rest = data["rest"] if "rest" in request.POST else None
        writing.change_place(
            gm, place_id, token, move_by=data["move_by"] or 0, rest=rest, visited=data["visited"]
        )

    return _tap(request, place_of(gm, place_id).get_absolute_url(), act, _PlaceForm(request.POST))


@require_POST
def set_place_deleted(request: HttpRequest, campaign_id: int, place_id: int, deleted: bool) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    undo_url = reverse("adventures:restore_place", args=[campaign_id, place_id]) if deleted else ""
    return _tap(
        request,
        index_url(campaign_id),
        lambda _data, token: Receipt(writing.set_place_deleted(gm, place_id, deleted, token).text, undo_url),
    )


@require_POST
def set_held(
    request: HttpRequest, campaign_id: int, place_id: int, sort: str, held_id: int, is_held: bool
) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(_data: dict[str, Any], token: FormToken) -> Receipt | None:
        row = stocking.set_held(gm, place_id, sort, held_id, is_held, token)
        undo_url = reverse(f"adventures:put_back_{sort}", args=[campaign_id, place_id, held_id])
        return (
            None if is_held else Receipt(_("%(name)s is no longer in the place.") % {"name": row}, undo_url)
        )

    return _tap(request, place_of(gm, place_id).get_absolute_url(), act)


def _asking(
    request: HttpRequest,
    gm: Member,
    model: type[Given],
    act: Callable[[Any, FormToken], object],
    *,
    title: str,
    back: str,
    initial: dict[str, Any] | None = None,
    template: str = "form_page.html",
) -> HttpResponse:
    form = InputForm(model, posted(request), gm, initial=initial)
    return submit(
        request, form, lambda _data, token: act(form.given, token), title=title, back=back, template=template
    )


def add_encounter(request: HttpRequest, campaign_id: int, place_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return _asking(
        request,
        gm,
        inputs.PlaceEncounter,
        lambda given, token: stocking.add_encounter(gm, place_id, token, **dict(given)),
        title=_("New encounter"),
        back=place_of(gm, place_id).get_absolute_url(),
    )


def add_handout(request: HttpRequest, campaign_id: int, place_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return _asking(
        request,
        gm,
        inputs.PlaceHandout,
        lambda given, token: stocking.add_handout(gm, place_id, token, **dict(given)),
        title=_("New handout"),
        back=place_of(gm, place_id).get_absolute_url(),
    )


def put_trap(
    request: HttpRequest, campaign_id: int, place_id: int | None = None, trap_id: int | None = None
) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    trap = None if trap_id is None else trap_of(gm, trap_id)
    return _asking(
        request,
        gm,
        inputs.NewTrap,
        lambda given, token: stocking.put_trap(gm, place_id, trap_id, given.name, given.rule, token),
        title=trap.name if trap else _("New trap"),
        back=(trap.place if trap else place_of(gm, place_id or 0)).get_absolute_url(),
        initial=inputs.NewTrap.initial_of(trap) if trap else None,
        template="adventures/trap.html",
    )


def put_hoard(
    request: HttpRequest, campaign_id: int, place_id: int | None = None, hoard_id: int | None = None
) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    hoard = None if hoard_id is None else hoard_of(gm, hoard_id)
    place = hoard.place if hoard else None if place_id is None else place_of(gm, place_id)
    lines = hoard.contents.lines(gm.campaign.book, Library(gm.campaign).names) if hoard else ()
    return _asking(
        request,
        gm,
        inputs.NewHoard,
        lambda given, token: stocking.put_hoard(gm, place_id, hoard_id, given.name, given.contents, token),
        title=hoard.name if hoard else _("New hoard"),
        back=place.get_absolute_url() if place else index_url(campaign_id),
        initial={"name": hoard.name, "contents": "\n".join(map(str, lines))} if hoard else None,
    )


@require_POST
def set_hoard_removed(request: HttpRequest, campaign_id: int, hoard_id: int, removed: bool) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(_data: dict[str, Any], token: FormToken) -> Receipt | None:
        hoard = stocking.set_hoard_removed(gm, hoard_id, removed, token)
        undo_url = reverse("adventures:restore_hoard", args=[campaign_id, hoard_id])
        return Receipt(_("%(name)s is removed.") % {"name": hoard}, undo_url) if removed else None

    return _tap(request, index_url(campaign_id), act)
