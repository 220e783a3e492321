from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from markupsafe import Markup

from accounts.actions import sign_up
from accounts.addresses import site_url
from accounts.forms import SignUpForm
from accounts.models import User
from accounts.rates import WRONG_INVITATIONS, TooOften, address_of
from campaign.access import gm_of, member_of
from campaign.actions import invitations
from campaign.change import FormToken
from campaign.forms import InvitationForm
from campaign.hidden import text_for
from campaign.models import Invitation, Member, Role
from campaign.submit import posted, submit
from common.fields import Form


@dataclass(frozen=True)
class _Link:
    invitation: Invitation
    url: str

    @property
    def qr_code(self) -> Markup:
        code = segno.make(self.url, micro=False)
        return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code")))


@require_safe
def members(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    campaign = member.campaign
    seats = campaign.members.select_related("user").prefetch_related("characters")
    context = {
        "member": member,
        "members": seats.order_by("role", "user__username"),
    }
    if member.is_gm:
        address = site_url(request)
        open_ones = invitations.standing_invitations(member).select_related("seat__user").order_by("-id")
        context |= {
            "form": InvitationForm(),
            "links": [_Link(invitation, address + invitation.get_absolute_url()) for invitation in open_ones],
            "only_this_computer": urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"),
        }
    return render(request, "campaign/members.html", context)


@require_safe
@never_cache
def qr_code(request: HttpRequest, campaign_id: int, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(
        invitations.standing_invitations(gm_of(request, campaign_id)), pk=invitation_id
    )
    response = HttpResponse(content_type="image/png")
    code = segno.make(site_url(request) + invitation.get_absolute_url(), micro=False)
    code.save(response, kind="png", scale=8, border=2)  # type: ignore[arg-type]
    return response


def invite(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        InvitationForm(posted(request)),
        lambda data, token: invitations.invite(gm, data["role"], data["days"], token),
        title=_("Invite"),
        back=reverse("campaign:members", args=[campaign_id]),
    )


@require_POST
def revoke(request: HttpRequest, campaign_id: int, invitation_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: invitations.revoke(gm, invitation_id, token),
        title=_("Revoke"),
        back=reverse("campaign:members", args=[campaign_id]),
    )


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A newcomer makes an account and joins in one step."""
    try:
        invitation = _invitation(code, address_of(request))
    except TooOften as refusal:
        page = {"title": _("Too many tries"), "advice": str(refusal.reason)}
        return render(request, "errors/page.html", page, status=429)
    user = request.user if isinstance(request.user, User) else None
    own = invitation.campaign.members.filter(user=user).first() if invitation and user else None
    if invitation and own and invitation.seat_id in (None, own.pk):
        return redirect(invitation.campaign)
    if not invitation or not invitation.is_open:
        advice = _("It may have expired or been revoked. Ask your game master for a new one.")
        page = {"title": _("The invitation does not work"), "advice": advice}
        return render(request, "errors/page.html", page, status=404)

    sign_up_form = SignUpForm(posted(request))

    def act(data: object, token: FormToken) -> Member:
        if user:
            return invitations.join(user, invitation)
        return invitations.join_as_newcomer(lambda: sign_up(request, sign_up_form), invitation)

    return submit(
        request,
        Form(posted(request)) if user else sign_up_form,
        act,
        title=invitation.campaign.name,
        back="/",
        then=lambda member: member.campaign.get_absolute_url() if invitation.seat_id else _first_page(member),
        template="campaign/join.html",
        context={
            "role": invitation.get_role_display(),
            "description": text_for(None, invitation.campaign.description),
            "seat": invitation.seat and invitation.seat.name,
        },
    )


def _invitation(code: str, address: str) -> Invitation | None:
    WRONG_INVITATIONS.check(address)
    invitation = Invitation.objects.select_related("campaign").filter(code=code).first()
    if not invitation:
        WRONG_INVITATIONS.count(address)
    return invitation


def _first_page(member: Member) -> str:
    name = "characters:heroes" if member.role == Role.PLAYER else "home:party"
    return reverse(name, args=[member.campaign_id])
