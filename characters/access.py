"""Who may see and change a character."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.access import seen_as
from campaign.change import CampaignChange
from campaign.models import Member
from characters import loaders
from characters.advancement.news import news_of
from characters.models import Character
from rules.text import Refused, Text


class Right(IntEnum):
    GLANCE = 1  # name, portrait, level and state in words
    READ = 2
    EDIT = 3  # play it, as a borrower may
    OWN = 4  # decide what becomes of it
    OVERRULE = 5


def right_to(member: Member, character: Character) -> Right:
    if member.is_gm:
        return Right.OVERRULE
    if member.is_spectator:
        return Right.GLANCE
    if character.owner_id == member.pk:
        return Right.OWN
    if character.borrower_id == member.pk:
        return Right.EDIT
    return Right.READ if member.campaign.options.open_sheets else Right.GLANCE


def _checked(member: Member, character_id: int, needed: Right) -> Character:
    character = loaders.character_by_id.get_or_404(member.campaign_id, character_id)
    if right_to(member, character) < needed:
        advice = {
            Right.READ: _("This character's sheet is not open to you."),
            Right.EDIT: _("Only the character's player or a game master may do this."),
            Right.OWN: _("Only the character's own player or a game master may do this."),
            Right.OVERRULE: _("Only a game master may do this."),
        }
        raise PermissionDenied(advice[needed])
    return character


def load(
    changing: CampaignChange, character: Character, needed: Right = Right.EDIT, *, retired_too: bool = False
) -> Character:
    """For an action: the character as it is under the lock, if the actor has the right."""
    character = _checked(changing.actor, character.pk, needed)
    if character.retired_at and not retired_too:
        reason = Text(
            "{name} is in the hall of memory, and cannot change until the GM brings them back.",
            "{name} är i minnets sal och kan inte ändras förrän SL tar tillbaka figuren.",
        )
        raise Refused(reason.format(name=character.name))
    return character


@dataclass(frozen=True)
class CharacterAccess:
    """A member's request about one character."""

    member: Member
    character: Character

    @property
    def may_edit(self) -> bool:
        at_rest = self.character.retired_at or self.member.campaign.archived_at
        return not at_rest and right_to(self.member, self.character) >= Right.EDIT

    @property
    def is_keeper(self) -> bool:
        """Its own player or a GM, but no borrower."""
        return right_to(self.member, self.character) >= Right.OWN

    @property
    def plays_it(self) -> bool:
        return self.is_keeper and self.character.owner_id == self.member.pk

    @property
    def is_owner(self) -> bool:
        """In person, and so with a right to the private notes."""
        return self.plays_it and not self.member.viewed_by

    def context(self, **more: object) -> dict[str, Any]:
        """What templates/characters/base.html needs."""
        return {
            "member": self.member,
            "character": self.character,
            "sheet": self.character.sheet,
            "vitals": self.character.vitals,
            "may_edit": self.may_edit,
            "is_keeper": self.is_keeper,
            "may_shape": self.may_edit and self.is_keeper,
            "is_owner": self.is_owner,
            "news": news_of([self.character]) if self.plays_it and self.may_edit else [],
            **more,
        }


def access_to(request: HttpRequest, character_id: int, needed: Right) -> CharacterAccess:
    """For a view: 404 for an outsider, 403 for a member without the right."""
    member = seen_as(request, loaders.member_by_character.get_or_404(character_id, request.user.pk))
    return CharacterAccess(member, _checked(member, character_id, needed))
