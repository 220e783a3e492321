"""What one creature does, or has done to it."""

from typing import Annotated
from uuid import UUID

from ninja import Router
from pydantic import Field

from campaign.access import member_of, require_player
from characters.forms.play import MAX_DAMAGE
from exchange.api.fields import (
    NO_NUL,
    Audience,
    Creatures,
    Dc,
    Flag,
    Given,
    Key,
    Modifier,
    PathId,
    SomeCreatures,
    WithFaces,
    one_of,
    text,
    whole,
)
from exchange.api.gate import Call
from exchange.api.outcomes import play
from exchange.api.replies.table import Creature, Outcome
from rules import magic
from rules.effects import MAX_GRADE
from rules.entries import MAX_BONUS
from rules.play.attacks import BOOSTS, Tactics
from rules.terms import DEFENCES
from sessions.actions import attacks, casting, fights, heroics, last_word, trials
from sessions.roster import Roster

router = Router(tags=["Creatures"])
_ONE = "/campaigns/{campaign_id}/creatures/{creature_id}"


class NewTest(WithFaces):
    key: Key = Field(description="One of the creature's `tests`.", examples=["action.spot"])
    modifier: Modifier = 0
    dc: Dc | None = None
    audience: Audience = "all"


class Aim(WithFaces):
    target_ids: SomeCreatures


class NewAttack(Aim):
    key: Key = Field(description="One of the creature's `attacks`.")
    modifier: Modifier = 0
    defence: Annotated[str, one_of(DEFENCES)] | None = None
    metres: Annotated[int, whole(0, 10_000)] = 0
    power_attack: Annotated[int, whole(0, MAX_BONUS)] = 0
    miss_chance: Annotated[int, whole(0, MAX_BONUS)] = Field(0, description="In percent.")
    boost: Annotated[str, one_of(BOOSTS)] | None = None
    whole_band: Flag = False

    def tactics(self) -> Tactics:
        return Tactics(
            self.defence or "",
            self.metres,
            self.modifier,
            self.power_attack,
            self.miss_chance,
            self.boost or "",
        )


class NewCast(WithFaces):
    key: Key = Field(description="One of the creature's `effects`.")
    variant: Annotated[str, text(60), NO_NUL] = ""
    target_ids: Creatures = []
    metamagic: list[Annotated[str, one_of(magic.METAMAGIC)]] = []
    heighten_by: Annotated[int, whole(0, MAX_GRADE)] = 0
    boost: Annotated[str, one_of(magic.BOOSTS)] | None = None

    def manner(self) -> magic.Manner:
        metamagic = frozenset([*self.metamagic, *(["heighten"] if self.heighten_by else [])])
        return magic.Manner(self.variant, metamagic, self.heighten_by or 1, self.boost or "")


class Stance(Given):
    boosted: Flag = Field(False, description="With a hero point.")


class Expertise(Stance):
    amount: Annotated[int, whole(1, MAX_BONUS)]


class Dodge(Stance):
    target_id: UUID


class AbilityUse(Stance):
    key: Key = Field(description="One of the creature's `abilities`.")


class BorrowedFeat(Given):
    key: Key


class FirstAid(WithFaces):
    target_id: UUID


class Amount(Given):
    amount: Annotated[int, whole(1, MAX_DAMAGE)]


@router.get(_ONE, response=Creature)
def get_creature(request: Call, campaign_id: PathId, creature_id: UUID) -> Creature:
    """Its attacks, tests, effects and targets, with the keys that the other operations take."""
    roster = Roster(require_player(member_of(request, campaign_id)))
    creature = roster.commanded(creature_id)
    return Creature.of(roster, creature)


@router.post(_ONE + "/test", response=Outcome)
def roll_test(request: Call, campaign_id: PathId, creature_id: UUID, body: NewTest) -> Outcome:
    """An attribute, a save or an action."""
    return play(
        request,
        campaign_id,
        lambda by, token: trials.roll_test(
            by,
            creature_id,
            body.key,
            token,
            modifier=body.modifier,
            dc=body.dc,
            audience=body.audience,
            faces=body.faces,
        ),
    )


@router.post(_ONE + "/attack", response=Outcome)
def attack(request: Call, campaign_id: PathId, creature_id: UUID, body: NewAttack) -> Outcome:
    """The hit and the damage are rolled, and the wounds are dealt."""
    return play(
        request,
        campaign_id,
        lambda by, token: attacks.attack(
            by,
            creature_id,
            body.key,
            body.target_ids,
            body.tactics(),
            token,
            whole_band=body.whole_band,
            faces=body.faces,
        ),
    )


@router.post(_ONE + "/cast", response=Outcome)
def cast(request: Call, campaign_id: PathId, creature_id: UUID, body: NewCast) -> Outcome:
    """A spell or a miracle."""
    return play(
        request,
        campaign_id,
        lambda by, token: casting.cast_effect(
            by, creature_id, body.key, body.target_ids, body.manner(), token, faces=body.faces
        ),
    )


