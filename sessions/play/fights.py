"""Starting a fight, and who is in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from campaign.warnings import warn
from characters.models import Creature
from characters.vitals.effects import end, end_until
from characters.vitals.history import record
from monsters.access import encounter_of, entry_of
from monsters.actions.spawning import spawn
from monsters.models import Individual
from rolls.models import Audience, Roll, State
from rules.numbers import Part
from rules.play import deeds, reminders
from rules.play.effect_states import ATTACHED
from rules.play.stances import DELAYED_INITIATIVE
from rules.play.trials import Initiative, Try
from rules.terms import NUMBERS
from rules.text import Refused, Text
from sessions.models import Combatant, Fight, Slot
from sessions.play.numbering import number_in_order_of_sight
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.sighting import hide_pieces, reveal
from sessions.play.table_access import TableAccess, Uid, player_of
from sessions.play.turns import advance, begin_when_ready, hand_on_place

MAX_COMBATANTS = 100


@dataclass(frozen=True)
class Arrivals:
    """Any of: creatures that exist, a prepared encounter's, and `count` new ones of the bestiary's `ref`."""

    creatures: Sequence[Uid] = ()
    encounter_id: int | None = None
    ref: str = ""
    count: int = 1
    in_bands: bool = True
    hidden: bool = False


def start_fight(
    actor: Member,
    arrivals: Arrivals,
    token: FormToken = None,
    *,
    surprised: str = "",
    players_roll: bool = False,
) -> LogEntry:
    """`surprised` is "party", "monsters" or nobody. If `players_roll`, the fight waits for their dice."""
    with gm_change(actor, token) as changing:
        if TableAccess(changing.actor).fight:
            raise Refused(Text("A fight is already going on.", "En strid pågår redan."))
        fight = Fight.objects.create(campaign=changing.campaign, round=0 if surprised else 1)
        entry = changing.log(LogKind.FIGHT, Text("A fight breaks out", "Strid bryter ut"), at_table=True)
        slots = _add_slots(changing, fight, arrivals, players_roll)
        if surprised:
            leaders = TableAccess(changing.actor).state.creatures(each.creature_ids[0] for each in slots)
            caught = [
                slot
                for slot, leader in zip(slots, leaders, strict=True)
                if leader.is_monster == (surprised == "monsters") and not leader.fighter.is_alert
            ]
            _count_round_as_had(fight, caught)
        begin_when_ready(changing)
        return entry


def join_fight(actor: Member, arrivals: Arrivals, token: FormToken = None) -> None:
    """A newcomer whose place in this round has passed acts in the next. A player may bring their own."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        fight = table.require_fight()
        if not changing.actor.is_gm:
            arrivals = Arrivals([table.commanded(uid).uid for uid in arrivals.creatures])
        # Not a hidden one who is owed a turn: that may be from the round before.
        acting = next((slot for slot in fight.order if slot.pk == fight.acting_id), None)
        slots = _add_slots(changing, fight, arrivals, players_roll=False)
        _count_round_as_had(fight, [slot for slot in slots if acting and slot.place < acting.place])
        wording = Text("{name} joins the fight", "{name} ger sig in i striden")
        changing.write(
            [
                LogEntry(
                    kind=LogKind.FIGHT, text_en=text.en, text_sv=text.sv, at_table=True, secret=slot.hidden
                )
                for slot in slots
                for text in [wording.format(name=slot.name)]
            ]
        )


def _count_round_as_had(fight: Fight, slots: Sequence[Slot]) -> None:
    Slot.objects.filter(pk__in=[slot.pk for slot in slots]).update(had_round=fight.round)


