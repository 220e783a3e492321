"""What explains itself to a new player, once."""

from accounts.models import User
from campaign.change import CampaignChange, FormToken, change
from campaign.models import Member
from characters.models import Creature


def hint_for(player: Member, hero: Creature, *, is_its_turn: bool = False) -> str:
    """One at a time, and none for a GM."""
    if player.is_gm or player.viewed_by or not (left := player.user.hints_left.split()):
        return ""
    vitals, options = hero.vitals, player.campaign.options
    due = {
        "turn": is_its_turn,
        "wound": vitals.life + vitals.stamina < vitals.maximum_life + vitals.maximum_stamina,
        "points": hero.points_received > options.starting_points,
    }
    return next((each for each in left if due.get(each)), "")


def dismiss_hint(actor: Member, hint: str, token: FormToken = None) -> None:
    with change(actor, token) as changing:
        put_away(changing, hint)


def put_away(changing: CampaignChange, hint: str) -> None:
    player = changing.actor
    if not player.is_gm and hint in (left := player.user.hints_left.split()):
        User.objects.filter(pk=player.user_id).update(
            hints_left=" ".join(each for each in left if each != hint)
        )
        changing.notify_only([player.pk], "table", "party")
