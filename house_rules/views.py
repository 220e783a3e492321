from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_of, member_of
from campaign.actions.house_rules import add_entry
from campaign.change import FormToken
from campaign.models import LogEntry, Member
from campaign.submit import posted, submit
from common.fields import Form
from house_rules import actions
from house_rules.forms import EntryForm
from house_rules.layouts import VARIANT
from house_rules.listing import HEADINGS, Listed, house_rule_for, house_rules
from house_rules.merging import version_of
from house_rules.usage import is_in_use
from rules.tables import house
from rules.tables.book import BOOK

_ADDABLE = {table: kind for table, kind in house.KINDS.items() if table != "improvements"}


def _index(member: Member) -> str:
    return reverse("house_rules:index", args=[member.campaign_id])


def _listed(gm: Member, table: str, key: str) -> Listed:
    book = gm.campaign.book
    if table not in HEADINGS or key not in book.table(table):
        raise Http404
    return Listed(book, table, book.table(table)[key])


def _editor(
    request: HttpRequest,
    gm: Member,
    form: EntryForm,
    act: Callable[..., object],
    title: str,
    **context: object,
) -> HttpResponse:
    def save(data: dict[str, Any], token: FormToken) -> None:
        # The log's own words may hold two whole descriptions, too much for a receipt.
        changed = act(form.entry_fields, data["version"], token)
        messages.success(request, _("Saved.") if changed else _("Nothing was changed."))

    page = {"member": gm, "listed": None, "variant_key": None, **context}
    return submit(
        request, form, save, title=title, back=_index(gm), template="house_rules/edit.html", context=page
    )


@require_safe
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    context = {"member": member, "rules": house_rules(member.campaign.book), "headings": HEADINGS}
    return render(request, "house_rules/index.html", context | {"addable": _ADDABLE})


@require_safe
def term(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    """The rule that holds in this campaign: its own if it has one, else the reference's."""
    member = member_of(request, campaign_id)
    if listed := house_rule_for(member.campaign.book, key):
        return redirect(f"{_index(member)}#{listed.anchor}")
    return redirect(reverse("reference:term", args=[key]))


@require_safe
def book(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    ours = gm.campaign.book
    tables = {
        table: [Listed(ours, table, ours.table(table)[key]) for key in BOOK.table(table)]
        for table in HEADINGS
    }
    return render(request, "house_rules/book.html", {"member": gm, "tables": tables, "headings": HEADINGS})


def add(request: HttpRequest, campaign_id: int, table: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    if table not in _ADDABLE:
        raise Http404
    model = _listed(gm, table, request.GET["like"]) if "like" in request.GET else None
    start = dict(model.entry) | {"key": "", "name": None} if model else {}
    variants = {"variants": model.variants} if model and model.variants else {}
    return _editor(
        request,
        gm,
        EntryForm(posted(request), table, gm.campaign.book, start),
        lambda fields, version, token: add_entry(gm, table, fields | variants, token),
        _("New house rule: %(kind)s") % {"kind": _ADDABLE[table]},
    )


def edit(request: HttpRequest, campaign_id: int, table: str, key: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    listed = _listed(gm, table, key)
    entry = listed.entry
    return _editor(
        request,
        gm,
        EntryForm(posted(request), table, listed.book, dict(entry), version_of(entry)),
        lambda fields, version, token: actions.change_entry(gm, table, key, fields, version, token),
        str(entry.name),
        listed=listed,
        can_be_copied=table in _ADDABLE,
        can_be_deleted=listed.is_own and entry.retired and not is_in_use(gm.campaign, table, key),
    )


def variant(request: HttpRequest, campaign_id: int, key: str, variant_key: str = "") -> HttpResponse:
    gm = gm_of(request, campaign_id)
    listed = _listed(gm, "effects", key)
    if variant_key and variant_key not in listed.variants:
        raise Http404
    if old := listed.variants.get(variant_key):
        form = EntryForm(posted(request), VARIANT, listed.book, dict(old), version_of(old))
    else:
        start = dict(listed.entry) | {"name": None, "description": None}
        form = EntryForm(posted(request), VARIANT, listed.book, start)
    return _editor(
        request,
        gm,
        form,
        lambda fields, version, token: actions.set_variant(gm, key, variant_key, fields, version, token),
        _("Variant of %(name)s") % {"name": listed.entry.name},
        listed=listed,
        variant_key=variant_key,
    )


def _button(request: HttpRequest, gm: Member, act: Callable[[FormToken], object]) -> HttpResponse:
    form = Form(request.POST)
    return submit(request, form, lambda data, token: act(token), title=_("House rules"), back=_index(gm))


@require_POST
def press(
    request: HttpRequest, campaign_id: int, table: str, key: str, action: Callable[..., LogEntry]
) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    if table not in HEADINGS:
        raise Http404
    return _button(request, gm, lambda token: action(gm, table, key, token))


@require_POST
def remove_variant(request: HttpRequest, campaign_id: int, key: str, variant_key: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return _button(request, gm, lambda token: actions.remove_variant(gm, key, variant_key, token))
