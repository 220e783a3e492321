"""Asking for rolls, and what is done to one."""

from typing import Annotated, ClassVar
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from campaign.change import FormToken
from campaign.models import Member
from characters.gear.forms import Money
from characters.vitals.forms import MAX_DAMAGE
from common.inputs import MAX_JSON_ID, Ask, Flag, Given, PathId, one_of, whole
from rolls.models import Roll
from rules import dice
from rules.terms import BASE_DC, DANGERS
from rules.text import Refused, Text
from sessions.play import answers, chat, dangers, fate, trials
from sessions.play.roll_visibility import RollVisibility
from sessions.play.table_access import TableAccess
from table.actions import fields
from table.actions.declaring import ROLL, Actions, OwnPage
from table.actions.fields import (
    Audience,
    Dc,
    Description,
    Dice,
    Modifier,
    Name,
    Reason,
    SecretDc,
    Test,
    TickedCreatures,
    WithFaces,
    WithReason,
)

actions = Actions()
_API = "/rolls/{roll_id}"
_NO_OPPONENT = Text(
    "Choose an opponent and its test, or give a name.",
    "Välj en motståndare och dess test, eller skriv ett namn.",
)


class NewRoll(WithFaces):
    dice: Dice
    label: Reason = ""
    creature_id: UUID | None = None
    audience: Audience = "all"


@actions.add(None, "/rolls")
def roll_dice(by: Member, token: FormToken, given: NewRoll) -> None:
    """Any dice, such as `2t6+1` or `3d6x10`."""
    rolled, label, roller = dice.parse(given.dice), Text.same(given.label), given.creature_id or ""
    chat.roll_dice(by, rolled, label, token, creature=roller, audience=given.audience, faces=given.faces)


class TestRequest(WithReason):
    asked_first: ClassVar = "creature_ids", "key", "dc", "dc_secret", "modifier", "audience"
    asks: ClassVar = {"reason": Ask(_("What for (optional)"))}

    creature_ids: Annotated[TickedCreatures, Ask(initial=fields.living_party)]
    key: Annotated[Test, Ask(initial="action.spot")] = Field(examples=["action.spot"])
    dc: Annotated[Dc | None, Ask(initial=BASE_DC)] = None
    dc_secret: SecretDc = False
    modifier: Modifier = 0
    audience: Audience = "all"


@actions.add(
    "request-test/",
    "/test-requests",
    for_gm=True,
    own_page=OwnPage(
        _("Ask for a test"), _("Ask"), remembers="creature_ids key dc dc_secret modifier audience"
    ),
)
def request_test(by: Member, token: FormToken, given: TestRequest) -> None:
    """For a GM. Each player then answers their roll."""
    trials.request_test(
        by, given.creature_ids, given.key, token, **given.model_dump(exclude={"creature_ids", "key"})
    )


def _with_npcs(table: TableAccess) -> fields.Choices:
    return fields.named(fields.everyone(table))


class Side(Given):
    creature_id: Annotated[
        UUID | None, Ask(_("Who"), choices=lambda table: [(None, _("The whole party")), *_with_npcs(table)])
    ] = Field(None, description="Leave it out for all of the party who can act.")
    key: Annotated[Test, Ask(_("With"), initial="action.hide")] = Field(examples=["action.hide"])


class Opponent(Given):
    """A creature and one of its tests, or else just a `name` and a `modifier`."""

    creature_id: Annotated[
        UUID | None, Ask(_("Against"), choices=lambda table: [(None, _("Someone else")), *_with_npcs(table)])
    ] = None
    key: Annotated[Test | None, Ask(_("With"), initial="action.spot")] = Field(None, examples=["action.spot"])
    name: Annotated[Name | None, Ask(_("Name"))] = None
    modifier: Modifier = 0

    def for_action(self) -> tuple[UUID, str] | trials.Stranger:
        if self.creature_id and self.key:
            return self.creature_id, self.key
        if self.creature_id or not self.name:
            raise Refused(_NO_OPPONENT)
        return trials.Stranger(self.name, self.modifier)


class OpposedTest(Given):
    first: Side
    second: Opponent
    secret: Annotated[Flag, Ask(_("Secret: only the GM knows of it"))] = False


_OPPOSING = OwnPage(
    _("Opposed test"),
    _("Roll"),
    remembers="first-creature_id first-key second-creature_id second-key second-name second-modifier secret",
    template="table/opposed.html",
)


@actions.add("oppose/", "/opposed-tests", for_gm=True, own_page=_OPPOSING)
def oppose(by: Member, token: FormToken, given: OpposedTest) -> None:
    """For a GM. The second side rolls once against all of the first."""
    first = given.first.creature_id, given.first.key
    trials.oppose(by, first, given.second.for_action(), token, secret=given.secret)


class Appraisal(Given):
    creature_id: Annotated[UUID, Ask(_("Who"), choices=fields.at_the_table)]
    name: Annotated[Description, Ask(_("What is appraised"))]
    value: Annotated[int, Ask(_("Its true value"), field=Money)]
    dc: Annotated[Dc, Ask(initial=BASE_DC)]


@actions.add(
    "appraise/", for_gm=True, own_page=OwnPage(_("Appraisal"), _("Roll"), remembers="creature_id dc")
)
def appraise(by: Member, token: FormToken, given: Appraisal) -> None:
    trials.appraise(by, given.creature_id, given.name, given.value, given.dc, token)


