"""What is on a campaign's table, read when it is first asked for and with no regard to secrecy."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from cachetools import TTLCache, cached
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from campaign.models import Campaign, LogEntry, Member
from campaign.prepared import Argument, Prepared, RowsOf, among, by_content, rows_in
from characters.access import characters_of, whole
from characters.models import Character, Creature, Stake
from characters.models.creatures import IN_PLAY
from monsters.models import Individual
from rolls.models import Attempt, Roll, State
from sessions.models import Fight, GameSession

Kept = TypeVar("Kept", bound=Creature)
PRESENT_FOR = timedelta(seconds=75)
_SHARED_FOR_SECONDS = 2


class Happening(NamedTuple):
    """A log entry, and the rolls that stand in it."""

    entry: LogEntry
    rolls: tuple[tuple[Roll, list[Stake]], ...]


class Tabletop:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._lock = Lock()
        self._by_id: dict[int, Creature] = {}
        self._by_uid: dict[str, Creature] = {}
        self._happenings: dict[int, Happening] = {}

    @cached_property
    def characters(self) -> list[Character]:
        return self._keep(_characters(self.campaign.pk))

    @cached_property
    def out_of_play(self) -> dict[int, Character]:
        """By id, the retired and the deleted: old rolls still name them."""
        gone = Character.with_deleted.with_sheets().filter(campaign=self.campaign).exclude(IN_PLAY)
        return {each.pk: each for each in gone.select_related("campaign", "owner__user")}

    @cached_property
    def fight(self) -> Fight | None:
        return _fight.first(self.campaign.pk)

    @cached_property
    def session(self) -> GameSession | None:
        return _running_session.first(self.campaign.pk)

    @cached_property
    def members(self) -> dict[int, Member]:
        """By id and in the order of their names, with former ones."""
        return {member.pk: member for member in _members(self.campaign.pk)}

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members.values() if not member.left_at]

    @property
    def present(self) -> list[Member]:
        since = timezone.now() - PRESENT_FOR
        return [each for each in self.seated if (seen_at := each.__dict__["seen_at"]) and seen_at > since]

    @cached_property
    def pressing_entries(self) -> set[int]:
        """Those with a roll that waits for someone, however far down the feed they have sunk."""
        return {entry_id for (entry_id,) in _pressing_entries(self.campaign.pk)}

    def find(self, uids: Collection[str]) -> dict[str, Creature]:
        """By uid, at least those of them that are characters in play or monsters."""
        for query in self._where_to_look(_characters_by_uid, _monsters_by_uid):
            if missing := [uid for uid in uids if uid not in self._by_uid]:
                self._keep(query(self.campaign.pk, missing))
        return self._by_uid

    def creatures(self, ids: Iterable[int]) -> list[Creature]:
        """With their sheets, in play or not. The ids come from this campaign's rows, never from a request."""
        ids, found = list(ids), self._by_id
        for query in self._where_to_look(_characters_by_id, _monsters_by_id):
            if missing := [pk for pk in ids if pk not in found]:
                self._keep(query(missing))
        found |= {pk: self.out_of_play[pk] for pk in ids if pk not in found}
        return [found[pk] for pk in ids]

    def _where_to_look(
        self, characters: Prepared[Character], monsters: Prepared[Individual]
    ) -> list[Prepared[Any]]:
        return [monsters] if "characters" in self.__dict__ else [characters, monsters]

    def _keep(self, creatures: list[Kept]) -> list[Kept]:
        """Each creature is one object, however often it is fetched."""
        for creature in creatures:
            self._by_uid[str(creature.uid)] = self._by_id.setdefault(creature.pk, creature)
        return [cast(Kept, self._by_id[creature.pk]) for creature in creatures]

    def happenings(self, entry_ids: Collection[int]) -> list[Happening]:
        """The ids come from this campaign's rows, never from a request."""
        found = self._happenings
        if missing := [pk for pk in entry_ids if pk not in found]:
            for entry in _entries(missing):
                texts = (entry.__dict__[name] for name in ("_rolls", "_attempts", "_stakes"))
                found[entry.pk] = Happening(entry, _rolls(*texts))
        return [found[pk] for pk in entry_ids]


