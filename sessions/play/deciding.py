"""Letting the outcome be told of a roll that has waited for a hero point."""

from django.utils import timezone

from campaign.change import CampaignChange
from rolls.models import State
from sessions.play import loaders
from sessions.play.plays import AutoRoll, follow_through
from sessions.play.roll_visibility import RollVisibility, rolls_with_participants
from sessions.play.table_access import TableAccess


def auto_roll_after(visibility: RollVisibility) -> AutoRoll:
    """Whoever rolls real dice rolls the next ones too."""
    roller, latest = visibility.roller, visibility.roll.latest
    if latest and latest.typed:
        return AutoRoll(monsters=bool(roller and not roller.is_monster))
    return AutoRoll.of([roller] if roller else [])


def decide(changing: CampaignChange, visibility: RollVisibility) -> None:
    visibility.roll.state = State.DONE
    visibility.roll.save()
    visibility.roll.attempts.update(told_at=timezone.now())
    follow_through(changing, visibility.roll, auto_roll_after(visibility))


def keep_all_undecided(changing: CampaignChange) -> bool:
    """Whosever they are. Says whether there were any."""
    kept = False
    while found := loaders.first_undecided.first(changing.campaign.pk):
        roll = rolls_with_participants().get(pk=found[0])
        decide(changing, RollVisibility(TableAccess(changing.actor), roll))
        kept = True
    return kept
