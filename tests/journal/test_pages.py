from datetime import timedelta
from io import BytesIO

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404
from django.utils import timezone
from PIL import Image

from campaign.conflicts import Conflict
from campaign.models import Member
from journal.access import pages_of, versions_of
from journal.actions import pictures, purge_deleted
from journal.actions.deletion import delete_page, restore_page
from journal.actions.writing import edit_page, restore_version
from journal.drafts import Draft
from journal.models import Page, Picture, Version
from rules.text import Refused
from tests.cast import Cast, at_once, client_of, text_of
from tests.journal.desk import Desk, photo, pressing


def readers(cast, page):
    names = ("gm", "owner", "other", "spectator")
    statuses = {
        name: client_of(getattr(cast, name)).get(page.get_absolute_url()).status_code for name in names
    }
    assert set(statuses.values()) <= {200, 404}
    return {name for name, status in statuses.items() if status == 200}


def texts_for(member):
    return [version.text for version in versions_of(member)]


def test_a_page_is_for_the_gm_chosen_players_or_all(cast, desk):
    assert readers(cast, desk.write("A", to="gm")) == {"gm"}
    assert readers(cast, desk.write("B", to="chosen", readers=[cast.other])) == {"gm", "other"}
    assert readers(cast, desk.write("C")) == {"gm", "owner", "other", "spectator"}


def test_readers_ticked_for_a_secret_page_do_not_get_it(cast, desk):
    assert readers(cast, desk.write("A", to="gm", readers=[cast.owner])) == {"gm"}


def test_a_player_reads_their_own_page_and_cannot_write_the_gms_part(cast, desk):
    page = desk.write("Dagbok", "Dag 1", "smugglat", to="chosen", by=cast.owner)
    assert readers(cast, page) == {"gm", "owner"}
    assert page.gm_text == ""


def test_a_gm_who_becomes_a_player_loses_the_secret_pages_that_they_wrote(cast, desk):
    page = desk.write("Planen", to="gm")
    Member.objects.filter(pk=cast.gm.pk).update(role="player")
    assert readers(cast, page) == set()


def test_choosing_nobody_is_refused_and_writes_nothing(desk):
    with pytest.raises(Refused, match="Choose who"):
        desk.write("A", to="chosen")
    assert not Page.objects.exists()


def test_a_players_edit_leaves_the_gms_part_and_needs_the_authors_leave(cast, desk):
    with pytest.raises(PermissionDenied):
        desk.edit(desk.write("Stängd"), cast.owner, text="Klotter")
    page = desk.write("Öppen", "Först", "Hemligt", editable=True)
    desk.edit(page, cast.owner, text="Sedan", gm_text="Klotter")
    assert (page.text, page.gm_text) == ("Sedan", "Hemligt")
    restore_version(cast.owner, page.versions.last())
    page.refresh_from_db()
    assert (page.text, page.gm_text) == ("Först", "Hemligt")


def test_pages_sort_in_swedish_order(cast, desk):
    for title in ("Örn", "Åke", "Zloss", "Ärla"):
        desk.write(title, "vätte")
    assert [page.title for page in pages_of(cast.owner)] == ["Zloss", "Åke", "Ärla", "Örn"]
    assert desk.search(cast.owner, "VÄTTE") == ["Zloss", "Åke", "Ärla", "Örn"]


def test_a_version_written_while_the_page_was_secret_stays_secret(cast, desk):
    page = desk.write("Prästen", "Är mördaren", to="gm")
    secret = page.versions.get()
    desk.edit(page, text="Är vänlig")
    desk.share(page, "chosen", cast.owner)
    desk.edit(page, text="Är nervös")
    desk.share(page, "all")
    desk.share(page, "gm")
    desk.edit(page, text="Flyr i natt")
    desk.edit(page, text="Är borta")
    desk.share(page, "all")
    assert texts_for(cast.owner) == ["Är borta", "Är nervös", "Är vänlig"]
    assert texts_for(cast.other) == ["Är borta", "Är nervös"]
    assert len(texts_for(cast.gm)) == 5
    url = desk.url("journal:version", page.pk, secret.pk)
    assert client_of(cast.owner).get(url).status_code == 404
    assert "Not everyone has seen this text" in text_of(client_of(cast.gm).get(url))


def test_what_only_the_gm_sees_sends_players_no_signal_and_shows_them_no_version(cast, desk):
    page = desk.write("Tornet", "Högt")
    cast.campaign.refresh_from_db()
    before = cast.campaign.public_revision
    desk.edit(page, gm_text="Ihåligt")
    pictures.add_picture(cast.gm, page, photo(), gm_only=True)
    delete_page(cast.gm, desk.write("Källaren", to="gm"))
    cast.campaign.refresh_from_db()
    assert (cast.campaign.public_revision, texts_for(cast.owner)) == (before, ["Högt"])
    desk.share(page, "gm")
    cast.campaign.refresh_from_db()
    assert cast.campaign.public_revision == before + 1


def test_restoring_a_version_keeps_the_one_that_it_replaces(cast, desk):
    page = desk.write("Tornet", "Ett")
    desk.edit(page, text="Två")
    restore_version(cast.gm, page.versions.last())
    assert texts_for(cast.gm) == ["Ett", "Två", "Ett"]


