"""The table's feed, as one member may see it. Templates get these cards, and never the rolls themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.models import LogEntry, Member
from campaign.models.log import standing_of
from characters.models import Creature
from common.fields import MAX_ID
from rolls.models import Audience, State
from rules.character import hero
from rules.numbers import Part
from rules.play.checks import odds
from rules.play.harm import is_beyond_dying
from rules.play.questions import Who
from rules.text import NO_TEXT, Text, signed
from sessions.play import loaders
from sessions.play.chat import may_remove
from sessions.play.roll_visibility import RollVisibility
from sessions.play.table_access import TableAccess, player_of
from sessions.play.table_state import EntryWithRolls

PAGE_SIZE = 25
_ROLLS_TO_A_CARD = 8
"""On average. With more, a page has fewer cards."""
_MOST_RAISED = 10
"""Of the events that wait for the viewer, and have sunk below the first page."""
_VERDICTS = {
    "attack": (Text("Miss", "Miss"), Text("Hit", "Träff")),
    "miss_chance": (Text("Miss", "Miss"), Text("Finds its mark", "Hittar rätt")),
}
_REMOVED = Text("You removed this message.", "Du tog bort det här meddelandet.")
_HIDDEN_DAMAGE = Text("Besides that, {amount} in hidden damage", "Dessutom {amount} i dold skada")
_HIDDEN = Text("Hidden from the players", "Dolt för spelarna")
_PLAIN_VERDICTS = Text("Fails", "Misslyckas"), Text("Succeeds", "Lyckas")


def visible_entries(member: Member) -> QuerySet[LogEntry]:
    """What was said and done at the table, and what befell those whose sheets the member may read."""
    return loaders.feed_entries(member.pk, **standing_of(member)).filter(campaign=member.campaign_id)


@dataclass(frozen=True, slots=True)
class FateSpender:
    uid: str
    name: str
    has_asked: bool


@dataclass(slots=True)
class RollLine:
    """One roll. What the viewer may not know is left empty."""

    id: int
    name: Text
    attempts: int
    is_unrolled: bool
    is_undecided: bool
    is_blind: bool = False
    is_for_gm: bool = False
    dice: Text = NO_TEXT
    is_test: bool = False
    label: Text = NO_TEXT
    purpose: str = ""
    roller: Who | None = None
    target: Who | None = None
    order: int = 0
    """Higher for one that was rolled later."""
    rolled_at: datetime | None = None
    is_of_this_scene: bool = False
    faces: Sequence[int] = ()
    dropped: Sequence[int] = ()
    """The places of the faces that do not count."""
    earlier: Sequence[Sequence[int]] = ()
    typed: bool = False
    parts: Sequence[Part] = ()
    boost: int = 0
    boost_faces: Sequence[int] = ()
    total: int | None = None
    dc: int | None = None
    odds: int | None = None
    success: bool | None = None
    verdict: Text = NO_TEXT
    fumble: bool = False
    perfect: bool = False
    overruled: bool = False
    is_mine: bool = False
    has_player: bool = False
    """Its roller has, who is no GM."""
    may_type: bool = False
    sides: Sequence[int] = ()
    boost_sides: Sequence[int] = ()
    """These two are for one who may roll real dice."""
    may_boost: bool = False
    may_offer: bool = False
    may_overrule: bool = False
    needs_nod: bool = False
    fated: Sequence[FateSpender] = ()

    @property
    def awaits_viewer(self) -> bool:
        return self.is_mine and (self.is_unrolled or self.is_undecided)

    @property
    def is_pressing(self) -> bool:
        return self.awaits_viewer or any(each.has_asked for each in self.fated)


class Fall(NamedTuple):
    who: Who
    state: str
    """Only "fallen", unless the viewer has seen its save against death."""


@dataclass(slots=True)
class Card:
    id: int
    kind: str
    text: Text
    actor: str
    at: datetime
    reason: str = ""
    link: str = ""
    news: Sequence[Text] = ()
    remarks: Sequence[Text] = ()
    whispered_to: str = ""
    is_secret: bool = False
    is_reversed: bool = False
    may_undo: bool = False
    is_removed: bool = False
    may_remove: bool = False
    lines: Sequence[RollLine] = ()
    falls: Sequence[Fall] = ()


@dataclass(frozen=True, slots=True)
class Feed:
    waiting: list[Card]
    offers: list[RollLine]
    """Hidden rolls that the GM has offered to fate."""
    cards: list[Card]
    older: int | None = None
    is_latest: bool = True
    has_more_waiting: bool = False


def feed_for(table: TableAccess, before: int | None = None, size: int = PAGE_SIZE) -> Feed:
    viewer = table.member
    standing = standing_of(viewer)
    found = table.state.remembered_of_log(
        (viewer.pk, before, size, *standing.values()),
        lambda: loaders.feed_page(
            [viewer.campaign_id], before or MAX_ID, viewer.pk, size=size + 1, **standing
        ),
    )
    page = [pk for (pk,) in found[:size]]
    pressing = () if before else table.state.pressing_entries
    ids = sorted({*page, *pressing})
    as_seen = table.state.entries_as_seen(ids, (viewer.pk, viewer.role), partial(_as_seen, table))
    seen = dict(zip(ids, as_seen, strict=True))
    page = _fitting(page, seen, size * _ROLLS_TO_A_CARD)
    waiting = set() if before else {pk for pk, each in seen.items() if each.waits}
    below = waiting.difference(page)
    sunk = list(visible_entries(viewer).filter(pk__in=below).values_list("pk", flat=True)) if below else []
    raised = _fitting(sunk[:_MOST_RAISED], seen, _MOST_RAISED * _ROLLS_TO_A_CARD)
    return Feed(
        waiting=[seen[pk].card for pk in (*page, *raised) if pk in waiting],
        offers=[offer for each in seen.values() for offer in each.offers][-_MOST_RAISED:],
        cards=[seen[pk].card for pk in page if pk not in waiting],
        older=page[-1] if len(found) > len(page) else None,
        is_latest=not before,
        has_more_waiting=len(raised) < len(sunk),
    )


def _fitting(ids: list[int], seen: "dict[int, _Seen]", rolls: int) -> list[int]:
    """The first, and as many more as have no more `rolls` together."""
    totals = accumulate(len(seen[pk].card.lines) for pk in ids)
    return ids[: max(1, sum(total <= rolls for total in totals))]


class _Seen(NamedTuple):
    card: Card
    waits: bool
    offers: tuple[RollLine, ...]


def _as_seen(table: TableAccess, found: EntryWithRolls) -> _Seen:
    """Whether the viewer may see the entry itself is for the caller to know."""
    entry = found.entry
    lines, offers, waits = [], [], False
    rolls = [RollVisibility(table, roll, entry, participants) for roll, participants in found.rolls]
    for visibility in rolls:
        roll = visibility.roll
        if visibility.is_known:
            lines.append(_line(visibility))
            waits |= _waits_for_viewer(lines[-1], visibility)
        elif visibility.is_offered and (fated := _fated(visibility)):
            offers.append(RollLine(roll.pk, NO_TEXT, len(roll.tries), False, False, fated=fated))
    card = _card(table, entry, tuple(lines))
    card.falls = _falls(rolls)
    return _Seen(card, waits, tuple(offers))


def _falls(rolls: Sequence[RollVisibility]) -> tuple[Fall, ...]:
    """A monster's save against death is secret, but not that one who is struck in plain sight goes down."""
    saves = {each.roller: each for each in rolls if each.roll.purpose == "death_save"}
    named = {who for each in rolls if each.is_known for who in each.concerned} if saves else ()

    def state(save: RollVisibility) -> str:
        campaign, result = save.viewer.campaign, save.roll.result
        # The option may have been another in an earlier scene.
        if not (result and save.is_seen and save.roll.scene == campaign.scene):
            return "fallen"
        if result.success:
            return "unconscious"
        return "dying" if campaign.options.dying and not is_beyond_dying(save.roll.parts) else "dead"

    return tuple(Fall(save.who(who), state(save)) for who, save in saves.items() if who and who in named)


