"""The GM's page for the campaign's TVs."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.addresses import site_url
from campaign.access import gm_of
from campaign.actions import tvs
from campaign.models.tvs import paired_tvs
from campaign.submit import posted, submit
from common.fields import Form


class CodeForm(Form):
    code = forms.CharField(
        label=_("The code that the TV shows"),
        max_length=30,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


def pair(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    paired = (
        paired_tvs().filter(paired_by__campaign=campaign_id).select_related("paired_by__user").order_by("pk")
    )
    return submit(
        request,
        CodeForm(posted(request)),
        lambda data, token: tvs.pair(gm, data["code"], token),
        title=str(_("TV")),
        back=request.path,
        template="table/tv_pairing.html",
        context={
            "member": gm,
            "address": site_url(request) + reverse("table:tv").rstrip("/"),
            "tvs": [(each.pk, each.paired_by.name, each.since) for each in paired if each.paired_by],
        },
    )


@require_POST
def unpair(request: HttpRequest, campaign_id: int, tv_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: tvs.unpair(gm, tv_id, token),
        title=str(_("TV")),
        back=reverse("table:pair_tv", args=[campaign_id]),
    )
