"""Spending a fate point away from the table, and reading the news of awards."""

from django.urls import path

from campaign.change import FormToken
from campaign.models import LogEntry
from characters.access import CharacterAccess, Right
from characters.advancement import awards
from characters.advancement.forms import FateForm, NewsForm
from characters.posts import Data, character_post


@character_post(Right.EDIT, FateForm)
def spend_fate(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return awards.spend_fate_point(here.member, here.character, data["note"], token)


@character_post(Right.EDIT, NewsForm)
def dismiss_news(here: CharacterAccess, data: Data, token: FormToken) -> None:
    awards.dismiss_news(here.member, here.character, data["entry"], token)


routes = [
    path("characters/<int:character_id>/spend-fate/", spend_fate, name="spend_fate"),
    path("characters/<int:character_id>/dismiss-news/", dismiss_news, name="dismiss_news"),
]
