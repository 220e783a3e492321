"""Comments, front matter and the targets of links reach no player, in any text and by any way."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.conflicts import version_of
from campaign.models import Campaign, LogEntry
from characters.sheet.texts import write_text
from exchange.archive.personal import export_own
from journal.actions.sharing import reveal_page
from journal.actions.writing import restore_version
from journal.drafts import Draft
from journal.mending import mend
from journal.models import Link, Page
from monsters.actions.bestiary import reveal
from rules.text import Text
from sessions.models import GameSession
from tests.cast import client_of, text_of
from tests.exchange.api.bots import Bot
from tests.journal.test_at_the_table import crawl

SECRET = "ulfhild"
NOTE = """---
mördare: Ulfhild
---
Lugnt hos [[Mördaren Ulfhild|värdinnan]]. %%Ulfhild bor i [[Kvarnen]].%%

<!-- Ulfhild har nyckeln -->

| Vem | Var |
|---|---|
| [[Mördaren Ulfhild|hon]] | [[Ulfhilds/Torget#Ulfhilds gömma|där]] |

[Hon](Mördaren%20Ulfhild.md) ler."""


def own_copy(member):
    export_own(member, file := BytesIO())
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("who", ["owner", "other", "spectator", "gm"])
def test_what_is_hidden_in_any_text_reaches_only_the_gm(cast, desk, who):
    member, character = getattr(cast, who), cast.character
    desk.write("Mördaren Ulfhild", to="gm")
    mill, _square = desk.write("Kvarnen"), desk.write("Torget", "%%\n# Ulfhilds gömma\n%%")
    page = desk.write("Värdshuset", NOTE, editable=True)
    desk.edit(page, text=f"{NOTE} Sedan sover hon.")
    # The home page cuts a recap at 700 characters, which is inside the link.
    recap = f"{NOTE}\n\n".ljust(685, "a") + " [[Mördaren Ulfhild och hennes kumpaner|de]]" + " ord" * 200
    now = timezone.now()
    session = GameSession.objects.create(campaign=cast.campaign, recap=recap, started_at=now, ended_at=now)
    Campaign.objects.update(description=NOTE)
    write_text(cast.gm, character, "background", NOTE, version_of(""))
    reveal(cast.gm, "vatte", Text.same("Skepnaden"), Text.same(NOTE))

    client, search = client_of(member), desk.url("search:results")
    starts = [desk.url("journal:index"), f"{search}?q=lugnt", f"{search}?q=ulfh&only=pages", "/"]
    starts += [desk.url("home:party"), session.get_absolute_url(), character.get_absolute_url()]
    starts += [desk.url("archive:chronicle"), reverse("characters:print", args=[character.pk])]
    got = {url: client.get(url).getvalue() for url in starts}
    got |= {url: reply.content for url, reply in crawl(client, *starts[:3]).items()}
    got |= own_copy(member)
    for path in ("", "sessions", f"sessions/{session.pk}", f"characters/{character.uid}/sheet"):
        got[path] = Bot(member).send("GET", path).content
    if who != "spectator":
        stale = {"title": "Krogen", "kind": "place", "text": "Min", "version": "old"}
        got["conflict"] = client.post(desk.url("journal:edit", page.pk), stale).content
        assert "värdinnan" in got["conflict"].decode()

    leaks = [name for name, content in got.items() if SECRET.encode() in content.lower()]
    found = desk.open(member, search, q=SECRET).css("main section")
    mentions = desk.mentions(member, mill.get_absolute_url())
    assert sum("värdinnan".encode() in content for content in got.values()) > 10
    assert (len(leaks) > 15 and len(found) > 4) if who == "gm" else (leaks, found, mentions) == ([], [], [])


def test_the_gm_sees_what_is_hidden_set_apart(cast, desk):
    note = (
        "---\ntags: [npc]\nsecret: varulv\n---\nMjölnaren är vänlig. %%Han är varulven.%%\n\n<!-- nyckeln -->"
    )
    page = desk.write("Mjölnaren", note)
    assert (
        desk.open(cast.owner, page.get_absolute_url()).css_first(".markdown").text()
        == "Mjölnaren är vänlig.\n"
    )
    hidden = desk.open(cast.gm, page.get_absolute_url()).css_first(".hidden-parts").text()
    assert all(each in hidden for each in ("secret: varulv", "Han är varulven.", "nyckeln"))


def test_a_player_edits_and_restores_around_what_they_cannot_see(cast, desk):
    desk.write("Torget")
    page = desk.write("Värdshuset", NOTE, editable=True)
    form = desk.form(cast.owner, page)
    desk.post(
        cast.owner, "journal:edit", page.pk, **form | {"text": form["text"].replace("Lugnt", "Stökigt")}
    )
    page.refresh_from_db()
    assert page.text == NOTE.replace("Lugnt", "Stökigt")
    assert SECRET not in str(desk.form(cast.owner, page)).lower()
    restore_version(cast.owner, page.versions.last())
    page.refresh_from_db()
    assert page.text == NOTE


@pytest.mark.parametrize("text", ["", "%% Lugnt hos värdinnan.", "<!-- Lugnt hos värdinnan. -->", "Annat"])
def test_nothing_that_a_player_types_makes_the_gms_parts_theirs(cast, desk, text):
    page = desk.write(
        "Värdshuset", "Lugnt hos [[Ulfhild|värdinnan]]. %%Ulfhild, aldrig stängd", editable=True
    )
    desk.edit(page, cast.owner, text=text)
    assert page.text.count("Ulfhild") == 2
    assert Draft.of(page, cast.owner).text == text


def test_a_player_keeps_their_own_hidden_parts_which_other_players_do_not_get(cast, desk):
    own = "Kära dagbok. %%Jag stal den.%% [[Min gömma|Där]]."
    page = desk.write("Dagbok", own, by=cast.owner, editable=True)
    desk.edit(page, text=f"{own} %%Ulfhild såg det.%%")
    desk.edit(page, cast.other, text="Hej! Kära dagbok. Där.")
    assert Draft.of(page, cast.owner).text == f"Hej! {own}"
    assert Draft.of(page, cast.other).text == "Hej! Kära dagbok. Där."
    assert page.text == f"Hej! {own} %%Ulfhild såg det.%%"


def test_a_new_comment_sends_players_no_signal_and_shows_them_no_version(cast, desk):
    page = desk.write("Tornet", "Högt")
    before = Campaign.objects.get().public_revision
    desk.edit(page, text="Högt\n\n%%Ihåligt%%")
    assert Campaign.objects.get().public_revision == before
    assert len(desk.open(cast.owner, desk.url("journal:history", page.pk)).css("main li")) == 1


def test_the_links_and_showings_that_the_first_release_stored_are_mended(cast, desk):
    mill, village = desk.write("Kvarnen"), desk.write("Byn")
    page = desk.write("Resan", "[[Platser/Byn#Torget]] %%[[Kvarnen]]%%")
    Link.objects.all().delete()
    page.links.create(in_gm_text=False, name="platser/byn#torget")
    page.links.create(in_gm_text=False, name="kvarnen", target=f"page:{mill.pk}")
    for shown in (village, murderer := desk.write("Ulfhild")):
        reveal_page(cast.gm, shown)
    Page.objects.filter(pk=murderer.pk).update(audience="gm")
    mend(Page.objects.all(), LogEntry.objects.unfiltered())
    assert [desk.mentions(cast.owner, each.get_absolute_url()) for each in (mill, village)] == [[], ["Resan"]]
    feed = text_of(client_of(cast.owner).get(desk.url("table:table")))
    assert ("The GM showed Byn" in feed, "Ulfhild" in feed) == (True, False)
