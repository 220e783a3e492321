"""Making what is stored agree with what a script says follows."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from campaign.change import CampaignChange
from campaign.models import Consequence, LogEntry
from characters.loaders import characters_of
from characters.losses import actions as loss_actions
from characters.models import ActiveEffect, Creature, Ending, VitalEvent
from characters.models.losses import DueLoss
from characters.models.magic import FailedStudy, KnownSpell
from characters.undo.reversals import reverse_what_rests_on
from characters.vitals.effects import add_effect, end
from common import statements
from rules.character import losses
from rules.character.vitals import Vitals, apply
from rules.play import clock
from rules.play.stage import AddEffect, Drain, End, Learn, Outcome, VitalChange
from sessions.models import Play
from sessions.play import loaders

_STORED_AS: tuple[type[Consequence], ...] = (
    VitalEvent,
    ActiveEffect,
    Ending,
    DueLoss,
    KnownSpell,
    FailedStudy,
)


def branch_of(step: str) -> str:
    """The blow or the victim that a step belongs to."""
    return step.partition("/")[0]


def fold_new_wounds(
    play: Play, outcomes: Mapping[str, Outcome], creatures: Mapping[str, Creature]
) -> list[Creature] | None:
    """The common case, which needs no replay: a new play that only hurts or heals, and fells nobody.

    Gives those whom it befell. Otherwise it does nothing, and gives None.
    """
    wounds = {step: each for step, each in outcomes.items() if isinstance(each, VitalChange)}
    if len(wounds) < len(outcomes):
        return None
    after: dict[Creature, Vitals] = {}
    for wound in sorted(wounds.values(), key=lambda each: each.position):
        creature = creatures[wound.who.uid]
        before = after.get(creature, creature.vitals)
        after[creature] = apply(before, wound.event)
        if before.saves_due or after[creature].saves_due:
            return None
    # What the play cost is already folded, but belongs after what it does.
    if after and any(
        creature.pk == payer for (payer,) in loaders.creatures_changed_by(play.entry_id) for creature in after
    ):
        return None
    statements.insert(
        VitalEvent.of(creatures[each.who.uid], play.entry, each.event, step=step, position=each.position)
        for step, each in wounds.items()
    )
    for creature, vitals in after.items():
        creature.cache_vitals(vitals)
    return list(after)


def reconcile(
    changing: CampaignChange,
    play: Play,
    outcomes: Mapping[str, Outcome],
    creatures: Mapping[str, Creature],
    *,
    is_new: bool,
    undecided: Collection[str],
) -> None:
    """In an `undecided` branch the old outcome stands meanwhile, and with it the dice that hang on it."""
    stored: defaultdict[str, list[Consequence]] = defaultdict(list)
    for model in () if is_new else _STORED_AS:
        for row in model._default_manager.filter(entry=play.entry, void=False).exclude(step=""):
            stored[row.step].append(row)
    for step, rows in stored.items():
        outcome = outcomes.get(step)
        for row in rows:
            if not outcome and branch_of(step) not in undecided:
                _take_back(changing, row)
            elif isinstance(outcome, VitalChange):
                # In place, so that the wound keeps its death save's die.
                VitalEvent.objects.filter(pk=row.pk).update(
                    amount=outcome.event.amount, face=outcome.event.face
                )
    for step, outcome in outcomes.items():
        if step in stored:
            continue
        if isinstance(outcome, End):
            bring_to_an_end(changing, play.entry, outcome, step)
        else:
            _bring_about(changing, play, step, outcome, creatures[outcome.who.uid])


def bring_to_an_end(changing: CampaignChange, entry: LogEntry, what: End, step: str = "") -> None:
    """Its bearer need not be among those whom the entry is about."""
    rows = ActiveEffect.objects.active().filter(
        creature__campaign=changing.campaign,
        creature__uid=what.who.uid,
        stored__key=what.key,
        entry__lt=entry,
    )
    end(changing, entry, (row for row in rows if what.serial in (0, row.lasting.serial)), step=step)


def _take_back(changing: CampaignChange, row: Consequence) -> None:
    reverse_what_rests_on(changing, row)
    if isinstance(row, KnownSpell):  # The entry stands, so the spell that it settled must be opened anew.
        row.creature.available_spells.filter(settled_in=row.entry).update(settled_in=None)
    row.undo()
    row.after_undo(changing)


def _bring_about(
    changing: CampaignChange, play: Play, step: str, outcome: Outcome, creature: Creature
) -> None:
    entry = play.entry
    match outcome:
        case VitalChange():
            VitalEvent.of(creature, entry, outcome.event, step=step, position=outcome.position).save()
        case AddEffect():
            lasting = outcome.lasting.laid_at(play.at_place)
            add_effect(changing, creature, entry, lasting, step=step, start=play.at_round)
        case Drain():
            _drain(changing, play, step, creature, outcome.takes)
        case Learn(success=False):
            creature.failed_studies.create(
                entry=entry, step=step, key=outcome.key, day=clock.day_of(play.at_round)
            )
        case Learn() if not creature.known_spells.filter(key=outcome.key, void=False).exists():
            creature.known_spells.create(entry=entry, step=step, key=outcome.key, from_master=False)
            creature.available_spells.open().filter(key=outcome.key).update(settled_in=entry)


def _drain(changing: CampaignChange, play: Play, step: str, creature: Creature, takes: str) -> None:
    """A monster's losses are left to the GM."""
    victim = characters_of(changing.campaign).filter(pk=creature.pk).first()
    possible = losses.drainable(victim.own_build, changing.campaign.book, takes) if victim else []
    if not victim or not possible:
        return
    due = victim.due_losses.create(entry=play.entry, step=step, cause=losses.Cause.DRAIN)
    if takes != "chosen":
        what = loss_actions.BY_CHANCE if takes == "random" else possible[0].choice.code
        due.settle(loss_actions.inflict(changing, victim, losses.Cause.DRAIN, what))
