"""The pages that a change wakes share one reading of the table, and remembered markup."""

import re
from functools import partial

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from campaign.conflicts import version_of
from characters.actions.texts import write_text
from characters.models import Ongoing
from rolls.models import Audience
from sessions.actions import casting, chat, fights, heroics, last_word, trials
from tests.cast import client_of, statements

_EVERY_LOAD = re.compile(r'name="(token|csrfmiddlewaretoken)" value="[^"]*"')


def fetch(member, *, live, route="sessions:table"):
    address = reverse(route, args=[member.campaign_id])
    reply = client_of(member).get(address, headers={"HX-Request": "true"} if live else {})
    assert reply.status_code == 200
    return _EVERY_LOAD.sub("", reply.text)


def test_whoever_fetches_first_each_viewer_gets_what_a_new_load_would_give(cast, evening):
    tyra, lurker = evening.hero(fate=1), evening.foe("Smygare")
    evening.fight(tyra, evening.foe())
    evening.rolling([2], fights.join_fight, cast.gm, fights.Arrivals([lurker.uid], hidden=True))
    evening.rolling([9], trials.roll_test, cast.gm, tyra.uid, "action.spot", dc=17, audience=Audience.GM)
    viewers = [cast.gm, cast.owner, cast.other, cast.spectator]
    for order in viewers, viewers[::-1]:
        chat.say(cast.owner, "Hemlis", to_id=cast.other.pk)
        live = {viewer: fetch(viewer, live=True) for viewer in order}
        assert live == {viewer: fetch(viewer, live=False) for viewer in order}
        assert ["Smygare" in live[viewer] for viewer in viewers] == [True, False, False, False]
        assert ["Hemlis" in live[viewer] for viewer in viewers] == [False, True, True, False]
        assert "Smygare" not in fetch(cast.gm, live=True, route="sessions:display")


def test_the_second_to_fetch_a_change_asks_only_who_they_are_and_what_they_may_see(cast, evening):
    evening.fight(evening.hero(), evening.hero("Ulla", by=cast.other), evening.foe())
    fetch(cast.owner, live=True)
    client = client_of(cast.other)
    with statements() as asked:
        client.get(reverse("sessions:table", args=[cast.campaign.pk]), headers={"HX-Request": "true"})
    assert len(asked) == 4  # The login, the user, the seat and the feed's ids.


def test_a_change_shows_at_once_and_a_new_load_shows_even_what_was_no_change(cast):
    fetch(cast.other, live=True)
    chat.say(cast.owner, "Nu!")
    assert "Nu!" in fetch(cast.other, live=True)
    User.objects.filter(pk=cast.owner.user_id).update(username="Annika")
    assert "Annika" in fetch(cast.other, live=False)


def test_remembered_notes_reach_only_their_writer(cast):
    write_text(cast.owner, cast.character, "notes", "Stal kronan", version_of(""))
    viewers = cast.owner, cast.gm, cast.other, cast.owner
    pages = [client_of(each).get(cast.character.get_absolute_url()).text for each in viewers]
    assert ["Stal kronan" in page for page in pages] == [True, False, False, True]


def test_an_ended_stance_is_marked_and_returns_when_its_ending_is_undone(cast, evening):
    tyra = evening.hero()
    evening.fight(tyra, evening.foe())
    heroics.fight_defensively(cast.owner, tyra.uid)
    ended = last_word.end_condition(cast.gm, tyra.uid, Ongoing.objects.get().pk)
    assert (evening.defence(tyra), Ongoing.objects.get().ended) == (10, True)
    last_word.undo(cast.gm, ended.pk)
    assert evening.defence(tyra) > 10


def shown(member):
    """The header that the page's script would send."""
    page = fetch(member, live=False)
    newest = max(map(int, re.findall(r'id="card-(\d+)"', page)))
    revision = re.search(r'data-revision="(\d+)"', page)[1]
    return {"HX-Request": "true", "HX-Current-URL": table_of(member), "Dunkel-Shown": f"{revision} {newest}"}


def table_of(member):
    return reverse("sessions:table", args=[member.campaign_id])


def parts(html):
    """The cards, and all else. The feed's length, tokens and the revision are left out."""
    page = LexborHTMLParser(_EVERY_LOAD.sub("", re.sub(r'data-revision="\d+"', "", html)))
    cards = [card.html for card in page.css(".event")]
    for card in page.css(".event"):
        card.decompose()
    return cards, "".join(page.html.split())


