"""Whatever comes between a press and its reply: a message is shown, the text is kept, a retry acts once."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaign.actions.archiving import archive
from campaign.models import Campaign
from people.membership import change_role
from sessions.play.chat import say
from tests.cast import PASSWORD, Cast
from tests.journeys.steps import at_table, await_live, follow, press, talking
from tests.table.evening import Evening

FAILURES = {
    "never arrived": lambda route: route.abort(),
    "reply lost": lambda route: (route.fetch(max_redirects=0), route.abort()),
    "502": lambda route: route.fulfill(status=502, headers={"server": "proxy"}, body="<h1>Bad Gateway</h1>"),
    "503 after the change": lambda route: (
        route.fetch(max_redirects=0),
        route.fulfill(status=503, headers={"server": "proxy"}),
    ),
}


@pytest.fixture
def cast(server):
    return Cast()


def times_said(cast, text):
    return cast.gm.campaign.log.unfiltered().filter(message__text=text).count()


def sign_in_from(within, page):
    with page.expect_popup() as opened:
        follow(within, "Logga in i en ny flik")
    tab = opened.value
    tab.fill("[name=username]", "Anna")
    tab.fill("[name=password]", PASSWORD)
    with tab.expect_event("close"):
        tab.locator("main .primary").click(no_wait_after=True)


def test_a_retry_after_a_failure_on_the_way_acts_once(cast, open_page):
    anna = talking(at_table(open_page, cast.owner, phone=True))
    field, problem = anna.get_by_label("Meddelande"), anna.locator(".chat .problem")
    for name, failure in FAILURES.items():
        field.fill(name)
        anna.route("**/say/", failure, times=1)
        press(anna, "Skicka")
        expect(problem).to_contain_text("Servern svarar inte")
        say(cast.other, f"Efter {name}")
        expect(anna.locator("#feed")).to_contain_text(f"Efter {name}")
        expect(problem).to_be_in_viewport()
        expect(field).to_have_value(name)
        press(anna, "Skicka")
        expect(field).to_have_value("")
        expect(problem).to_have_count(0)
        assert times_said(cast, name) == 1


def test_a_button_that_failed_and_is_then_refused_as_stale_works_the_next_time(cast, open_page, dice):
    evening = Evening(cast, dice)
    evening.fight(evening.foe(), cast.character)
    gm = at_table(open_page, cast.gm, phone=True)
    gm.route("**/table/**", FAILURES["never arrived"], times=1)
    press(gm, "Nästa drag")
    expect(gm.locator("#toasts .toast").last).to_contain_text("Servern svarar inte")
    evening.next_turn()
    expect(gm.locator("#turn p b")).to_have_text("Aslaug")
    press(gm, "Nästa drag")
    expect(gm.locator("#toasts .toast").last).to_have_text("Det draget är redan slut.")
    press(gm, "Nästa drag")
    expect(gm.locator("#turn p b")).to_have_text("Troll 1")


def test_one_who_is_signed_out_signs_in_in_another_tab_and_presses_again(cast, open_page, look):
    anna = talking(at_table(open_page, cast.owner, phone=True))
    field = anna.get_by_label("Meddelande")
    for text, sign_out in ("Utgången", Session.objects.all().delete), ("Rensad", anna.context.clear_cookies):
        field.fill(text)
        sign_out()
        press(anna, "Skicka")
        expect(anna.locator(".chat .problem")).to_contain_text("Du är utloggad")
        look(anna, "signed-out", full_page=False)
        sign_in_from(anna.locator(".chat"), anna)
        expect(anna.locator(".chat .problem")).to_contain_text("Du är inloggad igen")
        press(anna, "Skicka")
        expect(field).to_have_value("")
        assert times_said(cast, text) == 1

    # A phone wakes, and its socket is turned away.
    field.fill("Väckt")
    Session.objects.all().delete()
    anna.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(anna.locator("#signed-out")).to_be_visible()
    look(anna, "signed-out-banner", full_page=False)
    say(cast.other, "Var är du?")
    sign_in_from(anna.locator("#signed-out"), anna)
    expect(anna.locator("#feed")).to_contain_text("Var är du?")
    expect(anna.locator("#signed-out")).to_be_hidden()
    expect(field).to_have_value("Väckt")


def test_text_outlives_a_reload_a_new_role_and_the_archive(cast, open_page, look):
    anna, bertil = (
        talking(at_table(open_page, cast.owner, phone=True)),
        at_table(open_page, cast.other, phone=True),
    )
    field = anna.get_by_label("Meddelande")
    field.fill("Jag tar ringen")
    anna.select_option("#chat-to", label="SL: Gunnar")
    anna.reload()
    expect(field).to_have_value("Jag tar ringen")

    await_live(anna)
    change_role(cast.gm, cast.owner.pk, "gm")
    expect(anna.locator("#dock")).to_contain_text("SL")
    expect(field).to_have_value("Jag tar ringen")
    expect(anna.locator("#chat-to")).to_have_value(str(cast.gm.pk))
    expect(anna.locator("#rescued")).to_be_hidden()

    talking(bertil).get_by_label("Meddelande").fill("Men vänta")
    change_role(cast.gm, cast.other.pk, "spectator")
    expect(bertil.locator("#rescued-text")).to_have_value("Men vänta")

    archive(cast.gm)
    expect(anna.locator("#rescued-text")).to_have_value("Jag tar ringen")
    anna.reload()
    expect(anna.locator("#rescued-text")).to_have_value("Jag tar ringen")
    expect(anna.locator("#rescued")).to_be_in_viewport()
    look(anna, "rescued", full_page=False)
    press(anna, "Släng det")
    expect(anna.locator("#rescued")).to_be_hidden()


def test_a_page_that_is_ahead_of_a_restored_database_is_loaded_anew(cast, open_page):
    say(cast.other, "Efter säkerhetskopian")
    anna = talking(at_table(open_page, cast.owner, phone=True))
    cast.campaign.log.unfiltered().filter(kind="message").delete()
    Campaign.objects.update(gm_revision=1, public_revision=1)
    anna.evaluate("dispatchEvent(new Event('online'))")
    expect(anna.locator("#feed")).not_to_contain_text("Efter säkerhetskopian")
    say(cast.other, "Efter återställningen")
    expect(anna.locator("#feed")).to_contain_text("Efter återställningen")
