"""How a quest stands, and what it pays."""

from campaign.actions.withdrawal import withdraw
from campaign.change import FormToken, gm_change
from campaign.models import LogKind, Member
from journal.access import Right, page_to_change
from journal.actions.news import notify
from journal.models import Audience, Kind, Quest, QuestState
from rules.text import Refused, Text
from sessions.models import Reward

_ENDINGS = {
    QuestState.DONE: Text("Quest done: {title}", "Uppdraget är slutfört: {title}"),
    QuestState.FAILED: Text("Quest failed: {title}", "Uppdraget misslyckades: {title}"),
}


def set_quest(
    actor: Member,
    page_id: int,
    token: FormToken = None,
    *,
    state: str | None = None,
    reward: int | None = None,
) -> None:
    """A reward that a wrap-up has settled stays so."""
    with gm_change(actor, token) as changing:
        page = page_to_change(changing.actor, page_id, Right.MANAGE)
        if page.kind != Kind.QUEST:
            raise Refused(Text("That page is no quest.", "Den sidan är inget uppdrag."))
        quest, _is_new = Quest.objects.get_or_create(page=page)
        quest.reward = quest.reward if reward is None else reward
        rewards = Reward.objects.filter(entry=quest.ended_in_id or 0)
        was_settled, is_news = (
            rewards.exclude(pk__in=Reward.objects.open()).exists(),
            state not in (None, quest.state),
        )
        rewards.filter(pk__in=Reward.objects.open()).delete()
        if state and is_news:
            if quest.ended_in:
                withdraw(changing, quest.ended_in)
            quest.state, quest.ended_in, was_settled = state, None, False
            if text := _ENDINGS.get(QuestState(state)):
                is_secret = page.audience != Audience.ALL
                told = text.format(title=page.title)
                quest.ended_in = changing.log(
                    LogKind.QUEST, told, at_table=True, secret=is_secret, link=page.get_absolute_url()
                )
        quest.save()
        if quest.state == QuestState.DONE and quest.ended_in and quest.reward and not was_settled:
            Reward.objects.create(entry=quest.ended_in, title=page.title, points=quest.reward)
        notify(changing, page, gm_only=not is_news)
