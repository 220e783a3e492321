from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import member_of
from campaign.fields import Form
from campaign.models import LogEntry
from campaign.pictures import CONTENT_TYPE
from campaign.submit import submit
from journal.access import Right, page_of, pictures_of
from journal.actions.pictures import add_picture
from journal.forms import PictureForm


@require_safe
def picture(request: HttpRequest, campaign_id: int, page_id: int, picture_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    found = get_object_or_404(pictures_of(member, page_of(member, page_id)), pk=picture_id)
    # A picture never changes, but the browser asks each time, since the right to see it may end.
    etag = f'"{found.pk}"'
    response = get_conditional_response(request, etag) or HttpResponse(bytes(found.image), CONTENT_TYPE)
    response["ETag"] = etag
    patch_cache_control(response, private=True, no_cache=True)
    return response


@require_POST
def add(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id, Right.EDIT)
    return submit(
        request,
        PictureForm(request.POST, request.FILES, member=member),
        lambda data, token: add_picture(
            member, page, data["picture"], data["caption"], data.get("gm_only", False), token
        ),
        title=_("Add a picture"),
        back=page.get_absolute_url(),
    )


@require_POST
def change(
    request: HttpRequest, campaign_id: int, page_id: int, picture_id: int, action: Callable[..., LogEntry]
) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id, Right.EDIT)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: action(member, page, picture_id, token),
        title=page.title,
        back=page.get_absolute_url(),
    )
