"""Stances, abilities, and what a hero point does besides boosting a die."""

from collections.abc import Callable

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.models import Creature
from characters.vitals.effects import add_effect
from characters.vitals.history import apply_vital_events, record
from characters.vitals.replay import reword
from rules.character import abilities
from rules.character.vitals import NOT_DYING, Event, Kind
from rules.play import deeds, stances
from rules.play.effect_states import EffectState
from rules.play.fighters import Fighter
from rules.text import Refused, Text
from sessions.play import loaders
from sessions.play.acting import act
from sessions.play.hero_points import spend_hero_point
from sessions.play.table_access import TableAccess, Uid


def announce(
    changing: CampaignChange,
    table: TableAccess,
    creature: Creature,
    kind: LogKind,
    what: Text,
    *,
    boosted: bool = False,
    slip: bool = False,
) -> LogEntry:
    """Log what a creature does, for those who can see it, and take the hero point if it is `boosted`."""
    is_a_deed = kind in (LogKind.STABILISE, LogKind.REGAINED)
    text = Text.join([creature.called, what], " " if is_a_deed else ": ")
    if boosted:
        text = Text("{text} (a hero point)", "{text} (ett hjältepoäng)").format(text=text)
    undo = Undo.AUTHOR if slip and not boosted and not changing.actor.is_gm else Undo.GM
    secret = not table.is_in_sight(creature)
    entry = record(
        changing, creature, kind, text, undo=undo, in_play=True, at_table=True, secret=secret, same_sheet=True
    )
    if boosted:
        spend_hero_point(changing, creature, entry)
    return entry


def _take(
    actor: Member,
    creature: Uid,
    stance: Callable[[Fighter, TableAccess], EffectState],
    boosted: bool,
    token: FormToken,
    *,
    before_attack: bool = False,
    takes_action: bool = False,
) -> LogEntry:
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        taker = table.commanded(creature)
        slot = table.require_slot(taker)
        taker.fighter.check_can_act()
        if before_attack:
            deeds.check_may_take_stance(slot.deeds_of(taker.pk))
        lasting = stance(taker.fighter, table)
        entry = announce(changing, table, taker, LogKind.STANCE, lasting.name, boosted=boosted)
        if takes_action and (remarks := act(changing, table, entry, [taker])):
            reword(entry, Text.join([entry.text, *remarks], ". "))
        add_effect(changing, taker, entry, lasting)
        return entry


def fight_defensively(
    actor: Member, creature: Uid, token: FormToken = None, *, boosted: bool = False
) -> LogEntry:
    return _take(
        actor, creature, lambda own, table: stances.defensively(boosted), boosted, token, before_attack=True
    )


def use_expertise(
    actor: Member, creature: Uid, amount: int, token: FormToken = None, *, boosted: bool = False
) -> LogEntry:
    return _take(
        actor,
        creature,
        lambda own, table: stances.expertise(own, amount, boosted),
        boosted,
        token,
        before_attack=True,
    )


def dodge(
    actor: Member, creature: Uid, foe: Uid, token: FormToken = None, *, boosted: bool = False
) -> LogEntry:
    def stance(own: Fighter, table: TableAccess) -> EffectState:
        [dodged] = table.known([foe])
        if table.is_hidden(dodged):
            raise Refused(
                Text("Nobody dodges what they cannot see.", "Ingen duckar för något som inte syns.")
            )
        return stances.dodge(own, dodged.fighter, boosted)

    return _take(actor, creature, stance, boosted, token)


def raise_shield(actor: Member, creature: Uid, token: FormToken = None) -> LogEntry:
    def stance(own: Fighter, table: TableAccess) -> EffectState:
        if lasting := stances.untrained_shield(own):
            return lasting
        raise Refused(
            Text("There is no untrained shield to raise.", "Det finns ingen otränad sköld att lyfta.")
        )

    return _take(actor, creature, stance, False, token, takes_action=True)


def borrow_feat(actor: Member, creature: Uid, feat: str, token: FormToken = None) -> LogEntry:
    return _take(actor, creature, lambda own, table: stances.borrowed_feat(own, feat), True, token)


def stabilise(actor: Member, creature: Uid, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        dying = table.commanded(creature, seated=False)
        if not dying.vitals.is_dying:
            raise Refused(NOT_DYING.format(name=dying.name))
        entry = announce(
            changing,
            table,
            dying,
            LogKind.STABILISE,
            Text("clings to life", "biter sig fast i livet"),
            boosted=True,
        )
        apply_vital_events(dying, entry, Event(Kind.STABILISE))
        return entry


def cost_just_paid(creature: Creature) -> int:
    """The effect points of a casting that was the last thing the creature did, in this turn, or 0."""
    return max([0, *(amount for (amount,) in loaders.just_paid(creature.campaign_id, creature.pk))])


def regain_effect_points(actor: Member, creature: Uid, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        caster = table.commanded(creature, seated=False)
        if not (cost := cost_just_paid(caster)):
            raise Refused(Text("No effect was just cast.", "Ingen effekt har just utförts."))
        what = Text("regains the effect points", "får tillbaka effektpoängen")
        entry = announce(changing, table, caster, LogKind.REGAINED, what, boosted=True)
        apply_vital_events(caster, entry, Event(Kind.SPEND_EFFECT_POINTS, -cost))
        return entry


def use_ability(
    actor: Member, creature: Uid, key: str, token: FormToken = None, *, boosted: bool = False
) -> LogEntry:
    """If `boosted`, a hero point pays in place of one of the day's uses."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        user = table.commanded(creature, seated=False)
        ability = abilities.usable(user.sheet, key, user.vitals, boosted=boosted)
        entry = announce(changing, table, user, LogKind.ABILITY, ability.name, boosted=boosted, slip=True)
        if not boosted:
            apply_vital_events(user, entry, Event(Kind.USE_ABILITY, 1, key=key))
        return entry
