"""Tests: a creature's own, those that the GM asks for, and the special ones."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.change import FormToken, change, gm_change
from campaign.models import LogEntry, Member
from characters.magic import spells
from characters.models import Creature
from rolls.models import Audience
from rules.character.vitals import NOT_DYING
from rules.magic import learning, turning
from rules.numbers import Number, Part
from rules.play import reminders, struggles, trials
from rules.play.fighters import SITUATION
from rules.play.questions import Who
from rules.play.trials import Try
from rules.text import Refused, Text
from sessions.play.acting import take_action
from sessions.play.answers import BY_SERVER
from sessions.play.follow_ups import struggle
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.table_access import TableAccess, Uid, player_of

_NAMED = Text.same("{name}: {what}")


def _try(creature: Creature, number: str, modifier: int = 0) -> Try:
    creature.fighter.check_can_test(number)
    return Try(creature.who, creature.fighter.test(number, modifier))


def roll_test(
    actor: Member,
    creature: Uid,
    number: str,
    token: FormToken = None,
    *,
    modifier: int = 0,
    dc: int | None = None,
    audience: str = Audience.ALL,
    faces: Sequence[int] = (),
) -> LogEntry:
    """Roll one of the creature's own numbers: an attribute, a save or an action."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        roller = table.commanded(creature)
        if not changing.actor.is_gm and (audience == Audience.GM or (faces and audience == Audience.BLIND)):
            raise Refused(BY_SERVER)
        attempt = _try(roller, number, modifier)
        title = _NAMED.format(name=roller.name, what=attempt.number.label)
        script = (
            trials.Initiative((attempt,), unasked=True)
            if number == "initiative"
            else trials.Check((attempt,), dc, unasked=True)
        )
        play = open_play(
            changing,
            table,
            script,
            title,
            [roller],
            audience=audience,
            reminders=reminders.on_test(roller.fighter, number),
        )
        return run(changing, play, AutoRoll.of([roller], faces))


def request_test(
    actor: Member,
    creatures: Sequence[Uid],
    number: str,
    token: FormToken = None,
    *,
    dc: int | None = None,
    dc_secret: bool = False,
    modifier: int = 0,
    audience: str = Audience.ALL,
    reason: str = "",
) -> list[LogEntry]:
    """Each player answers with a tap. What only the GM is to know of is rolled at once."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        asked = table.load(creatures)
        if not asked:
            raise Refused(Text("Choose who is to roll.", "Välj vilka som ska slå."))
        asked = [each for each in asked if each.fighter.can_test(number)] or asked
        is_private = audience in (Audience.ROLLER, Audience.BLIND)
        entries = []
        for group in [[each] for each in asked] if is_private else [asked]:
            tries = tuple(_try(each, number, modifier) for each in group)
            title = Text("The GM asks for {what}", "SL ber om {what}").format(what=tries[0].number.label)
            script = trials.Check(tries, dc, dc_secret and dc is not None)
            play = open_play(
                changing,
                table,
                script,
                title,
                group,
                audience=audience,
                reason=reason,
                reminders=(text for each in group for text in reminders.on_test(each.fighter, number)),
            )
            entries.append(
                run(changing, play, AutoRoll.of(each for each in group if _is_gms(each, play.audience)))
            )
        return entries


def _is_gms(creature: Creature, audience: str) -> bool:
    return creature.is_monster or audience == Audience.GM


class Stranger(NamedTuple):
    """An opponent who is only a name and a modifier."""

    name: str
    modifier: int


def oppose(
    actor: Member,
    first: tuple[Uid | None, str],
    second: tuple[Uid, str] | Stranger,
    token: FormToken = None,
    *,
    secret: bool = False,
) -> LogEntry:
    """A side is a creature and one of its numbers. With no first creature, all of the party who can act roll.

    A player may challenge with their own character.
    """
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        if isinstance(second, Stranger):
            name = Text.same(second.name)
            number = Number.of("opposed", name, Part(SITUATION, second.modifier))
            others, opponent = [], Try(Who("stranger", name, is_monster=True), number)
        else:
            others = table.known([second[0]])
            opponent = _try(others[0], second[1])
        able = (
            [each.uid for each in table.party if not each.fighter.hindrance] if not first[0] else [first[0]]
        )
        challengers = [each for each in map(table.commanded, able) if each not in others]
        if not challengers:
            raise Refused(Text("Choose two different creatures.", "Välj två olika varelser."))
        leader, *companions = (_try(each, first[1]) for each in challengers)
        title = Text("{first} against {second}", "{first} mot {second}").format(
            first=Text("The party", "Sällskapet") if companions else leader.who.name, second=opponent.who.name
        )
        everyone = [*challengers, *others]
        is_secret = changing.actor.is_gm and (secret or any(map(table.is_hidden, everyone)))
        audience = Audience.GM if is_secret else Audience.ALL
        script = trials.Opposed(leader, opponent, tuple(companions))
        play = open_play(changing, table, script, title, everyone, audience=audience)
        at_once = [each for each in everyone if is_secret or player_of(each) == changing.actor]
        return run(changing, play, AutoRoll.of(at_once))


def appraise(
    actor: Member, creature: Uid, what: str, copper: int, dc: int, token: FormToken = None
) -> LogEntry:
    """The GM gives the true value, and sees whether the appraiser found it."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        appraiser = table.commanded(creature)
        script = trials.Appraisal(_try(appraiser, "action.appraise"), dc, copper)
        title = Text("{name} appraises {what}", "{name} värderar {what}").format(
            name=appraiser.name, what=what
        )
        return run(changing, open_play(changing, table, script, title, [appraiser]), AutoRoll.of([appraiser]))


