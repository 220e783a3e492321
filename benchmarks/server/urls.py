from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from campaign.models import Campaign


def floor(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The least that a signed-in request can do: one query of its own, for one column of one row."""
    return HttpResponse(Campaign.objects.values_list("name", flat=True).get(pk=campaign_id))


urlpatterns = [path("floor/<int:campaign_id>/", floor), path("", include("dunkel.urls"))]
