"""The evening, its scenes, and what lasts for a time."""

from typing import Annotated, Self

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pydantic import Field, model_validator

from campaign.change import FormToken
from campaign.models import Member
from characters.vitals import rests
from common.inputs import Ask, Flag, Given, Id, text
from rules.play.conditions import condition, known_conditions
from rules.text import Refused, Text
from sessions.models import GameSession
from sessions.models.table import MAX_TITLE
from sessions.play import gm_overrides, scenes
from sessions.play.table_access import TableAccess
from table.actions.declaring import Actions, OwnPage
from table.actions.fields import Choices, Modifier, Rounds, TickedCreatures

actions = Actions()
Title = Annotated[str, text(MAX_TITLE)]
_BOTH_OR_NEITHER = Text(
    "Give both what is changed and by how much, or neither.",
    "Ange både vad som ändras och hur mycket, eller inget av dem.",
)


class SessionStart(Given):
    title: Annotated[Title, Ask(_("Title (optional)"))] = ""
    session_id: Id | None = Field(None, description="A planned session. Leave it out for a new one.")


# The API answers these two with the game session, and so has operations of its own around them.
@actions.add("start-session/", for_gm=True)
def start_session(by: Member, token: FormToken, given: SessionStart) -> GameSession:
    return scenes.start_session(by, given.title, token, planned_id=given.session_id)


@actions.add(
    "end-session/",
    for_gm=True,
    then=lambda session: reverse("sessions:wrap_up", args=[session.campaign_id, session.pk]),
)
def end_session(by: Member, token: FormToken) -> GameSession:
    return scenes.end_session(by, token)


@actions.add("close-scene/", "/close-scene", for_gm=True, is_an_ending=True)
def close_scene(by: Member, token: FormToken) -> None:
    """For a GM. Its rolls are then closed to fate."""
    scenes.close_scene(by, token)


class Rest(Given):
    let_die: Flag = Field(False, description="Go on even if the dying then die.")


@actions.add(None, "/rest", for_gm=True)
def rest(by: Member, token: FormToken, given: Rest) -> None:
    """For a GM: the party rests for ten minutes."""
    rests.rest(by, token, let_die=given.let_die)


@actions.add(None, "/new-day", for_gm=True)
def new_day(by: Member, token: FormToken, given: Rest) -> None:
    """For a GM."""
    rests.new_day(by, token, let_die=given.let_die)


class Time(Rest):
    rounds: Rounds


@actions.add(
    "pass-time/",
    "/pass-time",
    for_gm=True,
    own_page=OwnPage(_("Let time pass"), _("Let time pass"), remembers="rounds_0 rounds_1"),
)
def pass_time(by: Member, token: FormToken, given: Time) -> None:
    """For a GM."""
    rests.let_time_pass(by, given.rounds, token, let_die=given.let_die)


def _numbers(table: TableAccess) -> Choices:
    return [(None, "–"), *table.campaign.book.numbers.items()]


_CONDITIONS = [(None, _("One of your own")), *((key, each.name) for key, each in known_conditions().items())]


class NewCondition(Given):
    creature_ids: TickedCreatures
    key: Annotated[str, Ask(_("Condition"), choices=_CONDITIONS)] = ""
    name: Annotated[str, text(60), Ask(_("Name"), _("Needed only for one of your own."))] = ""
    rounds: Annotated[Rounds | None, Ask(_("How long (optional)"))] = None
    number: Annotated[str, Ask(_("Changes (optional)"), choices=_numbers)] = ""
    modifier: Modifier = 0
    helpless: Annotated[Flag, Ask(_("Cannot act meanwhile"))] = False

    @model_validator(mode="after")
    def _has_both_or_neither(self) -> Self:
        if not (self.key or self.name):
            raise ValueError from Refused(
                Text("Choose a condition, or give it a name.", "Välj ett tillstånd, eller ge det ett namn.")
            )
        if bool(self.number) != bool(self.modifier):
            raise ValueError from Refused(_BOTH_OR_NEITHER)
        return self


@actions.add(
    "condition/",
    for_gm=True,
    own_page=OwnPage(
        _("Condition"), _("Save"), remembers="key name rounds_0 rounds_1 number modifier helpless"
    ),
)
def add_condition(by: Member, token: FormToken, given: NewCondition) -> None:
    bonus = (given.number, given.modifier) if given.number else None
    lasting = condition(given.key, Text.same(given.name), given.rounds, bonus, helpless=given.helpless)
    gm_overrides.add_condition(by, given.creature_ids, lasting, token)
