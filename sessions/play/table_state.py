"""What is on a campaign's table, read when it is first asked for and with no regard to secrecy."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeVar, cast

from django.utils import timezone
from django.utils.functional import cached_property

from campaign.live.signals import EVERYTHING
from campaign.models import Campaign, LogEntry, Member
from characters.models import Character, Creature, RollParticipant
from characters.models.creatures import IN_PLAY
from common.json_rows import rows_in
from maps import loaders as map_loaders
from maps.changing import TOPIC as MAP_TOPIC
from maps.models import Piece
from maps.state import MapState
from rolls.models import Attempt, Roll
from rules.character.build import level_of
from sessions.models import Fight, GameSession
from sessions.play import loaders

Kept = TypeVar("Kept", bound=Creature)
Value = TypeVar("Value")
Loader = Callable[..., list[Any]]
PRESENT_FOR = timedelta(seconds=75)


class EntryWithRolls(NamedTuple):
    """A log entry, and the rolls that stand in it."""

    entry: LogEntry
    rolls: tuple[tuple[Roll, list[RollParticipant]], ...]


@dataclass(slots=True)
class SeenEntry:
    """What the feed has made of an entry, by viewer. It holds while the entry and its creatures stand."""

    stamp: int
    creature_ids: tuple[int, ...]
    by_viewer: dict[Hashable, Any] = field(default_factory=dict)


def _as_rolls_see(creature: Creature) -> tuple[Any, ...]:
    """All of a creature but its wounds, FP and coins, which no card of the feed may depend on."""
    players = (creature.owner_id, creature.borrower_id) if isinstance(creature, Character) else None
    has_points = bool(creature.fate_points), bool(creature.hero_points)
    return creature.name, creature.is_in_play, players, has_points, creature.shared_sheet, creature.effects


def _as_turns_see(creature: Creature) -> tuple[Any, ...]:
    """With its wounds and its face."""
    as_character = isinstance(creature, Character) and (
        creature.approved,
        creature.archetype,
        creature.portrait_version,
    )
    return (
        _as_rolls_see(creature),
        creature.vitals,
        as_character,
        level_of(creature.points_received),
        [row.pk for row in creature.affected],
    )


def _recall(known: dict[Hashable, Any], key: Hashable, work_out: Callable[[], Value]) -> Value:
    if key not in known:
        known[key] = work_out()
    return cast(Value, known[key])


class TableState:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._by_id: dict[int, Creature] = {}
        self._by_uid: dict[str, Creature] = {}
        self._about_creatures: defaultdict[int, dict[Hashable, Any]] = defaultdict(dict)
        self._about_fight: dict[Hashable, Any] = {}
        self._until_touched: dict[int, dict[Hashable, Any]] = {}
        self._of_journal: dict[Hashable, Any] = {}
        self._of_log: dict[Hashable, Any] = {}
        self._happenings: dict[int, EntryWithRolls] = {}
        self._seen: dict[int, SeenEntry] = {}
        self._asked_for: set[int] = set()

    def after(self, campaign: Campaign, topics: Collection[str]) -> "TableState":
        """The table after changes that touched these topics. It keeps only what they cannot have changed."""
        later = TableState(campaign)
        if EVERYTHING in topics or "members" in topics or later.members_stamp != self.members_stamp:
            return later
        later.__dict__["members"] = self.members
        touched = {pk: creature for pk, creature in self._by_id.items() if creature.topic in topics}
        kept = [creature for pk, creature in self._by_id.items() if pk not in touched]
        later._keep(kept)
        later._until_touched = {pk: known for pk, known in self._until_touched.items() if pk not in touched}
        later._read_again(touched.values())

        def unlike(as_seen: Callable[[Creature], object]) -> set[int]:
            now = later._by_id
            return {pk for pk, was in touched.items() if pk not in now or as_seen(now[pk]) != as_seen(was)}

        # A page's links go by the names of characters and monsters.
        has_new_names = unlike(lambda each: each.name) if touched else {"party", "monsters"} & {*topics}
        later._of_journal = {} if "journal" in topics or has_new_names else self._of_journal
        changed = unlike(_as_turns_see)
        later._about_creatures.update(
            {pk: each for pk, each in self._about_creatures.items() if pk not in changed}
        )
        if "characters" in self.__dict__:
            ids = [pk for (pk,) in loaders.character_ids(campaign.pk)] if "party" in topics else None
            later.__dict__["characters"] = self.characters if ids is None else later.creatures(ids)
            if (
                not changed
                and later.characters == self.characters
                and later._fight_stamp == self._fight_stamp
                and later._sight_stamp == self._sight_stamp
            ):
                later._about_fight = self._about_fight
        if {*topics} <= {MAP_TOPIC}:  # A step on the map is not logged.
            later._seen, later._of_log = self._seen, self._of_log
        elif campaign.scene == self.campaign.scene:
            stale = unlike(_as_rolls_see)
            later._seen = {pk: each for pk, each in self._seen.items() if stale.isdisjoint(each.creature_ids)}
            # Any change may reach back to an old entry, so these are compared.
            later._read_entries(list(later._seen), [each.stamp for each in later._seen.values()])
        return later

    def _read_again(self, creatures: Collection[Creature]) -> None:
        if ids := [each.pk for each in creatures if not each.is_monster]:
            self._keep(loaders.characters_by_id(ids))
        if ids := [each.pk for each in creatures if each.is_monster]:
            self._keep(loaders.monsters_by_id(ids))

    def keep_only_what_lasts(self) -> None:
        """Call it last in the snapshot. Between two pushes it takes no more memory than `after` needs."""
        self.__dict__.update(_fight_stamp=self._fight_stamp, _sight_stamp=self._sight_stamp)
        self._seen = {pk: each for pk, each in self._seen.items() if pk in self._asked_for}
        self._happenings = {}
        for name in "fight", "session", "out_of_play", "shown_map":
            self.__dict__.pop(name, None)
        for creature in self._by_id.values():
            creature.campaign = self.campaign
            creature.forget_rows()
            if isinstance(creature, Character):
                creature.owner, creature.borrower = map(
                    self.members.get, (creature.owner_id or 0, creature.borrower_id or 0)
                )

    def remembered(self, creature: Creature, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """For what follows from `key` and the creature alone, but not from how many points it has."""
        return _recall(self._about_creatures[creature.pk], key, work_out)

    def remembered_of_fight(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """As `remembered`, for what follows from the fight and any of the creatures."""
        return _recall(self._about_fight, key, work_out)

    def remembered_of_journal(self, key: str, read: Callable[[], Value]) -> Value:
        return _recall(self._of_journal, key, read)

    def remembered_of_log(self, key: Hashable, read: Callable[[], Value]) -> Value:
        return _recall(self._of_log, key, read)

    def remembered_rows(self, creature: Creature, key: str, read: Callable[[], Value]) -> Value:
        """For what is read apart from the creature, and changes only with its topic."""
        return _recall(self._until_touched.setdefault(creature.pk, {}), key, read)

    @cached_property
    def _fight_stamp(self) -> int | None:
        return loaders.fight_stamp(self.campaign.pk)

    @cached_property
    def _sight_stamp(self) -> list[tuple[int, bool]]:
        return [(pk, each.in_sight) for pk, each in self.pieces.items() if each.is_monster]

    @cached_property
    def shown_map(self) -> MapState | None:
        row = map_loaders.shown_map.first(self.campaign.pk) if self.campaign.shows_map else None
        return MapState(row) if row else None

    @property
    def pieces(self) -> dict[int, Piece]:
        """On the map that is shown, by creature."""
        return self.shown_map.pieces if self.shown_map else {}

    @cached_property
    def characters(self) -> list[Character]:
        return self._keep(loaders.characters(self.campaign.pk))

    @cached_property
    def out_of_play(self) -> dict[int, Character]:
        """By id, the retired and the deleted: old rolls still name them."""
        gone = Character.with_deleted.with_sheets().filter(campaign=self.campaign).exclude(IN_PLAY)
        return {each.pk: each for each in gone.select_related("campaign", "owner__user")}

    @cached_property
    def fight(self) -> Fight | None:
        return loaders.fight.first(self.campaign.pk)

    @cached_property
    def session(self) -> GameSession | None:
        return loaders.running_session.first(self.campaign.pk)

    @cached_property
    def members(self) -> dict[int, Member]:
        """By id and in the order of their names, with former ones."""
        return {member.pk: member for member in loaders.members(self.campaign.pk)}

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members.values() if not member.left_at]

    @cached_property
    def _member_rows(self) -> list[tuple[int, int, datetime | None, int]]:
        return loaders.member_stamps(self.campaign.pk)

    @cached_property
    def members_stamp(self) -> int:
        """It changes with any seat or account, and so with anyone's rights."""
        return hash(tuple(stamp for *_, stamp in self._member_rows))

    @cached_property
    def private_revisions(self) -> dict[int, int]:
        return {pk: revision for pk, revision, *_ in self._member_rows}

    @cached_property
    def present(self) -> list[Member]:
        since = timezone.now() - PRESENT_FOR
        here = {pk for pk, _revision, seen_at, _stamp in self._member_rows if seen_at and seen_at > since}
        return [member for member in self.seated if member.pk in here]

    @property
    def pressing_entries(self) -> set[int]:
        """The newest with a roll that waits for someone, however far down the feed they have sunk."""
        return self.remembered_of_log(
            "pressing", lambda: {entry_id for (entry_id,) in loaders.pressing_entries(self.campaign.pk)}
        )

    def find(self, uids: Collection[str]) -> dict[str, Creature]:
        """By uid, at least those of them that are characters in play or monsters."""
        for query in self._where_to_look(loaders.characters_by_uid, loaders.monsters_by_uid):
            if missing := [uid for uid in uids if uid not in self._by_uid]:
                self._keep(query(self.campaign.pk, missing))
        return self._by_uid

    def creatures(self, ids: Iterable[int]) -> list[Creature]:
        """With their sheets, in play or not. The ids come from this campaign's rows, never from a request."""
        ids, found = list(ids), self._by_id
        with suppress(KeyError):
            return [found[pk] for pk in ids]
        for query in self._where_to_look(loaders.characters_by_id, loaders.monsters_by_id):
            if missing := [pk for pk in ids if pk not in found]:
                self._keep(query(missing))
        found |= {pk: self.out_of_play[pk] for pk in ids if pk not in found}
        return [found[pk] for pk in ids]

    def _where_to_look(self, characters: Loader, monsters: Loader) -> list[Loader]:
        return [monsters] if "characters" in self.__dict__ else [characters, monsters]

    def _keep(self, creatures: list[Kept]) -> list[Kept]:
        """Each creature is one object, however often it is fetched."""
        for creature in creatures:
            self._by_uid[str(creature.uid)] = self._by_id.setdefault(creature.pk, creature)
        return [cast(Kept, self._by_id[creature.pk]) for creature in creatures]

    def entries_as_seen(
        self, entry_ids: Sequence[int], viewer: Hashable, work_out: Callable[[EntryWithRolls], Value]
    ) -> list[Value]:
        """What `work_out` makes of each for the viewer. The ids come from this campaign's rows."""
        self._asked_for.update(entry_ids)
        new = [pk for pk in entry_ids if pk not in self._seen or viewer not in self._seen[pk].by_viewer]
        self._read_entries([pk for pk in new if pk not in self._happenings])
        self.creatures({each for pk in new for each in self._seen[pk].creature_ids})  # In one query.
        for pk in new:
            by_viewer, value = self._seen[pk].by_viewer, work_out(self._happenings[pk])
            by_viewer[viewer] = next((each for each in by_viewer.values() if each == value), value)
        return [self._seen[pk].by_viewer[viewer] for pk in entry_ids]

    def _read_entries(self, entry_ids: list[int], known_stamps: Iterable[int] = ()) -> None:
        for stamp, entry in loaders.entries.changed(known_stamps, entry_ids) if entry_ids else ():
            texts = entry.__dict__
            attempts, participants = (
                rows_in(Attempt, texts["_attempts"]),
                rows_in(RollParticipant, texts["_participants"]),
            )
            rolls = tuple(
                (
                    roll.frozen_with(attempts),
                    [participant for participant in participants if participant.roll_id == roll.pk],
                )
                for roll in rows_in(Roll, texts["_rolls"])
            )
            self._happenings[entry.pk] = EntryWithRolls(entry, rolls)
            if entry.pk not in self._seen or self._seen[entry.pk].stamp != stamp:
                self._seen[entry.pk] = SeenEntry(
                    stamp, tuple({participant.creature_id for participant in participants})
                )
