"""The pages that a change wakes share one reading of the table, and remembered markup."""

import re

from django.urls import reverse

from accounts.models import User
from campaign.conflicts import version_of
from characters.actions.texts import write_text
from characters.models import Ongoing
from rolls.models import Audience
from sessions.actions import chat, fights, heroics, last_word, trials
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