class Danger(WithFaces):
    asked_first: ClassVar = "target_ids", "name", "damage", "kind", "dc", "dc_secret", "half_on_save"
    asks: ClassVar = {"dc": Ask(_("DC of the cover save"), _("Leave it empty if there is no save."), BASE_DC)}

    target_ids: TickedCreatures
    name: Annotated[Description, Ask(_("What happens"))]
    damage: Annotated[Dice, Ask(_("Damage"), initial="1t6")]
    kind: Annotated[
        Annotated[str, one_of(DANGERS)] | None,
        Ask(_("Kind of damage"), choices=[(None, "–"), *DANGERS.items()]),
    ] = None
    dc: Dc | None = Field(None, description="Of the cover save. Leave it out if there is none.")
    dc_secret: SecretDc = False
    half_on_save: Annotated[Flag, Ask(_("A save only halves the damage"))] = False


@actions.add(
    "danger/",
    "/dangers",
    for_gm=True,
    own_page=OwnPage(
        _("Area danger"), _("Roll"), remembers="target_ids name damage kind dc dc_secret half_on_save"
    ),
)
def endanger(by: Member, token: FormToken, given: Danger) -> None:
    """For a GM: a trap, a fire or a rockfall."""
    options = given.model_dump(include={"dc", "dc_secret", "half_on_save", "faces"})
    dangers.endanger(
        by, given.target_ids, given.name, dice.parse(given.damage), token, kind=given.kind or "", **options
    )


class Fall(WithFaces):
    asked_first: ClassVar = "target_ids", "metres"

    target_ids: TickedCreatures
    metres: Annotated[int, whole(1, 600), Ask(_("Height (m)"))]


@actions.add("fall/", for_gm=True, own_page=OwnPage(_("Fall"), _("Roll"), remembers="target_ids metres"))
def fall(by: Member, token: FormToken, given: Fall) -> None:
    dangers.fall(by, given.target_ids, given.metres, token, faces=given.faces)


class RollAnswer(WithFaces):
    modifier: Modifier = 0


@actions.add(ROLL + "answer/", _API + "/answer")
def answer_roll(by: Member, token: FormToken, roll_id: PathId, given: RollAnswer) -> None:
    """Roll what is `unrolled`. A GM may for anyone."""
    answers.answer(by, roll_id, given.faces, token, modifier=given.modifier)


@actions.add(ROLL + "keep/", _API + "/keep")
def keep_roll(by: Member, token: FormToken, roll_id: PathId) -> None:
    """Spend no hero point on what is `undecided`."""
    answers.keep(by, roll_id, token)


@actions.add(ROLL + "boost/", _API + "/boost")
def boost_roll(by: Member, token: FormToken, roll_id: PathId, given: WithFaces) -> None:
    """Spend a hero point on it."""
    answers.boost(by, roll_id, given.faces, token)


class Reroll(WithFaces):
    creature_id: UUID = Field(description="Whose fate point it is: one of the roll's `fate`.")
    attempts: Annotated[int, whole(0, MAX_JSON_ID)] = Field(
        description="The roll's `attempts`, so that a late request costs nothing."
    )


@actions.add(ROLL + "reroll/", _API + "/reroll")
def reroll(by: Member, token: FormToken, roll_id: PathId, given: Reroll) -> None:
    """Spend a fate point. Where the campaign wants the GM's nod this asks, and a GM's own call allows it."""
    fate.reroll(by, roll_id, given.creature_id, given.attempts, given.faces, token)


@actions.add(ROLL + "decline/", _API + "/decline")
def decline_reroll(by: Member, token: FormToken, roll_id: PathId) -> None:
    """Turn down a request for a re-roll, or take back your own."""
    fate.decline(by, roll_id, token)


@actions.add(ROLL + "offer/", _API + "/offer", for_gm=True)
def offer_to_fate(by: Member, token: FormToken, roll_id: PathId) -> None:
    """For a GM: let those whom a hidden roll affects have it made again."""
    fate.offer(by, roll_id, token=token)


_OUTCOMES = [(None, _("As the total says")), (True, _("Succeeds")), (False, _("Fails"))]


class Ruling(WithReason):
    """With neither a total nor an outcome, the dice stand again."""

    asked_first: ClassVar = "success", "total"
    asks: ClassVar = {"total": Ask(_("Total"), _("Leave it empty to let the dice stand."))}

    total: Annotated[int, whole(-MAX_DAMAGE, MAX_DAMAGE)] | None = None
    success: Annotated[Flag | None, Ask(_("Outcome"), choices=_OUTCOMES)] = None


def _name_of(table: TableAccess, roll_id: int) -> Text:
    return RollVisibility(table, get_object_or_404(Roll, pk=roll_id, entry__campaign=table.campaign)).name


def _last_ruling(table: TableAccess, roll_id: int) -> dict[str, object]:
    roll = get_object_or_404(Roll, pk=roll_id, entry__campaign=table.campaign)
    return {"total": roll.overruled_total, "success": roll.overruled_success}


@actions.add(
    ROLL + "overrule/",
    _API + "/overrule",
    for_gm=True,
    own_page=OwnPage(_("The last word"), _("Save"), _name_of, _last_ruling),
)
def overrule_roll(by: Member, token: FormToken, roll_id: PathId, given: Ruling) -> None:
    """For a GM."""
    answers.overrule(by, roll_id, token, **given.model_dump())
