"""What the end of a turn settles, and what a GM is warned of before an ending."""

import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from characters.vitals.wounds import record_damage
from rolls.models import State
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.play import answers, attacks, fights, gm_overrides, scenes, trials
from tests.cast import client_of
from tests.effects.steps import lay
from tests.exchange.api.bots import Bot


def table_of(member, **query):
    return LexborHTMLParser(
        client_of(member).get(reverse("table:table", args=[member.campaign_id]), query).text
    )


@pytest.fixture
def heroic(evening):
    evening.cast.set_options(hero_points=True)
    return evening


def test_the_end_of_a_turn_keeps_the_attack_and_the_foe_that_it_fells_gets_no_turn(heroic):
    tyra, ylva = heroic.hero(using=["dagger"], hero=2), heroic.hero("Ylva")
    goblin = heroic.foe("Vätte", life=3, defence=10)
    heroic.fight(tyra, goblin, ylva)
    heroic.attack(tyra, goblin, 18)
    assert len(heroic.rolls(state=State.UNDECIDED)) == 1

    # 4 on the dagger's die takes 3 life to −1, and the monster's save against death is a 1.
    assert heroic.rolling([4, 1], heroic.next_turn, heroic.anna) == (1, "Ylva")
    assert (heroic.state(goblin), heroic.rolls(state=State.UNDECIDED)) == ("dead", [])
    assert heroic.now(tyra).hero_points == 2


def test_a_hidden_monsters_turn_keeps_nothing_and_is_told_in_its_own_round(heroic):
    tyra, lurker = heroic.hero(hero=1), heroic.foe()
    heroic.fight(tyra, lurker, hidden=True)
    heroic.next_turn(heroic.anna)
    [asked] = trials.request_test(heroic.gm, [tyra.uid], "save.will", dc=15, dc_secret=True)
    heroic.rolling([10], answers.answer, heroic.anna, heroic.roll(asked).pk)

    assert [table_of(each).css_first("#turn small").text() for each in (heroic.gm, heroic.anna)] == [
        "Round 1",
        "Round 2",
    ]
    heroic.next_turn()
    assert heroic.roll(asked).state == State.UNDECIDED
    assert table_of(heroic.gm).css_first("#turn small").text() == "Round 2"


def test_a_player_can_choose_not_to_be_asked(heroic):
    tyra, troll = heroic.hero(using=["dagger"], hero=2), heroic.foe()
    heroic.fight(tyra, troll)
    client_of(heroic.anna).post(
        reverse("accounts:settings"), {"language": "en", "never_waits_to_boost": "on"}
    )
    assert User.objects.get(never_waits_to_boost=True) == heroic.anna.user
    assert heroic.roll(heroic.attack(tyra, troll, 5)).state == State.DONE


def test_only_the_loser_of_an_opposed_test_is_offered_a_boost(heroic):
    tyra, ylva = heroic.hero(hero=1), heroic.hero("Ylva", by=heroic.bertil, hero=1)
    entry = heroic.rolling([15], trials.oppose, heroic.anna, (tyra.uid, "save.will"), (ylva.uid, "save.will"))
    won, lost = heroic.rolls(entry)
    heroic.rolling([12], answers.answer, heroic.bertil, lost.pk)
    assert (heroic.sight(heroic.anna, won).may_boost, heroic.sight(heroic.bertil, lost).may_boost) == (
        False,
        True,
    )
    heroic.rolling([6], answers.boost, heroic.bertil, lost.pk)
    assert heroic.sight(heroic.anna, won).may_boost


@pytest.mark.parametrize(
    ("strong_die", "weak_die", "winner"),
    [(1, 2, "Ylva"), (19, 20, "Ylva"), (1, 1, "Tyra"), (20, 20, "Tyra"), (10, 12, "Tyra")],
)
def test_in_an_opposed_test_a_lone_1_loses_and_a_lone_20_wins(evening, strong_die, weak_die, winner):
    tyra, ylva = evening.hero(strength=3), evening.hero("Ylva")
    sides = (tyra.uid, "attribute.strength"), (ylva.uid, "attribute.strength")
    entry = evening.rolling([strong_die, weak_die], trials.oppose, evening.anna, *sides)
    assert entry.text.en.endswith(f"{winner} wins")


def test_a_band_counts_those_who_stand_and_attacks_with_those_who_can(evening):
    tyra, band = evening.hero(), evening.foes("Vätte", 4)
    evening.fight(*band, tyra, dice=[2, 20])
    gm_overrides.add_condition(evening.gm, [band[3].uid], EffectState(Text.same("Sover"), helpless=True))
    assert "All 3 attack" in table_of(evening.gm).css_first(".attack").text()
    fights.set_fled(evening.gm, [band[0].uid], True)
    assert evening.acting()[1] == "Vätte ×2"
    fights.set_fled(evening.gm, [each.uid for each in band[2:]], True)
    assert evening.acting()[1] == "Vätte 2"


