"""The party's rests, which move the campaign's time."""

from campaign.actions.campaigns import advance_clock
from campaign.change import Deed, FormToken, gm_change
from campaign.models import LogEntry, Member, Undo
from characters.actions.history import befall, record, touch
from rules import clock
from rules.text import Refused, Text
from rules.vitals import REST_MINUTES, ROUNDS_PER_MINUTE, Event, Kind, fold


def rest(actor: Member, token: FormToken = None, *, let_die: bool = False) -> LogEntry:
    with gm_change(actor, token) as deed:
        text = Text("The party rested for ten minutes", "Sällskapet vilade i tio minuter")
        return _pass_time(deed, REST_MINUTES * ROUNDS_PER_MINUTE, Kind.REST, text, let_die)


def new_day(actor: Member, token: FormToken = None, *, let_die: bool = False) -> LogEntry:
    with gm_change(actor, token) as deed:
        text = Text("Day {day} dawned", "Dag {day} grydde").format(day=deed.campaign.day + 1)
        rounds = clock.rounds_until_next_day(deed.campaign.rounds_passed)
        return _pass_time(deed, rounds, Kind.NEW_DAY, text, let_die)


def _pass_time(deed: Deed, rounds: int, kind: Kind, text: Text, let_die: bool) -> LogEntry:
    events = Event(Kind.MINUTES, rounds // ROUNDS_PER_MINUTE), Event(kind)
    creatures = list(deed.campaign.creatures.all())
    party = [creature for creature in creatures if not creature.is_monster]
    doomed = [each.name for each in party if each.vitals.is_dying and fold(events, each.vitals).is_dead]
    if doomed and not let_die:
        reason = Text(
            "{names} would die meanwhile. Give first aid first, or tick the box to let it happen.",
            "{names} skulle dö under tiden. Ge första hjälpen, eller kryssa i rutan för att låta det ske.",
        )
        raise Refused(reason.format(names=", ".join(doomed)))
    entry = record(deed, party, kind, text, undo=Undo.GM, in_play=True, same_sheet=True)
    advance_clock(deed, entry, rounds)
    for creature in creatures:
        # A bestiary's worth of waiting monsters would otherwise each get a row for every rest.
        if not creature.is_monster or fold(events, creature.vitals) != creature.vitals:
            befall(creature, entry, *events)
            touch(deed, creature)
    return entry
