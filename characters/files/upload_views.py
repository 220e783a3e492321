"""Uploading a character file, and the GM's answer."""

from base64 import b64decode

from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_of, member_of, require_player
from campaign.models import Member
from campaign.submit import posted, submit
from characters.files import uploads
from characters.files.forms import DeclineForm, UploadForm
from characters.models import Character
from characters.models.uploads import Upload
from common import pictures
from common.fields import Form
from common.heavy_work import heavy
from rules.character import choices
from rules.character.build import Choice
from rules.character.vitals import fold
from rules.character_file.wounds import events_for
from rules.gear import money
from rules.tables import house


@heavy("POST")
def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    return submit(
        request,
        UploadForm(posted(request), request.FILES or None),
        lambda data, token: uploads.upload_character(member, data["file"], token),
        title=_("Upload a character"),
        back=member.campaign.get_absolute_url(),
        then=Upload.get_absolute_url,
        template="characters/files/upload.html",
        context={"member": member},
    )


def _fetched(request: HttpRequest, campaign_id: int, upload_id: int) -> tuple[Member, Upload | None]:
    """None if it has been approved or removed, which can happen while its page is open."""
    member = member_of(request, campaign_id)
    found = member.campaign.uploads.filter(pk=upload_id).first()
    if found and not (member.is_gm or found.uploader_id == member.pk):
        raise PermissionDenied(_("Only its uploader or a game master may see an uploaded file."))
    return member, found


@require_safe
def review(request: HttpRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    member, found = _fetched(request, campaign_id, upload_id)
    if not found:
        return render(request, "characters/files/upload_gone.html", {"member": member})
    review = uploads.review_of(found, member.campaign)
    party = Character.objects.with_sheets().filter(campaign=member.campaign)
    context = {
        "member": member,
        "upload": {
            "pk": found.pk,
            "by": found.uploader.name,
            "is_mine": found.uploader_id == member.pk,
            "declined": found.declined,
            "reason": found.reason,
            "ignored_keys": found.ignored_keys,
        },
        "review": review,
        "vitals": fold(events_for(review.claim.details.wounds, review.unhurt), review.unhurt),
        "most_points": party.aggregate(most=Max("points_received"))["most"] if member.is_gm else None,
        "decline_form": DeclineForm(),
        "kinds": house.KINDS,
        "Choice": Choice,
        "name_of": choices.name_of,
        "in_coins": money.written,
    }
    return render(request, "characters/files/upload_review.html", context)


@require_safe
@never_cache
def portrait(request: HttpRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    member, found = _fetched(request, campaign_id, upload_id)
    image = found and uploads.review_of(found, member.campaign).claim.details.portrait
    if not image:
        raise Http404
    return HttpResponse(b64decode(image), content_type=pictures.CONTENT_TYPE)


@require_POST
def approve(request: HttpRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: uploads.approve_upload(gm, upload_id, token),
        title=_("Approve"),
        back=gm.campaign.get_absolute_url(),
        then=Character.get_absolute_url,
    )


@require_POST
def decline(request: HttpRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    party = gm.campaign.get_absolute_url()
    return submit(
        request,
        DeclineForm(request.POST),
        lambda data, token: uploads.decline_upload(gm, upload_id, data["reason"], token),
        title=_("Decline"),
        back=party,
        then=lambda entry: party,
    )


@require_POST
def withdraw(request: HttpRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    party = member.campaign.get_absolute_url()
    return submit(
        request,
        Form(request.POST),
        lambda data, token: uploads.withdraw_upload(member, upload_id, token),
        title=_("Remove the file"),
        back=party,
        then=lambda entry: party,
    )


_UPLOAD = "campaigns/<int:campaign_id>/uploads/<int:upload_id>/"
routes = [
    path("campaigns/<int:campaign_id>/uploads/new/", upload, name="upload"),
    path(_UPLOAD, review, name="review_upload"),
    path(_UPLOAD + "portrait/", portrait, name="upload_portrait"),
    path(_UPLOAD + "approve/", approve, name="approve_upload"),
    path(_UPLOAD + "decline/", decline, name="decline_upload"),
    path(_UPLOAD + "withdraw/", withdraw, name="withdraw_upload"),
]
