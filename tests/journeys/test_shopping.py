from playwright.sync_api import expect

from characters.advancement.improvements import take_archetype
from tests.cast import Cast
from tests.characters.gear.helpers import friend_of


def test_a_warrior_is_outfitted_on_a_phone_and_gives_a_friend_a_torch(open_page, look, dice):
    cast = Cast()
    dice += [4, 6, 5, 3]
    take_archetype(cast.owner, cast.character, "warrior", {})
    friend = friend_of(cast)
    anna, bertil = open_page(cast.owner, phone=True, language="en"), open_page(cast.other, language="en")
    bertil.goto(f"/characters/{friend.pk}/gear/")
    purse = anna.locator("[data-number=purse]")

    anna.goto(cast.character.get_absolute_url())
    anna.get_by_role("link", name="Go to the shop").click()
    anna.click("#starting-gold .primary")
    expect(purse).to_have_text("140 gp")
    look(anna, "shop-with-kit")
    anna.click("#kit button")
    expect(anna.locator("#kit")).to_be_hidden()
    anna.click("#shelf-items summary")
    anna.fill("#ware-items-torch [name=quantity]", "2")
    anna.click("#ware-items-torch button")
    expect(anna.locator("#ware-items-torch .tag")).to_have_text("Has 5")

    anna.get_by_role("link", name="Gear").click()
    anna.get_by_role("button", name="Torch ×5").click()
    panel = anna.locator(".panel:popover-open")
    panel.get_by_role("button", name="Give").click()
    expect(panel.locator(".error")).to_be_visible()
    panel.locator("[name=recipient]").select_option(label="Björnulf")
    panel.get_by_role("button", name="Give").click()
    expect(bertil.locator("#carried-items")).to_contain_text("Torch")
    expect(anna.get_by_role("button", name="Torch ×4")).to_be_visible()
    look(anna, "gear")

    anna.goto(cast.character.get_absolute_url())
    defence = anna.locator("[data-number='defence.normal'] b")
    expect(defence).to_have_text("15")
    anna.locator("#weapon-choice").get_by_role("button", name="Shortbow").click()
    expect(defence).to_have_text("14")
