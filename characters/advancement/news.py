"""The awards that a character's player has not yet seen."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.models import LogKind
from characters.models import Character
from common import statements
from rules.text import Text

MAX_SHOWN = 5
# Backwards through each history, and no further than it takes: the ORM has no LATERAL.
_UNSEEN = f"""
    SELECT whose.id, latest.* FROM unnest($1::bigint[], $2::bigint[]) AS whose (id, seen), LATERAL (
        SELECT entry.id, kind, text_en, text_sv, reason
        FROM characters_creature_history AS line JOIN campaign_logentry AS entry ON entry.id = logentry_id
        WHERE creature_id = whose.id AND logentry_id > whose.seen AND kind IN ('award', 'hero_grant')
            AND NOT EXISTS (SELECT FROM campaign_logentry WHERE reverses_id = entry.id)
        ORDER BY logentry_id DESC LIMIT {MAX_SHOWN}
    ) AS latest ORDER BY latest.id
"""


class NewsItem(NamedTuple):
    pk: int
    kind: str
    text: Text
    reason: str


@dataclass(frozen=True)
class News:
    character: Character
    entries: list[NewsItem]

    @property
    def new_level(self) -> int | None:
        level = self.character.build.level
        return level if level > self.character.seen_level else None


def news_of(characters: Sequence[Character]) -> list[News]:
    if not characters:
        return []
    ids, seen = [each.pk for each in characters], [each.seen_entry_id or 0 for each in characters]
    tidings: defaultdict[int, list[NewsItem]] = defaultdict(list)
    for character_id, entry_id, kind, english, swedish, reason in statements.run(_UNSEEN, ids, seen):
        tidings[character_id].append(NewsItem(entry_id, kind, Text(english, swedish), reason))
    return [News(each, fresh) for each in characters if (fresh := _still_true(each, tidings[each.pk]))]


def _still_true(character: Character, tidings: list[NewsItem]) -> list[NewsItem]:
    """Without the grants of lost levels, which stand in the history if they were spent."""
    lost = (character.hero_level or 0) - max(character.build.level, character.hero_start_level or 0)
    stale = [each for each in reversed(tidings) if each.kind == LogKind.HERO_GRANT][: max(0, lost)]
    return [each for each in tidings if each not in stale]