def _waits_for_viewer(line: RollLine, visibility: RollVisibility) -> bool:
    is_gm = visibility.viewer.is_gm
    # The GM may answer a request for its player, but is not the one who is being waited for.
    is_for_player = is_gm and visibility.roll.purpose == "check" and any(map(player_of, visibility.concerned))
    has_asked = is_gm and any(each.has_asked for each in line.fated)
    return has_asked or (line.awaits_viewer and not (is_for_player and line.is_unrolled))


def _card(table: TableAccess, entry: LogEntry, lines: tuple[RollLine, ...]) -> Card:
    members = table.state.members
    actor = members[entry.actor_id].name
    card = Card(entry.pk, entry.kind, entry.text, actor, entry.created_at, entry.reason, entry.link)
    card.lines, card.is_secret, card.is_reversed = lines, entry.secret, entry.is_reversed
    card.may_undo = table.member.is_gm and entry.can_be_undone
    if play := getattr(entry, "play", None):
        card.text, card.news = play.title, tuple(play.told)
        card.remarks = (*play.remarks_for(table.member), *_hidden_damage(lines))
    elif message := getattr(entry, "message", None):
        card.is_removed, card.may_remove = bool(message.removed_by_id), may_remove(table.member, entry)
        card.text = _REMOVED if card.is_removed else Text.same(message.text)
        card.whispered_to = members[message.to_id].name if message.to_id else ""
    return card


