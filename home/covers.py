"""A campaign's cover picture. A new one gets a new row, and so a new address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from PIL import ImageOps

from campaign.access import gm_of, member_of
from campaign.change import FormToken, gm_change
from campaign.models import Cover, LogEntry, LogKind, Member
from campaign.submit import submit
from common import pictures
from common.fields import FileContent, Form
from common.heavy_work import heavy
from rules.text import Text

_SIZE = (1500, 500)
_A_YEAR = 365 * 24 * 3600


class CoverForm(Form):
    picture = FileContent(label=_("Picture"), limit=pictures.MAX_BYTES, accept=pictures.ACCEPT)


def set_cover(actor: Member, content: bytes | None, token: FormToken = None) -> LogEntry:
    """None removes it."""
    image = (
        None
        if content is None
        else pictures.encoded(ImageOps.fit(pictures.decoded(content, _SIZE[0]), _SIZE))
    )
    with gm_change(actor, token) as changing:
        Cover.objects.filter(campaign=changing.campaign).delete()
        if image:
            changing.require_room()
            Cover.objects.create(campaign=changing.campaign, image=image)
        changing.notify("party")
        return changing.log(LogKind.SETTINGS, Text("Changed the cover picture", "Bytte omslagsbild"))


def cover_ids(*campaign_ids: int) -> dict[int, int]:
    return dict(Cover.objects.filter(campaign__in=campaign_ids).values_list("campaign", "pk"))


@require_safe
def picture(request: HttpRequest, campaign_id: int, cover_id: int) -> HttpResponse:
    cover = get_object_or_404(Cover, campaign=member_of(request, campaign_id).campaign_id, pk=cover_id)
    response = HttpResponse(bytes(cover.image), content_type=pictures.CONTENT_TYPE)
    patch_cache_control(response, private=True, max_age=_A_YEAR)
    return response


@heavy("POST")
@require_POST
def change(request: HttpRequest, campaign_id: int, *, removes: bool = False) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST) if removes else CoverForm(request.POST, request.FILES),
        lambda data, token: set_cover(gm, data.get("picture"), token),
        title=str(_("Cover picture")),
        back=reverse("home:settings", args=[campaign_id]),
    )
