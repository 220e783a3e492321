"""Changes that reach from a campaign into its characters."""

from campaign.actions.campaigns import store_settings
from campaign.change import FormToken, gm_change
from campaign.models import LogEntry, Member
from characters.advancement.hero_points import settle_hero_points
from characters.loaders import characters_of
from rules.options import Options


def change_settings(
    actor: Member, name: str, description: str, options: Options, token: FormToken = None
) -> LogEntry:
    with gm_change(actor, token) as changing:
        entry = store_settings(changing, name, description, options)
        for character in characters_of(changing.campaign):
            settle_hero_points(changing, character, character.build.level)
        return entry
