from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from campaign.actions.campaigns import create_campaign
from characters.creation.actions import create_character
from characters.losses import actions as losses
from characters.magic.prayers import drop_prayer, grant_prayer, pray
from characters.magic.spells import choose_starting_spells, known_spells, provide_spell, withdraw_spell
from characters.undo.reversals import undo_entry
from characters.vitals.rests import new_day, rest
from characters.vitals.wounds import record_damage
from rules.magic.casts import Manner
from rules.text import Refused
from sessions.play.answers import answer
from sessions.play.casting import cast_effect
from sessions.play.stances import use_ability
from sessions.play.trials import study_spell, turn_evil
from tests.cast import ASLAUG, Cast, at_once, attributes, client_of, make_user, text_of
from tests.characters.casters import give_rage, make_mage, make_priest


@pytest.fixture
def mage(cast):
    return make_mage(cast)


def spent(cast, character):
    return cast.fresh(character).vitals.effect_points_spent


def post(who, name, character, **data):
    return client_of(who).post(reverse(f"table:{name}", args=[character.campaign_id, character.uid]), data)


def page(who, name, character):
    route = {"magic": "table:magic", "sheet": "characters:sheet"}[name]
    return text_of(client_of(who).get(reverse(route, args=[character.pk])))


def fail_the_save(cast, entry):
    save = entry.rolls.get()
    answer(cast.owner, save.pk, [2])
    return save


def test_casting_pays_its_grade_and_its_effect_is_on_the_targets_sheet_until_it_runs_out(cast, mage):
    entry = cast_effect(cast.owner, mage.uid, "sleep", [cast.character.uid])
    assert entry.text.en == "Ärla casts Sleep on Aslaug"
    assert spent(cast, mage) == 1
    assert "A roll waits at the table" in page(cast.owner, "magic", mage)
    save = fail_the_save(cast, entry)
    assert (save.label.en, save.dc) == ("Will", 12)
    assert "Asleep <small>2 min</small>" in page(cast.owner, "sheet", cast.character)
    rest(cast.gm)
    assert "Asleep" not in page(cast.owner, "sheet", cast.character)


def test_effect_points_return_with_a_new_day_but_not_with_a_rest(cast, priest):
    for _ in range(2):
        cast_effect(cast.owner, priest.uid, "light", manner=Manner("darkness"))
    rest(cast.gm)
    with pytest.raises(Refused, match="0 remain today"):
        cast_effect(cast.owner, priest.uid, "light")
    new_day(cast.gm)
    assert spent(cast, priest) == 0


@pytest.mark.django_db(transaction=True)
def test_the_last_effect_point_is_spent_only_once():
    cast = Cast()
    priest = make_priest(cast)
    cast_effect(cast.owner, priest.uid, "light")
    results = at_once(
        *(lambda who=who: cast_effect(who, priest.uid, "light") for who in (cast.owner, cast.gm))
    )
    assert (sum(isinstance(result, Refused) for result in results), spent(cast, priest)) == (1, 2)


def test_a_double_tap_casts_once(cast, mage):
    token = str(uuid4())
    for _ in range(2):
        post(cast.owner, "cast", mage, key="sleep", token=token)
    assert spent(cast, mage) == 1


def test_healing_restores_life_and_the_gm_can_take_both_it_and_its_cost_back(cast, priest, dice):
    record_damage(cast.gm, cast.character, 6)
    dice.append(3)
    entry = cast_effect(cast.owner, priest.uid, "cure_light_wounds", [cast.character.uid])
    assert entry.text.sv.startswith("Örjan utför Läka lätta sår på Aslaug")
    assert "Healing (1d8+2) <b>5</b>" in page(cast.owner, "magic", priest)
    assert cast.fresh().vitals.life == 1 + 3 + 2
    with pytest.raises(Refused, match="Only the GM"):
        undo_entry(cast.owner, priest, entry.pk)
    undo_entry(cast.gm, priest, entry.pk)
    assert (cast.fresh().vitals.life, spent(cast, priest)) == (1, 0)


def test_healing_oneself_both_pays_and_heals(cast, priest):
    record_damage(cast.gm, priest, 4)
    cast_effect(cast.owner, priest.uid, "cure_light_wounds", [priest.uid], faces=[8])
    assert (cast.fresh(priest).vitals.life, spent(cast, priest)) == (5, 1)


def test_healing_that_cannot_reach_its_patient_costs_nothing(cast, priest):
    far_gm = create_campaign(make_user("Fjärran"), "Annat").members.get()
    stranger = create_character(far_gm, "Främling", ASLAUG)
    record_damage(far_gm, stranger, 1)
    with pytest.raises(Http404):
        cast_effect(cast.owner, priest.uid, "cure_light_wounds", [stranger.uid])
    with pytest.raises(Refused, match="no wounds"):
        cast_effect(cast.owner, priest.uid, "cure_light_wounds", [cast.character.uid])
    assert spent(cast, priest) == 0


