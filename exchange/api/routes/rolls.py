from typing import Annotated
from uuid import UUID

from django.http import Http404
from ninja import Router
from pydantic import Field

from campaign.access import member_of, require_gm
from characters.forms.play import MAX_DAMAGE
from exchange.api.fields import (
    MAX_ID,
    Audience,
    Dc,
    Dice,
    Flag,
    Given,
    Key,
    Modifier,
    Name,
    PathId,
    Reason,
    SomeCreatures,
    WithFaces,
    WithReason,
    whole,
)
from exchange.api.gate import Call
from exchange.api.outcomes import card_with, play
from exchange.api.replies.table import Outcome, Roll
from rules import dice
from rules.text import Text
from sessions.actions import answers, attacks, chat, fate, trials
from sessions.roster import Roster

router = Router(tags=["Rolls"])
_CAMPAIGN = "/campaigns/{campaign_id}"
_ONE = _CAMPAIGN + "/rolls/{roll_id}"


class NewRoll(WithFaces):
    dice: Dice
    label: Reason = ""
    creature_id: UUID | None = None
    audience: Audience = "all"


class TestRequest(WithReason):
    creature_ids: SomeCreatures
    key: Key = Field(examples=["action.spot"])
    dc: Dc | None = None
    dc_secret: Flag = False
    modifier: Modifier = 0
    audience: Audience = "all"


class Side(Given):
    creature_id: UUID
    key: Key = Field(examples=["action.hide"])


class OpposedTest(Given):
    first: Side
    second: Side
    secret: Flag = False


class Danger(WithFaces):
    target_ids: SomeCreatures
    name: Name
    damage: Dice
    dc: Dc | None = Field(None, description="Of the cover save. Leave it out if there is none.")
    dc_secret: Flag = False
    half_on_save: Flag = False


class Reroll(WithFaces):
    creature_id: UUID = Field(description="Whose fate point it is: one of the roll's `fate`.")
    attempts: Annotated[int, whole(0, MAX_ID)] = Field(
        description="The roll's `attempts`, so that a late request costs nothing."
    )


class Ruling(WithReason):
    """With neither a total nor an outcome, the dice stand again."""

    total: Annotated[int, whole(-MAX_DAMAGE, MAX_DAMAGE)] | None = None
    success: Flag | None = None


@router.get(_ONE, response=Roll)
def get_roll(request: Call, campaign_id: PathId, roll_id: PathId) -> Roll:
    for card in card_with(Roster(member_of(request, campaign_id)), roll_id):
        for line in card.lines:
            if line.id == roll_id:
                return Roll.of(line)
    raise Http404


@router.post(_CAMPAIGN + "/rolls", response=Outcome)
def roll_dice(request: Call, campaign_id: PathId, body: NewRoll) -> Outcome:
    """Any dice, such as `2t6+1` or `3d6x10`."""
    return play(
        request,
        campaign_id,
        lambda by, token: chat.roll_dice(
            by,
            dice.parse(body.dice),
            Text.same(body.label),
            token,
            creature=body.creature_id or "",
            audience=body.audience,
            faces=body.faces,
        ),
    )


@router.post(_CAMPAIGN + "/test-requests", response=Outcome)
def request_test(request: Call, campaign_id: PathId, body: TestRequest) -> Outcome:
    """For a GM. Each player then answers their roll."""
    return play(
        request,
        campaign_id,
        lambda by, token: trials.request_test(
            by,
            body.creature_ids,
            body.key,
            token,
            dc=body.dc,
            dc_secret=body.dc_secret,
            modifier=body.modifier,
            audience=body.audience,
            reason=body.reason,
        ),
    )


@router.post(_CAMPAIGN + "/opposed-tests", response=Outcome)
def oppose(request: Call, campaign_id: PathId, body: OpposedTest) -> Outcome:
    """For a GM."""
    return play(
        request,
        campaign_id,
        lambda by, token: trials.oppose(
            require_gm(by),
            (body.first.creature_id, body.first.key),
            (body.second.creature_id, body.second.key),
            token,
            secret=body.secret,
        ),
    )


@router.post(_CAMPAIGN + "/dangers", response=Outcome)
def endanger(request: Call, campaign_id: PathId, body: Danger) -> Outcome:
    """For a GM: a trap, a fire or a rockfall."""
    return play(
        request,
        campaign_id,
        lambda by, token: attacks.endanger(
            by,
            body.target_ids,
            body.name,
            dice.parse(body.damage),
            token,
            dc=body.dc,
            dc_secret=body.dc_secret,
            half_on_save=body.half_on_save,
            faces=body.faces,
        ),
    )


@router.post(_ONE + "/answer", response=Outcome)
def answer_roll(request: Call, campaign_id: PathId, roll_id: PathId, body: WithFaces) -> Outcome:
    """Roll what is `unrolled`. A GM may for anyone."""
    return play(
        request, campaign_id, lambda by, token: answers.answer(by, roll_id, body.faces, token), roll_id
    )


@router.post(_ONE + "/keep", response=Outcome)
def keep_roll(request: Call, campaign_id: PathId, roll_id: PathId) -> Outcome:
    """Spend no hero point on what is `undecided`."""
    return play(request, campaign_id, lambda by, token: answers.keep(by, roll_id, token), roll_id)


@router.post(_ONE + "/boost", response=Outcome)
def boost_roll(request: Call, campaign_id: PathId, roll_id: PathId, body: WithFaces) -> Outcome:
    """Spend a hero point on it."""
    return play(
        request, campaign_id, lambda by, token: answers.boost(by, roll_id, body.faces, token), roll_id
    )


@router.post(_ONE + "/reroll", response=Outcome)
def reroll(request: Call, campaign_id: PathId, roll_id: PathId, body: Reroll) -> Outcome:
    """Spend a fate point. If it also affects another player, this asks, and a GM's own call allows it."""
    return play(
        request,
        campaign_id,
        lambda by, token: fate.reroll(by, roll_id, body.creature_id, body.attempts, body.faces, token),
        roll_id,
    )


@router.post(_ONE + "/decline", response=Outcome)
def decline_reroll(request: Call, campaign_id: PathId, roll_id: PathId) -> Outcome:
    """Turn down a request for a re-roll, or take back your own."""
    return play(request, campaign_id, lambda by, token: fate.decline(by, roll_id, token), roll_id)


@router.post(_ONE + "/offer", response=Outcome)
def offer_to_fate(request: Call, campaign_id: PathId, roll_id: PathId) -> Outcome:
    """For a GM: let those whom a hidden roll affects have it made again."""
    return play(request, campaign_id, lambda by, token: fate.offer(by, roll_id, token=token), roll_id)


@router.post(_ONE + "/overrule", response=Outcome)
def overrule_roll(request: Call, campaign_id: PathId, roll_id: PathId, body: Ruling) -> Outcome:
    """For a GM."""
    return play(
        request,
        campaign_id,
        lambda by, token: answers.overrule(
            by, roll_id, token, total=body.total, success=body.success, reason=body.reason
        ),
        roll_id,
    )
