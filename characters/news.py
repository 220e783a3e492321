"""The awards that a character's player has not yet seen."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from campaign.models import LogEntry
from characters.models import Character, Creature

MAX_SHOWN = 5


@dataclass(frozen=True)
class News:
    character: Character
    entries: list[LogEntry]

    @property
    def new_level(self) -> int | None:
        level = self.character.build.level
        return level if level > self.character.seen_level else None


def news_of(characters: Sequence[Character]) -> list[News]:
    if not characters:
        return []
    unseen = Q()
    for character in characters:
        unseen |= Q(creature_id=character.pk, logentry_id__gt=character.seen_entry_id or 0)
    lines = (
        Creature.history.through.objects.filter(unseen, logentry__kind__in=("award", "hero_grant"))
        .filter(logentry__reversal=None)
        .select_related("logentry")
        .order_by("logentry_id")
    )
    news = [
        News(character, [line.logentry for line in lines if line.creature_id == character.pk][-MAX_SHOWN:])
        for character in characters
    ]
    return [each for each in news if each.entries]
