"""Whatever is undone, all is as if it had not happened."""

from random import Random

import pytest
from django.db import transaction

from campaign.models import Campaign, Undo
from characters.adjustments import actions as adjustments
from characters.advancement import awards, improvements
from characters.advancement.news import news_of
from characters.gear import carrying, purse, shop, stacks
from characters.loaders import characters_of
from characters.losses import actions as losses
from characters.magic import prayers, spells
from characters.models import Currency
from characters.vitals import rests, wounds
from characters.vitals.history import last_played
from dunkel.verify import discrepancies
from home.undoing import undo_whole
from rolls import actions as rolls
from rolls.models import Roll, State
from rules.character.build import Choice
from rules.dice import seeded_roller
from rules.play.effect_states import EffectState
from rules.text import Refused, Text
from sessions.play import casting, gm_overrides
from tests.characters.saves import make_death_save, waiting_save
from tests.rules.builds import gear as ware

HOUR = 600
WARES = ("leather", "padded", "scale", "small_shield", "medium_shield", "dagger", "longsword")
TRAITS = ("life", "stamina", "attribute:constitution", "armour_training:medium", "defence")


def state_of(campaign):
    campaign = Campaign.objects.get(pk=campaign.pk)
    state = {
        "clock": campaign.rounds_passed,
        "waiting": Roll.objects.filter(void=False, state=State.UNROLLED).count(),
    }
    for hero in characters_of(campaign):
        lots = stacks.returnable(hero)
        own = {
            "numbers": {key: number.total for key, number in hero.sheet.numbers.items()},
            "points": (hero.build.points_unspent, hero.build.level, hero.fate_points, hero.hero_points),
            "copper": hero.copper,
            "vitals": hero.vitals,
            "things": [(str(item), item.quantity, item.equipped, lots.get(item.pk)) for item in hero.carried],
            "conditions": [(str(row), left) for row, left in hero.conditions],
            "spells": (spells.known_spells(hero), spells.failed_today(hero)),
            "matters": [
                list(each.open().values_list("pk"))
                for each in (hero.available_spells, hero.prayers, hero.due_losses)
            ],
            "standing": (hero.faith, hero.archetype, purse.has_had_starting_gold(hero)),
            "played": bool(last_played(hero)),
            "news": [(each.new_level, [line.text for line in each.entries]) for each in news_of([hero])],
        }
        state |= {f"{hero.name}: {key}": value for key, value in own.items()}
    return state


def actions(gm, party, pick):
    """By name, each that can be undone. They take the character, as it now is."""

    def thing(hero):
        return pick(hero.carried).pk

    def other(hero):
        return pick([each.pk for each in party if each != hero])

    def buy(hero):
        key = pick(WARES)
        shop.buy_item(gm, hero, ware(key).table, key, pick([1, 2]))

    def fall(hero):
        wounds.record_damage(gm, hero, hero.vitals.stamina + max(1, hero.vitals.life))
        if waiting_save(hero):
            make_death_save(gm, hero, pick([1, 20]))

    def answer_prayer(hero, grant):
        prayer = pick(list(hero.prayers.open())).pk
        prayers.grant_prayer(gm, hero, prayer, 1) if grant else prayers.drop_prayer(gm, hero, prayer)

    everyone = [each.pk for each in party]
    blessing = EffectState(Text.same("Välsignad"), rounds=2 * HOUR)
    return {
        "archetype": lambda hero: improvements.take_archetype(gm, hero, "warrior", {}),
        "gold": lambda hero: purse.roll_starting_gold(gm, hero),
        "purse": lambda hero: purse.set_purse(gm, hero, 90_000),
        "kit": lambda hero: shop.buy_kit(gm, hero),
        "buy": buy,
        "name": lambda hero: carrying.alter_item(gm, hero, thing(hero), {"name": pick(["Udd", "Egg"])}, 1),
        "equip": lambda hero: carrying.equip(gm, hero, thing(hero), pick([True, False])),
        "sell": lambda hero: shop.sell_item(gm, hero, thing(hero)),
        "find": lambda hero: carrying.add_item(gm, hero, {"name": "Nyckel"}, 2),
        "drop": lambda hero: carrying.drop_item(gm, hero, thing(hero)),
        "give": lambda hero: carrying.give_item(gm, hero, thing(hero), other(hero)),
        "pay": lambda hero: purse.pay(gm, hero, 7),
        "lend": lambda hero: purse.give_coins(gm, hero, other(hero), 7),
        "award": lambda hero: awards.award(gm, everyone, {Currency.IMPROVEMENT: 7, Currency.FATE: 1}),
        "improve": lambda hero: improvements.buy_improvement(gm, hero, Choice.parse(pick(TRAITS))),
        "adjust": lambda hero: adjustments.add_adjustment(gm, hero, "life", -2, "Feber"),
        "unadjust": lambda hero: adjustments.end_adjustment(gm, hero, pick(hero.adjusted).pk),
        "master": lambda hero: spells.choose_starting_spells(gm, hero, ["shield"]),
        "provide": lambda hero: spells.provide_spell(gm, hero, "sleep"),
        "withdraw": lambda hero: spells.withdraw_spell(gm, hero, "sleep"),
        "cast": lambda hero: casting.cast_effect(gm, hero.uid, "shield"),
        "grant": lambda hero: answer_prayer(hero, True),
        "decline": lambda hero: answer_prayer(hero, False),
        "fate": lambda hero: awards.spend_fate_point(gm, hero),
        "bless": lambda hero: gm_overrides.add_condition(gm, [each.uid for each in party], blessing),
        "lift": lambda hero: gm_overrides.end_condition(gm, hero.uid, pick(hero.affected).pk),
        "hurt": lambda hero: wounds.record_damage(gm, hero, 3),
        "heal": lambda hero: wounds.heal(gm, hero, 1),
        "values": lambda hero: gm_overrides.set_values(gm, hero.uid, life=2, hero_points=30),
        "drain": lambda hero: losses.drain(gm, hero, pick([losses.BY_CHANCE, losses.BY_PLAYER])),
        "lapse": lambda hero: losses.lapse(gm, hero, losses.NOTHING, suspend=True),
        "atone": lambda hero: losses.accept_atonement(gm, hero),
        "fall": fall,
        "revive": lambda hero: wounds.revive(gm, hero),
        "rest": lambda hero: rests.rest(gm, let_die=True),
        "wait": lambda hero: rests.let_time_pass(gm, 3 * HOUR, let_die=True),
        "night": lambda hero: rests.new_day(gm, let_die=True),
    }


