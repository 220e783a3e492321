"""The creatures at a campaign's table, and who may command or aim at which."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from campaign.models import Member
from characters.access import Right, right_to
from characters.models import Character, Creature
from rules.play.fighters import Fighter
from rules.text import Refused, Text
from sessions.models import Fight, Slot
from sessions.play.table_state import TableState

Uid = str | UUID
Value = TypeVar("Value")


def commands(member: Member, creature: Creature) -> bool:
    return member.is_gm or (isinstance(creature, Character) and right_to(member, creature) >= Right.EDIT)


def player_of(creature: Creature) -> Member | None:
    """Its player, unless that is a GM, from whom nothing is secret."""
    player = creature.player if isinstance(creature, Character) else None
    return player if player and not player.is_gm else None


class TableAccess:
    """As one member sees them. Make a new one after a change."""

    def __init__(self, member: Member, state: TableState | None = None) -> None:
        self.member, self.campaign = member, member.campaign
        self.state = state or TableState(member.campaign)

    @property
    def characters(self) -> list[Character]:
        return self.state.characters

    @cached_property
    def party(self) -> list[Character]:
        """Those who may join the table."""
        return [character for character in self.characters if character.approved]

    @property
    def fight(self) -> Fight | None:
        return self.state.fight

    def require_fight(self) -> Fight:
        if not self.fight:
            raise Refused(Text("No fight is going on.", "Ingen strid pågår."))
        return self.fight

    def slot_of(self, creature: Creature) -> Slot | None:
        return self.fight.slot_of(creature) if self.fight else None

    def require_slot(self, creature: Creature) -> Slot:
        if slot := self.slot_of(creature):
            return slot
        reason = Text("{name} is not in a fight.", "{name} är inte med i någon strid.")
        raise Refused(reason.format(name=creature.name))

    def may_read(self, creature: Creature) -> bool:
        """The member may know its numbers."""
        is_open = isinstance(creature, Character) and right_to(self.member, creature) >= Right.READ
        return self.member.is_gm or is_open

    def fighter(self, creature: Creature) -> Fighter:
        return self.state.remembered(creature, "fighter", lambda: creature.fighter)

    def remembered(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """For what follows from `key`, the member, the fight and its creatures, but not their points."""
        return self.state.remembered_of_fight((key, self.member.pk, self.member.role), work_out)

    def is_off_in_the_fog(self, creature: Creature) -> bool:
        """It has a piece on the map, which the party does not see."""
        piece = self.state.pieces.get(creature.pk) if creature.is_monster else None
        return bool(piece and not piece.in_sight)

    def is_hidden(self, creature: Creature) -> bool:
        slot = self.slot_of(creature)
        return bool(slot and slot.hidden) or self.is_off_in_the_fog(creature)

    def has_fled(self, creature: Creature) -> bool:
        slot = self.slot_of(creature)
        return bool(slot and any(each.has_fled for each in slot.members if each.creature_id == creature.pk))

    def is_in_sight(self, creature: Creature) -> bool:
        """The players see what it does, and how it fares."""
        if not creature.is_monster:
            return True
        return (creature.pk in self.state.pieces or bool(self.slot_of(creature))) and not self.is_hidden(
            creature
        )

    def is_known(self, creature: Creature) -> bool:
        """A combatant that has been seen keeps its place in the order when it goes out of sight."""
        return self.is_in_sight(creature) or bool((slot := self.slot_of(creature)) and not slot.hidden)

    def monsters_in_sight(self) -> list[Creature]:
        """On the map, whether or not they are in a fight."""
        seen = self.state.creatures(
            pk for pk, each in self.state.pieces.items() if each.is_monster and each.in_sight
        )
        return sorted(seen, key=lambda each: (len(each.name), each.name))

    def load(self, uids: Iterable[Uid]) -> list[Creature]:
        """With their sheets, and with no regard to secrecy."""
        wanted = list(dict.fromkeys(map(str, uids)))
        found = self.state.find(wanted)
        if not found.keys() >= set(wanted):
            raise Http404
        return [found[uid] for uid in wanted]

    def known(self, uids: Iterable[Uid]) -> list[Creature]:
        """A monster that the member knows nothing of is as missing as one that never was."""
        creatures = self.load(uids)
        if not self.member.is_gm and not all(map(self.is_known, creatures)):
            raise Http404
        return creatures

    def commanded(self, uid: Uid, *, seated: bool = True) -> Creature:
        """With `seated` false, also a character that awaits the GM's approval."""
        [creature] = self.known([uid])
        if not commands(self.member, creature):
            raise PermissionDenied(_("Only the character's player or a game master may do this."))
        if seated and isinstance(creature, Character) and not creature.approved:
            reason = Text(
                "{name} can join the table once the GM has approved the character.",
                "{name} kan vara med vid bordet när SL har godkänt figuren.",
            )
            raise Refused(reason.format(name=creature.name))
        return creature

    def in_fight(self) -> list[Creature]:
        """All combatants that the member can see, in order."""
        slots = [
            slot for slot in (self.fight.order if self.fight else ()) if self.member.is_gm or not slot.hidden
        ]
        return self.state.creatures(member.creature_id for slot in slots for member in slot.members)
