"""The page of links to what has no tab of its own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import member_of


@require_safe
def more(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return render(request, "overview/more.html", {"member": member_of(request, campaign_id)})