def test_new_cards_alone_are_sent_only_when_they_make_the_page_whole(cast, evening):
    cast.set_options(hero_points=True)
    tyra, troll, mage = (
        evening.hero(fate=1, hero=2),
        evening.foe(),
        evening.mage("light", by=cast.other, hero=1),
    )
    evening.fight(tyra, mage, troll)
    roll = partial(evening.rolling, [9], trials.roll_test)
    deeds = {
        "chat": (True, lambda: chat.say(cast.owner, "Hej")),
        "whisper": (True, lambda: chat.say(cast.owner, "Hemlis", to_id=cast.gm.pk)),
        "dice": (True, lambda: evening.rolling([3], chat.say, cast.owner, "/r 1t6", creature=tyra.uid)),
        "test": (True, lambda: roll(cast.owner, tyra.uid, "save.will", dc=15)),
        "monster": (True, lambda: roll(cast.gm, troll.uid, "save.will", dc=15)),
        "blind": (True, lambda: roll(cast.gm, tyra.uid, "action.spot", audience=Audience.BLIND)),
        "spell": (False, lambda: casting.cast_effect(cast.other, mage.uid, "light")),
        "test after a spell": (False, lambda: roll(cast.other, mage.uid, "save.will")),
        "award": (False, lambda: cast.give(fate=1, to=tyra)),
        "turn": (False, evening.next_turn),
    }
    viewers = cast.gm, cast.owner, cast.other, cast.spectator
    for name, (only_cards, deed) in deeds.items():
        before = {viewer: (shown(viewer), *parts(fetch(viewer, live=False))) for viewer in viewers}
        deed()
        for viewer, (headers, old_cards, rest) in before.items():
            reply = client_of(viewer).get(table_of(viewer), headers=headers).text
            assert ("data-only-cards" in reply) == only_cards, name
            patched = (parts(reply)[0] + old_cards, rest) if only_cards else parts(reply)
            assert patched == parts(fetch(viewer, live=False)), name


def test_a_browser_that_missed_more_than_cards_or_talks_nonsense_gets_the_whole_page(cast):
    chat.say(cast.owner, "Hej")
    headers = shown(cast.owner)
    cast.give(fp=1)
    chat.say(cast.owner, "Tack")
    for said in headers["Dunkel-Shown"], "", "1 x", "9" * 30 + " 1", "999999 1":
        reply = client_of(cast.owner).get(table_of(cast.owner), headers=headers | {"Dunkel-Shown": said})
        assert 'id="feed"' in reply.text, said


def test_a_secret_change_does_not_show_in_what_sort_of_reply_a_player_gets(cast, evening):
    chat.say(cast.owner, "Hej")
    headers = shown(cast.owner)
    evening.foe()
    chat.say(cast.other, "Hej själv")
    assert "data-only-cards" in client_of(cast.owner).get(table_of(cast.owner), headers=headers).text


def test_a_tap_at_the_table_is_answered_with_the_table_and_its_forms_lead_back_there(cast):
    chat.say(cast.owner, "Hej")
    page = f"{table_of(cast.gm)}?hand={cast.character.uid}"
    headers = shown(cast.gm) | {"HX-Current-URL": f"http://testserver{page}"}
    wound = reverse("sessions:wound", args=[cast.campaign.pk, cast.character.uid])
    reply = client_of(cast.gm).post(wound, {"amount": 2, "next": page}, headers=headers)
    assert (reply.status_code, reply["Content-Location"]) == (200, page)
    shows = LexborHTMLParser(reply.text)
    assert shows.css_first("[data-number=life]").text() == "5/7"
    assert {field.attributes["value"] for field in shows.css("[name=next]")} == {page}


def test_the_gms_forms_say_what_they_concern(cast, evening):
    entry = evening.rolling([9], trials.roll_test, cast.owner, cast.character.uid, "save.will")
    for route, about in ("set_values", cast.character.uid), ("overrule", evening.roll(entry).pk):
        page = client_of(cast.gm).get(reverse(f"sessions:{route}", args=[cast.campaign.pk, about]))
        assert "Aslaug" in LexborHTMLParser(page.text).css_first("h1").text()
