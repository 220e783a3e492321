"""`dunkel verify` passes what was played, and names each kind of damage."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from campaign.actions.campaigns import create_campaign
from campaign.models import Campaign, LogEntry
from characters.creation.actions import create_character
from characters.gear import carrying, purse
from characters.models import ActiveEffect, Creature, Improvement, Item, LedgerEntry, VitalEvent
from characters.models.gear import ItemChange
from characters.undo.reversals import undo_entry
from characters.vitals import rests, wounds
from dunkel import verify as checks
from monsters.models import Individual
from rolls.models import Roll
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.play import gm_overrides, scenes
from sessions.stash import actions as stash
from tests.cast import BJORNULF, Cast, at_once
from tests.permissions.test_every_route import rolled_back
from tests.table.evening import Evening


def verify(*campaigns):
    """The exit status, and all that was printed."""
    printed = StringIO()
    try:
        call_command("verify", *campaigns, stdout=printed)
    except CommandError as error:
        return error.returncode, f"{printed.getvalue()}{error}"
    return 0, printed.getvalue()


def play(cast):
    aslaug, bjorn = cast.character, create_character(cast.other, "Björn", BJORNULF)
    cast.give(fate=2)
    undo_entry(cast.gm, aslaug, cast.give(fate=3).pk)
    undo_entry(cast.gm, aslaug, cast.buy("life").pk)
    cast.buy("life")
    purse.adjust_purse(cast.gm, aslaug, 500)
    purse.give_coins(cast.owner, aslaug, bjorn.pk, 120)
    stash.move_coins(cast.owner, aslaug, 70, take=False)
    carrying.add_item(cast.owner, aslaug, {"name": "Rep"}, 5)
    carrying.give_item(cast.owner, aslaug, aslaug.items.get().pk, bjorn.pk, 2)
    rests.let_time_pass(cast.gm, 30)
    scenes.start_session(cast.gm)
    gm_overrides.add_condition(cast.gm, [aslaug.uid], EffectState(Text.same("Yr")))
    wounds.record_damage(cast.owner, aslaug, 2)
    scenes.close_scene(cast.gm)
    wounds.record_damage(cast.other, bjorn, 7)
    Evening(cast, []).foe("Troll")


def lines(name="Aslaug", **filters):
    return LedgerEntry.objects.filter(creature__name=name, **filters)


def creature(name):
    return Creature.objects.filter(name=name)


def shifted(by, *fields):
    return {field: F(field) + by for field in fields}


def alter_vitals(field, **changes):
    creature("Aslaug").update(**{field: getattr(creature("Aslaug").get(), field) | changes})


def false_transfer():
    """Each ledger still adds up."""
    lines("Björn", currency="copper").update(**shifted(1, "amount", "balance_after"))


def false_gift():
    ItemChange.objects.filter(item__creature__name="Björn").update(quantity=3)
    Item.objects.filter(creature__name="Björn").update(quantity=3)


def reversal_of_another_entry():
    lines(amount=-3, currency="fate").update(entry=LogEntry.objects.unfiltered().filter(kind="coins").get())


DAMAGE = [
    (
        lambda: lines(currency="fate", sequence=3).update(sequence=4),
        "Aslaug: the ledger does not add up at line 4 of fate points.",
    ),
    (lambda: lines(amount=500).delete(), "Aslaug: the ledger does not add up at line 2 of coins."),
    (
        lambda: lines(amount=-70).update(balance_after=999),
        "Aslaug: the ledger does not add up at line 3 of coins.",
    ),
    (
        lambda: lines(amount=6).update(received_after=12),
        "Aslaug: the ledger does not add up at line 1 of FP.",
    ),
    (
        lambda: lines(amount=-3, currency="fate").update(
            **shifted(1, "amount", "balance_after", "received_after")
        ),
        "Aslaug: the ledger does not add up at line 3 of fate points.",
    ),
    (
        lambda: lines(amount=-3, currency="fate").update(is_award=False, received_after=5),
        "Aslaug: the ledger does not add up at line 3 of fate points.",
    ),
    (
        lambda: LedgerEntry.objects.filter(creature__is_stash=True).update(balance_after=71),
        "The party: the ledger does not add up at line 1 of coins.",
    ),
    (
        lambda: lines(amount=-3, currency="fate").delete(),
        "(Aslaug received 3 fate points) is undone, but not all of its points and coins went back.",
    ),
    (reversal_of_another_entry, "takes back points or coins of an entry that it does not undo."),
    (lambda: Improvement.objects.update(void=False), "is undone, but some of what it did still stands."),
    (
        lambda: Improvement.objects.update(void=True),
        "Aslaug: the improvements do not agree with the FP spent.",
    ),
    (false_transfer, "to Björn) is a transfer in which what was given is not what was received."),
    (false_gift, "Rep to Björn) is a transfer in which"),
    (
        lambda: LedgerEntry.objects.filter(creature__is_stash=True).delete(),
        "with the party) is a transfer in which",
    ),
    (
        lambda: Item.objects.filter(quantity=3).update(quantity=4),
        "Aslaug has 4 of Rep, but the history gives 3.",
    ),
    (
        lambda: Item.objects.filter(quantity=3).update(quantity=2),
        "Aslaug has 2 of Rep, but the history gives 3.",
    ),
    (
        lambda: alter_vitals("cached_vitals", life=1),
        "Aslaug: life and stamina do not follow from the history.",
    ),
    (
        lambda: VitalEvent.objects.filter(creature__is_monster=True).update(void=True),
        "Troll 1: life and stamina do not follow from the history.",
    ),
    (lambda: alter_vitals("checkpoint", life=1), "Aslaug: life and stamina at the checkpoint do not follow"),
    (lambda: creature("Aslaug").update(checkpoint_before=1), "at the checkpoint do not follow"),
    (
        lambda: alter_vitals("cached_vitals", life="many"),
        "Aslaug: life and stamina, or their history, cannot be",
    ),
    (
        lambda: VitalEvent.objects.filter(creature__name="Björn").update(kind="tickle"),
        "Björn: life and stamina, or their history, cannot be read.",
    ),
    (
        lambda: creature("Björn").update(attributes=BJORNULF | {"constitution": 3}),
        "Björn: maximum life and stamina are not the sheet's.",
    ),
    (lambda: creature("Björn").update(attributes={}), "Björn: the sheet cannot be worked out."),
    (lambda: Individual.objects.update(attributes={}), "Troll 1: the sheet cannot be worked out."),
    (lambda: ActiveEffect.objects.update(ended=True), "gave a condition that disagrees with its endings."),
    (lambda: Roll.objects.update(void=True), "Björn: the death saves that wait are not those"),
    (
        lambda: Campaign.objects.update(rounds_passed=31),
        "The clock stands at round 31, but the history gives 30.",
    ),
    (lambda: Campaign.objects.update(in_session=False), "disagree on whether one is running."),
]


def test_each_kind_of_damage_is_named_and_fails_the_command(cast):
    play(cast)
    assert verify() == (0, "Campaigns checked: 1. Discrepancies: 0.\n")
    for damage, message in DAMAGE:
        with rolled_back():
            damage()
            status, printed = verify()
            assert (status, message in printed) == (1, True), (message, printed)
            assert printed.startswith(f"Lindormens torn ({cast.campaign.pk}): ")


def test_campaigns_are_chosen_by_name_in_any_case_or_by_number(cast):
    sound = create_campaign(cast.outsider, "Ödemarken\x1b[2J")
    Campaign.objects.filter(pk=cast.campaign.pk).update(in_session=True)
    assert verify(str(sound.pk)) == (0, "Campaigns checked: 1. Discrepancies: 0.\n")
    assert verify("LINDORMENS torn", str(sound.pk))[1].endswith("Campaigns checked: 2. Discrepancies: 1.")
    assert verify("Dimman") == (2, "No campaign has the name or number 'Dimman'.")
    Campaign.objects.update(in_session=True)
    assert "Ödemarken [2J" in verify()[1]


@pytest.mark.django_db(transaction=True)
def test_play_goes_on_during_a_check_and_is_not_taken_for_damage(monkeypatch):
    cast, load_events = Cast(), checks.creatures._events

    def wound_between_two_reads(campaign):
        assert isinstance(*at_once(lambda: wounds.record_damage(cast.owner, cast.character, 2)), LogEntry)
        return load_events(campaign)

    monkeypatch.setattr(checks.creatures, "_events", wound_between_two_reads)
    assert verify()[0] == 0
    assert cast.fresh().vitals.life == 5
