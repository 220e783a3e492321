from playwright.sync_api import expect

from characters.vitals.wounds import record_damage
from tests.cast import Cast
from tests.characters.casters import FIRST_SPELLS, make_mage, make_priest


def test_a_mage_chooses_casts_and_learns_and_is_drained(open_page, look, dice):
    cast = Cast()
    mage = make_mage(cast, spells=())
    phone, gm = open_page(cast.owner, phone=True), open_page(cast.gm)
    phone.goto(mage.get_absolute_url())
    phone.click("#first-spells a")
    for key in FIRST_SPELLS:
        phone.check(f"[name=spells][value={key}]")
    look(phone, "magic-first-spells")
    phone.click("#first-spells .primary")
    phone.click("#effect-shield-row .cast")
    expect(phone.locator("[data-number=effect_points] b")).to_have_text("4/5")

    gm.goto(phone.url)
    gm.select_option("#provide-key", "hold_door")
    gm.click("#provide .primary")
    phone.click("#study-hold_door-row > button")
    look(phone, "magic-study", full_page=False)
    look(gm, "magic-gm")
    dice.append(7)
    phone.click("#study-hold_door .primary")
    expect(phone.locator("#effect-hold_door-row")).to_be_visible()
    look(phone, "magic-mage")

    phone.goto(mage.get_absolute_url())
    gm.goto(f"{mage.get_absolute_url()}losses/")
    gm.click("#drain .primary")
    phone.click("#due-loss a")
    look(phone, "magic-due-loss")
    phone.check("#due [value=spell_point]")
    phone.click("#due .primary")
    expect(gm.locator("#missing-spell_point")).to_be_visible()


def test_a_priest_heals_prays_and_lapses(open_page, look):
    cast = Cast()
    cast.set_options(hero_points=True)
    priest = make_priest(cast)
    phone, gm = open_page(cast.owner, phone=True), open_page(cast.gm)
    record_damage(cast.gm, cast.character, 6)
    phone.goto(f"{priest.get_absolute_url()}magic/")
    look(phone, "magic-priest")
    phone.click("#effect-cure_light_wounds-row .cast")
    phone.click("#effect-cure_light_wounds summary")
    phone.fill("#effect-cure_light_wounds [name=faces]", "3")
    look(phone, "magic-heal", full_page=False)
    phone.click(f"#effect-cure_light_wounds [value='{cast.character.uid}']")
    expect(phone.locator("#latest")).to_contain_text("på Aslaug")
    assert cast.fresh().vitals.life == 6

    gm.goto(cast.campaign.get_absolute_url())
    phone.fill("[name=wish]", "Att bron håller")
    phone.click("#pray button")
    gm.click("#awaiting a[href$='/magic/']")
    look(gm, "magic-prayer")
    gm.click("#prayer .primary")
    expect(phone.locator("[data-number=effect_points] b")).to_have_text("0/2")

    gm.goto(f"{priest.get_absolute_url()}losses/")
    gm.select_option("#lapse-what", "turning")
    gm.click("#lapse .primary")
    expect(phone.locator("#faith")).to_be_visible()
    look(gm, "magic-lapse")
