"""The suggested recap: the GM's notes, and else only what the table showed to everyone."""

import re
from collections.abc import Iterator

from django.db.models import Max, Q, QuerySet

from campaign.change import FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.models import Character, VitalEvent
from common.markdown_text import escaped
from rolls.models import Audience, Roll
from rules.character.vitals import Kind
from rules.play.checks import FUMBLE, PERFECT
from rules.text import Text
from sessions.models import GameSession

MAX_DRAFT_LINES = 60
_MOST_DICE = 5
_AS_THEY_ARE = (LogKind.OUTCOME, LogKind.NEW_DAY, LogKind.IDENTIFIED, LogKind.QUEST, LogKind.TRAP)
_BOOKKEEPING: dict[str, re.Pattern[str]] = {
    LogKind.NEW_DAY: re.compile(r"\. "),
    LogKind.LOOT: re.compile(r"[.:] (?=\d)"),
}
"""Where an entry goes on to what ran out, or to each one's share."""
_ONE_PLACE_AFTER_ANOTHER = "\n\n\n### "
_FURTHER_ON = Text("Further on:", "Längre fram:")
_DIED = Text("{name} died", "{name} dog")
_LIVED = Text("{name} fell, but clung to life", "{name} föll, men klamrade sig fast vid livet")
_BY_FATE = Text("Fate stepped in: {what}", "Ödet grep in: {what}")
_DICE = {
    PERFECT: Text("A perfect roll: {what}", "Ett perfekt slag: {what}"),
    FUMBLE: Text("A fumble: {what}", "Ett fummel: {what}"),
}

_Line = tuple[int, str]
"""With the id of its entry, which orders it."""


def add_note(actor: Member, words: str, token: FormToken = None) -> LogEntry:
    """It is the GMs' until it stands in a recap."""
    with gm_change(actor, token) as changing:
        return changing.log(LogKind.NOTE, Text.same(words), secret=True, at_table=True, undo=Undo.GM)


def _standing(session: GameSession) -> QuerySet[LogEntry]:
    """Without the live table: all since the last evening ended or was wrapped up."""
    log, span = session.campaign.log.unfiltered(), session.span
    if not session.first_entry_id:
        since = log.filter(kind__in=(LogKind.SESSION, LogKind.WRAP_UP)).values_list("pk", flat=True).first()
        span = Q(pk__gt=since or 0)
    return log.filter(span, reversal=None, reverses=None).order_by("id")


def _public(session: GameSession) -> QuerySet[LogEntry]:
    return _standing(session) & session.campaign.log.told_to_all().order_by("id")


def loot_of(session: GameSession) -> QuerySet[LogEntry]:
    """What was found and taken at the table."""
    found = _public(session).filter(kind__in=(LogKind.LOOT, LogKind.STASH))
    return found if session.first_entry_id or not session.started_at else found.none()


def suggested_recap(session: GameSession) -> str:
    public = _public(session)
    notes = [(each.pk, _item(each.text)) for each in _standing(session).filter(kind=LogKind.NOTE)]
    told = [*_events(public), *_deaths(session), *_dice_that_mattered(public)]
    told += _unannounced_places(session, [*told, *notes])
    room = max(0, MAX_DRAFT_LINES - len(notes))
    lines = [line for _id, line in sorted([*notes, *sorted(told)[-room:][:room]])]
    once = [line for place, line in enumerate(lines) if not place or line != lines[place - 1]]
    return "\n".join(once).replace(_ONE_PLACE_AFTER_ANOTHER, " → ").replace("\n\n\n", "\n\n").strip()


def _item(text: Text) -> str:
    return f"- {escaped(str(text))}"


def _heading(text: Text) -> str:
    return f"\n### {escaped(str(text))}\n"


def _unannounced_places(session: GameSession, told: list[_Line]) -> Iterator[_Line]:
    """A break before what happened in a place that was not shown on arrival. It is named if it ever was."""
    shown = session.campaign.log.told_to_all().filter(kind=LogKind.PLACE, reversal=None)
    known = {_heading(Text(*each)) for each in shown.values_list("text_en", "text_sv")}
    secret = _standing(session).filter(kind=LogKind.PLACE, secret=True)
    arrivals = {each.pk: _heading(each.text) for each in secret}
    above, due = "", None
    for line in sorted([*told, *arrivals.items()]):
        if line[0] in arrivals:
            due = line
        elif line[1].startswith("\n#"):
            above, due = line[1], None
        elif due and due[1] != above:
            if due[1] in known or above:
                yield due if due[1] in known else (due[0], f"\n{_FURTHER_ON}\n")
            above, due = due[1], None


def _events(public: QuerySet[LogEntry]) -> Iterator[_Line]:
    kinds = (*_AS_THEY_ARE, LogKind.DANGER, LogKind.LOOT, LogKind.PLACE)
    for entry in public.filter(Q(kind__in=kinds) | ~Q(link="")).select_related("play"):
        if entry.kind == LogKind.PLACE:
            yield entry.pk, _heading(entry.text)
        elif entry.kind in _BOOKKEEPING:
            yield entry.pk, _item(Text.same(_BOOKKEEPING[entry.kind].split(str(entry.text))[0]))
        elif not _is_a_breath(entry):
            yield entry.pk, _item(entry.text)


def _is_a_breath(entry: LogEntry) -> bool:
    """It is one blow of a fight, whose end is told."""
    return entry.kind == LogKind.DANGER and bool(entry.play.script.get("source"))


def _deaths(session: GameSession) -> Iterator[_Line]:
    """Every member sees who is dead."""
    wounds = VitalEvent.objects.filter(entry__in=_standing(session), void=False, creature__is_monster=False)
    fatal = wounds.filter(kind__in=(Kind.DAMAGE, Kind.LIFE_DAMAGE, Kind.SET_CONDITION))
    last = dict(fatal.order_by().values_list("creature").annotate(Max("entry")))
    for each in Character.with_retired.filter(pk__in=last):
        if each.vitals.is_dead:
            yield last[each.pk], _item(_DIED.format(name=each.name))


def _dice_that_mattered(public: QuerySet[LogEntry]) -> Iterator[_Line]:
    """Saves against death that were made, and then the latest re-rolls, perfect rolls and fumbles."""
    rolls = Roll.objects.filter(entry__in=public, void=False, is_test=True, audience=Audience.ALL)
    of_heroes = Q(participants__is_roller=True, participants__creature__is_monster=False)
    found: dict[int, str] = {}
    for roll in rolls.filter(of_heroes).select_related("entry__play").prefetch_related("attempts"):
        play, result = getattr(roll.entry, "play", None), roll.result
        if not result:
            continue
        is_by_fate = len(roll.tries) > 1 and result.success is not False
        if roll.purpose == "death_save":
            if result.success:
                name = roll.participants.get(is_roller=True).creature.name
                yield roll.entry_id, _item(_LIVED.format(name=name))
        elif play and (wording := _BY_FATE if is_by_fate else _DICE.get(roll.tries[-1].faces[0])):
            is_asked = roll.entry.kind in (LogKind.CHECK, LogKind.DANGER)
            who = Text.same(roll.participants.get(is_roller=True).creature.name)
            what = Text.join([who, roll.label]) if is_asked else Text.join([play.title, *play.told[:1]], ". ")
            found[roll.entry_id] = _item(wording.format(what=what))
    yield from [*found.items()][-_MOST_DICE:]
