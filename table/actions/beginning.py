"""A first evening: hints for the players, and the GM's invitation."""

from typing import Literal

from campaign.actions import invitations
from campaign.change import FormToken
from campaign.models import Member
from common.inputs import Given
from sessions.play import hints
from table.actions.declaring import Actions

actions = Actions()


class Hint(Given):
    hint: Literal["turn", "wound", "points"]


@actions.add("hint/")
def dismiss_hint(by: Member, token: FormToken, given: Hint) -> None:
    hints.dismiss_hint(by, given.hint, token)


@actions.add("invitation/hide/", for_gm=True)
def hide_invitation(by: Member, token: FormToken) -> None:
    invitations.take_off_stage(by, token)
