"""Folding a creature's vital events anew, and keeping its death saves in step with its wounds."""

from collections.abc import Iterable

from django.db.models import Q

from campaign.models import LogEntry
from characters.gear.hidden import hidden_in
from characters.loaders import creatures_with_sheet_data
from characters.models import ActiveEffect, Creature, DeathSave, RollParticipant, VitalEvent
from rolls.actions import Throw, pose
from rolls.models import Audience, Roll
from rules.character.vitals import Kind, Vitals, apply, decided
from rules.numbers import Part
from rules.play.harm import death_save
from rules.terms import NUMBERS
from rules.text import Text

_UNDECIDED = Text("Not yet decided", "Inte avgjort än")
_MOOT = Text("No longer needed", "Behövs inte längre")


def replay(creature: Creature, since: LogEntry | None = None) -> None:
    """`since` is the earliest entry whose events have changed; with none, all is folded from the start.

    A save that is no longer called for is voided, one that still is keeps its die, and a new one waits.
    """
    if not since or since.pk < creature.checkpoint_before:
        creature.set_checkpoint(None)
    start = creature.checkpoint_before
    found = DeathSave.objects.filter(wound__creature=creature, wound__entry__gte=start)
    found = found.select_related("roll", "told_in").prefetch_related("roll__attempts")
    saves = {save.wound_id: save for save in found if not save.roll.void}
    vitals = creature.checkpoint_vitals
    waiting: list[tuple[VitalEvent, int]] = []
    made: dict[int, Text] = {}
    for row in creature.vital_events.filter(void=False, entry__gte=start):
        due_before, vitals = len(vitals.saves_due), apply(vitals, row.as_rule())
        if len(vitals.saves_due) > due_before:
            saved = _make(saves.get(row.pk), vitals)
            if saved:
                made[row.pk] = saved.in_words
            else:
                waiting.append((row, vitals.saves_due[-1]))
            vitals = saved or vitals
        waiting = waiting[len(waiting) - len(vitals.saves_due) :]
    for wound, life in waiting:
        if wound.pk not in saves:
            _call_for(creature, wound, life)
    needed = made.keys() | {wound.pk for wound, _life in waiting}
    if moot := [save.roll_id for wound, save in saves.items() if wound not in needed]:
        Roll.objects.filter(pk__in=moot).update(void=True)
    for save in found:
        is_moot = save.roll.void or save.wound_id not in needed
        _retell(creature, save, _MOOT if is_moot else made.get(save.wound_id, _UNDECIDED))
    creature.cache_vitals(vitals)


def _retell(creature: Creature, save: DeathSave, outcome: Text) -> None:
    if save.told_in and save.told_in.in_play and (attempt := save.roll.latest):
        thrown = Throw(save.roll.notation, attempt.faces, sum(attempt.faces), attempt.typed)
        text = Text(
            "Save against death for {name} ({dice}): {outcome}",
            "Tålighetsslag för {name} ({dice}): {outcome}",
        )
        reword(save.told_in, text.format(name=creature.name, dice=thrown.text, outcome=outcome))
        if outcome == _MOOT:
            save.told_in.in_play = False
            save.told_in.save(update_fields=["in_play"])


def reword(entry: LogEntry, text: Text) -> None:
    if text != entry.text:
        entry.text_en, entry.text_sv = text.en, text.sv
        entry.save(update_fields=["text_en", "text_sv"])


def _make(save: DeathSave | None, wounded: Vitals) -> Vitals | None:
    """The vitals after the save, if its die has been rolled."""
    if not save:
        return None
    roll, life = save.roll, wounded.saves_due[-1]
    *fortitude, life_then = roll.parts
    if life_then.amount != life:
        roll.set_parts([*fortitude, Part(NUMBERS["life"], life)])
        roll.save(update_fields=["stored_parts", "modifier"])
    result = roll.result
    return apply(wounded, decided(Kind(save.kind), bool(result.success))) if result else None


def _call_for(creature: Creature, wound: VitalEvent, life: int) -> None:
    [whole] = creatures_with_sheet_data([creature.pk])
    question = death_save(creature.who, whole.sheet.saves["fortitude"], life)
    roll = pose(
        wound.entry,
        question,
        Audience.GM if creature.is_monster else Audience.ALL,
        hidden_in(whole, question.key),
    )
    RollParticipant.objects.create(roll=roll, creature=creature, is_roller=True)
    kind = Kind.DYING_SAVE if whole.campaign.options.dying else Kind.DEATH_SAVE
    DeathSave.objects.create(wound=wound, roll=roll, kind=kind)


def creatures_changed_by(entry: LogEntry) -> Iterable[Creature]:
    """Those with vital events that came of the entry, also by way of a condition that it caused."""
    events = VitalEvent.objects.filter(Q(entry=entry) | Q(cause__in=ActiveEffect.objects.filter(entry=entry)))
    return Creature.objects.filter(pk__in=events.values("creature"))