def test_an_unapproved_priest_heals_nobody_else(cast):
    second = create_character(cast.owner, "Reserv", attributes(wisdom=3), archetype="priest")
    record_damage(cast.gm, cast.character, 1)
    with pytest.raises(Refused, match="approved"):
        cast_effect(cast.owner, second.uid, "cure_light_wounds", [cast.character.uid])


def test_a_casting_without_dice_is_a_slip_that_its_player_can_undo(cast, mage):
    undo_entry(cast.owner, mage, cast_effect(cast.owner, mage.uid, "shield").pk)
    assert spent(cast, mage) == 0


@pytest.mark.parametrize("faces", ["1 4", "1,4", " 1 + 4 ", "1.4"])
def test_each_missile_has_its_own_die_and_empowering_adds_half(cast, mage, faces):
    cast.give(fp=3, to=mage)
    cast.buy("spell_grade", "feat:empower", character=mage)
    cast.set_options(hero_points=True)
    post(
        cast.owner,
        "cast",
        mage,
        key="magic_missile",
        boost="empower",
        faces=faces,
        target_ids=[cast.character.uid],
    )
    assert [
        roll.latest.faces for roll in mage.history.unfiltered().first().rolls.filter(purpose="damage")
    ] == [[1], [4]]
    assert (cast.fresh().vitals.life, spent(cast, mage)) == (7 - 3 - 7, 1)
    assert cast.fresh(mage).hero_points == 4


def test_missiles_at_nobody_in_particular_are_all_rolled(cast, mage):
    cast.give(fp=3, to=mage)
    cast.buy("spell_grade", character=mage)
    entry = cast_effect(cast.owner, mage.uid, "magic_missile", faces=[1, 4])
    assert entry.text.en.endswith("Damage: 2. Damage: 5")


def test_metamagic_is_paid_for_and_spell_focus_is_in_the_dc(cast, mage):
    cast.give(fp=7, to=mage)
    cast.buy(
        "spell_grade", "spell_grade", "feat:extend", "feat:heighten", "feat:spell_focus/sleep", character=mage
    )
    assert "Extend effect, +1 EP" in page(cast.owner, "magic", mage)
    post(
        cast.owner,
        "cast",
        mage,
        key="sleep",
        metamagic=["extend"],
        heighten_by=1,
        target_ids=[cast.character.uid],
    )
    assert fail_the_save(cast, mage.history.unfiltered().first()).dc == 18
    assert "12 min" in page(cast.owner, "sheet", cast.character)
    assert spent(cast, mage) == 3


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"key": "fireball"}, "no effect"),
        ({"key": "hold_door"}, "must be learnt"),
        ({"key": "sleep", "target_ids": ["Aslaug"]}, "cannot be"),
        ({"key": "sleep", "variant": "x"}, "in that way"),
        ({"key": "sleep", "metamagic": ["extend"]}, "Requires the feat"),
        ({"key": "sleep", "boost": "no_cost"}, "switched off"),
        ({"key": "magic_missile", "faces": "5"}, "cannot show 5"),
        ({"key": "magic_missile", "faces": "1 2"}, "More dice were given"),
        ({"key": "magic_missile", "faces": "tre"}, "numbers that the dice showed"),
    ],
)
def test_a_refused_casting_says_why_and_costs_nothing(cast, mage, data, reason):
    reply = post(cast.owner, "cast", mage, **data)
    assert (reply.status_code, spent(cast, mage)) == (422, 0)
    assert reason in text_of(reply)


def test_the_master_teaches_four_spells_in_all_even_if_the_grade_is_bought_again(cast):
    mage = make_mage(cast, spells=["sleep"])
    provide_spell(cast.gm, mage, "hold_door", outright=True)
    choose_starting_spells(cast.owner, mage, ["shield", "light", "magic_missile", "light"])
    losses.drain(cast.gm, mage, "spell_grade")
    cast.give(fp=2, to=mage)
    cast.buy("spell_grade", character=mage)
    with pytest.raises(Refused, match="has 0 left"):
        choose_starting_spells(cast.owner, mage, ["ventriloquism"])
    assert len(known_spells(mage)) == 5


