"""No step of a journey sees a page that is about to change. There is no `expect` here, since it waits."""

from people.membership import change_role
from tests.cast import Cast
from tests.journeys.steps import follow, number, press


def test_a_step_sees_all_that_was_committed_before_it(open_page):
    cast = Cast()
    anna = open_page(cast.owner)
    anna.goto(cast.character.get_absolute_url())
    for points in "7", "8", "9":
        cast.give(fp=1)
        assert number(anna, "improvement_points").inner_text() == points


def test_a_step_waits_out_a_reload_that_the_page_has_not_yet_begun(open_page):
    cast = Cast()
    anna = open_page(cast.owner)
    anna.goto(cast.campaign.get_absolute_url())
    for role, awards in ("gm", 1), ("player", 0):
        change_role(cast.gm, cast.owner.pk, role)
        assert anna.evaluate("document.querySelectorAll('#award').length") == awards


def test_a_press_ends_on_the_page_that_its_reply_leads_to(open_page):
    gm = open_page(Cast().gm)
    gm.goto("/")
    follow(gm, "Ny kampanj")
    gm.get_by_label("Kampanjens namn").fill("Kvarnbyn")
    press(gm, "Skapa kampanjen")
    assert gm.title().startswith("Kvarnbyn")
