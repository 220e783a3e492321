from dataclasses import asdict
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.access import gm_of, member_of, require_player
from campaign.change import FormToken
from campaign.edits import submit_edit
from campaign.receipts import Receipt
from campaign.submit import posted, submit
from campaign.submit_text import submit_contested
from journal.access import Right, page_even_if_deleted, page_of
from journal.actions import deletion, quests, sharing, writing
from journal.drafts import Draft
from journal.forms import NewPageForm, PageEditForm, PreviewForm, QuestForm, ReadersForm, TickForm
from journal.links import Directory
from journal.models import Audience, Kind, Version
from journal.reading import reading_of
from journal.views.taps import back_to, tap


def new(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    initial = {
        "title": request.GET.get("title", ""),
        "kind": request.GET.get("kind") or Kind.NOTE,
        "audience": Audience.GM if member.is_gm else Audience.ALL,
    }
    form = NewPageForm(posted(request), member=member, initial=initial)
    return submit(
        request,
        form,
        lambda data, token: writing.create_page(member, form.draft, form.sharing, token),
        title=_("New page"),
        back=reverse("journal:index", args=[campaign_id]),
        then=lambda page: page.get_absolute_url(),
        template="journal/edit.html",
        context={"member": member, "preview_url": reverse("journal:preview", args=[campaign_id])},
    )


def edit(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = (page_even_if_deleted if request.method == "POST" else page_of)(member, page_id, Right.EDIT)
    saved = Draft.of(page, member)
    form = PageEditForm(posted(request), member=member, initial=asdict(saved) | {"version": saved.version})
    return submit_contested(
        request,
        form,
        lambda data, token, settled: writing.edit_page(
            member, page, form.draft, data["version"], settled, token
        ),
        title=_("Edit the page"),
        back=back_to(page),
        template="journal/edit.html",
        context={"member": member, "preview_url": reverse("journal:preview", args=[campaign_id, page_id])},
    )


@require_POST
def preview(request: HttpRequest, campaign_id: int, page_id: int | None = None) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    page = None if page_id is None else page_of(member, page_id, Right.EDIT)
    form = PreviewForm(request.POST, member=member)
    reading = reading_of(Draft("", **form.cleaned_data), Directory(member), page) if form.is_valid() else None
    return render(request, "journal/preview.html", {"reading": reading, "form": form})


@require_POST
def share(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_even_if_deleted(member, page_id, Right.MANAGE)
    return submit_edit(
        request,
        campaign_id,
        lambda data: ReadersForm(data, member, page_even_if_deleted(member, page_id, Right.MANAGE)),
        lambda form, token: sharing.share_page(member, page, form.sharing, token),
        title=page.title,
        back=back_to(page),
    )


@require_POST
def reveal(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    page = page_even_if_deleted(gm, page_id, Right.MANAGE)
    return tap(request, page, lambda token: sharing.reveal_page(gm, page, token))


@require_POST
def restore_version(request: HttpRequest, campaign_id: int, page_id: int, version_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_even_if_deleted(member, page_id, Right.EDIT)
    act = partial(writing.restore_version, member, Version(pk=version_id, page=page))
    return tap(request, page, act, then=page.get_absolute_url())


@require_POST
def delete(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_even_if_deleted(member, page_id, Right.MANAGE)

    def act(token: FormToken) -> Receipt:
        entry = deletion.delete_page(member, page, token)
        return Receipt(entry.text, reverse("journal:restore", args=[campaign_id, page_id]))

    return tap(request, page, act, then=reverse("journal:deleted", args=[campaign_id]))


@require_POST
def restore(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    page = page_even_if_deleted(member, page_id, Right.MANAGE)
    return tap(request, page, partial(deletion.restore_page, member, page_id), then=page.get_absolute_url())


@require_POST
def tick(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_even_if_deleted(member, page_id, Right.EDIT)

    def act(data: dict[str, str], token: FormToken) -> None:
        part, box, state = data["box"].split(":")
        writing.tick(member, page, part, box, state == "on", token)

    return submit(request, TickForm(request.POST), act, title=page.title, back=back_to(page))


@require_POST
def set_quest(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    page = page_even_if_deleted(gm, page_id, Right.MANAGE)
    return submit(
        request,
        QuestForm(request.POST),
        lambda data, token: quests.set_quest(
            gm, page_id, token, state=data["state"] or None, reward=data["reward"]
        ),
        title=page.title,
        back=back_to(page),
    )
