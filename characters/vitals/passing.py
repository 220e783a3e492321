"""What the passing of game time does to creatures."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Q

from campaign.actions.campaigns import advance_clock
from campaign.change import CampaignChange
from campaign.models import LogEntry
from characters.models import ActiveEffect, Creature, RollParticipant
from characters.models.creatures import IN_PLAY
from characters.vitals.effects import end, rounds_since
from characters.vitals.history import apply_vital_events, notify, sheet_changed
from characters.vitals.signals import time_passed, wounded
from rolls.models import State
from rules.character.vitals import Condition, Event, Kind, fold
from rules.play import clock, passing_time
from rules.play.effect_states import ATTACHED, keeps_from_its_turn
from rules.play.harm import blood_drained
from rules.text import Text


class TimePreview:
    """What a stretch of time would do, worked out before it is let happen."""

    def __init__(self, changing: CampaignChange, rounds: int, *also: Event) -> None:
        self._changing, self._rounds = changing, rounds
        now = changing.campaign.rounds_passed
        minutes = clock.minutes_passed(now, rounds)
        nights = [Event(Kind.NEW_DAY)] * clock.days_passed(now, rounds)
        self._events = [*([Event(Kind.MINUTES, minutes)] if minutes else []), *also, *nights]
        in_play = changing.campaign.creatures.filter(IN_PLAY)
        self._ongoing = list(
            ActiveEffect.objects.active().filter(creature__in=in_play).select_related("creature")
        )
        self._drains: defaultdict[str, list[tuple[ActiveEffect, Event]]] = defaultdict(list)
        for row in {row.creature_id: row for row in self._ongoing if row.lasting.key == ATTACHED}.values():
            own = [each.lasting for each in self._ongoing if each.creature_id == row.creature_id]
            life = blood_drained(row.lasting, rounds_since(row), rounds)
            if life and not keeps_from_its_turn(row.creature.vitals, own):
                self._drains[row.lasting.other].append((row, Event(Kind.LIFE_DAMAGE, life)))
        due = (row for row in self._ongoing if row.lasting.is_fatal and row.is_spent_by(now + rounds))
        self._fatal = {str(row.creature.uid): row for row in due if self._source_lives(row)}
        # Monsters that were never hurt, which may be hundreds, have nothing for time to change.
        touched = Q(uid__in=[*self._drains, *self._fatal])
        if self._events:
            touched |= Q(is_monster=False) | Q(history__in_play=True)
        self.creatures = list(in_play.filter(touched).distinct())

    def _source_lives(self, row: ActiveEffect) -> bool:
        source = row.lasting.source
        found = source and self._changing.campaign.creatures.filter(uid=source.uid).first()
        return bool(found and not found.vitals.is_dead)

    @cached_property
    def doomed(self) -> list[Creature]:
        """The characters who would die of their wounds, or have to save against it."""
        found = []
        for creature in self.creatures:
            before = creature.vitals
            drained = fold((event for _row, event in self._drains[str(creature.uid)]), before)
            dies = fold(self._events, drained).is_dead or bool(drained.saves_due)
            if dies and not before.is_dead and not creature.is_monster:
                found.append(creature)
        return found

    @property
    def digested(self) -> list[Creature]:
        return [each for each in self.creatures if str(each.uid) in self._fatal and not each.vitals.is_dead]

    def happen(self, entry: LogEntry, *, in_turns: bool) -> list[Text]:
        """Gives what befell the characters. Of monsters it tells nothing, since some are secret.

        `in_turns`, what was laid at a place in the order is left to end there.
        """
        changing = self._changing
        advance_clock(changing, entry, self._rounds)
        # A roll that may yet change can leave a monster with something for this time to have done.
        participants = RollParticipant.objects.filter(
            Q(roll__scene=changing.campaign.scene) | Q(roll__state=State.UNROLLED),
            creature__in=[creature for creature in self.creatures if creature.is_monster],
        )
        at_stake = set(participants.values_list("creature", flat=True))
        news = [text for each in self.creatures for text in self._befall(each, entry, each.pk in at_stake)]
        now = changing.campaign.rounds_passed
        ended = [row for row in self._ongoing if row.ends_at is not None and row.ends_at <= now]
        sheet_changed(changing, [row.creature for row in ended])
        placed = (
            [] if in_turns else [row for row in self._ongoing if row.is_spent_by(now) and row not in ended]
        )
        end(changing, entry, placed)
        gone = {*ended, *placed}
        lasting = [row for row in self._ongoing if row not in gone]
        time_passed.send(Creature, changing=changing, entry=entry, rounds=self._rounds, effects=lasting)
        return news + _ran_out([row for row in (*ended, *placed) if str(row.creature.uid) not in self._fatal])

    def _befall(self, creature: Creature, entry: LogEntry, is_at_stake: bool) -> list[Text]:
        before, uid = creature.vitals, str(creature.uid)
        for row, event in self._drains[uid]:
            apply_vital_events(creature, entry, event, cause=row)
        drained = creature.vitals
        if lost := before.life - drained.life:
            wounded.send(Creature, changing=self._changing, entry=entry, creature=creature, amount=lost)
        if uid in self._fatal:
            death = Event(Kind.SET_CONDITION, key=Condition.DEAD)
            apply_vital_events(creature, entry, death, cause=self._fatal[uid])
        if not creature.is_monster or is_at_stake or fold(self._events, creature.vitals) != before:
            apply_vital_events(creature, entry, *self._events)
            notify(self._changing, creature)
        return (
            []
            if creature.is_monster
            else passing_time.befell(creature.name, before, drained, creature.vitals)
        )


def _ran_out(rows: list[ActiveEffect]) -> list[Text]:
    """Of the characters alone."""
    told = (
        passing_time.ran_out(row.creature.name, row.lasting) for row in rows if not row.creature.is_monster
    )
    return list(dict.fromkeys(told))
