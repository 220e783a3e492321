"""What one creature does, or has done to it."""

from typing import Annotated, ClassVar
from uuid import UUID

from django.http import Http404
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from campaign.change import FormToken
from campaign.models import LogEntry, Member
from characters.vitals.forms import MAX_DAMAGE
from common.inputs import Ask, Flag, Given, Id, Key, PathId, one_of, text, whole
from rules import dice
from rules.character.vitals import STATES, Condition
from rules.magic import casts
from rules.magic.effects import MAX_GRADE
from rules.play.attacks import BOOSTS, Tactics
from rules.tables.entries import MAX_BONUS
from rules.terms import DEFENCES
from rules.text import Text
from sessions.play import (
    attacks,
    casting,
    chat,
    dangers,
    fights,
    gm_overrides,
    stances,
    things,
    torches,
    trials,
)
from sessions.play.table_access import TableAccess
from table.actions import fields
from table.actions.declaring import CREATURE, Actions, OwnPage
from table.actions.fields import (
    Audience,
    Creatures,
    Dc,
    Dice,
    Metres,
    Modifier,
    SomeCreatures,
    WithFaces,
    WithReason,
)

actions = Actions()
_API = "/creatures/{creature_id}"
_Points = Annotated[int, whole(0, MAX_DAMAGE)]


class NewTest(WithFaces):
    key: Key = Field(description="One of the creature's `tests`.", examples=["action.spot"])
    modifier: Modifier = 0
    dc: Dc | None = None
    audience: Audience = "all"


@actions.add(CREATURE + "roll/", _API + "/test")
def roll_test(by: Member, token: FormToken, creature_id: UUID, given: NewTest) -> None:
    """An attribute, a save or an action."""
    trials.roll_test(by, creature_id, given.key, token, **given.model_dump(exclude={"key"}))


class Damage(Given):
    dice: Annotated[Dice, Ask(_("Damage"))]


@actions.add(CREATURE + "roll-damage/")
def roll_damage(by: Member, token: FormToken, creature_id: UUID, given: Damage) -> None:
    chat.roll_dice(by, dice.parse(given.dice), Text("Damage", "Skada"), token, creature=creature_id)


class Aim(WithFaces):
    target_ids: Annotated[SomeCreatures, Ask(when_missing=_("Choose a target."))]


class NewAttack(Aim):
    key: Key = Field(description="One of the creature's `attacks`.")
    modifier: Modifier = 0
    defence: Annotated[str, one_of(DEFENCES)] | None = None
    metres: Annotated[int, whole(0, 10_000), Ask(_("Distance (m)"))] = 0
    power_attack: Annotated[int, whole(0, MAX_BONUS), Ask(_("Power attack"))] = 0
    miss_chance: Annotated[int, whole(0, MAX_BONUS), Ask(_("Miss chance in percent"))] = Field(
        0, description="In percent."
    )
    boost: Annotated[str, one_of(BOOSTS)] | None = None
    whole_band: Flag = False
    silver: Flag = Field(False, description="The weapon is of silver.")

    def tactics(self) -> Tactics:
        figures = self.metres, self.modifier, self.power_attack, self.miss_chance
        return Tactics(self.defence or "", *figures, self.boost or "", self.silver)


@actions.add(CREATURE + "attack/", _API + "/attack")
def attack(by: Member, token: FormToken, creature_id: UUID, given: NewAttack) -> None:
    """The hit and the damage are rolled, and the wounds are dealt."""
    aim = given.key, given.target_ids, given.tactics()
    attacks.attack(by, creature_id, *aim, token, whole_band=given.whole_band, faces=given.faces)


class NewCast(WithFaces):
    key: Key = Field(description="One of the creature's `effects`.")
    variant: Annotated[str, text(60)] = ""
    target_ids: Creatures = []
    metamagic: list[Annotated[str, one_of(casts.METAMAGIC)]] = []
    heighten_by: Annotated[int, whole(0, MAX_GRADE)] = 0
    boost: Annotated[str, one_of(casts.BOOSTS)] | None = None
    condition_id: Id | None = Field(None, description="To end an effect that lies on a thing or a place.")
    x: Metres | None = None
    y: Metres | None = Field(
        None, description="Where an area is put on the map. It then also reaches those out of sight."
    )

    def manner(self) -> casts.Manner:
        metamagic = frozenset([*self.metamagic, *(["heighten"] if self.heighten_by else [])])
        return casts.Manner(self.variant, metamagic, self.heighten_by or 1, self.boost or "")


@actions.add(CREATURE + "cast/", _API + "/cast", has_receipt=True)
def cast(by: Member, token: FormToken, creature_id: UUID, given: NewCast) -> LogEntry:
    """A spell or a miracle."""
    return casting.cast_effect(
        by,
        creature_id,
        given.key,
        given.target_ids,
        given.manner(),
        token,
        faces=given.faces,
        condition_id=given.condition_id,
        aim=None if given.x is None or given.y is None else (given.x, given.y),
    )