@pytest.mark.parametrize("seed", [1, 2])
def test_doing_and_undoing_changes_nothing_and_every_line_says_whom_it_is_about(evening, monkeypatch, seed):
    monkeypatch.setattr(rolls, "roller", seeded_roller(seed))
    chance, campaign, gm = Random(seed), evening.cast.campaign, evening.gm
    priest = evening.hero("Örjan", "miracle_grade", *["miracle_point"] * 6)
    party = [evening.cast.character, evening.mage(), priest]
    evening.cast.set_options(hero_points=True)
    log, untried = campaign.log.unfiltered(), []

    def pick(options):
        if not options:
            raise Refused(Text.same("Nothing to pick"))
        return chance.choice(options)

    def attempt(changing, hero):
        """The entry to undo, if the action went through."""
        latest = log.first().pk
        try:
            with transaction.atomic():
                changing(evening.cast.fresh(hero))
        except Refused:
            return None
        return log.filter(pk__gt=latest).exclude(undo=Undo.NOBODY).last()

    for name, changing in actions(gm, party, pick).items():
        if name == "heal":
            attempt(lambda hero: gm_overrides.set_values(gm, hero.uid, life=1), priest)
        if name in ("grant", "decline"):
            prayers.pray(gm, priest, "Regn")
        before = state_of(campaign)
        tries = ((hero, attempt(changing, hero)) for hero in chance.sample(party, 3) * 4)
        hero, entry = next(((hero, entry) for hero, entry in tries if entry), (None, None))
        if not entry:
            untried.append(name)
            continue
        undo_whole(gm, entry.pk)
        assert state_of(campaign) == before, name
        for each in [hero] if name in ("fall", "drain") else party:
            attempt(changing, each)

    assert untried == []
    assert list(discrepancies(Campaign.objects.get(pk=campaign.pk))) == []
    for entry in log.prefetch_related("creatures"):
        if len(about := entry.creatures.all()) == 1:
            assert about[0].name in entry.text_en
            assert about[0].name in entry.text_sv


@pytest.mark.parametrize("seed", range(4))
def test_time_that_is_undone_long_after_leaves_what_came_since_as_if_it_had_never_passed(evening, seed):
    chance, gm, arla = Random(seed), evening.gm, evening.mage("shield")
    curse = EffectState(Text.same("Förbannad"), rounds=100 * HOUR)
    gm_overrides.hurt_or_heal(gm, arla.uid, 4)
    stretches = [
        lambda: rests.new_day(gm),
        lambda: rests.let_time_pass(gm, 8 * HOUR),
        lambda: rests.let_time_pass(gm, 20 * HOUR),
    ]
    since = [*stretches, lambda: gm_overrides.add_condition(gm, [arla.uid], curse), lambda: rests.rest(gm)]
    chance.shuffle(since)

    def after(mistake):
        with transaction.atomic():
            entry = mistake()
            for step in since:
                step()
            if entry:
                undo_whole(gm, entry.pk)
            campaign = Campaign.objects.get(pk=gm.campaign_id)
            days = campaign.log.unfiltered().filter(kind="new_day", reversal=None).values_list("text_en")
            found = state_of(campaign), list(days), list(discrepancies(campaign))
            transaction.set_rollback(True)
        return found

    assert after(stretches[seed % 3]) == after(lambda: None)