@contextmanager
def shared_tabletop(campaign: Campaign) -> Iterator[Tabletop]:
    """For reading only. A change has all the table's pages fetched at once, and they take turns with one.

    The next change brings a new one, since the revision was read in this request.
    """
    tabletop = _tabletop_at_revision(campaign)
    with tabletop._lock:
        yield tabletop


@cached(TTLCache(16, _SHARED_FOR_SECONDS), key=lambda each: (each.pk, each.gm_revision), lock=Lock())
def _tabletop_at_revision(campaign: Campaign) -> Tabletop:
    return Tabletop(campaign)


@by_content(2048)
def _rolls(rolls: str, attempts: str, stakes: str) -> tuple[tuple[Roll, list[Stake]], ...]:
    """Remembered by their very content, and so never to be changed."""
    all_attempts, all_stakes = rows_in(Attempt, attempts), rows_in(Stake, stakes)
    return tuple(
        (roll.frozen_with(all_attempts), [stake for stake in all_stakes if stake.roll_id == roll.pk])
        for roll in rows_in(Roll, rolls)
    )


@Prepared
def _characters(campaign_id: Argument) -> QuerySet[Character]:
    return characters_of(campaign_id)


@Prepared
def _characters_by_id(ids: Argument) -> QuerySet[Character]:
    return whole(Character.objects).filter(among("pk", ids)).order_by()


@Prepared
def _characters_by_uid(campaign_id: Argument, uids: Argument) -> QuerySet[Character]:
    return characters_of(campaign_id).filter(among("uid", uids, "uuid")).order_by()


def _monsters() -> QuerySet[Individual]:
    monsters: QuerySet[Individual] = Individual.objects.with_sheets()
    return monsters.select_related("campaign").order_by()


@Prepared
def _monsters_by_id(ids: Argument) -> QuerySet[Individual]:
    return _monsters().filter(among("pk", ids))


@Prepared
def _monsters_by_uid(campaign_id: Argument, uids: Argument) -> QuerySet[Individual]:
    return _monsters().filter(among("uid", uids, "uuid"), campaign=campaign_id)


@Prepared
def _fight(campaign_id: Argument) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id)


@Prepared
def _running_session(campaign_id: Argument) -> QuerySet[GameSession]:
    return GameSession.objects.running().filter(campaign=campaign_id).only("title", "number").order_by()


@Prepared
def _members(campaign_id: Argument) -> QuerySet[Member]:
    members = Member.with_former.filter(campaign=campaign_id).select_related("user")
    return members.annotate(seen_at=F("presence__seen_at")).order_by("user__username")


@Prepared
def _pressing_entries(campaign_id: Argument) -> QuerySet[Roll, tuple[int]]:
    waits = ~Q(state=State.DONE) | Q(offered_to_fate=True)
    rolls = Roll.objects.filter(waits, void=False, entry__campaign=campaign_id)
    asked = Stake.objects.filter(asks_for_fate=True, creature__campaign=campaign_id)
    return rolls.order_by().values_list("entry").union(asked.order_by().values_list("roll__entry"))


@Prepared
def _entries(ids: Argument) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.unfiltered().filter(among("pk", ids)).order_by()
    return (
        entries.select_related("reversal", "play", "message")
        .defer("words", "play__script", "message__words", "reversal__words")
        .annotate(
            _rolls=RowsOf(Roll.objects.filter(void=False).exclude(label_en=""), "entry"),
            _attempts=RowsOf(Attempt.objects.all(), "roll__entry"),
            _stakes=RowsOf(Stake.objects.all(), "roll__entry"),
        )
    )