@actions.add(CREATURE + "breathe/", _API + "/breathe", for_gm=True)
def breathe(by: Member, token: FormToken, creature_id: UUID, given: Aim) -> None:
    """For a GM: a monster's breath."""
    dangers.breathe(by, creature_id, given.target_ids, token, faces=given.faces)


@actions.add(CREATURE + "turn-evil/", _API + "/turn-evil", has_receipt=True)
def turn_evil(by: Member, token: FormToken, creature_id: UUID, given: WithFaces) -> LogEntry:
    return trials.turn_evil(by, creature_id, token, faces=given.faces)


@actions.add(CREATURE + "torch/", _API + "/light-torch")
def light_torch(by: Member, token: FormToken, creature_id: UUID) -> None:
    """A torch from its pack, or else a lantern or a candle. A GM needs none in the pack."""
    torches.light_torch(by, creature_id, token)


class ThingUse(Given):
    target_ids: Creatures = Field([], description="Leave it out to drink it, or use it on, oneself.")


@actions.add(CREATURE + "things/<int:item_id>/use/", _API + "/items/{item_id}/use", has_receipt=True)
def use_thing(by: Member, token: FormToken, creature_id: UUID, item_id: PathId, given: ThingUse) -> LogEntry:
    """Drink a potion, read a scroll or spend a charge: one of its `items` that has a `use`."""
    return things.use_thing(by, creature_id, item_id, given.target_ids, token)


class Study(WithFaces):
    key: Key


@actions.add(CREATURE + "study/", has_receipt=True)
def study_spell(by: Member, token: FormToken, creature_id: UUID, given: Study) -> LogEntry:
    return trials.study_spell(by, creature_id, given.key, token, faces=given.faces)


class Stance(Given):
    boosted: Flag = Field(False, description="With a hero point.")


class AbilityUse(Stance):
    key: Key = Field(description="One of the creature's `abilities`.")


@actions.add(CREATURE + "use-ability/", _API + "/use-ability", has_receipt=True)
def use_ability(by: Member, token: FormToken, creature_id: UUID, given: AbilityUse) -> LogEntry:
    return stances.use_ability(by, creature_id, given.key, token, boosted=given.boosted)


@actions.add(CREATURE + "defend/", _API + "/defend")
def defend(by: Member, token: FormToken, creature_id: UUID, given: Stance) -> None:
    """Fight defensively."""
    stances.fight_defensively(by, creature_id, token, boosted=given.boosted)


class Expertise(Stance):
    amount: Annotated[int, whole(1, MAX_BONUS), Ask(_("Taken from the attack"))]


@actions.add(CREATURE + "expertise/", _API + "/expertise")
def use_expertise(by: Member, token: FormToken, creature_id: UUID, given: Expertise) -> None:
    stances.use_expertise(by, creature_id, given.amount, token, boosted=given.boosted)


class Dodge(Stance):
    target_id: UUID


@actions.add(CREATURE + "dodge/", _API + "/dodge")
def dodge(by: Member, token: FormToken, creature_id: UUID, given: Dodge) -> None:
    stances.dodge(by, creature_id, given.target_id, token, boosted=given.boosted)


@actions.add(CREATURE + "raise-shield/", _API + "/raise-shield")
def raise_shield(by: Member, token: FormToken, creature_id: UUID) -> None:
    stances.raise_shield(by, creature_id, token)


@actions.add(CREATURE + "delay/", _API + "/delay")
def delay(by: Member, token: FormToken, creature_id: UUID, given: WithFaces) -> None:
    """Give up this round's action for a better initiative."""
    fights.delay(by, creature_id, token, faces=given.faces)


class BorrowedFeat(Given):
    key: Key


@actions.add(CREATURE + "borrow-feat/", _API + "/borrow-feat")
def borrow_feat(by: Member, token: FormToken, creature_id: UUID, given: BorrowedFeat) -> None:
    """For a hero point."""
    stances.borrow_feat(by, creature_id, given.key, token)


@actions.add(CREATURE + "regain-effect-points/", _API + "/regain-effect-points", has_receipt=True)
def regain_effect_points(by: Member, token: FormToken, creature_id: UUID) -> LogEntry:
    """For a hero point: those of the casting just made."""
    return stances.regain_effect_points(by, creature_id, token)


@actions.add(CREATURE + "stabilise/", _API + "/stabilise")
def stabilise(by: Member, token: FormToken, creature_id: UUID) -> None:
    """For a hero point: stop dying."""
    stances.stabilise(by, creature_id, token)


@actions.add(CREATURE + "wake/", _API + "/wake")
def try_waking(by: Member, token: FormToken, creature_id: UUID, given: WithFaces) -> None:
    trials.try_waking(by, creature_id, token, faces=given.faces)


class FirstAid(WithFaces):
    target_id: UUID


