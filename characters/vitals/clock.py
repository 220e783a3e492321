"""Taking a stretch of game time out of the past."""

from django.apps import apps

from campaign.change import CampaignChange
from campaign.models import LogEntry, LogKind, TimePassed
from characters.models import VitalEvent
from characters.models.effects import OnTheClock
from characters.models.magic import FailedStudy
from characters.vitals.history import notify, sheet_changed
from characters.vitals.replay import creatures_changed_by, replay, reword
from characters.vitals.rests import dawn_text
from rules.character.vitals import Event, Kind
from rules.play import clock


def close_gap(changing: CampaignChange, gap: TimePassed, **_signal: object) -> None:
    """What came after the undone `gap` is moved to when it would then have happened."""
    campaign = changing.campaign
    campaign.refresh_from_db(fields=["rounds_passed"])
    passages = TimePassed.objects.filter(entry__campaign=campaign, entry__gt=gap.entry_id, void=False)
    later = list(passages.select_related("entry").order_by("entry_id"))
    now = campaign.rounds_passed - sum(each.rounds for each in later)
    early = gap.rounds
    _move_since(gap.entry, -early)
    _date_since(gap.entry, now)
    for passage in later:
        start, rounds = now + early, passage.rounds
        if passage.entry.kind == LogKind.NEW_DAY:
            _last_until_dawn(passage, now)
            _move_since(passage.entry, passage.rounds - rounds)
            early -= passage.rounds - rounds
        if _turnovers(now, passage.rounds) != _turnovers(start, rounds):
            _recount(changing, passage, now)
        if clock.days_passed(now, passage.rounds):
            _date_since(passage.entry, now + passage.rounds)
        now += passage.rounds
    campaign.rounds_passed = now
    campaign.save(update_fields=["rounds_passed"])
    changing.notify("campaign")
    # Effects that had run out may be back.
    sheet_changed(changing, list(campaign.creatures.filter(ongoing__ends_at__isnull=False).distinct()))


def _move_since(entry: LogEntry, rounds: int) -> None:
    for model in apps.get_models():
        if issubclass(model, OnTheClock):
            model.move_since(entry, rounds)


def _date_since(entry: LogEntry, now: int) -> None:
    studies = FailedStudy.objects.filter(entry__campaign=entry.campaign_id, entry__gt=entry)
    studies.update(day=clock.day_of(now))


def _last_until_dawn(night: TimePassed, start: int) -> None:
    night.rounds = clock.rounds_until_next_day(start)
    night.save(update_fields=["rounds"])
    reword(night.entry, dawn_text(clock.day_of(start) + 1))


def _turnovers(start: int, rounds: int) -> tuple[int, int]:
    return clock.minutes_passed(start, rounds), clock.days_passed(start, rounds)


def _recount(changing: CampaignChange, passage: TimePassed, start: int) -> None:
    """Give those who lived through it the minutes and the nights that it now has."""
    entry, (minutes, nights) = passage.entry, _turnovers(start, passage.rounds)
    for creature in creatures_changed_by(entry):
        events = creature.vital_events.filter(entry=entry, void=False)
        if minutes:
            events.filter(kind=Kind.MINUTES).update(amount=minutes)
        events.filter(kind=Kind.NEW_DAY).update(void=True)
        VitalEvent.objects.bulk_create(
            VitalEvent.of(creature, entry, Event(Kind.NEW_DAY)) for _night in range(nights)
        )
        replay(creature, entry)
        notify(changing, creature)
