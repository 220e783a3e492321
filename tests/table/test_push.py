"""An open page and its frames are a fresh page, and a frame holds nothing that the page would not."""

import re
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from accounts.models import User
from campaign.actions import archiving
from characters.creation import actions as creation
from characters.creation import loans
from characters.vitals import rests, wounds
from people import hall, membership
from rolls import actions as rolls
from rolls.models import Audience
from rules.dice import seeded_roller
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.play import answers, casting, chat, fate, fights, gm_overrides, scenes, stances, trials
from table import presence
from tests.cast import client_of, statements, viewing_as
from tests.exchange.api.bots import Bot
from tests.table.watching import Browser, Room, everyone


@pytest.fixture
def fight(cast, evening, monkeypatch):
    evening.tyra, evening.troll = evening.hero(using=["dagger"], fate=3, hero=2), evening.foe()
    evening.erla = evening.mage("light", "shield", by=cast.other, hero=2)
    cast.set_options(hero_points=True)
    evening.fight(evening.tyra, evening.erla, evening.troll)
    monkeypatch.setattr(rolls, "roller", seeded_roller(3))
    return evening


def test_after_every_sort_of_change_each_page_is_as_a_fresh_one(cast, fight):
    gm, anna, bertil, tyra, erla, troll = cast.gm, cast.owner, cast.other, fight.tyra, fight.erla, fight.troll
    lurker, log = fight.foe("Smygare"), cast.campaign.log.unfiltered()

    def latest_roll():
        return fight.rolls()[-1]

    changes = [
        lambda: scenes.start_session(gm),
        lambda: presence.arrive(anna.pk),
        lambda: chat.say(anna, "Hej"),
        lambda: chat.say(anna, "Hemlis", to_id=bertil.pk),
        lambda: chat.remove_message(anna, log.first().pk),
        lambda: trials.request_test(gm, [tyra.uid, erla.uid], "action.spot", dc=12, dc_secret=True),
        lambda: answers.answer(bertil, latest_roll().pk),
        lambda: trials.roll_test(gm, tyra.uid, "save.will", dc=15, audience=Audience.GM),
        lambda: fate.offer(gm, latest_roll().pk),
        lambda: fight.reroll(tyra, latest_roll()),
        lambda: trials.roll_test(anna, tyra.uid, "save.will", audience=Audience.BLIND),
        lambda: casting.cast_effect(bertil, erla.uid, "shield"),
        lambda: trials.roll_test(bertil, erla.uid, "save.will", audience=Audience.ROLLER),
        lambda: fights.join_fight(gm, fights.Arrivals([lurker.uid], hidden=True)),
        lambda: stances.fight_defensively(anna, tyra.uid, boosted=True),
        *[fight.next_turn] * 4,
        lambda: fights.set_hidden(gm, lurker.uid, False),
        lambda: gm_overrides.add_condition(gm, [troll.uid], EffectState(Text.same("Yr"), rounds=20)),
        lambda: gm_overrides.hurt_or_heal(gm, troll.uid, 12),
        lambda: gm_overrides.undo(gm, log.first().pk),
        lambda: fights.set_fled(gm, [lurker.uid], True),
        lambda: cast.give(fate=1, to=erla),
        lambda: cast.buy("life", character=tyra),
        lambda: wounds.record_damage(anna, tyra, 2),
        lambda: creation.rename(anna, tyra, "Astrid"),
        lambda: loans.lend(anna, tyra, bertil.pk),
        lambda: cast.set_options(open_sheets=False),
        lambda: User.objects.filter(pk=anna.user_id).update(username="Annika"),
        lambda: rests.let_time_pass(gm, 30),
        lambda: scenes.end_fight(gm),
        lambda: hall.retire(anna, cast.character, ""),
        lambda: fight.hero("Nykomling", by=bertil),
        lambda: scenes.end_session(gm),
        lambda: archiving.archive(gm),
    ]
    others = Browser(gm, query=f"hand={erla.uid}"), Browser(anna, query=f"before={log.first().pk}")
    with Room(cast.campaign, *everyone(cast), *others).hearing() as room:
        for change in changes:
            change()
            room.assert_all_are_as_fresh_pages()


def test_changes_that_were_not_heard_of_are_found_all_the_same(cast, fight):
    room = Room(cast.campaign, *everyone(cast))
    gm_overrides.hurt_or_heal(cast.gm, fight.tyra.uid, 2)
    with room.hearing():
        chat.say(cast.owner, "Aj")
    room.assert_all_are_as_fresh_pages()


def test_a_frame_holds_only_what_changed_and_an_unchanged_page_gets_none(cast, fight):
    anna = Browser(cast.owner)
    with Room(cast.campaign, anna).hearing() as room:
        room.push()
        assert anna.frames == []
        chat.say(cast.other, "Hej")
        with statements() as asked:
            room.push()
    [frame] = anna.frames
    assert [re.search(r' id="(.*?)"', region)[1] for region in frame["regions"]] == ["latest", "feed"]
    assert anna.received.count('class="event ') == 1
    assert not any("characters_improvement" in sql for sql in asked)


