from collections.abc import Callable
from functools import partial
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from campaign.access import gm_of, member_of, require_player
from campaign.actions import invitations
from campaign.change import FormToken
from campaign.models import Member
from campaign.receipts import Receipt
from campaign.snapshot import snapshot
from campaign.submit import posted, submit
from common.fields import Form
from common.heavy_work import Work, heavy, report_progress
from common.request_size import takes_body_of
from exchange.archive.bringing import bring_own_copy
from exchange.archive.chronicle import chronicle_markdown
from exchange.archive.exporting import export_campaign
from exchange.archive.format import MAX_BYTES
from exchange.archive.forms import ImportForm, OwnCopyForm
from exchange.archive.importing import import_campaign
from exchange.archive.ledger import ledger_csv
from exchange.archive.personal import export_own

_ROOM_FOR_THE_FORM = 100_000
_WHISPERS_AT_ONCE = 100


@require_safe
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return render(request, "exchange/export.html", {"member": member_of(request, campaign_id)})


@heavy("GET", Work.ARCHIVE)
@require_safe
@never_cache
def campaign(request: HttpRequest, campaign_id: int) -> FileResponse:
    return _zipped(gm_of(request, campaign_id), partial(export_campaign, progress=_report), "")


@heavy("GET", Work.ARCHIVE)
@require_safe
@never_cache
def own(request: HttpRequest, campaign_id: int) -> FileResponse:
    member = member_of(request, campaign_id)
    return _zipped(member, export_own, member.name)


@heavy("GET")
@require_safe
@never_cache
def ledger(request: HttpRequest, campaign_id: int) -> FileResponse:
    with snapshot(member_of(request, campaign_id)) as member:
        content = BytesIO(ledger_csv(member))
    return _download(member, content, _("Ledger"), "csv", "text/csv; charset=utf-8")


@heavy("GET")
@require_safe
@never_cache
def chronicle(request: HttpRequest, campaign_id: int) -> FileResponse:
    member = member_of(request, campaign_id)
    content = BytesIO(chronicle_markdown(member))
    return _download(member, content, _("Chronicle"), "md", "text/markdown; charset=utf-8")


def _report(table: str, done: int, total: int) -> None:
    report_progress(done, total)


def _zipped(member: Member, write: Callable[[Member, IO[bytes]], object], what: str) -> FileResponse:
    """Whole before the first byte is sent, so that a slow phone holds no snapshot open."""
    file = TemporaryFile()  # noqa: SIM115  The response closes it.
    write(member, file)
    file.seek(0)
    return _download(member, file, what, "zip", "application/zip")


def _download(member: Member, file: IO[bytes], what: str, suffix: str, content_type: str) -> FileResponse:
    name = slugify(f"{member.campaign.name} {what} {timezone.localdate()}", allow_unicode=True)
    return FileResponse(file, as_attachment=True, filename=f"{name}.{suffix}", content_type=content_type)


@heavy("POST", Work.ARCHIVE)
@takes_body_of(MAX_BYTES + _ROOM_FOR_THE_FORM)
def import_(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    return submit(
        request,
        ImportForm(posted(request), request.FILES or None),
        lambda data, token: import_campaign(user, data["file"], token, _report),
        title=_("Import a campaign"),
        back="/",
        then=lambda imported: reverse("campaign:members", args=[imported.pk]),
        template="exchange/import.html",
        context={"limit": MAX_BYTES // 10**9},
    )


@heavy("POST", Work.ARCHIVE)
@takes_body_of(MAX_BYTES + _ROOM_FOR_THE_FORM)
def bring(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))

    def act(data: dict[str, Any], token: FormToken) -> Receipt:
        brought = bring_own_copy(member, data["file"], token)
        said = [
            _("Brought here: notes for %(notes)s of your characters, and whispers: %(whispers)s.")
            % vars(brought)
            if brought.notes or brought.whispers
            else _("The copy holds no notes or whispers that are not here already.")
        ]
        if brought.not_yours:
            said.append(
                _("Left out, since you play nobody of that name here: %(names)s.")
                % {"names": ", ".join(brought.not_yours)}
            )
        return Receipt(" ".join(said))

    whispers = member.earlier_whispers.none() if member.viewed_by else member.earlier_whispers.all()
    return submit(
        request,
        OwnCopyForm(posted(request), request.FILES or None),
        act,
        title=_("Bring your notes and whispers"),
        back=request.path,
        template="exchange/bring.html",
        context={
            "member": member,
            "whispers": Paginator(whispers, _WHISPERS_AT_ONCE).get_page(request.GET.get("page")),
        },
    )


@require_POST
def invite_to_seat(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: invitations.invite_to_seat(gm, member_id, token),
        title=_("Invite"),
        back=reverse("campaign:members", args=[campaign_id]),
    )
