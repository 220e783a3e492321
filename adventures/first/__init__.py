"""The first adventure. Each language has the `adventure.json` of an ordinary adventure file."""

import json
from importlib.resources import files

from adventures.actions.founding import found_adventure
from adventures.actions.running import run_adventure, show_place
from adventures.models import Adventure
from adventures.outline import Outline
from campaign.actions.invitations import invite
from campaign.change import FormToken, gm_change
from campaign.models import Member, Role
from rules.text import Text

_DOCUMENT = Text("en.json", "sv.json")
_INVITED_FOR_DAYS = 7


def first_document() -> bytes:
    return files(__name__).joinpath(str(_DOCUMENT)).read_bytes()


def add_first_adventure(actor: Member, token: FormToken = None) -> Adventure:
    document = {
        key: value for key, value in json.loads(first_document()).items() if key not in ("format", "version")
    }
    return found_adventure(actor, Outline.model_validate(document), token)


def begin_first_adventure(actor: Member, token: FormToken = None) -> Adventure:
    """Its first place is on the stage, and the GM's table shows an invitation."""
    with gm_change(actor, token) as changing:
        gm = changing.actor
        adventure = add_first_adventure(gm)
        run_adventure(gm, adventure.pk)
        show_place(gm, adventure.places.all()[0].pk)
        invite(gm, Role.PLAYER, _INVITED_FOR_DAYS, on_stage=True)
        return adventure