def test_a_whisper_or_a_secret_roll_sends_the_others_nothing_and_leaves_them_no_gap(cast, fight):
    gm, anna, bertil = cast.gm, cast.owner, cast.other
    roll = partial(trials.roll_test, creature=fight.tyra.uid, number="save.will", dc=15)
    secrets = [
        ("-AB--", lambda: chat.say(anna, "Hemlis", to_id=bertil.pk)),
        ("-AB--", lambda: chat.remove_message(anna, cast.campaign.log.unfiltered().first().pk)),
        ("GA---", lambda: chat.say(gm, "Hemlis", to_id=anna.pk)),
        ("GA---", lambda: chat.say(anna, "/gmr 1d20")),
        ("GA---", lambda: roll(anna, audience=Audience.BLIND)),
        ("GA---", lambda: roll(anna, audience=Audience.ROLLER)),
        ("GA---", lambda: gm_overrides.undo(gm, cast.campaign.log.unfiltered().first().pk)),
        ("GA---", lambda: trials.request_test(gm, [fight.tyra.uid], "save.will", audience=Audience.ROLLER)),
        ("GA---", fight.answer),
        ("G----", lambda: roll(gm, audience=Audience.GM)),
        ("GA---", lambda: fate.offer(gm, fight.rolls()[-1].pk)),
        ("GABST", lambda: chat.say(anna, "Hej")),
    ]
    browsers, bots = everyone(cast), [Bot(each) for each in (gm, anna, bertil, cast.spectator)]
    with Room(cast.campaign, *browsers).hearing() as room:
        for number, (who_hears, secret) in enumerate(secrets):
            before = [(len(each.frames), each.revision) for each in browsers]
            secret()
            room.push()
            steps = [
                (len(b.frames) - had, b.revision - was)
                for b, (had, was) in zip(browsers, before, strict=True)
            ]
            assert steps == [(0, 0) if each == "-" else (1, 1) for each in who_hears], number
            assert [bot.get("")["revision"] for bot in bots] == [each.revision for each in browsers[:4]]


def new_password(cast, gm):
    gm.user.set_password("ett nytt lösenord")
    gm.user.save()


LOSSES = {
    "demotion": lambda cast, gm, client: membership.change_role(cast.gm, gm.pk, "player"),
    "removal": lambda cast, gm, client: membership.remove(cast.gm, gm.pk, membership.Orphans.TO_THE_GM),
    "password": lambda cast, gm, client: new_password(cast, gm),
    "deactivation": lambda cast, gm, client: User.objects.filter(pk=gm.user_id).update(is_active=False),
    "expiry": lambda cast, gm, client: Session.objects.update(expire_date="2020-01-01T00:00Z"),
    "sign-out": lambda cast, gm, client: client.post(reverse("accounts:sign_out")),
    "view as": lambda cast, gm, client: client.post(
        reverse("campaign:view_as", args=[gm.campaign_id]), {"member": cast.owner.pk}
    ),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_the_first_secret_after_a_loss_of_rights_is_not_sent_even_if_no_signal_told_of_it(cast, fight, loss):
    second_gm = cast.seat("Greta", "gm")
    browser = Browser(second_gm)
    room = Room(cast.campaign, browser)
    LOSSES[loss](cast, second_gm, browser.client)
    with room.hearing():
        chat.say(cast.gm, "/gmr 1d20 # Mördaren")
        room.push()
    assert (browser.is_closed, browser.frames) == (True, [])


def test_a_gm_who_views_as_a_player_is_not_sent_that_players_whispers(cast):
    browser = Browser(cast.owner, client=viewing_as(cast, cast.owner))
    with Room(cast.campaign, browser, Browser(cast.owner)).hearing() as room:
        chat.say(cast.other, "Hemlis", to_id=cast.owner.pk)
        room.assert_all_are_as_fresh_pages()
    assert browser.frames == []


def test_a_socket_gets_no_frame_for_claiming_to_be_someone_elses(cast):
    browser = Browser(cast.gm)
    browser.client = client_of(cast.owner)
    Room(cast.campaign, browser)
    assert browser.is_closed


def test_a_form_on_a_page_that_is_pushed_to_gets_a_receipt_and_no_page(cast):
    table = reverse("table:table", args=[cast.campaign.pk])
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{table}"}
    rest = partial(client_of(cast.gm).post, reverse("home:rest", args=[cast.campaign.pk]), {"next": table})
    pushed = rest(headers=headers | {"Dunkel-Pushed": "true"})
    assert (pushed.status_code, "ten minutes" in pushed.text, 'id="feed"' in pushed.text) == (
        200,
        True,
        False,
    )
    assert rest(headers=headers).status_code == 303
