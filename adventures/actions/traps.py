"""Traps at the table."""

from collections.abc import Sequence

from adventures.access import notify, trap_of
from adventures.models import TrapSprung, TrapState
from campaign.change import FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from rules.text import Refused, Text
from sessions.play.attacks import listed
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.table_access import TableAccess, Uid

_CATCHES = Text("{trap} catches {who}", "{trap} drabbar {who}")


def spring_trap(actor: Member, trap_id: int, targets: Sequence[Uid], token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        trap, table = trap_of(changing.actor, trap_id), TableAccess(changing.actor)
        if not (victims := table.load(targets)):
            raise Refused(Text("Choose who is in harm's way.", "Välj vilka som är i farozonen."))
        title, first = _CATCHES.format(trap=trap.name, who=listed(victims)), None
        for script in trap.rule.scripts(
            trap.name, [each.fighter for each in victims], changing.campaign.book
        ):
            play = open_play(changing, table, script, title, victims, follows=first)
            first = first or play.entry
            run(changing, play, AutoRoll.of([]))
        is_secret = not any(map(table.is_in_sight, victims))
        first = first or changing.log(LogKind.TRAP, title, at_table=True, undo=Undo.GM, secret=is_secret)
        TrapSprung.objects.create(entry=first, trap=trap, before=trap.state)
        trap.state, trap.stepped_on_by = TrapState.SPRUNG, None
        trap.save(update_fields=["state", "stepped_on_by"])
        notify(changing, players_too=not is_secret)
        return first


def set_trap_state(actor: Member, trap_id: int, state: str, token: FormToken = None) -> None:
    """It also answers a step on it. One that is found or sprung stops nobody, and shows on the map."""
    with gm_change(actor, token) as changing:
        trap = trap_of(changing.actor, trap_id)
        is_news = state != trap.state
        if is_news and state == TrapState.FOUND:
            changing.log(
                LogKind.TRAP, Text("The party finds a trap", "Sällskapet hittar en fälla"), at_table=True
            )
        trap.state, trap.stepped_on_by = state, None
        trap.save(update_fields=["state", "stepped_on_by"])
        notify(changing, players_too=is_news)