def _hidden_damage(lines: Sequence[RollLine]) -> list[Text]:
    """Only a GM's lines have that part. The news is the same for all, and leaves it out."""
    parts = (part for line in lines if line.purpose == "damage" for part in line.parts)
    amount = sum(each.amount for each in parts if each.label == _HIDDEN)
    return [_HIDDEN_DAMAGE.format(amount=signed(amount))] if amount else []


def _line(visibility: RollVisibility) -> RollLine:
    roll, viewer = visibility.roll, visibility.viewer
    attempts = roll.tries
    line = RollLine(
        roll.pk, _name(visibility), len(attempts), roll.state == State.UNROLLED, roll.state == State.UNDECIDED
    )
    line.is_mine, line.is_blind = visibility.is_mine, not visibility.is_seen
    line.is_for_gm = roll.audience in (Audience.GM, Audience.BLIND) and viewer.is_gm
    line.fated, line.needs_nod = _fated(visibility), visibility.needs_nod
    line.label, line.purpose, line.target = roll.label, roll.purpose, _target(visibility)
    if roller := visibility.roller:
        line.roller, line.has_player = visibility.who(roller), bool(player_of(roller))
    if line.is_blind:
        return line
    line.dc, line.is_test = visibility.known_dc, roll.is_test
    if visibility.shows_parts:
        line.dice, line.parts = roll.notation.text, tuple(part for part in roll.parts if part.amount)
        hidden = roll.hidden if viewer.is_gm else 0
        line.parts += (Part(_HIDDEN, hidden),) if hidden else ()
        if roll.is_test and line.dc is not None and line.is_unrolled:
            line.odds = odds(roll.modifier + hidden, line.dc)
    may_type = viewer.is_gm or viewer.campaign.options.real_dice
    line.may_type = may_type and line.is_mine and (not attempts or attempts[-1].typed)
    line.may_boost = visibility.may_boost
    if may_type and line.is_mine:
        line.sides = tuple(roll.notation.sides)
        if line.may_boost and roller and roll.is_test:
            line.boost_sides = tuple(hero.boost_dice(roller.build.level).sides)
    line.may_overrule = viewer.is_gm and roll.scene in (None, viewer.campaign.scene)
    is_unseen = line.is_for_gm and not roll.offered_to_fate
    line.may_offer = is_unseen and visibility.is_open and any(map(player_of, visibility.concerned))
    if attempts:
        line.order, line.rolled_at = attempts[-1].pk, attempts[-1].told_at
        line.is_of_this_scene = roll.scene == viewer.campaign.scene
        _show_dice(line, visibility)
    return line


def _show_dice(line: RollLine, visibility: RollVisibility) -> None:
    roll = visibility.roll
    *earlier, latest = roll.tries
    # Until it is decided, not even judged against its DC.
    result = roll.result or roll.judged(None)
    assert result
    line.overruled = roll.overruled_total is not None or roll.overruled_success is not None
    line.typed = latest.typed
    if not visibility.is_masked or roll.is_test:
        line.faces, line.earlier = tuple(latest.faces), tuple(tuple(each.faces) for each in earlier)
        line.dropped = roll.notation.dropped(latest.faces)
    if not visibility.is_masked or roll.purpose == "damage":
        line.total = result.total + (result.hidden if visibility.viewer.is_gm else 0)
    if not visibility.is_masked:
        line.boost, line.boost_faces = latest.boost, tuple(latest.boost_faces)
    if not line.is_undecided:
        line.success, line.fumble, line.perfect = result.success, result.fumble, result.perfect
    if line.success is not None:
        line.verdict = _VERDICTS.get(roll.purpose, _PLAIN_VERDICTS)[line.success]


def _target(visibility: RollVisibility) -> Who | None:
    targets = [each for each in visibility.concerned if each != visibility.roller]
    is_aimed = visibility.roll.purpose in ("attack", "damage", "healing") and len(targets) == 1
    return visibility.who(targets[0]) if is_aimed else None


def _name(visibility: RollVisibility) -> Text:
    name = visibility.roll.label if visibility.roll.purpose in ("damage", "healing") else visibility.name
    return Text.join([name, target.name], " → ") if (target := _target(visibility)) else name


def _fated(visibility: RollVisibility) -> tuple[FateSpender, ...]:
    """A GM is offered the fate only of those who have no player, or who have asked."""
    asking = {participant.creature_id for participant in visibility.participants if participant.asks_for_fate}

    def is_offered(character: Creature) -> bool:
        is_someone_elses = visibility.viewer.is_gm and player_of(character) and character.pk not in asking
        return bool(character.fate_points) and not is_someone_elses

    return tuple(
        FateSpender(str(each.uid), each.name, each.pk in asking)
        for each in visibility.fated
        if is_offered(each)
    )
