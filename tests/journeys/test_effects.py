"""Spells, traits and the turn's action, from the pages."""

from playwright.sync_api import expect

from tests.cast import Cast
from tests.effects.steps import beast, cast_on, life, mage, warlock
from tests.journeys.steps import aim, at_table, dialog, latest, press, tool
from tests.table.evening import Evening


def test_a_fight_with_a_web_a_door_and_a_troll_in_the_sun(open_page, look, dice):
    cast = Cast()
    cast.character.delete()
    evening = Evening(cast, dice)
    arla, troll, witch = mage(evening, using=["dagger"]), beast(evening, "troll"), warlock(evening, "web")
    cast_on(evening, arla, "hold_door")
    evening.fight(arla, troll, witch)
    player, gm = at_table(open_page, cast.owner, phone=True), at_table(open_page, cast.gm)

    press(player, "Magi")
    player.locator("#effect-knock-row .cast").click()
    look(player, "effects-knock", full_page=False)
    dialog(player).get_by_role("button", name="Fästa dörr Ärla").click()
    expect(latest(gm)).to_contain_text("SL avgör (Knacka)")
    expect(latest(player)).not_to_contain_text("SL avgör")

    aim(player, "Troll")
    player.click("#strike")
    expect(player.locator(".toast", has_text="redan gjort sin handling")).to_be_visible()
    look(player, "effects-second-action", full_page=False)
    dice[:] = [20, 3]
    press(player, "Gör det ändå")
    expect(latest(gm)).to_contain_text("En extra handling")
    assert life(evening, troll) == 27

    player.click("#next-turn")
    expect(gm.locator(".notice", has_text="direkt solljus")).to_be_visible()
    look(gm, "effects-reminder", full_page=False)
    dice[:] = [1]
    gm.locator(".notice").get_by_role("button", name="Solen når det").click()
    expect(player.locator(".figure", has_text="Troll")).to_contain_text("Förstenat")
    expect(player.locator(".figure", has_text="Troll").locator(".badge.affected")).to_be_visible()

    tool(gm, "Tillstånd").get_by_label("Ärla").check()
    dialog(gm).locator("[name=key]").select_option(label="Sitter fast")
    look(gm, "effects-condition", full_page=False)
    press(dialog(gm), "Spara")
    expect(player.locator("#next")).to_contain_text("Sitter fast")
    evening.next_turn(), evening.next_turn()
    expect(player.locator("#next button", has_text="Ta sig loss")).to_have_count(2)
    look(player, "effects-stuck", full_page=False)
    dice[:] = [15]
    player.locator("#next button", has_text="Utbrytarkonst").click()
    expect(latest(gm)).to_contain_text("Ärla tar sig loss")
