"""What happens to one character at the table."""

from django.urls import path

from campaign.change import FormToken
from campaign.models import LogEntry
from characters.access import Right, Visit
from characters.actions import awards, wounds
from characters.forms.play import DamageForm, FateForm, HealingForm, NewsForm
from characters.views.posts import Data, character_post
from common.fields import Form


@character_post(Right.EDIT, DamageForm)
def damage(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return wounds.record_damage(here.member, here.character, data["amount"], data["reason"], token)


@character_post(Right.OVERRULE, HealingForm)
def heal(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return wounds.heal(here.member, here.character, data["amount"], data["reason"], token)


@character_post(Right.OVERRULE, Form)
def stabilise(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return wounds.stabilise(here.member, here.character, token)


@character_post(Right.OVERRULE, Form)
def revive(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return wounds.revive(here.member, here.character, token)


@character_post(Right.EDIT, FateForm)
def spend_fate(here: Visit, data: Data, token: FormToken) -> LogEntry:
    return awards.spend_fate_point(here.member, here.character, data["note"], token)


@character_post(Right.EDIT, NewsForm)
def dismiss_news(here: Visit, data: Data, token: FormToken) -> None:
    awards.dismiss_news(here.member, here.character, data["entry"], token)


routes = [
    path("characters/<int:character_id>/damage/", damage, name="damage"),
    path("characters/<int:character_id>/heal/", heal, name="heal"),
    path("characters/<int:character_id>/stabilise/", stabilise, name="stabilise"),
    path("characters/<int:character_id>/revive/", revive, name="revive"),
    path("characters/<int:character_id>/spend-fate/", spend_fate, name="spend_fate"),
    path("characters/<int:character_id>/dismiss-news/", dismiss_news, name="dismiss_news"),
]
