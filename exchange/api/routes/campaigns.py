from typing import Annotated, Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Query, Router

from campaign import models
from campaign.access import gm_of, member_of
from campaign.actions import campaigns, invitations
from campaign.change import locked
from campaign.models import LogKind
from campaign.models.campaigns import MAX_NAME
from common.inputs import Given, Key, PathId, text, whole
from exchange.api.fields import Role
from exchange.api.gate import Call
from exchange.api.paging import Page, Paging
from exchange.api.replies.campaigns import Account, Campaign, Invitation, LogEntry, Member
from home.actions import change_settings
from people import membership
from rules.options import Options

router = Router(tags=["Campaigns"])
ONE = "/campaigns/{campaign_id}"
_Name = Annotated[str, text(MAX_NAME, 1)]
_Description = Annotated[str, text(2000)]


class NewCampaign(Given):
    name: _Name
    description: _Description = ""
    options: Options = Options()


class CampaignChanges(Given):
    """What is left out stays as it is, also among the options."""

    name: _Name | None = None
    description: _Description | None = None
    options: Options | None = None


class MemberChanges(Given):
    role: Role


class NewInvitation(Given):
    role: Role = "player"
    days: Annotated[int, whole(1, 30)] = 7


class Acceptance(Given):
    code: Key


def log_page(paging: Paging, log: QuerySet[models.LogEntry]) -> Any:
    seen = log.select_related("actor__user", "subject__user", "reversal")
    return paging.of_rows(seen, LogEntry.of, newest=True)


@router.get("/me", response=Account)
def get_account(request: Call) -> Account:
    token = request.api_token
    return Account(name=request.user.name, token_name=token.name, read_only=token.read_only)


@router.get("/campaigns", response=Page[Campaign])
def list_campaigns(request: Call, paging: Query[Paging]) -> Any:
    return paging.of_rows(request.user.memberships.select_related("campaign"), Campaign.of)


@router.post("/campaigns", response={201: Campaign})
def create_campaign(request: Call, body: NewCampaign) -> Campaign:
    """You become its GM."""
    made = campaigns.create_campaign(
        request.user, body.name, body.description, body.options, request.form_token
    )
    return Campaign.of(member_of(request, made.pk))


@router.get(ONE, response=Campaign)
def get_campaign(request: Call, campaign_id: PathId) -> Campaign:
    return Campaign.of(member_of(request, campaign_id))


@router.patch(ONE, response=Campaign)
def change_campaign(request: Call, campaign_id: PathId, body: CampaignChanges) -> Campaign:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    with locked(campaign_id) as now:
        changed = body.options.model_dump(exclude_unset=True) if body.options else {}
        options = now.options.model_copy(update=changed)
        description = now.description if body.description is None else body.description
        change_settings(gm, body.name or now.name, description, options, request.form_token)
    return get_campaign(request, campaign_id)


@router.get(ONE + "/log", response=Page[LogEntry])
def list_log(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """For a GM: every change but the chat, newest first."""
    gm = gm_of(request, campaign_id)
    return log_page(paging, gm.campaign.log.seen_by(gm).exclude(kind=LogKind.MESSAGE))


@router.get(ONE + "/members", response=Page[Member])
def list_members(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    members = member_of(request, campaign_id).campaign.members
    return paging.of_rows(members.select_related("user"), Member.model_validate)


@router.patch(ONE + "/members/{member_id}", response=Member)
def change_member(request: Call, campaign_id: PathId, member_id: PathId, body: MemberChanges) -> Member:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    membership.change_role(gm, member_id, body.role, request.form_token)
    return Member.model_validate(gm.campaign.members.get(pk=member_id))


@router.delete(ONE + "/members/{member_id}", response={204: None})
def remove_member(request: Call, campaign_id: PathId, member_id: PathId) -> None:
    """For a GM, who takes over the member's characters."""
    membership.remove(gm_of(request, campaign_id), member_id, token=request.form_token)


@router.get(ONE + "/invitations", response=Page[Invitation])
def list_invitations(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """For a GM: those that are neither revoked nor expired."""
    rows = invitations.standing_invitations(gm_of(request, campaign_id))
    return paging.of_rows(rows, lambda row: Invitation.of(request, row))


@router.post(ONE + "/invitations", response={201: Invitation})
def create_invitation(request: Call, campaign_id: PathId, body: NewInvitation) -> Invitation:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    return Invitation.of(request, invitations.invite(gm, body.role, body.days, request.form_token))


@router.delete(ONE + "/invitations/{invitation_id}", response={204: None})
def revoke_invitation(request: Call, campaign_id: PathId, invitation_id: PathId) -> None:
    """For a GM."""
    invitations.revoke(gm_of(request, campaign_id), invitation_id, request.form_token)


@router.post("/invitations/accept", response=Campaign)
def accept_invitation(request: Call, body: Acceptance) -> Campaign:
    """Join a campaign. One who is a member already keeps their role."""
    seat = invitations.join(request.user, get_object_or_404(models.Invitation, code=body.code))
    return get_campaign(request, seat.campaign_id)
