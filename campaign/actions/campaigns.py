"""Founding a campaign, and its settings and clock."""

from django.db import transaction

from accounts.models import User
from campaign import quotas
from campaign.change import CampaignChange, FormToken
from campaign.models import Campaign, LogEntry, LogKind, Member, Role, TimePassed
from rules.options import Options
from rules.text import Text


def create_campaign(
    founder: User, name: str, description: str = "", options: Options | None = None, token: FormToken = None
) -> Campaign:
    """Anyone may, and becomes its GM."""
    fields = {"name": name, "description": description, "stored_options": (options or Options()).model_dump()}
    with transaction.atomic():
        if token:
            campaign, is_new = Campaign.objects.get_or_create(creation_token=token, defaults=fields)
        else:
            campaign, is_new = Campaign.objects.create(**fields), True
        if is_new:
            quotas.give_to(founder, campaign)
            gm = Member.objects.create(campaign=campaign, user=founder, role=Role.GM)
            CampaignChange(gm).log(
                LogKind.CAMPAIGN_CREATED, Text("Founded the campaign", "Grundade kampanjen")
            )
    return campaign


def store_settings(changing: CampaignChange, name: str, description: str, options: Options) -> LogEntry:
    campaign = changing.campaign
    campaign.name, campaign.description = name, description
    campaign.options, campaign.stored_options = options, options.model_dump()
    campaign.save(update_fields=["name", "description", "stored_options"])
    changing.notify("campaign")
    return changing.log(
        LogKind.SETTINGS, Text("Changed the campaign's settings", "Ändrade kampanjens inställningar")
    )


def advance_clock(changing: CampaignChange, entry: LogEntry, rounds: int) -> None:
    TimePassed.objects.create(entry=entry, rounds=rounds)
    changing.campaign.rounds_passed += rounds
    changing.campaign.save(update_fields=["rounds_passed"])
    changing.notify("campaign")
