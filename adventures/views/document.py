"""The list of adventures, and the one page on which each is written."""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import count
from pathlib import PurePath
from typing import Any

from django import forms
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from adventures.access import adventure_of, adventures_of, hoards_of
from adventures.actions import writing
from adventures.contents import held_in, hoard_rows, places_in
from adventures.first import add_first_adventure
from adventures.models import Rest, Spot
from campaign.access import gm_of
from campaign.change import FormToken
from campaign.conflicts import Settlement
from campaign.receipts import Receipt
from campaign.submit import submit
from campaign.submit_text import submit_contested
from common import pictures
from common.fields import FileContent, Form, LongText, refusal_as_error
from common.heavy_work import heavy
from journal.access import all_pictures_of
from journal.actions.pictures import add_picture
from journal.drafts import Draft, as_title
from journal.links import Directory
from journal.models import MAX_TITLE, Audience
from rules.text import Refused

_AS_ONE_TYPES = "Dunkel-Typing"
_LONGEST_STEM = 60
_MARKUP = re.compile(r"\*\S|\[\[|^[-#>|]", re.MULTILINE)


class _PartForm(Form):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=MAX_TITLE, required=False)
    text = LongText(label=gettext_lazy("Read aloud"))
    gm_text = LongText(label=gettext_lazy("Your notes"))
    version = forms.CharField(widget=forms.HiddenInput)

    def clean_title(self) -> str:
        with refusal_as_error():
            return as_title(self.cleaned_data["title"])


class _PictureForm(Form):
    picture = FileContent(label=gettext_lazy("Picture"), limit=pictures.MAX_BYTES, accept=pictures.ACCEPT)
    gm_only = forms.BooleanField(required=False, widget=forms.HiddenInput)


def index_url(campaign_id: int) -> str:
    return reverse("adventures:index", args=[campaign_id])


@require_safe
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    standing = Q(places__page__deleted_at=None)
    counted = adventures_of(gm).annotate(
        count=Count("places", filter=standing),
        visited=Count("places", filter=standing & Q(places__visited=True)),
    )
    context = {
        "member": gm,
        "adventures": counted.order_by("-is_running", "-id"),
        "deleted": writing.deleted_adventures_of(gm),
        "hoards": hoard_rows(gm, list(hoards_of(gm).filter(place=None, removed=False))),
    }
    return render(request, "adventures/index.html", context)


@require_safe
def adventure(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    row = adventure_of(gm, adventure_id)
    places = places_in(gm, row)
    pages, shown = [row.page, *(each.page for each in places)], defaultdict(list)
    for picture in all_pictures_of(gm).filter(page__in=pages):
        shown[picture.page_id].append(picture)
    spots = (
        Spot.objects.filter(place__adventure=row, map__deleted_at=None, trap=None)
        .select_related("map")
        .defer("map__layout")
    )
    context = {
        "member": gm,
        "adventure": row,
        "places": places,
        "held": held_in(gm, places),
        "versions": {
            each.pk: Draft(each.title, each.kind, each.text, each.gm_text).version for each in pages
        },
        "directory": Directory(gm),
        "has_markup": _MARKUP.search,
        "pictures": shown,
        "maps": list(dict.fromkeys(each.map for each in spots)),
        "rests": Rest.choices,
        "secret": Audience.GM,
        "accept": pictures.ACCEPT,
    }
    return render(request, "adventures/adventure.html", context)


@require_POST
def create(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda _data, token: writing.create_adventure(gm, token=token),
        title=_("Adventures"),
        back=index_url(campaign_id),
        then=lambda made: f"{made.get_absolute_url()}#title-{made.page_id}",
    )


@require_POST
def add_first(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda _data, token: add_first_adventure(gm, token),
        title=_("Adventures"),
        back=index_url(campaign_id),
        then=lambda made: made.get_absolute_url(),
    )


@require_POST
def set_deleted(request: HttpRequest, campaign_id: int, adventure_id: int, deleted: bool) -> HttpResponse:
    gm, back = gm_of(request, campaign_id), index_url(campaign_id)

    def act(_data: dict[str, Any], token: FormToken) -> Receipt:
        if not deleted:
            return Receipt(writing.restore_adventure(gm, adventure_id, token).text)
        text = writing.delete_adventure(gm, adventure_id, token).text
        return Receipt(text, reverse("adventures:restore", args=[campaign_id, adventure_id]))

    return submit(request, Form(request.POST), act, title=_("Adventures"), back=back, then=lambda _done: back)


@require_POST
def write(request: HttpRequest, campaign_id: int, adventure_id: int, page_id: int) -> HttpResponse:
    """What is saved as one types gets only the version to go on from. If it is refused, the form is sent."""
    gm, form = gm_of(request, campaign_id), _PartForm(request.POST)
    row = adventure_of(gm, adventure_id)
    page = writing.page_in(gm, row, page_id)

    def save(data: dict[str, Any], token: FormToken, settlement: Settlement | None = None) -> Draft:
        draft = Draft(data["title"] or page.title, page.kind, data["text"], data["gm_text"])
        writing.write(gm, adventure_id, page_id, draft, data["version"], settlement, token)
        return draft

    if _AS_ONE_TYPES not in request.headers:
        return submit_contested(request, form, save, title=page.title, back=row.get_absolute_url())
    with suppress(Refused):
        if form.is_valid():
            return JsonResponse({"version": save(form.cleaned_data, None).version})
    return JsonResponse({}, status=422)


@heavy("POST")
@require_POST
def drop_picture(request: HttpRequest, campaign_id: int, adventure_id: int, page_id: int) -> HttpResponse:
    """Gives the words that put it in the text."""
    gm, form = gm_of(request, campaign_id), _PictureForm(request.POST, request.FILES)
    page = writing.page_in(gm, adventure_of(gm, adventure_id), page_id)
    if not form.is_valid():
        return JsonResponse({"problem": form.errors["picture"][0]}, status=422)
    file_name = PurePath(str(request.FILES["picture"]))
    stem = " ".join(re.findall(r"[\w-]+", file_name.stem))[:_LONGEST_STEM] or _("Picture")
    taken = {each.casefold() for each in page.pictures.values_list("caption", flat=True)}
    names = (f"{stem}{f' {number}' * (number > 1)}.webp" for number in count(1))
    caption = next(each for each in names if each.casefold() not in taken)
    try:
        add_picture(gm, page, form.cleaned_data["picture"], caption, form.cleaned_data["gm_only"])
    except Refused as refusal:
        return JsonResponse({"problem": str(refusal.reason)}, status=422)
    return JsonResponse({"words": f"![[{caption}]]"})
