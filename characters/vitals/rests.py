"""The passing of game time, and what it does to creatures."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Q

from campaign.actions.campaigns import advance_clock
from campaign.change import CampaignChange, FormToken, NeedsConfirmation, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.models import ActiveEffect, Creature, RollParticipant
from characters.models.creatures import IN_PLAY
from characters.vitals.effects import end_until
from characters.vitals.history import apply_vital_events, notify, record, sheet_changed
from characters.vitals.replay import reword
from rolls.models import State
from rules.character.vitals import REST_MINUTES, ROUNDS_PER_MINUTE, Event, Kind, fold
from rules.magic.figures import duration_text
from rules.play import clock, passing_time
from rules.play.effect_states import ATTACHED
from rules.play.harm import blood_drained
from rules.text import Text


def rest(actor: Member, token: FormToken = None, *, let_die: bool = False) -> LogEntry:
    with gm_change(actor, token) as changing:
        text = Text("The party rested for ten minutes", "Sällskapet vilade i tio minuter")
        return _jump(
            changing, REST_MINUTES * ROUNDS_PER_MINUTE, LogKind.REST, text, let_die, Event(Kind.REST)
        )


def new_day(actor: Member, token: FormToken = None, *, let_die: bool = False) -> LogEntry:
    with gm_change(actor, token) as changing:
        text = dawn_text(changing.campaign.day + 1)
        return _jump(
            changing,
            clock.rounds_until_next_day(changing.campaign.rounds_passed),
            LogKind.NEW_DAY,
            text,
            let_die,
        )


def dawn_text(day: int) -> Text:
    return Text("Day {day} dawned", "Dag {day} grydde").format(day=day)


def let_time_pass(actor: Member, rounds: int, token: FormToken = None, *, let_die: bool = False) -> LogEntry:
    with gm_change(actor, token) as changing:
        text = Text("Time passed: {time}", "Tiden gick: {time}").format(time=duration_text(rounds))
        return _jump(changing, rounds, LogKind.TIME, text, let_die)


def _jump(
    changing: CampaignChange, rounds: int, kind: LogKind, text: Text, let_die: bool, *also: Event
) -> LogEntry:
    passage = TimePreview(changing, rounds, *also)
    if passage.doomed and not let_die:
        reason = Text(
            "{names} may die meanwhile. Help them first, or let it happen.",
            "{names} kan dö under tiden. Hjälp först, eller låt det ske.",
        )
        raise NeedsConfirmation(
            reason.format(names=", ".join(creature.name for creature in passage.doomed)), "let_die"
        )
    party = [creature for creature in passage.creatures if not creature.is_monster]
    entry = record(changing, party, kind, text, undo=Undo.GM, in_play=True, at_table=True, same_sheet=True)
    reword(entry, Text.join([text, *passage.happen(entry)], ". "))
    end_until(changing, entry, [creature.pk for creature in passage.creatures], "turn")
    return entry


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
        # Monsters that were never hurt, which may be hundreds, have nothing for time to change.
        touched = in_play.filter(Q(is_monster=False) | Q(history__in_play=True)).distinct()
        self.creatures = list(touched) if self._events else []
        self._drains: defaultdict[str, list[tuple[ActiveEffect, Event]]] = defaultdict(list)
        for row in {row.creature_id: row for row in self._ongoing if row.lasting.key == ATTACHED}.values():
            if minutes and row.creature.vitals.can_act:
                self._drains[row.lasting.other].append((row, blood_drained(row.lasting, minutes)))

    @cached_property
    def doomed(self) -> list[Creature]:
        """The characters who would die, or have to save against it."""
        found = []
        for creature in self.creatures:
            before = creature.vitals
            drained = fold((event for _row, event in self._drains[str(creature.uid)]), before)
            dies = fold(self._events, drained).is_dead or bool(drained.saves_due)
            if dies and not before.is_dead and not creature.is_monster:
                found.append(creature)
        return found

    def happen(self, entry: LogEntry) -> list[Text]:
        """Gives what befell the characters. Of monsters it tells nothing, since some are secret."""
        changing, news = self._changing, []
        advance_clock(changing, entry, self._rounds)
        # A roll that may yet change can leave a monster with something for this time to have done.
        participants = RollParticipant.objects.filter(
            Q(roll__scene=changing.campaign.scene) | Q(roll__state=State.UNROLLED),
            creature__in=[creature for creature in self.creatures if creature.is_monster],
        )
        at_stake = set(participants.values_list("creature", flat=True))
        for creature in self.creatures:
            before = creature.vitals
            for row, event in self._drains[str(creature.uid)]:
                apply_vital_events(creature, entry, event, cause=row)
            drained = creature.vitals
            is_changed = fold(self._events, drained) != drained
            if not creature.is_monster or is_changed or creature.pk in at_stake:
                apply_vital_events(creature, entry, *self._events)
                notify(changing, creature)
            if not creature.is_monster:
                news += passing_time.befell(creature.name, before, drained, creature.vitals)
        now = changing.campaign.rounds_passed
        ended = [row for row in self._ongoing if row.ends_at is not None and row.ends_at <= now]
        sheet_changed(changing, [row.creature for row in ended])
        return news + [
            passing_time.ran_out(row.creature.name, row.lasting)
            for row in ended
            if not row.creature.is_monster
        ]