def _add_slots(changing: CampaignChange, fight: Fight, arrivals: Arrivals, players_roll: bool) -> list[Slot]:
    seated = set(Combatant.objects.filter(slot__fight=fight).values_list("creature", flat=True))
    arriving, table = _arriving(changing, arrivals), TableAccess(changing.actor)
    newcomers = [each for each in table.load(arriving) if each.pk not in seated]
    if not newcomers:
        raise Refused(
            Text("Choose someone who is not in the fight.", "Välj någon som inte är med i striden.")
        )
    if len(seated) + len(newcomers) > MAX_COMBATANTS:
        reason = Text("A fight holds at most {limit} creatures.", "En strid rymmer högst {limit} varelser.")
        raise Refused(reason.format(limit=MAX_COMBATANTS))
    if arrivals.hidden:
        hide_pieces(changing, table, [each for each in newcomers if table.is_in_sight(each)], True)
    pieces = table.state.pieces

    def lurks(each: Creature) -> bool:
        is_unseen = each.pk in pieces and not pieces[each.pk].in_sight
        return each.is_monster and (arrivals.hidden or is_unseen)

    if shown := [each for each in newcomers if not lurks(each)]:
        number_in_order_of_sight(changing, table, shown)
    bands: dict[object, list[Creature]] = {}
    for each in newcomers:
        sort = each.ref if isinstance(each, Individual) and arrivals.in_bands and not each.is_npc else each.pk
        bands.setdefault(sort, []).append(each)
    rolls = _roll_initiative(changing, [band[0] for band in bands.values()], players_roll)
    # The part of a band that is out of sight has a place of its own, beside the rest.
    parts = [
        (band[0], part)
        for band in bands.values()
        for is_hidden in (False, True)
        if (part := [each for each in band if lurks(each) == is_hidden])
    ]
    slots = Slot.objects.bulk_create(
        Slot(
            fight=fight,
            roll=rolls[str(leader.uid)],
            dexterity=leader.sheet.attributes["dexterity"].total,
            had_round=fight.round - 1,
            hidden=lurks(part[0]),
        )
        for leader, part in parts
    )
    Combatant.objects.bulk_create(
        Combatant(slot=slot, creature=each)
        for slot, (_leader, part) in zip(slots, parts, strict=True)
        for each in part
    )
    fight.reload_order()
    leaders = (band[0].fighter for band in bands.values() if band[0].is_monster)
    for text in dict.fromkeys(text for each in leaders for text in reminders.at(each, "appears")):
        changing.log(LogKind.FIGHT, text, at_table=True, secret=True)
    return sorted((slot for slot in fight.order if slot in slots), key=lambda slot: slot.pk)


def _arriving(changing: CampaignChange, arrivals: Arrivals) -> list[Uid]:
    uids = list(arrivals.creatures)
    if arrivals.encounter_id:
        individuals = encounter_of(changing.actor, arrivals.encounter_id).individuals.order_by("id")
        uids += [each.uid for each in individuals if not each.vitals.is_dead]
    if arrivals.ref:
        namesakes = Individual.objects.filter(
            campaign=changing.campaign, ref=arrivals.ref, combatant__isnull=False
        )
        first = namesakes.aggregate(last=Max("number", default=0))["last"] + 1
        made = spawn(changing, entry_of(changing.actor, arrivals.ref), range(first, first + arrivals.count))
        changing.run_last_steps()  # They need their life before they can take a turn.
        uids += [each.uid for each in made]
    return uids


def _roll_initiative(
    changing: CampaignChange,
    creatures: Sequence[Creature],
    players_roll: bool,
    *also: Part,
    faces: Sequence[int] = (),
) -> dict[str, Roll]:
    """The monsters' rolls are the GM's alone: the players see only the order."""
    rolls: dict[str, Roll] = {}
    for audience, are_monsters in (Audience.ALL, False), (Audience.GM, True):
        if side := [each for each in creatures if each.is_monster == are_monsters]:
            script = Initiative(tuple(Try(each.who, each.sheet.initiative.plus(*also)) for each in side))
            table, title = TableAccess(changing.actor), NUMBERS["initiative"]
            play = open_play(changing, table, script, title, side, audience=audience, undo=Undo.NOBODY)
            auto_roll = AutoRoll.of((each for each in side if not (players_roll and player_of(each))), faces)
            rolls |= {roll.step: roll for roll in run(changing, play, auto_roll).rolls.all()}
    return rolls


