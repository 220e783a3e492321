"""Whose turn it is."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.models import ActiveEffect
from characters.vitals.effects import end
from characters.vitals.passing import TimePreview
from common import statements
from rolls.actions import attempt
from rolls.models import State
from rules.play.effect_states import LAST_ROUND, SPENT
from rules.play.passing_time import ran_out
from rules.text import Refused, Text
from sessions.models import Fight, Slot, TurnTaken
from sessions.play import follow_ups, hints
from sessions.play.deciding import keep_all_undecided
from sessions.play.table_access import TableAccess, commands
from sessions.play.table_state import TableState


def next_turn(actor: Member, turn_mark: str, token: FormToken = None) -> None:
    """End the turn that `Fight.turn_mark` named. Before the first, the GM so rolls for those who have not."""
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        fight = table.require_fight()
        acting = fight.acting_for(changing.actor)
        if turn_mark != fight.turn_mark(changing.actor):
            raise Refused(Text("That turn is already over.", "Det draget är redan slut."))
        if not changing.actor.is_gm and not (
            acting and commands(changing.actor, *table.load([acting.members[0].creature.uid]))
        ):
            raise PermissionDenied(_("It is not your turn."))
        hints.put_away(changing, "turn")
        if not fight.has_begun:
            for slot in fight.order:
                if slot.roll.state == State.UNROLLED:
                    attempt(changing, slot.roll)
            begin_when_ready(changing)
        elif acting and acting.turns_owed:
            entry = _log_turn(changing, fight, Undo.GM, secret=acting.hidden)
            _name_turn(entry, round_name(fight, acting), None)
            acting.turns_owed -= 1
            acting.save(update_fields=["turns_owed"])
        else:
            advance(changing, fight, Undo.GM)


def begin_when_ready(changing: CampaignChange) -> None:
    fight = Fight.objects.filter(campaign=changing.campaign, has_begun=False).first()
    if fight and all(slot.initiative is not None for slot in fight.order):
        fight.has_begun = True
        advance(changing, fight, is_first=True)


def advance(
    changing: CampaignChange, fight: Fight, undo: Undo = Undo.NOBODY, *, is_first: bool = False
) -> None:
    """Give the turn to the next in sight. The hidden before it are owed theirs, which only the GM sees."""
    if not is_first and keep_all_undecided(changing):
        fight.reload_order()  # A blow may have felled the next in turn.
    entry = _log_turn(changing, fight, undo)
    _end_turn(changing, fight, entry)
    round_before, news = fight.round, list[Text]()
    fight.acting = _next_in_round(changing, fight, entry, news)
    if not fight.acting:
        news += _new_round(changing, fight, entry)
        fight.acting = _next_in_round(changing, fight, entry, news)
    statements.update(fight, "round", "has_begun", "acting_id")
    is_new_round = is_first or fight.round != round_before
    entry.at_table = is_new_round or bool(news)
    _name_turn(entry, Text.join([round_name(fight)] * (is_new_round or not news) + news, ". "), fight.acting)


def _end_turn(changing: CampaignChange, fight: Fight, entry: LogEntry) -> None:
    acting = [each.creature for each in fight.combatants if each.slot_id == fight.acting_id]
    conjurers = [each.pk for each in acting if any(effect.strike for effect in each.effects)]
    if conjurers and follow_ups.strike_unbidden(changing, entry, conjurers):
        keep_all_undecided(changing)
        fight.reload_order()
    end(changing, entry, (row for row in _effects_in(fight) if row.lasting.key == SPENT))


def _effects_in(fight: Fight) -> list[ActiveEffect]:
    return [row for each in fight.combatants for row in each.creature.affected]


def _log_turn(changing: CampaignChange, fight: Fight, undo: Undo, secret: bool = False) -> LogEntry:
    entry = changing.log(LogKind.TURN, Text.same(""), undo=undo, secret=secret)
    statements.insert([TurnTaken(entry=entry, fight=fight, before=TurnTaken.state_of(fight))])
    changing.notify("table", secret=secret)
    return entry


def round_name(fight: Fight, acting: Slot | None = None) -> Text:
    """A turn that is owed may be from an earlier round than the fight has come to."""
    number = acting.turn if acting and acting.turns_owed else fight.round
    wording = (
        Text("Round {number}", "Runda {number}") if number else Text("Surprise round", "Överraskningsrunda")
    )
    return wording.format(number=number)


def _name_turn(entry: LogEntry, of_round: Text, acting: Slot | None) -> None:
    whose = [Text.same(acting.name)] if acting and not entry.at_table else []
    text = Text.join([of_round, *whose], ": ")
    entry.text_en, entry.text_sv = text.en, text.sv
    statements.update(entry, "text_en", "text_sv", "at_table")


def _next_in_round(changing: CampaignChange, fight: Fight, entry: LogEntry, news: list[Text]) -> Slot | None:
    """What ends on the way there is added to `news`."""
    reached, found = [], None
    for slot in fight.order:
        if slot.had_round < fight.round and not found:
            news += _reach(changing, fight, entry, slot)
            slot.had_round = fight.round
            slot.turns_owed += slot.hidden and slot.takes_turns
            reached.append(slot)
            found = slot if slot.takes_turns and not slot.hidden else None
    if reached:
        statements.update_all(reached, "had_round", "turns_owed")
    return found


def _reach(changing: CampaignChange, fight: Fight, entry: LogEntry, slot: Slot) -> list[Text]:
    now, place, own = changing.campaign.rounds_passed, str(slot.uid), slot.creature_ids
    rows = _effects_in(fight)
    spent = [row for row in rows if row.lasting.place == place and row.is_spent_by(now)]
    stances = [
        row
        for row in rows
        if row.creature_id in own and row.lasting.until == "turn" and row.lasting.key != SPENT
    ]
    end(changing, entry, [*spent, *stances])
    for row in (*spent, *stances):
        row.creature.affected.remove(row)
        row.creature.__dict__.pop("effects", None)
    # Its turn goes to the save, so it is passed over even if that frees it.
    follow_ups.save_at_their_turn(changing, entry, (each.creature for each in slot.members))
    pieces = TableState(changing.campaign).pieces if spent else {}
    in_sight = {pk for each in fight.order if not each.hidden for pk in each.creature_ids}
    in_sight -= {pk for pk, each in pieces.items() if not each.is_seen}
    told = (ran_out(row.creature.name, row.lasting) for row in spent if row.creature_id in in_sight)
    return list(dict.fromkeys(told))


def hand_on_place(fight: Fight, leaving: Slot) -> None:
    """What would have ended at its place ends at the next."""
    later = fight.order[fight.order.index(leaving) + 1 :]
    for row in _effects_in(fight) if later else ():
        if row.lasting.place == str(leaving.uid):
            row.stored["place"] = str(later[0].uid)
            row.save(update_fields=["stored"])


def close_ranks(fight: Fight) -> None:
    """The parts of a band that came into sight one by one join up, once none has a turn more than another."""
    kept: dict[tuple[int, int | None, int], Slot] = {}
    for slot in [
        each for each in fight.order if not (each.hidden or each.turns_owed or each.pk == fight.acting_id)
    ]:
        if (first := kept.setdefault((slot.roll_id, slot.next_roll_id, slot.had_round), slot)) is not slot:
            hand_on_place(fight, next(each for each in fight.order if each == slot))
            slot.combatants.update(slot=first)
            slot.delete()
            fight.reload_order()


def end_what_is_spent(changing: CampaignChange, fight: Fight, entry: LogEntry) -> None:
    """When the fight is over, and its places with it."""
    now = changing.campaign.rounds_passed
    end(
        changing,
        entry,
        (row for row in _effects_in(fight) if row.is_spent_by(now) or row.lasting.key == LAST_ROUND),
    )


def _new_round(changing: CampaignChange, fight: Fight, entry: LogEntry) -> list[Text]:
    fight.round += 1
    news = TimePreview(changing, 1).happen(entry, in_turns=True)
    for slot in fight.slots.filter(next_roll__state=State.DONE):
        assert slot.next_roll_id
        slot.roll_id, slot.next_roll = slot.next_roll_id, None
        slot.save(update_fields=["roll", "next_roll"])
    fight.reload_order()
    close_ranks(fight)
    return news
