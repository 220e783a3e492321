"""Rests, nights and other jumps in game time."""

from campaign.change import CampaignChange, FormToken, NeedsConfirmation, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from campaign.warnings import warn
from characters.vitals.effects import end_until
from characters.vitals.history import record
from characters.vitals.passing import TimePreview
from characters.vitals.replay import reword
from rules.character.vitals import REST_MINUTES, ROUNDS_PER_MINUTE, Event, Kind
from rules.magic.figures import duration_text
from rules.play import clock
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
    if not let_die and (dying := passage.doomed or passage.digested):
        reason = Text(
            "{names} may die meanwhile. Help them first, or let it happen.",
            "{names} kan dö under tiden. Hjälp först, eller låt det ske.",
        ).format(names=Text.listed(each.called for each in dict.fromkeys([*dying, *passage.digested])))
        if passage.doomed:
            raise NeedsConfirmation(reason, "let_die")
        warn(reason, "let_die")
    party = [creature for creature in passage.creatures if not creature.is_monster]
    entry = record(changing, party, kind, text, undo=Undo.GM, in_play=True, at_table=True, same_sheet=True)
    reword(entry, Text.join([text, *passage.happen(entry, in_turns=False)], ". "))
    end_until(changing, entry, [creature.pk for creature in passage.creatures], "turn")
    return entry
