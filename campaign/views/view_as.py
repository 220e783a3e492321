"""A GM looks at the campaign as another member. `campaign.access.seen_as` makes it hold for every page."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.access import own_seat, require_gm, set_viewed, viewable_by
from campaign.models import Member
from campaign.submit import posted, submit
from common.fields import Form


class ViewAsForm(Form):
    member = forms.ModelChoiceField(Member.objects.none(), widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, gm: Member) -> None:
        super().__init__(posted(request))
        field = self.fields["member"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = viewable_by(gm)


def view_as(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = require_gm(own_seat(request, campaign_id))
    home = gm.campaign.get_absolute_url()
    return submit(
        request,
        ViewAsForm(request, gm),
        lambda data, token: set_viewed(request, campaign_id, data["member"]),
        title=_("View as a player"),
        back=home,
        template="campaign/view_as.html",
        context={"member": gm, "others": viewable_by(gm)},
    )


@require_POST
def stop(request: HttpRequest, campaign_id: int) -> HttpResponse:
    home = own_seat(request, campaign_id).campaign.get_absolute_url()
    return submit(
        request,
        Form(request.POST),
        lambda data, token: set_viewed(request, campaign_id, None),
        title=_("View as a player"),
        back=home,
    )
