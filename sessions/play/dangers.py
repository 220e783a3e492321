"""Breath, area dangers and falls."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, Member
from characters.models import Creature
from characters.vitals.history import apply_vital_events
from rules.character.vitals import Event, Kind
from rules.dice import Dice
from rules.play import harm, reminders
from rules.play.attacks import breath_at, danger
from rules.text import Refused, Text
from sessions.play.acting import take_action
from sessions.play.attacks import listed
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.sighting import as_told, step_forth
from sessions.play.table_access import TableAccess, Uid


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
    kind: str = "",
    faces: Sequence[int] = (),
) -> LogEntry:
    """With no `dc` there is no save. `kind` is a key of `terms.DANGERS`."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        victims = _victims(table, targets)
        script = danger(str(damage), [each.fighter for each in victims], dc, kind)
        script = replace(script, dc_secret=dc_secret, half_on_save=half_on_save)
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
        script = danger(str(dice), [each.fighter for each in victims], dc=None)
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
        unseen = step_forth(changing, table, [monster], victims)
        source = as_told(monster, unseen)
        source.check_can_act()
        breath = source.block.breath if source.block else None
        if not breath or not source.can_breathe:
            raise Refused(
                Text("{name} has no breath to use.", "{name} kan inte använda någon andedräkt nu.").format(
                    name=monster.name
                )
            )
        script = breath_at(source, breath, [each.fighter for each in victims])
        title = Text("{name}: {what} at {targets}", "{name}: {what} mot {targets}")
        title = title.format(name=source.who.name, what=breath.name, targets=listed(victims))
        play = open_play(
            changing,
            table,
            script,
            title,
            [monster, *victims],
            reminders=reminders.at(source, "attacks"),
            unseen=unseen,
        )
        take_action(changing, table, play, [monster], is_hostile=True)
        apply_vital_events(monster, play.entry, Event(Kind.USE_ABILITY, 1, key=harm.BREATH))
        return run(changing, play, AutoRoll.of([monster], faces))


def _victims(table: TableAccess, targets: Sequence[Uid]) -> list[Creature]:
    if victims := table.load(targets):
        return victims
    raise Refused(Text("Choose who is in harm's way.", "Välj vilka som är i farozonen."))
