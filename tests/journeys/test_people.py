from playwright.sync_api import expect

from characters.actions import purse, wounds
from tests.cast import Cast


def test_a_fallen_hero_is_remembered_and_replaced_and_a_removed_player_is_shut_out(open_page, look):
    cast = Cast()
    purse.adjust_purse(cast.gm, cast.character, 1200)
    wounds.record_damage(cast.gm, cast.character, 7)
    cast.set_options(dying=False)
    wounds.make_death_save(cast.gm, cast.character, 1)
    gm, anna = open_page(cast.gm, phone=True), open_page(cast.owner, phone=True)
    anna.goto(cast.campaign.get_absolute_url())

    gm.goto(cast.character.get_absolute_url())
    look(gm, "dead", full_page=False)
    gm.get_by_role("link", name="Till minnets sal").click()
    gm.get_by_label("Minnesord").fill("Hon gick alltid först genom dörren.")
    gm.get_by_role("button", name="Till minnets sal").click()
    gm.get_by_role("link", name="Erbjud en ersättare").click()
    gm.get_by_label("FP att börja med").fill("12")
    gm.get_by_label("Ärver pengarna").check()
    look(gm, "offer")
    gm.get_by_role("button", name="Erbjud en ersättare").click()
    expect(gm.get_by_text("Anna får skapa en ersättare")).to_be_visible()
    look(gm, "hall")

    anna.get_by_role("link", name="Skapa ersättaren").click()
    anna.locator("[name=name]").fill("Tova")
    anna.locator("[name=strength]").fill("3")
    anna.get_by_role("button", name="Skapa figuren").click()
    expect(anna.get_by_role("heading", name="Tova")).to_be_visible()
    expect(anna.locator(".identity")).to_contain_text("Grad 2")

    gm.goto(f"{cast.campaign.get_absolute_url()}members/")
    look(gm, "members")
    gm.get_by_role("link", name="Ändra: Anna").click()
    gm.get_by_label("Vad händer med Tova?").select_option(label="Bertil tar över")
    look(gm, "member")
    gm.get_by_role("button", name="Ta bort Anna").click()
    expect(gm.locator(f"#member-{cast.other.pk}")).to_contain_text("Tova")
    expect(anna.get_by_role("heading", name="Tova")).to_have_count(0)
