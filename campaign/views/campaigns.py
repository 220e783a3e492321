from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.actions.campaigns import create_campaign
from campaign.forms import CampaignForm
from campaign.submit import posted, submit
from rules.options import Options


def create(request: HttpRequest) -> HttpResponse:
    founder = request.user
    assert isinstance(founder, User)
    form = CampaignForm(posted(request), initial=Options().model_dump())
    return submit(
        request,
        form,
        lambda data, token: create_campaign(founder, data["name"], data["description"], form.options, token),
        title=_("New campaign"),
        back="/",
        then=lambda campaign: campaign.get_absolute_url(),
        template="campaign/create.html",
    )
