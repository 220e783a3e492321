"""Undoing in the journal, and coming second."""

from datetime import timedelta

import pytest
from django.contrib.messages import get_messages
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from campaign.models import Campaign, LogEntry
from journal.access import pictures_of
from journal.actions import pictures, purge_deleted
from journal.actions.deletion import delete_page
from journal.actions.sharing import reveal_page
from journal.models import Picture
from sessions.play.scenes import start_session
from sessions.wrap_up.suggestions import suggested_outcome
from tests.cast import client_of, text_of
from tests.exchange.api.bots import Bot
from tests.journal.desk import photo, pressing
from tests.journal.test_hidden_parts import own_copy
from tests.journal.test_pages import readers, texts_for


def undo_url(desk, who, route, *args):
    """That of the receipt."""
    reply = client_of(who).post(desk.url(route, *args))
    return list(get_messages(reply.wsgi_request))[-1].extra_tags


@pytest.mark.parametrize("regret", ["undo", "unshare", "choose", "delete"])
def test_the_title_of_a_page_that_is_taken_back_is_nowhere_for_players(cast, desk, regret):
    start_session(cast.gm, "Kväll")
    page = desk.write("Mördaren Ulfhild", to="gm")
    undo = undo_url(desk, cast.gm, "journal:reveal", page.pk)
    reveal_page(cast.gm, page)

    def traces():
        urls = [desk.url("table:table"), desk.url("search:results") + "?q=mördaren"]
        got = [text_of(client_of(cast.owner).get(url)) for url in urls]
        got.append(str(Bot(cast.owner).get("feed")))
        got.append(own_copy(cast.owner)["table.jsonl"].decode())
        got.append(suggested_outcome(cast.campaign.game_sessions.get(), []).recap)
        return ["Ulfhild" in each for each in got]

    assert all(traces())
    revision = Campaign.objects.get().public_revision
    {
        "undo": lambda: client_of(cast.gm).post(undo),
        "unshare": lambda: desk.share(page, "gm"),
        "choose": lambda: desk.share(page, "chosen", cast.other),
        "delete": lambda: delete_page(cast.gm, page),
    }[regret]()
    assert not any(traces())
    assert "owner" not in readers(cast, page)
    assert Campaign.objects.get().public_revision > revision


def test_undoing_a_showing_puts_back_the_readers_and_the_versions_that_they_had(cast, desk):
    page = desk.write("Brevet", "Allmänt")
    desk.share(page, "chosen", cast.other)
    desk.edit(page, text="Förtroligt")
    undo = undo_url(desk, cast.gm, "journal:reveal", page.pk)
    desk.edit(page, text="Rättat")
    assert undo in desk.open(cast.gm, page.get_absolute_url()).css_first(".page-tools").html
    client_of(cast.gm).post(undo)
    assert readers(cast, page) == {"gm", "other"}
    desk.edit(page, text="Ofarligt")
    desk.share(page, "all")
    assert texts_for(cast.owner) == ["Ofarligt", "Allmänt"]
    assert texts_for(cast.other) == ["Ofarligt", "Rättat", "Förtroligt", "Allmänt"]


@pytest.mark.parametrize("before", ["all", "chosen"])
def test_undoing_a_showing_never_shares_a_page_that_has_since_been_made_secret(cast, desk, before):
    page = desk.write("Brevet", to=before, readers=[cast.other])
    undo = undo_url(desk, cast.gm, "journal:reveal", page.pk)
    desk.share(page, "gm")
    client_of(cast.gm).post(undo)
    assert readers(cast, page) == {"gm"}


def pictured(desk, **options):
    page = desk.write("Kartan", editable=True)
    pictures.add_picture(desk.cast.gm, page, photo(), "Dalen", **options)
    return page, page.pictures.get().pk


