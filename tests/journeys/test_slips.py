"""No slip of a finger is final."""

import pytest
from playwright.sync_api import expect

from characters.creation.actions import claim, create_character, enter_character
from tests.cast import BJORNULF, Cast
from tests.journal.desk import photo
from tests.journeys.pace import hurried
from tests.journeys.steps import press


@pytest.fixture
def cast(server):
    return Cast()


def test_an_award_to_several_is_undone_from_its_receipt(cast, open_page, look):
    bjornulf = create_character(cast.other, "Björnulf", BJORNULF)
    gm = open_page(cast.gm, phone=True)
    gm.goto(cast.campaign.get_absolute_url())
    gm.locator("#award [name=improvement]").fill("2")
    press(gm.locator("#award"), "Dela ut")
    assert [cast.fresh(each).build.points_received for each in (cast.character, bjornulf)] == [8, 8]
    look(gm, "receipt", full_page=False)
    press(gm.locator("#toasts"), "Ångra")
    assert [cast.fresh(each).build.points_received for each in (cast.character, bjornulf)] == [6, 6]
    expect(gm.locator("#toasts button")).to_have_count(0)


def test_the_second_half_of_a_double_tap_does_not_hit_what_has_moved_under_the_finger(cast, open_page):
    cast.give(fp=1)
    cast.give(fp=2)
    gm = open_page(cast.gm, phone=True)
    gm.goto(f"/characters/{cast.character.pk}/history/")
    gm.clock.set_fixed_time(0)
    box = gm.get_by_role("button", name="Ångra").first.bounding_box()
    spot = box["x"] + 10, box["y"] + 10
    with hurried(gm):
        gm.touchscreen.tap(*spot)
        expect(gm.locator("main").get_by_role("button", name="Ångra")).to_have_count(2)
        gm.locator("main").get_by_role("button", name="Ångra").first.evaluate(
            "(button, [x, y]) => Object.assign(button.style, "
            "{position: 'fixed', left: `${x - 10}px`, top: `${y - 10}px`})",
            spot,
        )
        gm.touchscreen.tap(*spot)
    gm.reload()
    assert cast.fresh().build.points_received == 6 + 1


def test_an_upload_shows_progress_and_is_not_cut_off_by_the_time_limit_of_other_forms(cast, open_page, look):
    anna = open_page(cast.owner, phone=True)
    anna.goto(f"/characters/{cast.character.pk}/manage/")
    anna.evaluate("document.addEventListener('htmx:beforeSend', ({detail}) => (window.upload = detail.xhr))")
    form = anna.locator("form[enctype]")
    form.locator("[type=file]").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": photo()})
    held = []
    anna.route("**/portrait/set/", lambda route: held.append(route), times=1)
    with hurried(anna):
        form.locator("button").click()
        expect(form.locator("progress")).to_be_visible()
        assert anna.evaluate("upload.timeout") == 0
        look(anna, "uploading")
        held[0].continue_()
    expect(anna.locator("progress")).to_have_count(0)


def test_whoever_loses_the_race_for_a_character_is_told_though_the_button_is_gone(cast, open_page):
    guest = enter_character(cast.gm, "Tuva", BJORNULF, {})
    bertil = open_page(cast.other, phone=True)
    bertil.goto(cast.campaign.get_absolute_url())
    bertil.route("**/claim/", lambda route: (claim(cast.owner, guest), route.continue_()), times=1)
    bertil.locator("[action$='/claim/'] button").click()
    expect(bertil.locator("[action$='/claim/']")).to_have_count(0)
    expect(bertil.locator("#toasts")).to_contain_text("Någon har redan tagit över Tuva.")
