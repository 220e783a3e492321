"""Attacks, breath, area dangers and falls."""

from collections.abc import Sequence

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, Member
from characters.models import Creature
from characters.vitals.effects import end
from characters.vitals.history import apply_vital_events
from common import statements
from monsters.models import Individual
from rules.character.vitals import Event, Kind
from rules.dice import Dice
from rules.monsters.creature import Strike
from rules.play import harm
from rules.play.attacks import Tactics, assault
from rules.play.effect_states import SHIELD_GUARD
from rules.text import NO_TEXT, Refused, Text
from sessions.play.fights import reveal
from sessions.play.hero_points import spend_hero_point
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.table_access import TableAccess, Uid

_PLAINLY = Tactics()
_MOST_NAMED = 3


def listed(creatures: Sequence[Creature]) -> Text:
    names = [Text.same(creature.name) for creature in creatures]
    if len(names) > _MOST_NAMED:
        more = Text("{count} more", "{count} till").format(count=len(names) - _MOST_NAMED)
        names = [*names[:_MOST_NAMED], more]
    return Text.listed(names) if names else NO_TEXT


def _band(attackers: Sequence[Creature]) -> Text:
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
        if any(map(table.is_in_sight, victims)):
            reveal(changing, table, leader)
        routines = [(each.fighter, _routine(each, routine)) for each in attackers]
        script = assault(routines, [each.fighter for each in victims], tactics, changing.campaign.options)
        title = Text("{attackers} attacks {targets}", "{attackers} anfaller {targets}")
        if len(attackers) > 1:
            title = Text("{attackers} attack {targets}", "{attackers} anfaller {targets}")
        title = title.format(attackers=_band(attackers), targets=listed(victims))
        play = open_play(changing, table, script, title, [*attackers, *victims])
        switching = [each for each in attackers if each.last_attack != routine]
        for each in switching:
            each.last_attack = routine
        statements.update_all(switching, "last_attack")
        if tactics.boost:
            spend_hero_point(changing, leader, play.entry)
        parried = table.load(blow.target.uid for blow in script.blows if blow.meets_guard)
        guards = [row for each in parried for row in each.affected if row.lasting.key == SHIELD_GUARD]
        end(changing, play.entry, guards)
        return run(changing, play, AutoRoll.of(attackers, faces))


def able_band(table: TableAccess, leader: Creature) -> list[Creature]:
    slot = table.slot_of(leader)
    members = (
        table.state.creatures(each.creature_id for each in slot.members if each.is_standing) if slot else []
    )
    return [each for each in members if not table.fighter(each).hindrance] or [leader]


def _routine(attacker: Creature, key: str) -> tuple[Strike, ...]:
    attacker.fighter.check_can_act()
    if routine := attacker.fighter.routines.get(key):
        return routine
    raise Refused(
        Text("{name} has no such attack.", "{name} har inget sådant anfall.").format(name=attacker.name)
    )


def endanger(
    actor: Member,
    targets: Sequence[Uid],
    what: str,
    damage: Dice,
    token: FormToken = None,
    *,
    dc: int | None,
    dc_secret: bool = False,
    half_on_save: bool = False,
    faces: Sequence[int] = (),
) -> LogEntry:
    """With no `dc` there is no save."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        victims = _victims(table, targets)
        saves = tuple((each.who, each.sheet.cover_save) for each in victims)
        script = harm.Danger(str(damage), saves, dc, dc_secret, half_on_save)
        return _endanger_all(changing, table, script, Text.same(what), victims, faces)


def fall(
    actor: Member, targets: Sequence[Uid], metres: int, token: FormToken = None, *, faces: Sequence[int] = ()
) -> LogEntry:
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        victims = _victims(table, targets)
        if not (dice := harm.fall_dice(metres)):
            reason = Text(
                "A fall of less than {metres} m does no harm.", "Ett fall under {metres} m gör ingen skada."
            )
            raise Refused(reason.format(metres=harm.METRES_PER_FALL_DIE))
        script = harm.Danger(str(dice), tuple((each.who, each.sheet.cover_save) for each in victims), dc=None)
        what = Text("A fall of {metres} m", "Ett fall på {metres} m").format(metres=metres)
        return _endanger_all(changing, table, script, what, victims, faces)


def _endanger_all(
    changing: CampaignChange,
    table: TableAccess,
    script: harm.Danger,
    what: Text,
    victims: list[Creature],
    faces: Sequence[int],
) -> LogEntry:
    title = Text.join([what, listed(victims)], ": ")
    return run(changing, open_play(changing, table, script, title, victims), AutoRoll.of([], faces))


def breathe(
    actor: Member,
    creature: Uid,
    targets: Sequence[Uid],
    token: FormToken = None,
    *,
    faces: Sequence[int] = (),
) -> LogEntry:
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        monster, victims = table.commanded(creature), _victims(table, targets)
        if any(map(table.is_in_sight, victims)):
            reveal(changing, table, monster)
        source = monster.fighter
        source.check_can_act()
        breath = source.block.breath if source.block else None
        if not breath or source.breaths_left == 0:
            raise Refused(
                Text("{name} has no breath to use.", "{name} har ingen andedräkt att använda.").format(
                    name=monster.name
                )
            )
        saves = tuple((each.who, each.fighter.number_against("cover_save", source)) for each in victims)
        script = harm.Danger(breath.damage, saves, breath.dc, True, breath.half_on_save, source.who)
        title = Text("{name}: {what} at {targets}", "{name}: {what} mot {targets}")
        title = title.format(name=monster.name, what=breath.name, targets=listed(victims))
        play = open_play(changing, table, script, title, [monster, *victims])
        apply_vital_events(monster, play.entry, Event(Kind.USE_ABILITY, 1, key=harm.BREATH))
        return run(changing, play, AutoRoll.of([monster], faces))


def _victims(table: TableAccess, targets: Sequence[Uid]) -> list[Creature]:
    if victims := table.load(targets):
        return victims
    raise Refused(Text("Choose who is in harm's way.", "Välj vilka som är i farozonen."))