def test_a_spell_is_studied_only_while_the_gm_has_it_available(cast, mage):
    with pytest.raises(Refused, match="no text or teacher"):
        study_spell(cast.owner, mage.uid, "hold_door")
    with pytest.raises(PermissionDenied):
        provide_spell(cast.owner, mage, "hold_door")
    provide_spell(cast.gm, mage, "hold_door")
    withdraw_spell(cast.gm, mage, "hold_door")
    with pytest.raises(Refused, match="no text or teacher"):
        study_spell(cast.owner, mage.uid, "hold_door")


def test_with_plus_4_against_dc_11_a_6_fails_until_the_next_day_and_a_7_learns(cast, mage, dice):
    provide_spell(cast.gm, mage, "hold_door")
    assert "+4 against DC 11: a 70% chance" in page(cast.owner, "magic", mage)
    dice.extend([6, 7])
    study_spell(cast.owner, mage.uid, "hold_door")
    withdraw_spell(cast.gm, mage, "hold_door")
    provide_spell(cast.gm, mage, "hold_door")
    rest(cast.gm)
    with pytest.raises(Refused, match="next game day"):
        study_spell(cast.owner, mage.uid, "hold_door")
    new_day(cast.gm)
    entry = study_spell(cast.owner, mage.uid, "hold_door")
    assert "hold_door" in known_spells(mage)
    undo_entry(cast.gm, mage, entry.pk)
    assert "hold_door" not in known_spells(mage)
    assert mage.available_spells.open().get().key == "hold_door"


def test_a_found_spell_above_the_grade_waits(cast, mage):
    provide_spell(cast.gm, mage, "web")
    with pytest.raises(Refused, match="Requires highest grade 2"):
        study_spell(cast.owner, mage.uid, "web")


def test_magic_and_faith_exclude_each_other(cast, mage, priest):
    with pytest.raises(Refused, match="Only a believer"):
        pray(cast.owner, mage, "Regn")
    with pytest.raises(Refused, match="reads spells"):
        provide_spell(cast.gm, priest, "sleep", outright=True)


def test_a_prayer_is_shown_to_the_gm_and_paid_at_the_grade_that_the_gm_sets(cast, priest):
    pray(cast.owner, priest, "<b>{regn}</b>")
    party = client_of(cast.gm).get(cast.campaign.get_absolute_url()).content.decode()
    assert "&lt;b&gt;{regn}" in party
    prayer = priest.prayers.get()
    with pytest.raises(Refused, match="already awaits"):
        pray(cast.owner, priest, "Sol")
    with pytest.raises(Refused, match="above your highest"):
        grant_prayer(cast.gm, priest, prayer.pk, 2)
    assert spent(cast, priest) == 0
    entry = grant_prayer(cast.gm, priest, prayer.pk, 1)
    with pytest.raises(Refused, match="no longer awaits"):
        grant_prayer(cast.gm, priest, prayer.pk, 1)
    assert spent(cast, priest) == 1
    undo_entry(cast.gm, priest, entry.pk)
    drop_prayer(cast.gm, priest, prayer.pk)
    assert (spent(cast, priest), priest.prayers.open().count()) == (0, 0)


def test_turning_is_free_and_tells_its_pool(cast, priest):
    assert turn_evil(cast.owner, priest.uid, faces=[12]).text.en.endswith("Drives off 5 points of evil")
    assert spent(cast, priest) == 0


def test_an_ability_lasts_its_uses_and_then_takes_a_hero_point_or_a_new_day(cast):
    give_rage(cast)
    cast.set_options(hero_points=True)
    with pytest.raises(Refused, match="without a hero point"):
        use_ability(cast.owner, cast.character.uid, "rage", boosted=True)
    use_ability(cast.owner, cast.character.uid, "rage")
    assert "0 of 1 left today" in page(cast.owner, "sheet", cast.character)
    with pytest.raises(Refused, match="No uses left"):
        use_ability(cast.owner, cast.character.uid, "rage")
    use_ability(cast.owner, cast.character.uid, "rage", boosted=True)
    assert cast.fresh().hero_points == 4
    new_day(cast.gm)
    assert "1 of 1 left today" in page(cast.owner, "sheet", cast.character)


def test_only_casters_have_the_tab_and_a_reader_gets_no_buttons(cast, mage):
    assert "/magic/" not in page(cast.owner, "sheet", cast.character)
    assert "begin with a highest grade" in page(cast.owner, "magic", cast.character)
    assert "/magic/" in page(cast.owner, "sheet", mage)
    seen = page(cast.other, "magic", mage)
    assert "Magic missile" in seen
    assert "/cast/" not in seen


def test_an_effect_links_to_its_rule(cast, mage):
    link = reverse("reference:term", args=["effects.sleep"])
    assert link in page(cast.owner, "magic", mage)
    assert "sleep" in client_of(cast.owner).get(link).url
