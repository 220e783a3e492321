"""A GM adds vättar until the fight looks hard enough."""

from playwright.sync_api import expect

from characters.actions.shop import buy_kit
from monsters.actions.encounters import add_monsters
from tests.cast import Cast
from tests.characters.casters import make_mage, make_priest


def test_the_forecast_follows_the_encounter(open_page, look):
    cast = Cast()
    for character in cast.character, make_mage(cast), make_priest(cast):
        buy_kit(cast.owner, character)
    ambush = add_monsters(cast.gm, None, "vatte", 1, roll_life=False)
    gm = open_page(cast.gm, phone=True)
    gm.goto(ambush.get_absolute_url())
    expect(gm.locator("#by-points")).to_contain_text("fienderna har 2 FP")
    against_one = gm.locator("#won b").inner_text()

    held = []
    gm.route("**/forecast/", lambda route: held.append(route))
    gm.fill("[name=q]", "vätte")
    gm.fill("#add-vatte [name=count]", "3")
    with gm.expect_request("**/forecast/"):
        gm.click("#add-vatte button")
    expect(gm.locator("#foes li")).to_have_count(4)
    expect(gm.locator("#won b")).to_have_text(against_one)  # The last result stays meanwhile.
    held[0].continue_()
    expect(gm.locator("#by-points")).to_contain_text("fienderna har 8 FP")
    gm.unroute("**/forecast/")
    expect(gm.locator("#won b")).not_to_have_text(against_one)
    look(gm, "forecast-encounter")

    plain = open_page(cast.gm, java_script_enabled=False, color_scheme="dark")
    plain.goto(ambush.get_absolute_url())
    plain.click("#forecast a")
    expect(plain.locator("#won b")).to_have_text(gm.locator("#won b").inner_text())
    plain.get_by_label("Ärla").check()
    plain.get_by_role("button", name="Spela striderna igen").click()
    expect(plain.locator(".risks tbody th")).to_have_text(["Aslaug", "Örjan"])
