"""A TV with nobody signed in: how it is paired, and what it gets."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from campaign.actions import tvs
from campaign.actions.archiving import delete_campaign
from campaign.actions.campaigns import create_campaign
from campaign.models import Role, Tv
from characters import faces
from characters.files.portraits import set_portrait
from journal.actions import sharing
from journal.actions.pictures import add_picture
from journal.models import Picture
from monsters import faces as monster_faces
from monsters.actions.encounters import create_npc
from people import membership
from rules.monsters.bestiary import bestiary
from sessions.play import fights, scenes, trials
from tests.cast import client_of, refusal
from tests.characters.files.uploading import picture
from tests.journal.desk import Desk
from tests.table.evening import Evening
from tests.table.watching import Browser, Room
from tests.test_architecture import ROOT


def code_on(tv):
    return LexborHTMLParser(tv.get("/tv/").text).css_first("#code").text()


def paired_by(gm):
    tv = client_of(None)
    tvs.pair(gm, code_on(tv))
    return tv


def stage_of(tv):
    return LexborHTMLParser(tv.get("/tv/", follow=True).text).css_first("#regions")


def test_a_code_stays_until_it_is_typed_in_any_spelling_and_then_works_no_more(cast):
    tv = client_of(None)
    code = code_on(tv)
    assert code_on(tv) == code != code_on(client_of(None))
    reply = client_of(cast.gm).post(
        reverse("table:pair_tv", args=[cast.campaign.pk]), {"code": code.lower().replace(" ", "-")}
    )
    assert reply.status_code == 303
    assert "Aslaug" in stage_of(tv).text()
    assert "No TV shows that code" in refusal(
        tvs.pair, create_campaign(cast.outsider, "En annan").members.get(), code
    )
    assert tv.cookies["dunkel_tv"]["httponly"]
    assert tv.get(cast.campaign.get_absolute_url()).status_code == 302


def test_a_code_lasts_ten_minutes(cast):
    tv = client_of(None)
    code = code_on(tv)
    Tv.objects.update(since=F("since") - timedelta(minutes=10))
    assert "No TV shows that code" in refusal(tvs.pair, cast.gm, code)
    assert code_on(tv) != code


def _new_password(cast, gm):
    gm.user.set_password("ett helt nytt lösenord")
    gm.user.save()


@pytest.mark.parametrize(
    "end",
    [
        lambda cast, gm: tvs.unpair(cast.gm, Tv.objects.get().pk),
        lambda cast, gm: membership.change_role(cast.gm, gm.pk, Role.PLAYER),
        lambda cast, gm: membership.leave(gm),
        lambda cast, gm: delete_campaign(cast.gm),
        _new_password,
    ],
    ids=["revoked", "demoted", "left", "deleted", "password"],
)
def test_when_a_pairing_ends_the_socket_closes_and_the_tv_shows_a_new_code(cast, end):
    gm = cast.seat("Gerd", Role.GM)
    tv = paired_by(gm)
    set_portrait(cast.owner, cast.character, picture())
    portrait = stage_of(tv).css_first("img").attributes["src"]
    assert tv.get(portrait).status_code == 200
    browser = Browser(gm, "table:tv_stage", client=tv)
    room = Room(cast.campaign, browser)
    assert not browser.is_closed

    with room.hearing():
        end(cast, gm)
    assert room.signals
    room.push()
    assert (browser.is_closed, tv.get(portrait).status_code) == (True, 404)
    assert tv.get(browser.path, follow=True).request["PATH_INFO"] == "/tv/"


def test_a_tv_gets_nothing_of_another_campaign_and_nobody_gets_it_without_its_key(cast):
    other = create_campaign(cast.outsider, "En annan").members.get()
    set_portrait(cast.owner, cast.character, picture())
    ours, theirs = paired_by(cast.gm), paired_by(other)
    browser = Browser(cast.gm, "table:tv_stage", client=ours)
    for stranger in theirs, client_of(None), client_of(cast.gm):
        assert stranger.get(browser.path).url == "/tv/"
        for campaign in cast.campaign, other.campaign:
            assert (
                stranger.get(reverse("table:tv_portrait", args=[campaign.pk, cast.character.pk])).status_code
                == 404
            )
        browser.client, browser.is_closed = stranger, False
        Room(cast.campaign, browser)
        assert browser.is_closed
    assert "already disconnected" in refusal(tvs.unpair, other, Tv.objects.get(paired_by=cast.gm).pk)


def test_a_shown_page_is_on_every_screen_without_its_secrets_until_it_is_taken_down(cast):
    desk, tv = Desk(cast), paired_by(cast.gm)
    desk.write("Xyzzy", to="gm")
    page = desk.write("Brevet", "Kom till [[Xyzzy|tornet]]. %%xyzzy%%", "xyzzy", to="gm")
    add_picture(cast.gm, page, picture(), "Sigillet")
    add_picture(cast.gm, page, picture(), "xyzzy", gm_only=True)
    seal, secret = (
        reverse("table:tv_picture", args=[cast.campaign.pk, each.pk]) for each in Picture.objects.all()
    )
    screens = Browser(cast.gm, "table:tv_stage", client=tv), Browser(cast.owner)
    room = Room(cast.campaign, *screens, Browser(cast.gm))

    def is_shown_after(action, *arguments, **options):
        with room.hearing():
            action(*arguments, **options)
        room.assert_all_are_as_fresh_pages()
        assert not any("xyzzy" in each.html.lower() for each in screens)
        assert tv.get(secret).status_code == 404
        [answer] = {tv.get(seal).status_code == 200, *("Kom till tornet." in each.html for each in screens)}
        return answer

    assert not is_shown_after(lambda: None)
    assert is_shown_after(sharing.reveal_page, cast.gm, page)
    assert is_shown_after(desk.edit, page, title="Det andra brevet")
    assert "Det andra brevet" in screens[0].html
    assert not is_shown_after(sharing.take_down, cast.gm)
    assert is_shown_after(sharing.reveal_page, cast.gm, page)
    assert not is_shown_after(desk.share, page, "gm")
    assert not is_shown_after(desk.share, page, "all")
    assert is_shown_after(sharing.reveal_page, cast.gm, page)
    assert not is_shown_after(sharing.reveal_page, cast.gm, desk.write("Kartan"))


def told(tv):
    telling = stage_of(tv).css_first(".telling")
    return telling and (
        telling.attributes["class"].split()[1],
        *(each.text() for each in telling.css(".d20, p")),
    )


def test_the_latest_roll_is_told_outcome_first_and_coloured_by_what_it_means_for_the_party(evening):
    tyra, goblin = (
        evening.hero(using=["dagger"]),
        evening.foe("Vätte", life=5, defence=12, bonus=0, damage="1t4"),
    )
    tv = paired_by(evening.gm)
    evening.rolling([12], trials.roll_test, evening.anna, tyra.uid, "save.will", dc=10)
    assert told(tv)[1] == "12"
    evening.fight(tyra, goblin)
    assert told(tv) is None

    evening.attack(tyra, goblin, 5)
    assert told(tv) == ("bad", "5", "Tyra misses Vätte 1", "Dagger, melee")
    evening.attack(goblin, tyra, 15, 2)
    assert told(tv) == ("bad", "15", "Tyra takes 2 damage", "Vätte 1 hits Tyra")
    evening.attack(goblin, tyra, 1)
    assert told(tv) == ("good", "1", "Fumble! Vätte 1 misses Tyra", "Klo")
    evening.attack(tyra, goblin, 20, 2)
    assert told(tv) == ("perfect", "20", "Perfect! Vätte 1 takes 2 damage", "Tyra hits Vätte 1")
    evening.attack(tyra, goblin, 19, 4, 1)
    assert told(tv) == ("good", "19", "Vätte 1 falls", "Vätte 1 takes 4 damage. Tyra hits Vätte 1")
    evening.rolling([20], trials.roll_test, evening.anna, tyra.uid, "save.will", dc=10, audience="roller")
    assert told(tv)[2] == "Vätte 1 falls"
    scenes.end_fight(evening.gm)
    assert told(tv) is None


def test_a_monsters_bar_tells_no_more_than_the_words_for_its_state(evening):
    tyra, troll = evening.hero(using=["dagger"]), evening.foe(life=40, defence=5)
    tv = paired_by(evening.gm)
    evening.fight(tyra, troll)

    def figure_after(damage):
        evening.attack(tyra, troll, 19, damage)
        return stage_of(tv).css_first(f"#figure-{troll.uid}").html

    assert figure_after(1) == figure_after(4)
    assert "Wounded" in figure_after(4)


def test_the_strip_follows_the_turn_through_a_long_order(cast):
    tv = paired_by(cast.gm)
    fights.start_fight(cast.gm, fights.Arrivals(ref="vatte", count=20, in_bands=False))
    evening = Evening(cast, [])
    for _turn in range(21):
        strip = stage_of(tv).css(".strip > *")
        assert ("acting" in strip[1].attributes["class"], strip[-1].text()) == (True, "+13")
        assert f"Goblin {strip[1].text()}" == evening.acting()[1]
        evening.next_turn()


def test_every_monster_of_the_bestiary_has_an_emblem_of_its_own_and_only_those_in_use_are_shipped():
    shipped = set(
        re.findall(r'<symbol id="([^"]+)"', (ROOT / "static/vendor/game-icons/emblems.svg").read_text())
    )
    assert monster_faces.EMBLEMS.keys() == bestiary().keys()
    assert len(set(monster_faces.EMBLEMS.values())) == len(bestiary())
    heroes = {each for emblems in faces.EMBLEMS.values() for each in emblems}
    assert shipped == {
        *heroes,
        *monster_faces.EMBLEMS.values(),
        *monster_faces.BY_KIND.values(),
        *monster_faces.BY_WORD.values(),
        *(each for emblems in monster_faces.PEOPLE.values() for each in emblems),
        monster_faces.STRANGER,
        "shamrock",  # For fate.
    }


def test_the_face_of_one_whom_the_gm_has_named_does_not_tell_what_it_is(cast):
    tv = paired_by(cast.gm)
    disguised = [
        create_npc(cast.gm, ref, name).uid for ref, name in (("troll_crone", "Gumman"), ("robber", "Gubben"))
    ]
    fights.start_fight(cast.gm, fights.Arrivals(disguised))
    assert len({each.html for each in stage_of(tv).css(".face")}) == 1