@pytest.mark.parametrize(("button", "kept"), [("keep_both", "Deras\n\nMin"), ("replace", "Min")])
def test_the_second_of_two_saves_sees_both_versions_and_neither_is_lost(cast, desk, button, kept):
    page = desk.write("Tornet", "Först")
    mine = {"title": "Tornet", "kind": "place", "text": "Min", "version": Draft.of(page, cast.gm).version}
    desk.edit(page, text="Deras")
    client, url = client_of(cast.gm), desk.url("journal:edit", page.pk)
    clash = client.post(url, mine)
    assert clash.status_code == 422
    assert "Deras" in text_of(clash)
    assert "Min</textarea>" in text_of(clash)
    assert client.post(url, mine | {button: "an older version"}).status_code == 422
    assert client.post(url, mine | pressing(clash, button)).status_code == 303
    assert texts_for(cast.gm) == [kept, "Deras", "Först"]


def test_edits_to_different_parts_are_joined_without_a_question(cast, desk):
    page = desk.write("Tornet", "Först", editable=True)
    begun = Draft.of(page, cast.gm).version
    desk.edit(page, cast.owner, text="Spelarens")
    edit_page(cast.gm, page, Draft("Tornet", "place", "Först", "SL:s"), begun)
    page.refresh_from_db()
    assert (page.text, page.gm_text) == ("Spelarens", "SL:s")


@pytest.mark.django_db(transaction=True)
def test_of_two_saves_at_the_same_moment_one_meets_a_conflict():
    cast = Cast()
    page = Desk(cast).write("Tornet", editable=True)
    begun = Draft.of(page, cast.owner).version
    results = at_once(
        *(
            lambda who=who: edit_page(who, page, Draft("Tornet", "place", f"Av {who.pk}"), begun)
            for who in (cast.owner, cast.other)
        )
    )
    assert [isinstance(result, Conflict) for result in results].count(True) == 1
    assert page.versions.count() == 2


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"title": "A|B"}, "A title cannot have"), ({"text": "x" * 20_001}, "at most 20000 characters")],
)
def test_a_page_that_is_refused_comes_back_as_it_was_typed(cast, desk, fields, message):
    typed = {"title": "A", "kind": "note", "audience": "gm", "gm_text": "Mödosamt"} | fields
    reply = client_of(cast.gm).post(desk.url("journal:new"), typed)
    assert message in text_of(reply)
    assert "Mödosamt" in text_of(reply)
    assert not Page.objects.exists()


def test_a_deleted_page_can_be_restored_for_thirty_days_and_is_then_purged(cast, desk):
    recent, old = desk.write("Ny"), desk.write("Gammal")
    desk.write("Kvar")
    pictures.add_picture(cast.gm, old, photo())
    for page, days in ((recent, 29), (old, 31)):
        delete_page(cast.gm, page)
        Page.objects.filter(pk=page.pk).update(deleted_at=timezone.now() - timedelta(days=days))
    assert readers(cast, recent) == set()
    with pytest.raises(Http404):
        restore_page(cast.gm, old.pk)
    assert purge_deleted(timezone.now() - timedelta(days=30)) == 1
    restore_page(cast.gm, recent.pk)
    assert [page.title for page in pages_of(cast.owner)] == ["Kvar", "Ny"]
    assert (Version.objects.count(), Picture.objects.count()) == (2, 0)


def test_a_picture_is_shrunk_stripped_and_served_only_to_the_pages_readers(cast, desk):
    page = desk.write("Kartan", to="chosen", readers=[cast.owner])
    upload = {"picture": SimpleUploadedFile("karta.jpg", photo(3000, 1500))}
    client_of(cast.gm).post(desk.url("journal:add_picture", page.pk), upload)
    url = desk.url("journal:picture", page.pk, page.pictures.get().pk)
    reply = client_of(cast.owner).get(url)
    served = Image.open(BytesIO(reply.content))
    assert (served.format, served.size, dict(served.getexif())) == ("WEBP", (2048, 1024), {})
    assert client_of(cast.other).get(url).status_code == 404
    cached = {"If-None-Match": reply["ETag"]}
    assert client_of(cast.owner).get(url, headers=cached).status_code == 304
    desk.share(page, "gm")
    assert client_of(cast.owner).get(url, headers=cached).status_code == 404


def test_a_gms_picture_is_hidden_until_it_is_shown(cast, desk):
    page = desk.write("Kartan", editable=True)
    pictures.add_picture(cast.gm, page, photo(), gm_only=True)
    picture = page.pictures.get()
    url = desk.url("journal:picture", page.pk, picture.pk)
    assert client_of(cast.owner).get(url).status_code == 404
    with pytest.raises(Http404):
        pictures.remove_picture(cast.owner, page, picture.pk)
    pictures.show_picture(cast.gm, page, picture.pk)
    assert client_of(cast.owner).get(url).status_code == 200


def test_a_drawing_with_script_is_no_picture_and_a_page_holds_twenty(cast, desk):
    page = desk.write("Kartan")
    with pytest.raises(Refused, match="cannot be read"):
        pictures.add_picture(cast.gm, page, b"<svg><script>alert(1)</script></svg>")
    for _ in range(20):
        pictures.add_picture(cast.gm, page, photo())
    with pytest.raises(Refused, match="at most 20 pictures"):
        pictures.add_picture(cast.gm, page, photo())