def give_first_aid(
    actor: Member, creature: Uid, patient: Uid, token: FormToken = None, *, faces: Sequence[int] = ()
) -> LogEntry:
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        healer, [dying] = table.commanded(creature), table.known([patient])
        healer.fighter.check_can_act()
        if not dying.vitals.is_dying:
            raise Refused(NOT_DYING.format(name=dying.name))
        script = trials.FirstAid(_try(healer, "action.heal"), dying.who)
        title = Text("{name} gives {patient} first aid", "{name} ger {patient} första hjälpen")
        play = open_play(
            changing, table, script, title.format(name=healer.name, patient=dying.name), [healer, dying]
        )
        take_action(changing, table, play, [healer])
        return run(changing, play, AutoRoll.of([healer], faces))


def break_free(
    actor: Member, creature: Uid, number: str, token: FormToken = None, *, faces: Sequence[int] = ()
) -> LogEntry:
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        stuck = table.commanded(creature)
        script = struggles.escape(stuck.fighter, number)
        title = Text("{name} tries to break free", "{name} försöker ta sig loss").format(name=stuck.name)
        play = open_play(changing, table, script, title, [stuck])
        take_action(changing, table, play, [stuck])
        return run(changing, play, AutoRoll.of([stuck], faces))


def grant_new_save(actor: Member, creature: Uid, condition_id: int, token: FormToken = None) -> LogEntry:
    """To one who is charmed, and has been threatened or asked something lethal."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        bearer = table.commanded(creature)
        effect = next((row.lasting for row in bearer.affected if row.pk == condition_id), None)
        if not (effect and effect.yields_to_threats):
            raise Refused(Text("No save is needed now.", "Det behövs inget räddningsslag nu."))
        return struggle(changing, table, bearer, effect, struggles.threatened_save(bearer.fighter, effect))


def try_waking(
    actor: Member, creature: Uid, token: FormToken = None, *, faces: Sequence[int] = ()
) -> LogEntry:
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        dying = table.commanded(creature, seated=False)
        if not dying.vitals.may_try_waking:
            raise Refused(Text("No save is needed now.", "Det behövs inget räddningsslag nu."))
        number = dying.fighter.waking_save
        title = Text("{name} fights to wake", "{name} kämpar för att vakna").format(name=dying.name)
        play = open_play(changing, table, trials.Waking(Try(dying.who, number)), title, [dying])
        return run(changing, play, AutoRoll.of([dying], faces))


def turn_evil(
    actor: Member, creature: Uid, token: FormToken = None, *, modifier: int = 0, faces: Sequence[int] = ()
) -> LogEntry:
    """The pool is spent on the evil in sight, the weakest first."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        believer = table.commanded(creature)
        if reason := turning.obstacle(believer.sheet, believer.vitals):
            raise Refused(reason)
        believer.fighter.check_can_act()
        assert believer.sheet.turning
        in_sight = (each for each in table.in_fight() if table.is_in_sight(each) and not table.has_fled(each))
        foes = [each for each in in_sight if each.fighter.can_be_turned]
        foes.sort(key=lambda foe: foe.fighter.evil_value)
        number = believer.sheet.turning.plus(Part(SITUATION, modifier))
        script = trials.Turning(Try(believer.who, number), tuple((f.who, f.fighter.evil_value) for f in foes))
        title = _NAMED.format(name=believer.name, what=number.label)
        play = open_play(changing, table, script, title, [believer, *foes])
        take_action(changing, table, play, [believer])
        return run(changing, play, AutoRoll.of([believer], faces))


def study_spell(
    actor: Member, creature: Uid, key: str, token: FormToken = None, *, faces: Sequence[int] = ()
) -> LogEntry:
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        mage, effect = table.commanded(creature, seated=False), spells.effect_named(changing, key)
        spells.check_may_study(mage, effect)
        script = trials.Learning(Try(mage.who, learning.modifier(mage.sheet)), learning.dc(effect), key)
        title = Text("{name} studies {spell}", "{name} studerar {spell}").format(
            name=mage.name, spell=effect.name
        )
        return run(changing, open_play(changing, table, script, title, [mage]), AutoRoll.of([mage], faces))
