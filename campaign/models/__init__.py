from campaign.models.campaigns import Campaign, Cover, HouseRule
from campaign.models.log import Consequence, LogEntry, TimePassed, Undo, UsedToken
from campaign.models.log_kinds import LogKind
from campaign.models.members import Invitation, Member, Role
from campaign.models.tvs import Tv

__all__ = [
    "Campaign",
    "Consequence",
    "Cover",
    "HouseRule",
    "Invitation",
    "LogEntry",
    "LogKind",
    "Member",
    "Role",
    "TimePassed",
    "Tv",
    "Undo",
    "UsedToken",
]
