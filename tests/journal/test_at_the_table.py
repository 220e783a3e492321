from urllib.parse import urljoin

import pytest
from selectolax.lexbor import LexborHTMLParser

from journal.actions import pictures
from journal.actions.deletion import delete_page
from journal.actions.sharing import reveal_page
from journal.actions.writing import restore_version
from sessions.models import GameSession
from sessions.play.chat import say
from sessions.play.scenes import end_session, start_session
from tests.cast import client_of, text_of, viewing_as
from tests.journal.desk import photo


def play(cast, title, recap):
    start_session(cast.gm, title)
    session = end_session(cast.gm)
    GameSession.objects.filter(pk=session.pk).update(recap=recap)
    return session


def test_a_revealed_page_is_for_all_and_is_linked_from_the_table(cast, desk):
    page = desk.write("Brevet", "Kom i natt", to="gm")
    entry = reveal_page(cast.gm, page)
    assert (entry.at_table, entry.secret, entry.link) == (True, False, page.get_absolute_url())
    assert "Kom i natt" in desk.open(cast.spectator, entry.link).text()
    assert len(desk.open(cast.spectator, desk.url("journal:history", page.pk)).css("main li")) == 1
    found = desk.open(cast.spectator, desk.url("search:results"), q="brevet").css_first("#found-log")
    feed = text_of(client_of(cast.spectator).get(found.css_first("a").attributes["href"]))
    assert "The GM showed Brevet to everyone" in feed
    assert f'href="{entry.link}"' in feed


def test_the_chronicle_has_the_played_sessions_in_order_with_their_recaps(cast, desk):
    tower = desk.write("Tornet")
    desk.write("Kryptan", to="gm")
    play(cast, "Avfärd", "Mot [[Tornet]] och [[Kryptan]] <b>nu</b>")
    play(cast, "", "")
    GameSession.objects.create(campaign=cast.campaign, title="Planerat")
    page = desk.open(cast.owner, desk.url("journal:chronicle"))
    assert [each.text() for each in page.css("article h2")] == ["Avfärd", "Game session 2"]
    assert [link.attributes["href"] for link in page.css("a.wiki")] == [tower.get_absolute_url()]
    assert "<b>nu</b>" in page.text()


def test_a_found_recap_leads_to_its_place_in_the_chronicle(cast, desk, monkeypatch):
    for module in ("journal.chronicle", "journal.views.chronicle"):
        monkeypatch.setattr(f"{module}.SESSIONS_AT_ONCE", 2)
    sessions = [play(cast, title, recap) for title, recap in (("A", ""), ("B", ""), ("C", "Vättarna flydde"))]
    link = desk.open(cast.owner, desk.url("search:results"), q="vätte").css_first("#found-recaps a")
    assert link.attributes["href"] == desk.url("journal:chronicle") + f"?page=2#session-{sessions[2].pk}"
    assert desk.open(cast.owner, desk.url("journal:chronicle"), page=2).css_first("article h2").text() == "C"


def test_a_whisper_is_found_by_its_two_alone_not_even_by_a_gm_who_views_as_one_of_them(cast, desk):
    say(cast.owner, "Ringen är borta")
    say(cast.other, "Jag tog ringen", to_id=cast.owner.pk)
    for who in (cast.owner, cast.other):
        assert desk.search(who, "ring", "chat") == ["Bertil", "Anna"]
    for who in (cast.gm, cast.spectator):
        assert desk.search(who, "ring", "chat") == ["Anna"]
    viewed = text_of(viewing_as(cast, cast.owner).get(desk.url("search:results"), {"q": "ring"}))
    assert "är borta" in viewed
    assert "Jag tog" not in viewed


def crawl(client, *starts):
    """The replies to all the links that can be followed within the journal and from search."""
    waiting, replies = list(starts), {}
    while waiting:
        url = waiting.pop()
        if url not in replies:
            replies[url] = reply = client.get(url)
            if reply["Content-Type"].startswith("text/html"):
                links = LexborHTMLParser(reply.content).css("main a[href]")
                found = (urljoin(url, link.attributes["href"]) for link in links)
                waiting += [each for each in found if "/journal/" in each or "/search/" in each]
    return replies


@pytest.mark.parametrize("who", ["owner", "spectator", "gm"])
def test_a_word_that_stands_only_in_secrets_reaches_no_player(cast, desk, who):
    secret = "Varulv"
    village = desk.write(f"{secret}ens by", f"Lugn {secret}", f"{secret} [[Aslaug]]", to="gm", editable=True)
    desk.edit(village, title="Byn", text="Lugn [[Kryptan]]")
    pictures.add_picture(cast.gm, village, photo(), secret, gm_only=True)
    reveal_page(cast.gm, village)
    desk.edit(village, text="Lugnare [[Kryptan]]", gm_text=f"Lugn {secret}")
    restore_version(cast.gm, village.versions.all()[1])
    crypt = desk.write("Kryptan", f"Lugn {secret} [[Byn]] [[Aslaug]]", to="gm")
    desk.edit(crypt, title=f"{secret}ens krypta")
    desk.write(f"{secret}ens dröm", "Lugn [[Byn]]", to="chosen", readers=[cast.other])
    delete_page(cast.gm, desk.write(f"{secret}ens grav", "Lugn", to="gm"))

    client = client_of(getattr(cast, who))
    searches = [f"{desk.url('search:results')}?q={words}" for words in ("lugn", "varu", "byn", "krypta")]
    others = [cast.character.get_absolute_url(), desk.url("home:party"), desk.url("table:table")]
    replies = crawl(client, desk.url("journal:index"), desk.url("journal:deleted"), *searches, *others)
    assert desk.url("journal:history", village.pk) in replies
    if who != "spectator":
        stale = {"title": "Byn", "kind": "place", "text": "Min", "gm_text": "Min", "version": "old"}
        replies["conflict"] = client.post(desk.url("journal:edit", village.pk), stale)
        assert replies["conflict"].status_code == 422
    leaks = [url for url, reply in replies.items() if secret.encode() in reply.content]
    assert len(leaks) > 10 if who == "gm" else leaks == []
