from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.access import gm_of, member_of, require_player
from campaign.change import FormToken
from campaign.conflicts import Conflict
from campaign.fields import Form
from campaign.models import LogEntry
from campaign.submit import posted, submit
from journal.access import Right, page_of, versions_of
from journal.actions import deletion, sharing, writing
from journal.drafts import Draft, Settlement
from journal.forms import EditForm, NewPageForm, SharingForm, TextsForm
from journal.links import Directory
from journal.models import Audience, Kind
from journal.reading import reading_of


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
    page = page_of(member, page_id, Right.EDIT)
    saved = Draft.of(page, member)
    form = EditForm(posted(request), member=member, initial=asdict(saved) | {"version": saved.version})
    conflict: dict[str, str] = {}

    def act(data: dict[str, Any], token: FormToken) -> LogEntry | None:
        # After a conflict, the button that was pressed holds the version that the writer was shown.
        seen = request.POST.get("keep_both") or request.POST.get("replace")
        settlement = Settlement(seen, "keep_both" in request.POST) if seen else None
        try:
            return writing.edit_page(member, page, form.draft, data["version"], settlement, token)
        except Conflict as clash:
            conflict.update(text=clash.saved, version=clash.version)
            raise

    return submit(
        request,
        form,
        act,
        title=_("Edit the page"),
        back=page.get_absolute_url(),
        template="journal/edit.html",
        context={
            "member": member,
            "preview_url": reverse("journal:preview", args=[campaign_id, page_id]),
            "form_extra": "conflict.html",
            "conflict": conflict,
        },
    )


@require_POST
def preview(request: HttpRequest, campaign_id: int, page_id: int | None = None) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    page = None if page_id is None else page_of(member, page_id, Right.EDIT)
    form = TextsForm(request.POST, member=member)
    reading = reading_of(Draft("", **form.cleaned_data), Directory(member), page) if form.is_valid() else None
    return render(request, "journal/preview.html", {"reading": reading, "form": form})


@require_POST
def share(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id, Right.MANAGE)
    form = SharingForm(request.POST, member=member)
    return submit(
        request,
        form,
        lambda data, token: sharing.share_page(member, page, form.sharing, token),
        title=page.title,
        back=page.get_absolute_url(),
    )


@require_POST
def reveal(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    page = page_of(gm, page_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: sharing.reveal_page(gm, page, token),
        title=page.title,
        back=page.get_absolute_url(),
    )


@require_POST
def restore_version(request: HttpRequest, campaign_id: int, page_id: int, version_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id, Right.EDIT)
    version = get_object_or_404(versions_of(member), page=page, pk=version_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: writing.restore_version(member, version, token),
        title=page.title,
        back=page.get_absolute_url(),
        then=lambda entry: page.get_absolute_url(),
    )


@require_POST
def delete(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id, Right.MANAGE)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: deletion.delete_page(member, page, token),
        title=page.title,
        back=page.get_absolute_url(),
        then=lambda entry: reverse("journal:deleted", args=[campaign_id]),
    )


@require_POST
def restore(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    return submit(
        request,
        Form(request.POST),
        lambda data, token: deletion.restore_page(member, page_id, token),
        title=_("Deleted pages"),
        back=reverse("journal:deleted", args=[campaign_id]),
        then=lambda entry: reverse("journal:page", args=[campaign_id, page_id]),
    )
