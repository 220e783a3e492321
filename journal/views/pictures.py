from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import member_of
from campaign.change import FormToken
from campaign.models import LogEntry
from campaign.receipts import Receipt
from campaign.submit import submit
from common.heavy_work import heavy
from common.pictures import CONTENT_TYPE
from journal.access import Right, page_even_if_deleted, page_of, pictures_of, restorable_pictures_of
from journal.actions.pictures import add_picture
from journal.forms import PictureForm
from journal.views.taps import back_to, tap


@require_safe
def picture(request: HttpRequest, campaign_id: int, page_id: int, picture_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id)
    shown = pictures_of(member, page).filter(pk=picture_id).first()
    found = shown or get_object_or_404(restorable_pictures_of(member, page), pk=picture_id)
    # A picture never changes, but the browser asks each time, since the right to see it may end.
    etag = f'"{found.pk}"'
    response = get_conditional_response(request, etag) or HttpResponse(bytes(found.image), CONTENT_TYPE)
    response["ETag"] = etag
    patch_cache_control(response, private=True, no_cache=True)
    return response


@heavy("POST")
@require_POST
def add(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_even_if_deleted(member, page_id, Right.EDIT)
    return submit(
        request,
        PictureForm(request.POST, request.FILES, member=member),
        lambda data, token: add_picture(
            member, page, data["picture"], data["caption"], data.get("gm_only", False), token
        ),
        title=_("Add a picture"),
        back=back_to(page),
    )


@require_POST
def change(
    request: HttpRequest,
    campaign_id: int,
    page_id: int,
    picture_id: int,
    action: Callable[..., LogEntry],
    undone_by: str = "",
) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_even_if_deleted(member, page_id, Right.EDIT)

    def act(token: FormToken) -> Receipt:
        entry = action(member, page, picture_id, token)
        text = _("The picture is back.") if entry.reverses_id else entry.text
        return Receipt(text, undone_by and reverse(undone_by, args=[campaign_id, page_id, picture_id]))

    return tap(request, page, act)
