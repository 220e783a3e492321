"""The quests that a member knows of."""

from typing import NamedTuple

from campaign.models import Member
from journal.access import pages_of
from journal.models import Audience, Kind, QuestState

_OPEN_AT_ONCE = 20
_ENDED_AT_ONCE = 3


class KnownQuest(NamedTuple):
    page_id: int
    title: str
    state: QuestState


def quests_of(member: Member) -> list[KnownQuest]:
    """The open ones, and the last to end. A GM's own secrets are not among them."""
    pages = (
        pages_of(member)
        .filter(kind=Kind.QUEST)
        .exclude(audience=Audience.GM)
        .order_by("-quest__ended_in", "title")
    )
    quests = [
        KnownQuest(pk, title, QuestState(state or QuestState.OPEN))
        for pk, title, state in pages.values_list("pk", "title", "quest__state")
    ]
    ended = [each for each in quests if each.state != QuestState.OPEN]
    return [
        *[each for each in quests if each.state == QuestState.OPEN][:_OPEN_AT_ONCE],
        *ended[:_ENDED_AT_ONCE],
    ]