@router.post(_ONE + "/breathe", response=Outcome)
def breathe(request: Call, campaign_id: PathId, creature_id: UUID, body: Aim) -> Outcome:
    """For a GM: a monster's breath."""
    return play(
        request,
        campaign_id,
        lambda by, token: attacks.breathe(by, creature_id, body.target_ids, token, faces=body.faces),
    )


@router.post(_ONE + "/turn-evil", response=Outcome)
def turn_evil(request: Call, campaign_id: PathId, creature_id: UUID, body: WithFaces) -> Outcome:
    return play(
        request, campaign_id, lambda by, token: trials.turn_evil(by, creature_id, token, faces=body.faces)
    )


@router.post(_ONE + "/use-ability", response=Outcome)
def use_ability(request: Call, campaign_id: PathId, creature_id: UUID, body: AbilityUse) -> Outcome:
    return play(
        request,
        campaign_id,
        lambda by, token: heroics.use_ability(by, creature_id, body.key, token, boosted=body.boosted),
    )


@router.post(_ONE + "/defend", response=Outcome)
def defend(request: Call, campaign_id: PathId, creature_id: UUID, body: Stance) -> Outcome:
    """Fight defensively."""
    return play(
        request,
        campaign_id,
        lambda by, token: heroics.fight_defensively(by, creature_id, token, boosted=body.boosted),
    )


@router.post(_ONE + "/expertise", response=Outcome)
def use_expertise(request: Call, campaign_id: PathId, creature_id: UUID, body: Expertise) -> Outcome:
    return play(
        request,
        campaign_id,
        lambda by, token: heroics.use_expertise(by, creature_id, body.amount, token, boosted=body.boosted),
    )


@router.post(_ONE + "/dodge", response=Outcome)
def dodge(request: Call, campaign_id: PathId, creature_id: UUID, body: Dodge) -> Outcome:
    return play(
        request,
        campaign_id,
        lambda by, token: heroics.dodge(by, creature_id, body.target_id, token, boosted=body.boosted),
    )


@router.post(_ONE + "/raise-shield", response=Outcome)
def raise_shield(request: Call, campaign_id: PathId, creature_id: UUID) -> Outcome:
    return play(request, campaign_id, lambda by, token: heroics.raise_shield(by, creature_id, token))


@router.post(_ONE + "/delay", response=Outcome)
def delay(request: Call, campaign_id: PathId, creature_id: UUID, body: WithFaces) -> Outcome:
    """Give up this round's action for a better initiative."""
    return play(
        request, campaign_id, lambda by, token: fights.delay(by, creature_id, token, faces=body.faces)
    )


@router.post(_ONE + "/borrow-feat", response=Outcome)
def borrow_feat(request: Call, campaign_id: PathId, creature_id: UUID, body: BorrowedFeat) -> Outcome:
    """For a hero point."""
    return play(request, campaign_id, lambda by, token: heroics.borrow_feat(by, creature_id, body.key, token))


@router.post(_ONE + "/regain-effect-points", response=Outcome)
def regain_effect_points(request: Call, campaign_id: PathId, creature_id: UUID) -> Outcome:
    """For a hero point: those of the casting just made."""
    return play(request, campaign_id, lambda by, token: heroics.regain_effect_points(by, creature_id, token))


@router.post(_ONE + "/stabilise", response=Outcome)
def stabilise(request: Call, campaign_id: PathId, creature_id: UUID) -> Outcome:
    """For a hero point: stop dying."""
    return play(request, campaign_id, lambda by, token: heroics.stabilise(by, creature_id, token))


@router.post(_ONE + "/wake", response=Outcome)
def try_waking(request: Call, campaign_id: PathId, creature_id: UUID, body: WithFaces) -> Outcome:
    return play(
        request, campaign_id, lambda by, token: trials.try_waking(by, creature_id, token, faces=body.faces)
    )


@router.post(_ONE + "/first-aid", response=Outcome)
def give_first_aid(request: Call, campaign_id: PathId, creature_id: UUID, body: FirstAid) -> Outcome:
    return play(
        request,
        campaign_id,
        lambda by, token: trials.give_first_aid(by, creature_id, body.target_id, token, faces=body.faces),
    )


@router.post(_ONE + "/damage", response=Outcome)
def damage(request: Call, campaign_id: PathId, creature_id: UUID, body: Amount) -> Outcome:
    """For a GM: damage that no roll here decided."""
    return play(
        request, campaign_id, lambda by, token: last_word.hurt_or_heal(by, creature_id, body.amount, token)
    )


@router.post(_ONE + "/heal", response=Outcome)
def heal(request: Call, campaign_id: PathId, creature_id: UUID, body: Amount) -> Outcome:
    """For a GM."""
    return play(
        request,
        campaign_id,
        lambda by, token: last_word.hurt_or_heal(by, creature_id, body.amount, token, heal=True),
    )


@router.post(_ONE + "/conditions/{condition_id}/end", response=Outcome)
def end_condition(request: Call, campaign_id: PathId, creature_id: UUID, condition_id: PathId) -> Outcome:
    """A player may end what they brought on their own character, and a GM anything."""
    return play(
        request, campaign_id, lambda by, token: last_word.end_condition(by, creature_id, condition_id, token)
    )
