"""Commands in the chat, its reader, and taking a message back."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from campaign.models import Member, Role
from people.membership import change_role
from sessions.models import Message
from sessions.play import chat
from tests.cast import client_of, refusal, text_of, viewing_as

EVERYONE = {"gm", "owner", "other", "spectator"}


def table(client, cast):
    return text_of(client.get(reverse("table:table", args=[cast.campaign.pk])))


def shown_to(cast, words):
    return {name for name in EVERYONE if words in table(client_of(getattr(cast, name)), cast)}


def found_by(cast, word):
    address = reverse("search:results", args=[cast.campaign.pk])
    pages = {name: client_of(getattr(cast, name)).get(address, {"q": word}).text for name in EVERYONE}
    return {name for name, page in pages.items() if "<mark>" in page}


@pytest.mark.parametrize(
    ("line", "reader"),
    [
        ("/w gm jag stjäl ringen", "gm"),
        ("/viska SL jag stjäl ringen", "gm"),
        (" /W  Gunnar: jag stjäl ringen", "gm"),
        ("/whisper @bertil jag stjäl ringen", "other"),
        ("\\w ”Bertil” jag stjäl ringen", "other"),
    ],
)
def test_a_whisper_command_reaches_only_its_reader(cast, line, reader):
    assert chat.say(cast.owner, line).message.text == "jag stjäl ringen"
    assert shown_to(cast, "stjäl ringen") == {"owner", reader}


def test_a_whisper_to_a_character_reaches_its_player(cast):
    assert chat.say(cast.gm, "/viska aslaug du hör steg").message.to == cast.owner


def test_a_name_that_fits_two_is_refused_until_it_is_quoted(cast):
    lisa = cast.seat("Anna Lisa")
    assert "Anna, Anna Lisa" in refusal(chat.say, cast.gm, "/w Anna Lisa är varulven")
    assert chat.say(cast.gm, '/w "Anna Lisa" du är varulven').message.to == lisa
    cast.seat("Greta", Role.GM)
    assert "Greta, Gunnar" in refusal(chat.say, cast.owner, "/w gm psst")


@pytest.mark.parametrize("line", ["/gmroll 1d20+4 ficktjuv", "/gmr 1d20 ficktjuv", "/w sl /r 1t20 ficktjuv"])
def test_a_roll_for_the_gm_is_seen_by_the_gm_and_the_roller(cast, evening, line):
    assert evening.roll(evening.rolling([11], chat.say, cast.owner, line)).latest.faces == [11]
    assert shown_to(cast, "ficktjuv") == {"gm", "owner"}


def test_a_blind_roll_shows_its_result_to_the_gm_alone(cast, evening):
    evening.rolling([11], chat.say, cast.owner, "/br 1t20+98765")
    assert shown_to(cast, "98776") == {"gm"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/tell gm hemligt", "no command /tell"),
        ("/wgm hemligt", "no command /wgm"),
        ("/ msg hemligt", "no command /msg"),
        ("/w Kalle hemligt", "Nobody else at the table has that name"),
        ("/w", "Nobody else at the table has that name"),
        ("/w gm", "after the name"),
        ("/w Bertil /r 1t6", "only be whispered to the GM"),
        ("/r 1d20 + STR", "“+ STR” cannot be counted"),
    ],
)
def test_a_command_that_is_not_understood_is_sent_to_nobody(cast, line, cause):
    before = cast.campaign.log.unfiltered().count()
    assert cause in refusal(chat.say, cast.owner, line)
    assert cast.campaign.log.unfiltered().count() == before


def test_a_dropped_die_is_shown_but_not_counted(cast, evening):
    evening.rolling([4, 17], chat.say, cast.owner, "/r 2d20 kh1 + 5")
    page = LexborHTMLParser(table(client_of(cast.other), cast))
    assert page.css_first(".roll .total").text() == "22"
    assert [die.text() for die in page.css(".die.dropped")] == ["4 (does not count)"]


def test_the_reader_stays_until_another_is_chosen(cast):
    client = client_of(cast.owner)

    def reader_after_writing_to(to):
        client.post(reverse("table:say", args=[cast.campaign.pk]), {"text": "Hej", "to_member_id": to})
        return [each.text() for each in LexborHTMLParser(table(client, cast)).css("#chat-to [selected]")]

    assert reader_after_writing_to(cast.gm.pk) == ["GM: Gunnar"]
    assert reader_after_writing_to("") == []


def test_a_whisper_to_someone_who_has_left_says_so(cast):
    Member.objects.filter(pk=cast.other.pk).update(left_at=timezone.now())
    assert "Bertil has left" in refusal(chat.say, cast.owner, "psst", to_id=cast.other.pk)


@pytest.mark.parametrize("remover", ["owner", "gm"])
def test_a_removed_message_reaches_nobody_until_it_is_put_back(cast, remover):
    entry = chat.say(cast.owner, "stövelskaft")
    chat.remove_message(getattr(cast, remover), entry.pk)
    assert shown_to(cast, "stövelskaft") == found_by(cast, "stövelskaft") == set()
    assert shown_to(cast, "You removed this message") == {remover}
    assert "You removed" not in table(viewing_as(cast, cast.owner), cast)
    chat.put_message_back(getattr(cast, remover), entry.pk)
    assert shown_to(cast, "stövelskaft") == found_by(cast, "stövelskaft") == EVERYONE


def test_one_who_has_become_a_spectator_is_not_offered_to_put_a_message_back(cast):
    chat.remove_message(cast.other, chat.say(cast.other, "Hej").pk)
    assert shown_to(cast, "Put back") == {"other"}
    change_role(cast.gm, cast.other.pk, Role.SPECTATOR)
    assert shown_to(cast, "Put back") == set()


def test_only_its_remover_puts_a_message_back_and_no_gm_touches_others_whispers(cast):
    said, whispered = chat.say(cast.owner, "Hej"), chat.say(cast.owner, "psst", to_id=cast.other.pk)
    with pytest.raises(PermissionDenied):
        chat.remove_message(cast.other, whispered.pk)
    with pytest.raises(Http404):
        chat.remove_message(cast.gm, whispered.pk)
    chat.remove_message(cast.gm, said.pk)
    with pytest.raises(Http404):
        chat.put_message_back(cast.owner, said.pk)
    assert list(Message.objects.exclude(removed_by=None)) == [said.message]
