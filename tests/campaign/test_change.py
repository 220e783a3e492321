"""The one door for writes."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaign.change import AlreadyDone, change
from campaign.models import Campaign
from characters.advancement import awards
from characters.advancement.ledger import MAX_POINTS
from characters.creation import actions as creation
from characters.models import Currency
from rules.options import Options
from rules.text import Text
from tests.cast import ASLAUG, Cast, at_once, client_of, refusal, text_of


def five(cast):
    points = {Currency.IMPROVEMENT: 6}
    return [cast.character, *(creation.enter_character(cast.gm, name, ASLAUG, points) for name in "BCDE")]


def award_request(cast, party, **values):
    client, url = client_of(cast.gm), reverse("home:award", args=[cast.campaign.pk])
    data = {"characters": [each.pk for each in party], "improvement": 2, "token": "same", **values}
    return lambda **options: client.post(url, data, **options)


def test_an_award_to_five_that_is_sent_twice_pays_each_once(cast):
    party = five(cast)
    send = award_request(cast, party)
    assert "5 characters got points." in text_of(send(follow=True))
    assert "That was already done." in text_of(send(follow=True))
    assert [cast.fresh(each).build.points_received for each in party] == [8] * 5


def test_a_page_that_catches_up_by_itself_leaves_the_receipt_to_the_tab_that_acted(cast):
    client, home = client_of(cast.gm), cast.campaign.get_absolute_url()
    data = {"characters": [each.pk for each in five(cast)], "improvement": 2}
    client.post(reverse("home:award", args=[cast.campaign.pk]), data)
    assert "5 characters got points." not in text_of(client.get(home, headers={"Dunkel-Catching-Up": "true"}))
    assert "5 characters got points." in text_of(client.get(home))


@pytest.mark.django_db(transaction=True)
def test_an_award_that_is_sent_four_times_at_once_pays_each_once():
    cast = Cast()
    party = five(cast)
    replies = at_once(*(award_request(cast, party) for _ in range(4)))
    assert [reply.status_code for reply in replies] == [303] * 4
    assert [cast.fresh(each).build.points_received for each in party] == [8] * 5


def test_the_same_page_sent_with_other_values_is_another_award(cast):
    award_request(cast, [cast.character])()
    award_request(cast, [cast.character], improvement=3)()
    assert cast.fresh().build.points_received == 6 + 2 + 3


def test_a_refused_form_can_be_sent_again_once_the_obstacle_is_gone(cast):
    token = uuid4()
    assert "has 0 fate points" in refusal(awards.spend_fate_point, cast.owner, cast.character, "", token)
    cast.give(fate=2)
    awards.spend_fate_point(cast.owner, cast.character, "", token)
    with pytest.raises(AlreadyDone):
        awards.spend_fate_point(cast.owner, cast.character, "", token)
    assert cast.fresh().fate_points == 1


def test_an_award_that_fails_for_the_last_pays_nobody(cast):
    full = creation.enter_character(cast.gm, "Örn", ASLAUG, {Currency.FATE: MAX_POINTS})
    reason = refusal(awards.award, cast.gm, [cast.character.pk, full.pk], {Currency.FATE: 1})
    assert reason == "Örn cannot get more than 5000 fate points."
    assert cast.fresh().fate_points == 0


def test_a_change_that_crashes_leaves_no_log_and_no_revision(cast):
    def state():
        return cast.campaign.log.unfiltered().count(), Campaign.objects.values_list(
            "gm_revision", "public_revision"
        ).get()

    def crash():
        with change(cast.gm) as changing:
            changing.log("test", Text.same("Half done"))
            changing.notify("party")
            changing.finish_with(lambda changing, ids: 1 / 0, [1])

    before = state()
    with pytest.raises(ZeroDivisionError):
        crash()
    assert state() == before


def test_a_double_tap_founds_one_campaign(cast):
    client, data = client_of(cast.outsider), {"name": "Ny", "token": "same", **Options().model_dump()}
    first, second = (client.post(reverse("campaign:create"), data) for _ in range(2))
    assert first.url == second.url == cast.outsider.memberships.get(role="gm").campaign.get_absolute_url()


def test_the_founder_chooses_the_options(cast):
    chosen = {"attribute_sum": "+6", "starting_points": "12", "sale_percent": "75", "hero_points": "on"}
    client_of(cast.outsider).post(reverse("campaign:create"), {"name": "Ny", **chosen})
    unticked = dict.fromkeys(("attribute_cap", "open_sheets", "real_dice"), False)
    expected = Options(attribute_sum=6, starting_points=12, sale_percent=75, hero_points=True, **unticked)
    assert Campaign.objects.get(name="Ny").options == expected
