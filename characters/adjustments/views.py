"""The GM's named bonuses and penalties."""

from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext as _

from campaign.change import FormToken
from campaign.models import LogEntry
from campaign.submit import posted, submit
from characters.access import CharacterAccess, Right, access_to
from characters.adjustments.actions import add_adjustment, end_adjustment
from characters.adjustments.forms import AdjustmentForm
from characters.posts import Data, character_post
from common.fields import Form


def adjust(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OVERRULE)
    return submit(
        request,
        AdjustmentForm(posted(request), here.member.campaign.book),
        lambda data, token: add_adjustment(here.member, here.character, token=token, **data),
        title=_("Bonus or penalty for %(name)s") % {"name": here.character.name},
        back=reverse("characters:manage", args=[character_id]),
    )


@character_post(Right.OVERRULE, Form)
def end(here: CharacterAccess, data: Data, token: FormToken, adjustment_id: int) -> LogEntry:
    return end_adjustment(here.member, here.character, adjustment_id, token)


routes = [
    path("characters/<int:character_id>/adjustments/", adjust, name="adjust"),
    path("characters/<int:character_id>/adjustments/<int:adjustment_id>/end/", end, name="end_adjustment"),
]
