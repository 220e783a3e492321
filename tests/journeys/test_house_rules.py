from playwright.sync_api import expect

from tests.cast import Cast


def test_a_gm_makes_house_rules_on_a_phone_and_a_player_sees_them_at_once(open_page, look):
    cast = Cast()
    rules = f"/campaigns/{cast.campaign.pk}/house-rules/"
    gm, player = open_page(cast.gm, phone=True, language="en"), open_page(cast.owner)
    player.goto(rules)
    gm.goto(rules)
    look(gm, "house-rules-empty")

    gm.get_by_role("button", name="Add your own").click()
    gm.get_by_role("link", name="Effect").click()
    gm.fill("[name=name]", "Eldklot")
    expect(gm.locator("[name=range_base]")).to_be_hidden()
    gm.select_option("[name=range]", label="In metres")
    gm.fill("[name=range_base]", "30")
    gm.click("summary:text-is('Damage')")
    gm.fill("[name=damage]", "många")
    gm.click("summary:text-is('Damage')")
    gm.click(".house-form .primary")
    expect(gm.locator(".field:has([name=damage]) .error")).to_be_visible()
    look(gm, "house-rules-effect")
    gm.fill("[name=damage]", "3d6")
    gm.click(".house-form .primary")
    expect(player.locator("#effects-house_eldklot")).to_contain_text("3t6")
    expect(gm.locator("#effects-house_eldklot")).to_contain_text("30 m")

    player.goto(cast.character.get_absolute_url())
    gm.goto(f"/characters/{cast.character.pk}/manage/")
    gm.get_by_role("link", name="Add a bonus or penalty").click()
    gm.fill("[name=label]", "Häxans öga")
    gm.select_option("[name=number]", "defence")
    gm.fill("[name=amount]", "-2")
    gm.click(".primary")
    defence = player.locator("[data-number='defence.normal'] b")
    expect(defence).to_have_text("8")
    gm.get_by_role("button", name="End: Häxans öga").click()
    expect(defence).to_have_text("10")


def test_the_rules_are_searched_as_you_type_without_an_account(open_page, look):
    page = open_page(phone=True)
    page.goto("/rules/combat/")
    page.locator("[name=q]").press_sequentially("LONGSW")
    expect(page.locator(".hit h2")).to_have_text(["Långsvärd"])
    look(page, "rules-search")
    page.click(".hit a")
    expect(page.locator("#weapons-longsword")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".hit h2")).to_have_text(["Långsvärd"])