@actions.add(CREATURE + "first-aid/", _API + "/first-aid")
def give_first_aid(by: Member, token: FormToken, creature_id: UUID, given: FirstAid) -> None:
    trials.give_first_aid(by, creature_id, given.target_id, token, faces=given.faces)


class Rescue(Given):
    creature_id: Annotated[
        UUID,
        Ask(
            _("Who"),
            choices=lambda table: fields.named(
                each for each in fields.everyone(table) if not each.vitals.is_dying
            ),
        ),
    ]
    target_id: Annotated[
        UUID,
        Ask(
            _("Helps"),
            choices=lambda table: (
                fields.named(each for each in fields.everyone(table) if each.vitals.is_dying)
                or [("", _("Nobody is dying"))]
            ),
        ),
    ]


@actions.add("first-aid/", for_gm=True, own_page=OwnPage(_("First aid"), _("Roll"), remembers="creature_id"))
def arrange_first_aid(by: Member, token: FormToken, given: Rescue) -> None:
    trials.give_first_aid(by, given.creature_id, given.target_id, token)


class Escape(WithFaces):
    key: Key = Field(description="One of the creature's `escapes`.", examples=["action.escape"])


@actions.add(CREATURE + "break-free/", _API + "/break-free")
def break_free(by: Member, token: FormToken, creature_id: UUID, given: Escape) -> None:
    """For one who is stuck."""
    trials.break_free(by, creature_id, given.key, token, faces=given.faces)


@actions.add(
    CREATURE + "conditions/<int:condition_id>/save/", _API + "/conditions/{condition_id}/save", for_gm=True
)
def grant_new_save(by: Member, token: FormToken, creature_id: UUID, condition_id: PathId) -> None:
    """For a GM: one who is charmed has been threatened, or asked something lethal."""
    trials.grant_new_save(by, creature_id, condition_id, token)


class PowerUse(WithFaces):
    asked_first: ClassVar = ("target_ids",)

    target_ids: Annotated[Creatures, Ask(_("On whom?"), choices=fields.at_the_table)] = []


def _power_name(table: TableAccess, creature_id: UUID, number: int) -> Text:
    if power := table.known([creature_id])[0].fighter.powers[number - 1 : number]:
        return power[0].name
    raise Http404


@actions.add(
    CREATURE + "powers/<int:number>/",
    _API + "/powers/{number}",
    for_gm=True,
    own_page=OwnPage(_("Trait"), _("Use"), _power_name),
)
def use_power(by: Member, token: FormToken, creature_id: UUID, number: PathId, given: PowerUse) -> None:
    """For a GM: one of a monster's `powers`, counted from 1."""
    casting.use_power(by, creature_id, number, given.target_ids, token, faces=given.faces)


class Amount(Given):
    amount: Annotated[int, whole(1, MAX_DAMAGE), Ask(_("Points"))]


@actions.add(CREATURE + "wound/", _API + "/damage", for_gm=True)
def damage(by: Member, token: FormToken, creature_id: UUID, given: Amount) -> None:
    """For a GM: damage that no roll here decided."""
    gm_overrides.hurt_or_heal(by, creature_id, given.amount, token)


@actions.add(CREATURE + "heal/", _API + "/heal", for_gm=True)
def heal(by: Member, token: FormToken, creature_id: UUID, given: Amount) -> None:
    """For a GM."""
    gm_overrides.hurt_or_heal(by, creature_id, given.amount, token, heal=True)


@actions.add(CREATURE + "conditions/<int:condition_id>/end/", _API + "/conditions/{condition_id}/end")
def end_condition(by: Member, token: FormToken, creature_id: UUID, condition_id: PathId) -> None:
    """A player may end what they brought on their own character, and a GM anything."""
    gm_overrides.end_condition(by, creature_id, condition_id, token)


_STATES = [(None, _("Unchanged")), *((each.value, STATES.get(each.value, _("Awake"))) for each in Condition)]


class Values(WithReason):
    asked_first: ClassVar = "life", "stamina", "effect_points", "hero_points", "condition"

    life: Annotated[int | None, whole(-MAX_DAMAGE, MAX_DAMAGE), Ask(_("Life points"))] = None
    stamina: Annotated[_Points | None, Ask(_("Stamina"))] = None
    effect_points: Annotated[_Points | None, Ask(_("Effect points"))] = None
    hero_points: Annotated[_Points | None, Ask(_("Hero points"))] = None
    condition: Annotated[str, Ask(_("State"), choices=_STATES)] = ""


def _name_of(table: TableAccess, creature_id: UUID) -> str:
    return table.known([creature_id])[0].name


@actions.add(CREATURE + "values/", for_gm=True, own_page=OwnPage(_("Set values"), _("Save"), _name_of))
def set_values(by: Member, token: FormToken, creature_id: UUID, given: Values) -> None:
    gm_overrides.set_values(by, creature_id, token, **given.model_dump())
