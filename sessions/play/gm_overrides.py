"""The GM sets any value, lays and lifts conditions, and undoes."""

from collections.abc import Sequence

from django.shortcuts import get_object_or_404

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.advancement import ledger
from characters.models import Creature, Currency
from characters.undo.reversals import reverse
from characters.vitals import effects
from characters.vitals.history import apply_vital_events, record, tie_together
from characters.vitals.wounds import deal_damage, give_healing
from rules.character.vitals import STATES, Event, Kind
from rules.play.effect_states import EffectState
from rules.play.stage import End
from rules.terms import NUMBERS
from rules.text import Refused, Text, unsigned
from sessions.play.last_round import settle_last_round
from sessions.play.outcomes import bring_to_an_end
from sessions.play.plays import save_if_monster
from sessions.play.table_access import TableAccess, Uid

_HERO_POINTS = Text("Hero points", "Hjältepoäng")


def set_values(
    actor: Member,
    creature: Uid,
    token: FormToken = None,
    *,
    life: int | None = None,
    stamina: int | None = None,
    effect_points: int | None = None,
    hero_points: int | None = None,
    condition: str = "",
    reason: str = "",
) -> LogEntry:
    """What is left of each, within its maximum. None leaves it as it is."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        [subject] = table.load([creature])
        vitals, casting = subject.vitals, subject.sheet.casting
        changes: list[tuple[Text, Event | None]] = []

        def to(name: Text, value: int, most: int) -> Text:
            if value > most:
                refusal = Text("{name} can be at most {most}.", "{name} kan vara högst {most}.")
                raise Refused(refusal.format(name=name, most=most))
            return Text.join([name, Text.same(unsigned(value))], " ")

        if condition:
            changes.append(
                (STATES.get(condition, Text("Awake", "Vaken")), Event(Kind.SET_CONDITION, key=condition))
            )
        if life is not None:
            changes.append((to(NUMBERS["life"], life, vitals.maximum_life), Event(Kind.SET_LIFE, life)))
        if stamina is not None:
            changes.append(
                (to(NUMBERS["stamina"], stamina, vitals.maximum_stamina), Event(Kind.SET_STAMINA, stamina))
            )
        if effect_points is not None:
            most = casting.effect_points.total if casting else 0
            spent = Event(Kind.SPEND_EFFECT_POINTS, most - effect_points - vitals.effect_points_spent)
            changes.append((to(NUMBERS["effect_points"], effect_points, most), spent))
        if hero_points is not None:
            changes.append((to(_HERO_POINTS, hero_points, ledger.MAX_POINTS), None))
        if not changes:
            raise Refused(Text("No value was changed.", "Inget värde är ändrat."))
        text = Text("The GM set {name}: {values}", "SL ändrade {name}: {values}")
        text = text.format(name=subject.name, values=Text.join(told for told, _event in changes))
        _show_state(changing, table, subject)
        entry = record(
            changing,
            subject,
            LogKind.VALUES,
            text,
            reason=reason,
            undo=Undo.GM,
            in_play=True,
            same_sheet=True,
        )
        apply_vital_events(subject, entry, *(event for _told, event in changes if event))
        if hero_points is not None:
            ledger.post(subject, entry, Currency.HERO, hero_points - subject.hero_points)
        return entry


def hurt_or_heal(
    actor: Member, creature: Uid, amount: int, token: FormToken = None, *, heal: bool = False
) -> LogEntry:
    """Damage or healing that no roll here decided."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        [subject] = table.load([creature])
        _show_state(changing, table, subject)
        before = subject.vitals
        entry = (give_healing if heal else deal_damage)(changing, subject, amount)
        save_if_monster(changing, subject)
        settle_last_round(changing, entry, subject, before)
        return entry


def _show_state(changing: CampaignChange, table: TableAccess, subject: Creature) -> None:
    """A monster's numbers stay secret, but its state in words may have changed."""
    changing.notify("table", secret=not table.is_in_sight(subject))


def add_condition(
    actor: Member, creatures: Sequence[Uid], lasting: EffectState, token: FormToken = None
) -> None:
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        entries = []
        for each in table.load(creatures):
            text = Text.join([Text.same(each.name), lasting.name], ": ")
            secret = not table.is_in_sight(each)
            entry = record(
                changing,
                each,
                LogKind.CONDITION,
                text,
                undo=Undo.GM,
                in_play=True,
                at_table=True,
                secret=secret,
            )
            effects.add_effect(
                changing, each, entry, lasting.laid_at(table.fight.place if table.fight else "")
            )
            entries.append(entry)
        tie_together(entries)


def end_condition(actor: Member, creature: Uid, ongoing_id: int, token: FormToken = None) -> LogEntry:
    """A player may end what they brought on their own character, the GM anything."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        subject = table.commanded(creature, seated=False)
        row = next((row for row in subject.affected if row.pk == ongoing_id), None)
        if not row:
            raise Refused(Text("That has already ended.", "Det har redan tagit slut."))
        if not may_end(changing.actor, row.lasting, row.entry.actor_id):
            raise Refused(Text("Only the GM can end that.", "Bara SL kan avsluta det."))
        text = Text("{name}: {what} ends", "{name}: {what} upphör").format(
            name=subject.name, what=row.lasting.name
        )
        secret = not table.is_in_sight(subject)
        entry = record(
            changing,
            subject,
            LogKind.CONDITION,
            text,
            undo=Undo.GM,
            in_play=True,
            at_table=True,
            secret=secret,
        )
        lasting = row.lasting
        if lasting.key:
            bring_to_an_end(
                changing, entry, End(subject.who, lasting.key, lasting.serial * lasting.is_placed)
            )
        else:
            effects.end(changing, entry, [row])
        for held in lasting.holds:
            bring_to_an_end(changing, entry, End(held, lasting.key))
        return entry


def may_end(member: Member, lasting: EffectState, author_id: int) -> bool:
    """A stance runs its course: ending it early would keep its gain and drop its price."""
    is_own_effect = author_id == member.pk and not (lasting.until or lasting.helpless or lasting.dc)
    return member.is_gm or is_own_effect


def undo(actor: Member, entry_id: int, reason: str = "", token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        entry = get_object_or_404(changing.campaign.log.seen_by(changing.actor), pk=entry_id)
        table = TableAccess(changing.actor)
        changing.notify_readers_of(entry, "table")
        if any(each.is_monster and table.is_in_sight(each) for each in entry.creatures.all()):
            changing.notify("table")
        return reverse(changing, entry, reason)