def test_the_weapon_last_used_stays_chosen(evening):
    tyra, troll = evening.hero(using=["dagger", "longsword"]), evening.foe()
    evening.fight(tyra, troll)
    last = list(evening.now(tyra).fighter.routines)[-1]

    def chosen():
        return [
            each.attributes["value"] for each in table_of(evening.anna).css(".attack [name=key][checked]")
        ]

    assert len(chosen()) == 1
    assert chosen() != [last]
    evening.rolling([2], attacks.attack, evening.anna, tyra.uid, last, [troll.uid])
    assert chosen() == [last]


def test_the_parts_of_a_power_attacks_damage_add_up(evening):
    tyra = evening.hero("Tyra", "feat:power_attack", "combat_value", using=["longsword"], strength=2)
    troll = evening.foe()
    evening.fight(tyra, troll)
    damage = evening.roll(evening.attack(tyra, troll, 19, 3, power=1), "damage")
    line = table_of(evening.anna).css_first(f"#roll-{damage.pk}")
    assert line.css_first(".total").text().strip() == "6"
    assert line.css_first(".sum-of").text().split() == ["3", "1d8+2", "+1", "Power", "attack"]


def test_the_last_word_opens_as_it_was_left(evening):
    roll = evening.roll(
        evening.rolling([5], trials.roll_test, evening.anna, evening.hero().uid, "save.will", dc=10)
    )
    answers.overrule(evening.gm, roll.pk, total=17, success=False)
    path = reverse("table:overrule_roll", args=[evening.gm.campaign_id, roll.pk])
    form = LexborHTMLParser(client_of(evening.gm).get(path).text)
    assert form.css_first("[name=total]").attributes["value"] == "17"
    assert form.css_first("[name=success] [selected]").text() == "Fails"


def struck_down(evening, die, **options):
    tyra = evening.hero(**options)
    scenes.start_session(evening.gm)
    evening.fight(tyra)
    record_damage(evening.gm, tyra, 7)
    if die:
        evening.rolling([die], answers.answer, evening.anna, evening.waiting()[0].pk)


@pytest.mark.parametrize(
    ("dying", "die", "fate", "warning"),
    [
        (True, 2, 0, "Tyra is dying."),
        (False, None, 0, "Tyra has yet to save against death."),
        (False, 2, 1, "Tyra is dead, but has a fate point that could still change that."),
        (False, 2, 0, None),
    ],
)
def test_an_ending_with_a_life_at_stake_is_warned_of_but_the_api_goes_ahead(
    evening, dying, die, fate, warning
):
    evening.cast.set_options(dying=dying)
    struck_down(evening, die, fate=fate)
    expected = [warning] if warning else []
    for ending in "end-fight", "end-session":
        [question] = table_of(evening.gm).css(f"[popover][id*={ending}]")
        assert [each.text() for each in question.css(".notice")] == expected

    bot = Bot(evening.gm)
    assert bot.send("POST", "fight/end").json()["warnings"] == expected
    assert not evening.seen_by(evening.gm).fight
    still = [] if fate else expected  # Fate's chance ended with the fight.
    assert bot.send("POST", "close-scene").json()["warnings"] == still
    session = bot.send("POST", "end-session").json()
    assert session["warnings"] == still
    wrap_up = client_of(evening.gm).get(
        reverse("sessions:wrap_up", args=[evening.gm.campaign_id, session["id"]])
    )
    assert [each.text() for each in LexborHTMLParser(wrap_up.text).css("#at-stake .notice")] == still


def test_the_end_of_a_fight_warns_of_damage_that_is_not_rolled(evening):
    tyra, troll = evening.hero(using=["dagger"]), evening.foe()
    evening.fight(tyra, troll)
    evening.attack(tyra, troll, faces=[19])
    [warning] = table_of(evening.gm).css("[popover][id*=end-fight] .notice")
    assert warning.text().startswith("A roll is still waiting: Tyra attacks Troll 1")
    assert Bot(evening.gm).send("POST", "fight/end").json()["warnings"] == [warning.text()]


def test_the_end_of_the_fight_is_offered_when_the_last_foe_sleeps(evening):
    tyra, troll = evening.hero(), evening.foe()
    evening.fight(tyra, troll)
    assert "End the fight" not in table_of(evening.gm).css_first("#next").text()
    lay(evening, troll, "asleep")
    assert "End the fight" in table_of(evening.gm).css_first("#next").text()
