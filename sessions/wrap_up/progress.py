"""Each character's FP from evening to evening, laid out as small charts on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max, Q
from django.db.models.functions import Coalesce

from campaign.models import Member
from characters.access import Right, right_to
from characters.models import Character, Currency, LedgerEntry
from rules.text import Text

MAX_EVENINGS = 12
WIDTH, HEIGHT, _MARGIN = 200, 48, 4


@dataclass(frozen=True)
class Progress:
    steps: list[Text]
    """The start or an earlier evening, the evenings after it, and now."""
    received: dict[Character, list[int]]

    @property
    def best(self) -> list[int]:
        return [max(step) for step in zip(*self.received.values(), strict=True)]

    def behind(self, character: Character) -> int:
        return self.best[-1] - self.received[character][-1]

    def points(self, values: Sequence[int]) -> list[tuple[float, float]]:
        """In a box of WIDTH × HEIGHT whose floor is 0 FP."""
        across, up = (WIDTH - 2 * _MARGIN) / (len(values) - 1), (HEIGHT - 2 * _MARGIN) / max(*self.best, 1)
        return [
            (round(_MARGIN + step * across, 1), round(HEIGHT - _MARGIN - value * up, 1))
            for step, value in enumerate(values)
        ]


def progress_of(viewer: Member, party: Sequence[Character]) -> Progress | None:
    """Of the characters whose sheets the viewer may read. Undone awards never count."""
    readable = [each for each in party if each.approved and right_to(viewer, each) >= Right.READ]
    if not readable:
        return None
    settled = Coalesce(Max("wrap_ups__entry", filter=Q(wrap_ups__void=False)), "last_entry")
    evenings = viewer.campaign.game_sessions.defer("recap").annotate(settled=settled).exclude(settled=None)
    latest = list(evenings.order_by("-settled")[:MAX_EVENINGS])[::-1]
    standing = LedgerEntry.objects.filter(
        creature__in=readable, currency=Currency.IMPROVEMENT, is_award=True, reverses=None, reversal=None
    )
    awards: dict[int, list[tuple[int, int]]] = {each.pk: [] for each in readable}
    for creature, entry, amount in standing.order_by("entry").values_list("creature", "entry", "amount"):
        awards[creature].append((entry, amount))
    from_the_start = len(latest) < MAX_EVENINGS
    first = latest[0].settled if latest else None
    received = {}
    for character in readable:
        own = awards[character.pk]
        start = [own[0][1] if own and (not first or own[0][0] < first) else 0] if from_the_start else []
        between = [sum(amount for entry, amount in own if entry <= each.settled) for each in latest]
        received[character] = [*start, *between, character.points_received]
    steps = [Text("Start", "Start")] * from_the_start + [each.name for each in latest] + [Text("Now", "Nu")]
    return Progress(steps, received)
