"""The party as one member may see it."""

from dataclasses import dataclass

from campaign.models import Member
from characters.access import Right, right_to
from characters.faces import Face, face_of
from characters.models import Character
from rules.text import Text


@dataclass(frozen=True)
class PartyCard:
    pk: int
    name: str
    player_name: str
    face: Face
    level: int
    state: str
    state_in_words: Text
    approved: bool
    claimable: bool
    is_mine: bool
    character: Character | None
    """None unless the viewer may read the sheet."""


def card_for(viewer: Member, character: Character) -> PartyCard:
    vitals = character.vitals
    return PartyCard(
        pk=character.pk,
        name=character.name,
        player_name=character.player_name,
        face=face_of(character),
        level=character.build.level,
        state=vitals.state,
        state_in_words=vitals.in_words,
        approved=character.approved,
        claimable=character.claimable,
        is_mine=viewer.pk in (character.owner_id, character.borrower_id),
        character=character if right_to(viewer, character) >= Right.READ else None,
    )
