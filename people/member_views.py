"""Members, campaigns and accounts. These pages have no socket, since what they do may close it."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from campaign.access import gm_of, member_of
from campaign.actions import archiving
from campaign.change import FormToken
from campaign.models import Member
from campaign.submit import posted, submit
from common.fields import Form
from people import accounts, membership
from people.forms import AccountDeletionForm, RemovalForm, RoleForm


def _members_page(campaign_id: int) -> str:
    return reverse("campaign:members", args=[campaign_id])


def _seat(gm: Member, member_id: int) -> Member:
    return get_object_or_404(gm.campaign.members.select_related("user"), pk=member_id)


@require_safe
def member(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    seat = _seat(gm, member_id)
    context = {
        "member": gm,
        "seat": seat,
        "role_form": RoleForm(initial={"role": seat.role}),
        "removal_form": RemovalForm(member=seat),
    }
    return render(request, "people/member.html", context)


@require_POST
def change_role(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        RoleForm(request.POST),
        lambda data, token: membership.change_role(gm, member_id, data["role"], token),
        title=_("Role"),
        back=_members_page(campaign_id),
    )


@require_POST
def hand_over(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: membership.hand_over(gm, member_id, token),
        title=_("Hand over the campaign"),
        back=_members_page(campaign_id),
    )


@require_POST
def remove(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        RemovalForm(request.POST, member=_seat(gm, member_id)),
        lambda data, token: membership.remove(
            gm, member_id, data.get("characters", membership.Orphans.TO_THE_GM), token
        ),
        title=_("Remove from the campaign"),
        back=_members_page(campaign_id),
    )


def leave(request: HttpRequest, campaign_id: int) -> HttpResponse:
    leaver = member_of(request, campaign_id)
    return submit(
        request,
        Form(posted(request)),
        lambda data, token: membership.leave(leaver, token),
        title=_("Leave the campaign"),
        back=_members_page(campaign_id),
        then=lambda entry: "/",
        template="people/leave.html",
        context={"member": leaver, "is_only_gm": membership.is_only_gm(leaver)},
    )


@require_POST
def set_archived(request: HttpRequest, campaign_id: int, archived: bool) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    action = archiving.archive if archived else archiving.reopen
    return submit(
        request,
        Form(request.POST),
        lambda data, token: action(gm, token),
        title=gm.campaign.name,
        back=gm.campaign.get_absolute_url(),
    )


def delete_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(posted(request)),
        lambda data, token: archiving.delete_campaign(gm, token),
        title=_("Delete the campaign"),
        back=reverse("home:settings", args=[campaign_id]),
        then=lambda entry: "/",
        template="people/delete_campaign.html",
        context={"member": gm},
    )


@require_POST
def restore_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seats = Member.with_former.filter(left_at=None)
    seat = get_object_or_404(seats, campaign=campaign_id, user=request.user.pk)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: archiving.restore_campaign(seat, token),
        title=_("Restore"),
        back="/",
    )


@sensitive_post_parameters("password")
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)

    def act(data: object, token: FormToken) -> None:
        accounts.delete_account(user)
        logout(request)
        messages.success(request, _("Your account is deleted."))

    return submit(
        request,
        AccountDeletionForm(posted(request), user=user),
        act,
        title=_("Delete the account"),
        back=reverse("accounts:settings"),
        then=lambda nothing: "/",
        template="people/delete_account.html",
        context={"needed_in": accounts.campaigns_that_need(user)},
    )
