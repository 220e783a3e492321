"""A warrior, a mage and a priest are made, equipped, cast, are drained, printed and uploaded again."""

import re

from playwright.sync_api import expect

from campaign.actions.campaigns import create_campaign
from campaign.models import Member, Role
from tests.cast import Cast, make_user
from tests.characters.files.uploading import picture


def number(page, key):
    return page.locator(f"[data-number='{key}'] b")


def make(page, campaign, name, archetype, **attributes):
    page.goto(campaign.get_absolute_url())
    page.get_by_role("link", name="New character").click()
    page.get_by_role("link", name="Build freely").click()
    page.fill("[name=name]", name)
    for key, value in attributes.items():
        page.fill(f"[name={key}]", str(value))
    page.check(f"[name=archetype][value={archetype}]")
    page.get_by_role("button", name="Create the character").click()
    expect(page.locator("h1")).to_have_text(name)
    return re.search(r"/characters/\d+/", page.url)[0]


def outfit(page, sheet):
    page.goto(sheet + "gear/shop/")
    page.click("#starting-gold .primary")
    expect(page.locator("[data-number=purse]")).to_have_text("140 gp")
    page.click("#kit button")
    expect(page.locator("#kit")).to_be_hidden()


def drain(gm, sheet, what):
    gm.goto(sheet + "losses/")
    gm.select_option("#drain-what", what)
    gm.click("#drain .primary")
    expect(gm.locator(f"[id='missing-{what}']")).to_be_visible()


def printed(page, sheet):
    """All that the paper says below its heading, which names the campaign."""
    page.goto(sheet + "print/")
    return page.locator(".paper section").all_inner_texts()


def downloaded(page, sheet):
    page.goto(sheet + "manage/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    return download.value.path()


def test_three_characters_are_outfitted_played_printed_and_taken_to_another_campaign(open_page, look, dice):
    cast = Cast()
    elsewhere = create_campaign(make_user("Greta"), "Underjorden")
    Member.objects.create(campaign=elsewhere, user=cast.other.user, role=Role.PLAYER)
    player = open_page(cast.other, phone=True, language="en")
    gm = open_page(cast.gm, language="en")
    new_gm = open_page(elsewhere.members.get(role=Role.GM), language="en")

    dice.append(4)
    warrior = make(player, cast.campaign, "Tyra", "warrior", strength=2, constitution=1)
    mage = make(player, cast.campaign, "Ärla", "mage", intelligence=3)
    priest = make(player, cast.campaign, "Örjan", "priest", wisdom=2, constitution=1)
    gm.goto(cast.campaign.get_absolute_url())
    for name in ("Ärla", "Örjan"):
        gm.get_by_role("button", name=f"Approve: {name}").click()
        expect(gm.get_by_role("button", name=f"Approve: {name}")).to_be_hidden()
    for sheet in (warrior, mage, priest):
        dice += [6, 5, 3]
        outfit(player, sheet)

    player.goto(warrior + "manage/")
    player.set_input_files(
        "[name=picture]", {"name": "tyra.png", "mimeType": "image/png", "buffer": picture()}
    )
    player.get_by_role("button", name="Use the picture").click()
    expect(player.locator("img.portrait")).to_have_js_property("naturalWidth", 256)

    # 9 damage takes 4 + 1 stamina and 4 of 6 life. The priest's 1d8 + 2 gives 3 back.
    player.goto(warrior)
    player.click("[popovertarget=damage]")
    player.fill("#damage [name=amount]", "9")
    player.click("#damage .primary")
    expect(number(player, "life")).to_have_text("2/6")
    player.goto(priest + "magic/")
    player.click("#effect-cure_light_wounds-row .cast")
    panel = player.locator(".panel:popover-open")
    dice.append(1)
    panel.get_by_role("button", name="Tyra").click()
    expect(number(player, "effect_points")).to_have_text("1/2")

    player.goto(mage + "magic/")
    for spell in ("shield", "sleep", "magic_missile", "ventriloquism"):
        player.check(f"#first-spells [value={spell}]")
    player.click("#first-spells .primary")
    player.click("#effect-shield-row .cast")
    expect(number(player, "effect_points")).to_have_text("4/5")

    drain(gm, mage, "attribute:intelligence")
    expect(number(player, "effect_points")).to_have_text("3/4")
    drain(gm, warrior, "combat_value")
    drain(gm, priest, "turning")

    for sheet, on_paper in (
        (warrior, ("Longsword, melee +2 1d8+2", "Life points 6 Left now 5")),
        (mage, ("Effect points 4 Left now 3", "Sleep 1")),
        (priest, ("Effect points 2 Left now 1", "1d8+2")),
    ):
        paper = printed(player, sheet)
        for line in on_paper:
            assert line in " ".join(" ".join(paper).split())
        look(player, "printed")
        assert len(re.findall(rb"/Type /Page\b", player.pdf(prefer_css_page_size=True))) <= 2

        file = downloaded(player, sheet)
        new_gm.goto(elsewhere.get_absolute_url())
        player.goto(elsewhere.get_absolute_url())
        player.get_by_role("link", name="From a file").click()
        player.set_input_files("[name=file]", file)
        player.get_by_role("button", name="Upload").click()
        expect(player.locator("main .notice")).to_contain_text("awaits the GM's approval")
        look(player, "review")
        new_gm.locator("#awaiting").get_by_role("link", name="Review").click()
        expect(new_gm.locator("#differences")).to_contain_text("It follows the campaign's options")
        new_gm.get_by_role("button", name="Approve").click()
        new_gm.wait_for_url(re.compile(r"/characters/\d+/$"))
        expect(player.locator("h1")).to_have_text("No file waits here")
        assert printed(player, new_gm.url) == paper
