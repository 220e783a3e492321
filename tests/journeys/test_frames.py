"""The table is kept current by frames, and never fetched again."""

from playwright.sync_api import expect

from characters.gear import carrying
from rules.character.build import Bonus
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.play import chat, gm_overrides
from tests.cast import Cast
from tests.journeys.steps import aim, at_table, talking
from tests.table.evening import Evening


def test_cards_arrive_alone_in_order_and_leave_typing_and_forms_working(open_page, look, dice):
    cast = Cast()
    chat.say(cast.gm, "Välkomna")
    anna, bertil = talking(at_table(open_page, cast.owner, phone=True)), at_table(open_page, cast.other)
    expect(anna.locator("#present")).to_contain_text("Bertil")
    bertil.fill("#chat-text", "Jag tänkte just")
    fetched = []
    for page in anna, bertil:
        page.on(
            "request", lambda sent: sent.method == "GET" and "/table/" in sent.url and fetched.append(sent)
        )

    for count in 1, 2:  # The same words again are a new message, so the form must have got a new token.
        anna.fill("#chat-text", "Hallå?")
        anna.press("#chat-text", "Enter")
        expect(anna.locator(".event", has_text="Hallå?")).to_have_count(count)
        expect(anna.locator("#chat-text")).to_have_value("")
        expect(bertil.locator(".event", has_text="Hallå?")).to_have_count(count)
    dice[:] = [14]
    anna.keyboard.press("Escape")
    anna.click("#dock [popovertarget=tests]")
    anna.locator(".tests [value='save.will']").click()
    for page in anna, bertil:
        newest_first = ["Aslaug får 13 på Vilja", "Hallå?", "Hallå?", "Välkomna", "Aslaug fick 6 FP"]
        expect(page.locator(".event .what")).to_have_text(newest_first)
        expect(page.locator(".event").first.locator(".total")).to_have_text("13")  # 14, and Wisdom −1.
    expect(bertil.locator("#chat-text")).to_have_value("Jag tänkte just")
    expect(bertil.locator("#chat-text")).to_be_focused()
    assert fetched == []
    look(anna, "frames-phone", full_page=False)


def test_a_form_that_was_being_filled_in_catches_up_once_it_is_sent(open_page, dice):
    cast = Cast()
    evening = Evening(cast, dice)
    troll, tyra = evening.foe(), evening.hero(using=["dagger"])
    cast.set_options(hero_points=True)
    evening.fight(tyra, troll)
    anna = at_table(open_page, cast.owner, phone=True, query=f"?hand={tyra.uid}")
    anna.click("#dock [popovertarget=attack]")
    anna.click("#circumstances summary")
    anna.fill("#attack-modifier", "1")
    target = anna.locator(f"#target-{troll.uid} input")
    cast.buy("feat:blind_fight", character=tyra)  # One more use for a hero point.
    assert anna.locator("#attack-boost option").count() == 2
    expect(target).to_be_checked()
    dice[:] = [1]
    anna.locator("form.attack .primary").click()
    expect(anna.locator(".event").first).to_contain_text("Tyra missar")
    expect(anna.locator("#attack-boost option")).to_have_count(3)


def test_a_tap_on_another_foe_changes_the_aim_unless_an_extra_attack_is_bought(open_page, dice):
    evening = Evening(Cast(), dice)
    foes, tyra = evening.foes("Vätte", 2), evening.hero(using=["dagger"])
    evening.cast.set_options(hero_points=True)
    evening.fight(tyra, *foes, dice=[20, 2])
    anna = at_table(open_page, evening.anna, phone=True, query=f"?hand={tyra.uid}")
    anna.click("#dock [popovertarget=attack]")

    def chosen_after_tapping_both():
        for foe in foes:
            anna.locator(f"#target-{foe.uid} input").check(force=True)
        return anna.locator("[name=target_ids]:checked").count()

    assert chosen_after_tapping_both() == 1
    anna.locator("#circumstances summary").click()
    anna.select_option("#attack-boost", "extra_attack")
    assert chosen_after_tapping_both() == 2


def test_the_odds_follow_a_defence_that_changes_while_the_target_is_chosen(open_page, dice):
    evening = Evening(Cast(), dice)
    troll, tyra = evening.foe(), evening.hero()
    evening.fight(troll, tyra)
    gm = at_table(open_page, evening.gm)
    target = gm.locator(f"#target-{tyra.uid}")
    aim(gm, "Tyra")
    expect(gm.locator("#strike")).to_contain_text("80")  # +5 against 10.
    shield = Text.same("Sköld")
    gm_overrides.add_condition(
        evening.gm, [tyra.uid], EffectState(shield, bonuses=(Bonus("defence", 4, shield),))
    )
    expect(gm.locator("#strike")).to_contain_text("60")
    expect(target.locator("input")).to_be_checked()


def test_a_chosen_weapon_is_the_one_that_its_label_names_after_another_is_put_away(open_page, dice):
    evening = Evening(Cast(), dice)
    troll, tyra = evening.foe(), evening.hero(using=["longsword", "shortbow"])
    evening.fight(tyra, troll)
    gm = at_table(open_page, evening.gm)
    gm.click("#dock [popovertarget=attack]")
    bow = gm.locator("form.attack .chip", has_text="Kortbåge").locator("input")
    key = bow.get_attribute("value")
    bow.check(force=True)
    carrying.equip(evening.anna, tyra, tyra.items.get(key="longsword").pk, equipped=False)
    expect(gm.locator("form.attack .chip").first).to_contain_text("Kortbåge")  # What is in hand comes first.
    expect(bow).to_have_attribute("value", key)
    expect(bow).to_be_checked()


def test_what_was_typed_for_one_creature_does_not_pass_to_the_next(open_page, dice):
    evening = Evening(Cast(), dice)
    troll, tyra = evening.foe(), evening.hero(using=["dagger"])
    evening.fight(tyra, troll)
    gm = at_table(open_page, evening.gm)
    typed = "#attack-faces", "#attack-modifier", "#test-faces"
    for panel, fields in ("attack", typed[:2]), ("tests", typed[2:]):
        gm.click(f"#dock [popovertarget={panel}]")
        gm.click(f"#{panel} summary")
        for field in fields:
            gm.fill(field, "19")
        gm.keyboard.press("Escape")
    evening.next_turn()
    expect(gm.locator("#hand .name")).to_have_text(troll.name)
    for field in typed:
        expect(gm.locator(field)).to_have_value("")
