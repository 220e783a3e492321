"""Taking the turn's action: it is counted, and it ends what cannot outlast it."""

from collections.abc import Sequence

from campaign.change import CampaignChange
from campaign.models import LogEntry
from campaign.warnings import warn
from characters.models import Creature
from common import statements
from rules.play import deeds
from rules.text import Refused, Text
from sessions.models import ActionTaken, Play
from sessions.play.outcomes import bring_to_an_end
from sessions.play.table_access import TableAccess

_HAS_FLED = Text("{name} has fled from the fight.", "{name} har flytt från striden.")


def take_action(
    changing: CampaignChange,
    table: TableAccess,
    play: Play,
    actors: Sequence[Creature],
    done: Sequence[str] = (deeds.ACTION,),
    *,
    is_hostile: bool = False,
) -> None:
    """Before the play is run. Several `actors` are of one band."""
    if remarks := act(changing, table, play.entry, actors, done, is_hostile=is_hostile):
        play.remarks = [*([text.en, text.sv, False] for text in remarks), *play.remarks]
        statements.update(play, "remarks")


def act(
    changing: CampaignChange,
    table: TableAccess,
    entry: LogEntry,
    actors: Sequence[Creature],
    done: Sequence[str] = (deeds.ACTION,),
    *,
    is_hostile: bool = False,
) -> list[Text]:
    """Gives what there is to remark on."""
    if is_hostile and (fled := next(filter(table.has_fled, actors), None)):
        raise Refused(_HAS_FLED.format(name=fled.name))
    remarks = count_deeds(table, entry, actors, done)
    for actor in actors if deeds.ACTION in done else ():
        for loss in actor.fighter.ended_by_acting(is_hostile=is_hostile) if actor.effects else ():
            remarks.append(loss.told)
            for each in loss.ends:
                bring_to_an_end(changing, entry, each)
    return remarks


def count_deeds(
    table: TableAccess, entry: LogEntry, actors: Sequence[Creature], done: Sequence[str]
) -> list[Text]:
    fight, slot = table.fight, table.slot_of(actors[0])
    if not (fight and fight.has_begun and slot):
        return []
    is_its_turn = slot.pk == fight.acting_id or bool(slot.turns_owed)
    found = [
        deeds.irregularity(each.name, slot.deeds_of(each.pk), done, is_its_turn=is_its_turn)
        for each in actors
    ]
    irregular = next(filter(None, found), None)
    if irregular:
        warn(irregular[0])
    acting = {each.pk for each in actors}
    members = [each for each in slot.members if each.creature_id in acting]
    for each in members:
        each.deeds, each.acted_in = [*slot.deeds_of(each.creature_id), *done], slot.turn
    statements.update_all(members, "deeds", "acted_in")
    ids = [each.pk for each in members]
    statements.insert(
        [ActionTaken(entry=entry, fight=fight, turn=slot.turn, combatant_ids=ids, deeds=list(done))]
    )
    return [irregular[1]] if irregular else []
