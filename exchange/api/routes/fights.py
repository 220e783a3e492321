from typing import Annotated, Literal
from uuid import UUID

from django.http import Http404
from ninja import Router
from pydantic import Field

from campaign.access import member_of
from exchange.api.fields import Creatures, Flag, Given, Id, Key, PathId, whole
from exchange.api.gate import Call
from exchange.api.outcomes import play
from exchange.api.replies.table import Fight, Outcome
from exchange.api.routes.monsters import MonsterId
from sessions.actions import fights, scenes, turns
from sessions.roster import Roster

router = Router(tags=["Fights"])
_FIGHT = "/campaigns/{campaign_id}/fight"
_COMBATANT = _FIGHT + "/creatures/{creature_id}"


class Arrivals(Given):
    """Any of: creatures that exist, those of a prepared encounter, and `count` new ones of a monster."""

    creature_ids: Creatures = []
    encounter_id: Id | None = None
    monster_id: MonsterId | None = Field(None, examples=["vatte"])
    count: Annotated[int, whole(1, fights.MAX_COMBATANTS)] = 1
    in_bands: Flag = Field(True, description="Like monsters share one initiative.")
    hidden: Flag = Field(False, description="The players do not know of the monsters.")

    def for_action(self) -> fights.Arrivals:
        return fights.Arrivals(
            self.creature_ids,
            self.encounter_id,
            self.monster_id or "",
            self.count,
            self.in_bands,
            self.hidden,
        )


class NewFight(Arrivals):
    surprised: Literal["party", "monsters"] | None = None
    players_roll: Flag = Field(False, description="The fight waits for the players' initiative.")


class TurnEnd(Given):
    turn: Key = Field(description="The fight's `turn`, so that two who end it at once end only that one.")


@router.get(_FIGHT, response=Fight)
def get_fight(request: Call, campaign_id: PathId) -> Fight:
    """404 when none is going on."""
    if fight := Fight.of(Roster(member_of(request, campaign_id))):
        return fight
    raise Http404


@router.post(_FIGHT, response=Outcome)
def start_fight(request: Call, campaign_id: PathId, body: NewFight) -> Outcome:
    """For a GM. Initiative is rolled."""
    return play(
        request,
        campaign_id,
        lambda by, token: fights.start_fight(
            by, body.for_action(), token, surprised=body.surprised or "", players_roll=body.players_roll
        ),
    )


@router.post(_FIGHT + "/next-turn", response=Outcome)
def next_turn(request: Call, campaign_id: PathId, body: TurnEnd) -> Outcome:
    """End your own turn, or as a GM anyone's."""
    return play(request, campaign_id, lambda by, token: turns.next_turn(by, body.turn, token))


@router.post(_FIGHT + "/end", response=Outcome)
def end_fight(request: Call, campaign_id: PathId) -> Outcome:
    """For a GM."""
    return play(request, campaign_id, scenes.end_fight)


@router.post(_FIGHT + "/creatures", response=Outcome)
def join_fight(request: Call, campaign_id: PathId, body: Arrivals) -> Outcome:
    """A player may bring their own characters, and a GM anyone."""
    return play(request, campaign_id, lambda by, token: fights.join_fight(by, body.for_action(), token))


@router.post(_COMBATANT + "/leave", response=Outcome)
def leave_fight(request: Call, campaign_id: PathId, creature_id: UUID) -> Outcome:
    """For a GM: take it out of the order."""
    return play(request, campaign_id, lambda by, token: fights.leave_fight(by, creature_id, token))


@router.post(_COMBATANT + "/flee", response=Outcome)
def flee(request: Call, campaign_id: PathId, creature_id: UUID) -> Outcome:
    """For a GM."""
    return play(request, campaign_id, lambda by, token: fights.set_fled(by, [creature_id], True, token))


@router.post(_COMBATANT + "/return", response=Outcome)
def return_to_fight(request: Call, campaign_id: PathId, creature_id: UUID) -> Outcome:
    """For a GM: one who has fled comes back."""
    return play(request, campaign_id, lambda by, token: fights.set_fled(by, [creature_id], False, token))


@router.post(_COMBATANT + "/hide", response=Outcome)
def hide_creature(request: Call, campaign_id: PathId, creature_id: UUID) -> Outcome:
    """For a GM: a monster and its band go out of the players' sight."""
    return play(request, campaign_id, lambda by, token: fights.set_hidden(by, creature_id, True, token))


@router.post(_COMBATANT + "/show", response=Outcome)
def show_creature(request: Call, campaign_id: PathId, creature_id: UUID) -> Outcome:
    """For a GM: a hidden monster and its band appear."""
    return play(request, campaign_id, lambda by, token: fights.set_hidden(by, creature_id, False, token))
