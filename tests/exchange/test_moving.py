"""An archive brings everything along, and points to nothing that it left behind."""

from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import User
from campaign.change import AlreadyDone
from campaign.models import Campaign
from characters.models import Character
from characters.undo.reversals import undo_entry
from characters.vitals.wounds import record_damage
from exchange.archive.exporting import export_campaign
from journal.actions.sharing import reveal_page
from journal.models import Page
from monsters.access import entry_of
from monsters.actions.bestiary import reveal
from monsters.models import Individual
from people.accounts import delete_account
from rules.text import Text
from sessions.play import fights, scenes
from tests.cast import at_once, client_of, text_of
from tests.characters.files.uploading import attached
from tests.exchange.archives import (
    essence,
    exported,
    gm_in,
    imported,
    rows_in,
    sheets_of,
    unzipped,
    with_row,
    zipped,
)
from tests.journal.desk import Desk
from tests.monsters.foes import monster


def moved(cast):
    return imported(cast.outsider, exported(cast.gm))


def test_ids_outside_foreign_keys_lead_to_the_new_rows(cast):
    desk, wolf = Desk(cast), monster(cast)
    reveal(cast.gm, str(wolf.pk), Text.same("Skuggan"), Text.same("Gula ögon"))
    scenes.start_session(cast.gm)
    fights.start_fight(cast.gm, fights.Arrivals(ref=str(wolf.pk)))
    desk.write("Tornet")
    reveal_page(cast.gm, desk.write("Kartan", "[[Tornet]] [[Aslaug]] [[Skuggan]] [[Skuggvarg]]", to="gm"))

    new = moved(cast)

    new_wolf, (new_map, new_tower) = new.monsters.get(), new.pages.all()
    assert new_wolf.pk != wolf.pk
    assert new.revelations.get().ref == str(new_wolf.pk)
    assert entry_of(gm_in(new), Individual.objects.get(campaign=new).ref).row == new_wolf
    assert new.log.unfiltered().exclude(link="").get().link == new_map.get_absolute_url()
    assert set(new_map.links.values_list("target", flat=True)) == {
        f"page:{new_tower.pk}",
        f"character:{Character.objects.get(campaign=new).pk}",
        f"revealed:{new_wolf.pk}",
        f"monster:{new_wolf.pk}",
    }


def test_a_link_to_an_erased_page_leads_nowhere(cast):
    desk = Desk(cast)
    tower = desk.write("Tornet", to="gm")
    reveal_page(cast.gm, tower)
    desk.write("Kartan", "[[Tornet]]")
    Page.objects.filter(pk=tower.pk).delete()

    new = moved(cast)

    assert new.pages.get().links.get().target == ""
    assert not new.log.unfiltered().exclude(link="").exists()


def test_a_wound_from_before_a_checkpoint_can_be_undone_after_the_move(cast):
    scenes.start_session(cast.gm)
    record_damage(cast.gm, cast.character, 2)
    closing = scenes.close_scene(cast.gm)
    record_damage(cast.gm, cast.character, 1)
    assert cast.fresh().checkpoint_before == closing.pk

    new = moved(cast)

    aslaug = Character.objects.get(campaign=new)
    assert aslaug.checkpoint_before == new.log.unfiltered().get(kind=closing.kind).pk
    undo_entry(gm_in(new), aslaug, aslaug.history.unfiltered().filter(kind="damage").last().pk)
    assert Character.objects.get(campaign=new).vitals.life == 7 - 1
    assert cast.fresh().vitals.life == 7 - 3


def test_a_deleted_account_stays_nameless(cast):
    delete_account(cast.other.user)
    assert rows_in(unzipped(exported(cast.gm)), "seats")[2]["name"] == ""
    assert moved(cast).log.unfiltered().get(kind="left").actor.user.deleted_at


def test_an_archive_zipped_again_by_a_mac_or_windows_imports_the_same(cast):
    archive = exported(cast.gm)
    files = dict(reversed(unzipped(archive).items()))
    mac = {f"Tornet å/{name}": content for name, content in files.items()}
    mac |= {f"__MACOSX/Tornet å/._{name}": b"\0\5" for name in files} | {"Tornet å/": b"", ".DS_Store": b"\0"}
    notepad = {
        name.replace("/", "\\"): content and b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n") + b"\r\n"
        for name, content in files.items()
    }
    for again in (mac, notepad):
        assert essence(exported(gm_in(imported(cast.outsider, zipped(again))))) == essence(archive)


def test_a_double_tap_imports_once(cast):
    archive, token = exported(cast.gm), uuid4()
    imported(cast.outsider, archive, token=token)
    with pytest.raises(AlreadyDone):
        imported(cast.outsider, archive, token=token)
    assert Campaign.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_an_archive_is_of_one_moment_and_holds_nobody_up(cast):
    before, blows = sheets_of(cast.campaign), []

    def play_meanwhile(table, done, total):
        if table == "log" and not blows:
            blows.extend(at_once(lambda: record_damage(cast.gm, cast.character, 2)))

    archive = exported(cast.gm, lambda gm, file: export_campaign(gm, file, play_meanwhile))

    assert cast.fresh().vitals.life == 5
    assert sheets_of(imported(cast.outsider, archive)) == before


def test_the_commands_move_a_campaign_and_tell_how_far_they_are(cast, tmp_path):
    file, told = tmp_path / "tornet.zip", StringIO()
    call_command("export_campaign", "LINDORMENS TORN", file, stdout=StringIO(), stderr=told)
    call_command("import_campaign", file, "ulf", stdout=StringIO(), stderr=told)

    assert told.getvalue().count("100%") == 2
    assert sheets_of(cast.outsider.memberships.get().campaign) == sheets_of(cast.campaign)
    for arguments, problem in (
        (("export_campaign", cast.campaign.pk, file), "File exists"),
        (("export_campaign", "Lindormens torn", file), "Several fit"),
        (("export_campaign", "Atlantis", file), "No campaign"),
        (("import_campaign", file, "Ingen"), "no account named Ingen"),
        (("import_campaign", tmp_path / "none.zip", "Ulf"), "No such file"),
        (("import_campaign", __file__, "Ulf"), "not a whole zip"),
    ):
        with pytest.raises(CommandError, match=problem):
            call_command(*arguments)


def test_the_page_says_what_is_wrong_and_stores_nothing(cast):
    files = with_row(unzipped(exported(cast.gm)), "ledger", {"amount": 600})
    users = User.objects.count()
    reply = client_of(cast.outsider).post(reverse("archive:import"), {"file": attached(zipped(files))})
    assert reply.status_code == 422
    assert "Aslaug: the ledger does not add up" in text_of(reply)
    assert (Campaign.objects.count(), User.objects.count()) == (1, users)
