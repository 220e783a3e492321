from typing import NamedTuple, Self

from campaign.models import Member


class Viewer(NamedTuple):
    """What a region knows of its viewer."""

    campaign_id: int
    is_gm: bool
    real_dice: bool
    live: bool
    """Without it the feed has no controls."""

    @classmethod
    def of(cls, member: Member) -> Self:
        campaign = member.campaign
        real_dice = member.is_gm or campaign.options.real_dice
        return cls(campaign.pk, member.is_gm, real_dice, not campaign.archived_at)