@pytest.mark.parametrize("who", ["gm", "owner"])
def test_a_removed_picture_comes_back_from_its_receipt_or_its_page(cast, desk, who):
    member, (page, picture_id) = getattr(cast, who), pictured(desk)
    undo = undo_url(desk, member, "journal:remove_picture", page.pk, picture_id)
    assert client_of(cast.spectator).get(desk.url("journal:picture", page.pk, picture_id)).status_code == 404
    assert undo in desk.open(member, page.get_absolute_url()).css_first("#pictures").html
    client_of(member).post(undo)
    assert [each.caption for each in pictures_of(cast.spectator, page)] == ["Dalen"]


def test_a_player_neither_sees_nor_restores_a_picture_that_the_gm_removed(cast, desk):
    page, picture_id = pictured(desk)
    pictures.remove_picture(cast.gm, page, picture_id)
    assert "Dalen" not in desk.open(cast.owner, page.get_absolute_url()).html
    assert client_of(cast.owner).get(desk.url("journal:picture", page.pk, picture_id)).status_code == 404
    assert desk.post(cast.owner, "journal:restore_picture", page.pk, picture_id).status_code == 404


def test_showing_a_picture_can_be_undone(cast, desk):
    page, picture_id = pictured(desk, gm_only=True)
    undo = undo_url(desk, cast.gm, "journal:show_picture", page.pk, picture_id)
    assert pictures_of(cast.owner, page)
    client_of(cast.gm).post(undo)
    assert not pictures_of(cast.owner, page)


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (31, False)])
def test_a_removed_picture_is_erased_after_thirty_days(cast, desk, days, is_kept):
    page, picture_id = pictured(desk)
    entry = pictures.remove_picture(cast.gm, page, picture_id)
    LogEntry.objects.unfiltered().update(created_at=timezone.now() - timedelta(days=days))
    purge_deleted(timezone.now() - timedelta(days=30))
    entry.refresh_from_db()
    assert (Picture.objects.exists(), entry.can_be_undone) == (is_kept, is_kept)


def test_whoever_comes_second_is_told(cast, desk):
    page, picture_id = pictured(desk, gm_only=True)
    desk.edit(page, text="Ny")
    for route, *args, message in (
        ("restore_version", page.versions.last().pk, "The page already reads like this."),
        ("show_picture", picture_id, "The readers already see the picture."),
        ("remove_picture", picture_id, "The picture is already removed."),
        ("restore_picture", picture_id, "The picture is already restored."),
        ("hide_picture", picture_id, "The picture is already only for the GM."),
        ("delete", "The page is already deleted."),
        ("restore", "The page is already restored."),
    ):
        first, second = (desk.post(cast.gm, f"journal:{route}", page.pk, *args) for _ in range(2))
        assert (message in text_of(first), message in text_of(second), second.status_code) == (
            False,
            True,
            200,
        )


def test_what_is_typed_for_a_page_that_was_just_deleted_comes_back_with_the_reason(cast, desk):
    page = desk.write("Tornet", editable=True)
    form = desk.form(cast.owner, page)
    delete_page(cast.gm, page)
    reply = text_of(desk.post(cast.owner, "journal:edit", page.pk, **form | {"text": "Mödosamt"}))
    assert "Someone has deleted this page" in reply
    assert "Mödosamt</textarea>" in reply


def test_keeping_both_keeps_both_titles_and_joins_each_text(cast, desk):
    page = desk.write("Tornet", "Ett\nTvå", "A\nB")
    mine = desk.form(cast.gm, page) | {"title": "Fyren", "text": "Ett\nTVÅ", "gm_text": "A\nMin"}
    desk.edit(page, title="Ruinen", text="ETT\nTvå", gm_text="A\nDeras")
    clash = desk.post(cast.gm, "journal:edit", page.pk, **mine)
    shown = LexborHTMLParser(clash.content).css(".clash .prose")
    assert [each.text() for each in shown] == ["Ruinen", "Fyren", "Deras", "Min"]
    desk.post(cast.gm, "journal:edit", page.pk, **mine | pressing(clash, "keep_both"))
    page.refresh_from_db()
    assert (page.title, page.text, page.gm_text) == ("Ruinen / Fyren", "ETT\nTVÅ", "A\nDeras\n\nMin")
