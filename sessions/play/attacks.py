"""Attacks."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, Member
from characters.gear.hidden import is_secretly_enchanted
from characters.gear.stacks import set_equipped
from characters.models import Creature
from characters.vitals.effects import add_effect, end
from characters.vitals.history import sheet_changed
from common import statements
from monsters.models import Individual
from rules.monsters.creature import Strike
from rules.play import deeds, reminders
from rules.play.attacks import Tactics, assault
from rules.play.effect_states import SHIELD_GUARD
from rules.play.fighters import CONJURED, Fighter
from rules.play.questions import SOMETHING, Who
from rules.text import NO_TEXT, Refused, Text
from sessions.play.acting import take_action
from sessions.play.follow_ups import save_when_threatened
from sessions.play.hero_points import spend_hero_point
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.sighting import as_told, step_forth
from sessions.play.spacing import by_the_map
from sessions.play.table_access import TableAccess, Uid
from sessions.play.things import spend_arrows

_PLAINLY = Tactics()
_MOST_NAMED = 3


def listed(creatures: Sequence[Creature]) -> Text:
    names = [Text.same(creature.name) for creature in creatures]
    if len(names) > _MOST_NAMED:
        more = Text("{count} more", "{count} andra").format(count=len(names) - _MOST_NAMED)
        names = [*names[:_MOST_NAMED], more]
    return Text.listed(names) if names else NO_TEXT


def band_of(attackers: Sequence[Creature], unseen: Sequence[Creature] = ()) -> Text:
    if unseen:
        seen = [each for each in attackers if each not in unseen]
        return Text.listed([band_of(seen), Text("something", "något")]) if seen else SOMETHING
    sorts = [each.sort if isinstance(each, Individual) else None for each in attackers]
    is_one_sort = len(sorts) > 1 and all(each is sorts[0] for each in sorts)
    return sorts[0].counted(len(sorts)) if is_one_sort and sorts[0] else listed(attackers)


def attack(
    actor: Member,
    creature: Uid,
    routine: str,
    targets: Sequence[Uid],
    tactics: Tactics = _PLAINLY,
    token: FormToken = None,
    *,
    whole_band: bool = False,
    faces: Sequence[int] = (),
) -> LogEntry:
    """`routine` is a key of `Fighter.routines`. A band's standing members all make the same one."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        leader, victims = table.commanded(creature), table.known(targets)
        attackers = able_band(table, leader) if whole_band else [leader]
        if set(attackers) & set(victims):
            raise Refused(Text("Nobody attacks themselves.", "Ingen anfaller sig själv."))
        unseen = step_forth(changing, table, attackers, victims)
        routines = [_armed(as_told(each, unseen), routine) for each in attackers]
        weapon = leader.fighter.weapon_for(routine)
        if any(
            each.thing_id and each.as_rule() == weapon and is_secretly_enchanted(leader, each)
            for each in leader.carried
        ):
            routines = [
                (each, tuple(replace(one, tags=(*one.tags, "enchanted")) for one in strikes))
                for each, strikes in routines
            ]
        aimed_at = [each.fighter for each in victims]
        flankers = _flankers(table, victims) if leader.fighter.flanks else {}
        spaced = by_the_map(table, attackers, routines[0][1], victims)
        script = assault(routines, aimed_at, tactics, changing.campaign.options, flankers, spaced)
        title = Text("{attackers} attacks {targets}", "{attackers} anfaller {targets}")
        if len(attackers) > 1 and len(unseen) < len(attackers):
            title = Text("{attackers} attack {targets}", "{attackers} anfaller {targets}")
        title = title.format(attackers=band_of(attackers, unseen), targets=listed(victims))
        strikes = [each.name for each in routines[0][1]]
        about, reminded = [*attackers, *victims], reminders_of(leader, victims, strikes)
        play = open_play(changing, table, script, title, about, reminders=reminded, unseen=unseen)
        done = deeds.of_attack(routine, routines[0][1], [each.who.uid for each in aimed_at])
        take_action(changing, table, play, attackers, done, is_hostile=True)
        if routine.startswith(CONJURED):
            send_conjured(changing, play.entry, leader, routine.removeprefix(CONJURED), victims[0])
        else:
            _take_in_hand(changing, play.entry, attackers, routine)
        if weapon and changing.campaign.options.count_arrows and not leader.is_monster:
            spend_arrows(changing, play.entry, leader, weapon.key, len(script.blows))
        if tactics.boost:
            spend_hero_point(changing, leader, play.entry)
        parried = table.load(blow.target.uid for blow in script.blows if blow.meets_guard)
        guards = [row for each in parried for row in each.affected if row.lasting.key == SHIELD_GUARD]
        end(changing, play.entry, guards)
        entry = run(changing, play, AutoRoll.of(attackers, faces))
        save_when_threatened(changing, table, entry, leader, victims)
        return entry


def reminders_of(attacker: Creature, victims: Sequence[Creature], strikes: Sequence[Text] = ()) -> list[Text]:
    of_victims = (text for each in victims for text in reminders.at(each.fighter, "is_attacked"))
    return [*reminders.at(attacker.fighter, "attacks", strikes), *of_victims]


def _flankers(table: TableAccess, victims: Sequence[Creature]) -> dict[Who, list[Who]]:
    """Those who have gone for each victim in this round."""
    fight = table.fight
    acted = [each for each in fight.combatants if each.acted_in == fight.round] if fight else []
    pack = zip(acted, table.state.creatures(each.creature_id for each in acted), strict=True)
    flanking = [(member.deeds, creature.who) for member, creature in pack if creature.fighter.flanks]
    return {
        each.who: [who for done, who in flanking if deeds.went_for(each.who.uid) in done] for each in victims
    }


def _take_in_hand(
    changing: CampaignChange, entry: LogEntry, attackers: Sequence[Creature], routine: str
) -> None:
    switching = [each for each in attackers if each.last_attack != routine]
    for each in switching:
        each.last_attack = routine
    statements.update_all(switching, "last_attack")
    for each in attackers:
        if (gear := each.fighter.weapon_for(routine)) and not gear.equipped:
            set_equipped(next(item for item in each.carried if item.as_rule() == gear), entry, True)
            sheet_changed(changing, [each])


def send_conjured(
    changing: CampaignChange, entry: LogEntry, caster: Creature, key: str, victim: Creature
) -> None:
    """From now on it strikes at this victim."""
    row = next(row for row in reversed(caster.affected) if row.lasting.key == key)
    if row.lasting.other != victim.who.uid:
        now = changing.campaign.rounds_passed
        left = None if row.ends_at is None else row.lasting.rounds_left(row.ends_at - now)
        end(changing, entry, [row])
        add_effect(changing, caster, entry, replace(row.lasting, other=victim.who.uid, rounds=left))


def able_band(table: TableAccess, leader: Creature) -> list[Creature]:
    slot = table.slot_of(leader)
    members = (
        table.state.creatures(each.creature_id for each in slot.members if each.is_standing) if slot else []
    )
    able = [each for each in members if not table.fighter(each).hindrance]
    fresh = [each for each in able if slot and deeds.ACTION not in slot.deeds_of(each.pk)]
    return fresh or able or [leader]


def _armed(fighter: Fighter, key: str) -> tuple[Fighter, tuple[Strike, ...]]:
    fighter.check_can_act()
    if (gear := fighter.weapon_for(key)) and not gear.equipped:
        fighter = fighter.holding(gear)
    if routine := fighter.routines.get(key):
        return fighter, routine
    raise Refused(
        Text("{name} has no such attack.", "{name} har inget sådant anfall.").format(name=fighter.who.name)
    )
