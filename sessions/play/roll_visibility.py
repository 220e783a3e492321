"""What one member may know of a roll, and do with it. Pages and actions both ask here."""

from django.db.models import QuerySet
from django.utils.functional import cached_property

from campaign.models import LogEntry
from characters.models import Character, Creature, RollParticipant
from rolls.models import Audience, Roll, State
from rules.play.checks import FUMBLE
from rules.play.questions import SOMETHING, Who
from rules.play.trials import beats
from rules.text import Text
from sessions.play.hero_points import hero_obstacle
from sessions.play.outcomes import branch_of
from sessions.play.table_access import TableAccess, commands, player_of


def rolls_with_participants() -> QuerySet[Roll]:
    return Roll.objects.select_related("entry").prefetch_related("attempts", "participants")


class RollVisibility:
    def __init__(
        self,
        table: TableAccess,
        roll: Roll,
        entry: LogEntry | None = None,
        participants: list[RollParticipant] | None = None,
    ) -> None:
        """`entry` and `participants` are the roll's own, for a caller that has them at hand."""
        self.table, self.viewer, self.roll = table, table.member, roll
        self.entry = entry or roll.entry
        self.participants = list(roll.participants.all()) if participants is None else participants
        self.concerned = table.state.creatures(participant.creature_id for participant in self.participants)
        rollers = (
            each
            for each, participant in zip(self.concerned, self.participants, strict=True)
            if participant.is_roller
        )
        self.roller = next(rollers, None)

    def who(self, creature: Creature) -> Who:
        """As the viewer knows it in this roll."""
        play = getattr(self.entry, "play", None) if creature.is_monster and not self.viewer.is_gm else None
        return Who("", SOMETHING, True) if play and str(creature.uid) in play.unseen else creature.who

    @property
    def name(self) -> Text:
        whose = [self.who(self.roller).name] if self.roller else []
        return Text.join([*whose, self.roll.label], ": ")

    @property
    def is_mine(self) -> bool:
        if self.roller:
            return commands(self.viewer, self.roller)
        return self.viewer.is_gm or self.entry.actor_id == self.viewer.pk

    @property
    def is_public(self) -> bool:
        return self.roll.audience == Audience.ALL and not self.entry.secret

    @property
    def is_known(self) -> bool:
        """The viewer may know that it exists."""
        entry = self.entry
        if self.viewer.is_gm:
            return True
        if self.roll.audience == Audience.GM:
            return False
        return (
            not entry.secret or entry.confidant_id == self.viewer.pk or (self.is_mine and bool(self.roller))
        )

    @property
    def is_seen(self) -> bool:
        """The viewer may see its dice."""
        return self.viewer.is_gm or (self.is_known and self.roll.audience != Audience.BLIND)

    @property
    def is_offered(self) -> bool:
        return self.roll.offered_to_fate and any(commands(self.viewer, each) for each in self.concerned)

    @property
    def is_masked(self) -> bool:
        """Its dice and modifiers are a monster's, or those of a danger that the GM has made up."""
        is_theirs = self.roller.is_monster if self.roller else self.roll.purpose != "dice"
        return is_theirs and not self.viewer.is_gm

    @property
    def shows_parts(self) -> bool:
        return not self.is_masked and (not self.roller or self.table.may_read(self.roller))

    @property
    def known_dc(self) -> int | None:
        """A DC that is some creature's own number is as secret as its sheet."""
        if self.viewer.is_gm:
            return self.roll.dc
        others = [each for each in self.concerned if each != self.roller]
        return None if self.roll.dc_secret or not all(map(self.table.may_read, others)) else self.roll.dc

    @property
    def is_open(self) -> bool:
        """It has been rolled in this scene, and stands as the dice had it."""
        roll = self.roll
        if not all(each.is_in_play for each in self.concerned):
            return False
        is_overruled = roll.overruled_total is not None or roll.overruled_success is not None
        return not roll.void and roll.scene == self.viewer.campaign.scene and not is_overruled

    @property
    def could_be_boosted(self) -> bool:
        """By a roller with a hero point to spend. Nothing here may depend on an outcome not yet told."""
        roll, roller = self.roll, self.roller
        if (
            not (roller and self.is_mine and self.is_seen and self.is_open and roll.latest)
            or roll.latest.boost
        ):
            return False
        if roll.purpose == "initiative":
            return roller.fighter.has_feat("improved_initiative")
        if not roll.is_test or roll.latest.faces[0] == FUMBLE:
            return False
        if roll.state == State.UNDECIDED:
            return True
        result = roll.result
        was_told = roll.dc_secret and bool(player_of(roller))
        return not was_told and bool(result and not result.success) and not self._has_won

    @property
    def _has_won(self) -> bool:
        roll = self.roll
        if roll.purpose != "opposed" or not roll.result:
            return False
        bout = Roll.objects.filter(
            entry=roll.entry_id,
            void=False,
            step__startswith=f"{branch_of(roll.step)}/",
            participants__creature=self.roller,
        )
        return any(each.result and beats(roll.result, each.result) for each in bout.exclude(pk=roll.pk))

    @property
    def may_boost(self) -> bool:
        return self.could_be_boosted and bool(
            self.roller and not hero_obstacle(self.viewer.campaign, self.roller)
        )

    @cached_property
    def fated(self) -> list[Character]:
        """The viewer's characters whose fate could have it rolled again, given a point."""
        if (
            not self.is_open
            or not self.roll.notation.sides
            or not (self.is_seen or self.roll.offered_to_fate)
        ):
            return []
        return [
            each for each in self.concerned if isinstance(each, Character) and commands(self.viewer, each)
        ]

    @property
    def needs_nod(self) -> bool:
        others = [each for each in self.concerned if player_of(each) not in (None, self.viewer)]
        return bool(others) and not self.viewer.is_gm and self.viewer.campaign.options.fate_needs_nod
