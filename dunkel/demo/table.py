"""The demo's group. Its people and their characters are made up."""

import secrets
from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import Group

from accounts.models import User, fold
from campaign.actions import invitations
from campaign.actions.campaigns import create_campaign
from campaign.models import Campaign, Member, Role
from characters.creation.actions import create_character
from characters.loaders import characters_of
from characters.models import Character
from rules.options import Options
from rules.terms import ATTRIBUTES

NAME = "Lindormens torn"
# Names prove nothing, since anyone may take them. These marks can be had in no other way.
TOKEN = UUID("00000000-0000-4000-8000-00000000de30")
GROUP = "demo"
_DESCRIPTION = "En demokampanj. Något har vaknat under det gamla tornet, och bönderna i Mörkdalen saknar får."


@dataclass(frozen=True)
class Table:
    gm: Member
    warrior: Character
    scout: Character
    """Made by free choice, with no archetype."""
    mage: Character
    priest: Character

    @property
    def campaign(self) -> Campaign:
        return self.gm.campaign

    @property
    def party(self) -> list[Character]:
        return [self.warrior, self.scout, self.mage, self.priest]

    def fresh(self, character: Character) -> Character:
        return characters_of(self.campaign).get(pk=character.pk)


def player_of(character: Character) -> Member:
    assert character.owner
    return character.owner


def set_table() -> Table:
    options = Options(hero_points=True, dying=True)
    campaign = create_campaign(demo_user("demo-sl"), NAME, _DESCRIPTION, options, TOKEN)
    gm = campaign.members.get()
    invitation = invitations.invite(gm, Role.PLAYER, days=7)

    def character(login: str, name: str, values: tuple[int, ...], archetype: str = "") -> Character:
        player = invitations.join(demo_user(login), invitation)
        return create_character(player, name, dict(zip(ATTRIBUTES, values, strict=True)), archetype=archetype)

    return Table(
        gm,
        warrior=character("demo-krigare", "Aslaug", (2, 2, 0, 0, -1, 0), "warrior"),
        scout=character("demo-spejare", "Björnulf", (-2, 1, 2, 0, 1, 1)),
        mage=character("demo-magiker", "Ärla", (-1, -1, 1, 3, 0, 1), "mage"),
        priest=character("demo-präst", "Broder Örjan", (1, 1, -1, 0, 2, 0), "priest"),
    )


def demo_user(name: str) -> User:
    """Never someone's real account, even if the name is taken."""
    if User.objects.filter(folded_name=fold(name)).exists():
        name += f"-{secrets.token_hex(2)}"
    user = User.objects.create_user(name)
    user.groups.add(Group.objects.get_or_create(name=GROUP)[0])
    return user