def delay(actor: Member, creature: Uid, token: FormToken = None, *, faces: Sequence[int] = ()) -> None:
    """Give up this round's action for a new initiative at +5, from the next round."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        waiter, fight = table.commanded(creature), table.require_fight()
        slot = table.require_slot(waiter)
        if slot != fight.acting_for(changing.actor) or slot.next_roll_id:
            raise Refused(Text("That is done on one's own turn.", "Det gör man i sitt eget drag."))
        if deeds.ACTION in slot.deeds_of(waiter.pk):
            warn(deeds.HAS_ACTED.format(name=waiter.name))
        bonus = Part(Text("Gave up the action", "Avstod från handlingen"), DELAYED_INITIATIVE)
        slot.next_roll = _roll_initiative(changing, [waiter], False, bonus, faces=faces)[str(waiter.uid)]
        was_owed, slot.turns_owed = slot.turns_owed, max(0, slot.turns_owed - 1)
        slot.save(update_fields=["next_roll", "turns_owed"])
        changing.notify("table", secret=slot.hidden)
        if not was_owed:
            advance(changing, fight)


def leave_fight(actor: Member, creature: Uid, token: FormToken = None) -> LogEntry:
    """If it was acting, the turn moves on."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        return take_out(changing, table, *table.load([creature]))


def take_out(changing: CampaignChange, table: TableAccess, leaver: Creature) -> LogEntry:
    fight, slot = table.require_fight(), table.require_slot(leaver)
    text = Text("{name} is out of the fight", "{name} är ute ur striden").format(name=leaver.name)
    entry = record(
        changing, leaver, LogKind.FIGHT, text, at_table=True, secret=table.is_hidden(leaver), same_sheet=True
    )
    end_until(changing, entry, [leaver.pk], "turn", "fight")
    Combatant.objects.filter(creature=leaver).delete()
    if len(slot.members) == 1:
        was_acting = fight.acting_id == slot.pk
        Roll.objects.filter(pk=slot.roll_id, state=State.UNROLLED).update(void=True)
        hand_on_place(fight, slot)
        slot.delete()
        fight.reload_order()
        if was_acting:
            advance(changing, fight)
    begin_when_ready(changing)
    return entry


def set_fled(actor: Member, creatures: Sequence[Uid], fled: bool, token: FormToken = None) -> None:
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        wording = (
            Text("{name} flees", "{name} flyr") if fled else Text("{name} returns", "{name} kommer tillbaka")
        )
        for each in table.load(creatures):
            table.require_slot(each)
            secret = table.is_hidden(each)
            entry = record(
                changing,
                each,
                LogKind.FIGHT,
                wording.format(name=each.name),
                at_table=True,
                secret=secret,
                same_sheet=True,
            )
            Combatant.objects.filter(creature=each).update(fled=fled)
            # One who flees lets go, and one who returns is no longer driven.
            end(
                changing,
                entry,
                (
                    row
                    for row in each.affected
                    if (row.lasting.key == ATTACHED if fled else row.lasting.does.flees)
                ),
            )


def set_hidden(actor: Member, creature: Uid, hidden: bool, token: FormToken = None) -> None:
    """For its whole band."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        [monster], fight = table.load([creature]), table.require_fight()
        slot = table.require_slot(monster)
        if not monster.is_monster:
            raise Refused(Text("Only monsters can be hidden.", "Bara monster kan döljas."))
        if not hidden:
            reveal(changing, table, monster)
        elif not slot.hidden:
            text = Text("{name} is gone from sight", "{name} försvinner ur sikte").format(name=slot.name)
            band = [member.creature for member in slot.members]
            record(changing, band, LogKind.FIGHT, text, at_table=True, secret=False, same_sheet=True)
            slot.hidden, slot.turns_owed = True, slot.turns_owed + (fight.acting_id == slot.pk)
            slot.save(update_fields=["hidden", "turns_owed"])
            if fight.acting_id == slot.pk:
                advance(changing, fight)
        if hidden:
            hide_pieces(changing, table, table.state.creatures(slot.creature_ids), True)
