"""What a creature does, and what is done to a roll."""

from uuid import UUID

from django.urls import path

from campaign.change import FormToken
from campaign.fields import Form
from campaign.models import Member
from rolls.models import Audience
from rules.text import Text
from sessions.actions import answers, attacks, chat, fate, fights, heroics, last_word, trials, turns
from sessions.forms import play as forms
from sessions.views.posts import table_post


@table_post(forms.TurnForm)
def next_turn(member: Member, form: Form, token: FormToken) -> None:
    turns.next_turn(member, form.cleaned_data["turn"], token)


@table_post(forms.TestForm)
def roll(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    data = form.cleaned_data
    options = {name: data[name] for name in ("modifier", "dc", "faces")}
    trials.roll_test(
        member, creature, data["number"], token, audience=data["audience"] or Audience.ALL, **options
    )


@table_post(forms.FreeDiceForm)
def roll_dice(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    chat.roll_dice(member, form.cleaned_data["dice"], Text("Damage", "Skada"), token, creature=creature)


@table_post(forms.AttackForm)
def attack(member: Member, form: forms.AttackForm, token: FormToken, creature: UUID) -> None:
    data = form.cleaned_data
    options = {name: data[name] for name in ("whole_band", "faces")}
    attacks.attack(member, creature, data["routine"], data["targets"], form.tactics, token, **options)


@table_post(forms.TargetsForm, for_gm=True)
def breathe(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    attacks.breathe(member, creature, form.cleaned_data["targets"], token, faces=form.cleaned_data["faces"])


@table_post(forms.StanceForm)
def defend(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    heroics.fight_defensively(member, creature, token, boosted=form.cleaned_data["boosted"])


@table_post(forms.ExpertiseForm)
def expertise(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    heroics.use_expertise(
        member, creature, form.cleaned_data["amount"], token, boosted=form.cleaned_data["boosted"]
    )


@table_post(forms.OtherForm)
def dodge(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    heroics.dodge(member, creature, form.cleaned_data["other"], token, boosted=form.cleaned_data["boosted"])


@table_post(Form)
def raise_shield(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    heroics.raise_shield(member, creature, token)


@table_post(forms.FeatForm)
def borrow_feat(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    heroics.borrow_feat(member, creature, form.cleaned_data["feat"], token)


@table_post(Form)
def cling(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    heroics.stabilise(member, creature, token)


@table_post(forms.DiceForm)
def wake(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    trials.try_waking(member, creature, token, faces=form.cleaned_data["faces"])


@table_post(forms.OtherForm)
def first_aid(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    trials.give_first_aid(
        member, creature, form.cleaned_data["other"], token, faces=form.cleaned_data["faces"]
    )


@table_post(forms.DiceForm)
def delay(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    fights.delay(member, creature, token, faces=form.cleaned_data["faces"])


@table_post(Form)
def join(member: Member, form: Form, token: FormToken, creature: UUID) -> None:
    fights.join_fight(member, fights.Arrivals([creature]), token)


@table_post(Form)
def end_condition(member: Member, form: Form, token: FormToken, creature: UUID, ongoing_id: int) -> None:
    last_word.end_condition(member, creature, ongoing_id, token)


@table_post(forms.DiceForm)
def answer(member: Member, form: Form, token: FormToken, roll_id: int) -> None:
    answers.answer(member, roll_id, form.cleaned_data["faces"], token)


@table_post(Form)
def keep(member: Member, form: Form, token: FormToken, roll_id: int) -> None:
    answers.keep(member, roll_id, token)


@table_post(forms.DiceForm)
def boost(member: Member, form: Form, token: FormToken, roll_id: int) -> None:
    answers.boost(member, roll_id, form.cleaned_data["faces"], token)


@table_post(forms.FateForm)
def reroll(member: Member, form: Form, token: FormToken, roll_id: int) -> None:
    data = form.cleaned_data
    fate.reroll(member, roll_id, data["creature"], data["attempts"], data["faces"], token)


@table_post(Form)
def decline(member: Member, form: Form, token: FormToken, roll_id: int) -> None:
    fate.decline(member, roll_id, token)


_TABLE = "campaigns/<int:campaign_id>/table/"
_CREATURE = _TABLE + "<uuid:creature>/"
_ROLL = _TABLE + "rolls/<int:roll_id>/"
routes = [
    path(_TABLE + "next-turn/", next_turn, name="next_turn"),
    path(_CREATURE + "roll/", roll, name="roll"),
    path(_CREATURE + "roll-damage/", roll_dice, name="roll_damage"),
    path(_CREATURE + "attack/", attack, name="attack"),
    path(_CREATURE + "breathe/", breathe, name="breathe"),
    path(_CREATURE + "defend/", defend, name="defend"),
    path(_CREATURE + "expertise/", expertise, name="expertise"),
    path(_CREATURE + "dodge/", dodge, name="dodge"),
    path(_CREATURE + "raise-shield/", raise_shield, name="raise_shield"),
    path(_CREATURE + "borrow-feat/", borrow_feat, name="borrow_feat"),
    path(_CREATURE + "stabilise/", cling, name="cling"),
    path(_CREATURE + "wake/", wake, name="wake"),
    path(_CREATURE + "first-aid/", first_aid, name="first_aid"),
    path(_CREATURE + "delay/", delay, name="delay"),
    path(_CREATURE + "join/", join, name="join"),
    path(_CREATURE + "conditions/<int:ongoing_id>/end/", end_condition, name="end_condition"),
    path(_ROLL + "answer/", answer, name="answer"),
    path(_ROLL + "keep/", keep, name="keep"),
    path(_ROLL + "boost/", boost, name="boost"),
    path(_ROLL + "reroll/", reroll, name="reroll"),
    path(_ROLL + "decline/", decline, name="decline"),
]
