"""Heavy work runs apart, by turns and within bounds. A held lock keeps a job running as long as needed."""

import os
import resource
import sys
import threading
import time
from io import BytesIO
from pathlib import Path

import psutil
import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.urls import resolve, reverse
from PIL import Image

from accounts.hashers import Argon2ByTurns
from campaign.models import Campaign
from characters.models.uploads import Portrait
from common.heavy_work import work_of
from dunkel.server.heavy import dispatcher
from journal.models import Picture
from monsters.models import Monster
from tests.cast import at_once
from tests.characters.files.uploading import encoded, picture
from tests.exchange import archives
from tests.journal.desk import Desk
from tests.limits.table import ROWS, says
from tests.monsters import foes
from tests.setup.processes import eventually
from tests.sharing.site import until_waiting_for_locks

IMPORT = "/campaigns/import/"
LEDGER_LOCKED = "LOCK characters_ledgerentry IN EXCLUSIVE MODE"


def helpers():
    return [each for each in psutil.Process().children() if "dunkel.server.heavy.helper" in each.cmdline()]


def portrait_path(cast):
    return reverse("characters:set_portrait", args=[cast.character.pk])


def test_pictures_conversion_forecasts_and_archives_are_heavy():
    routes = {
        "POST": {"characters:set_portrait": 1, "characters:upload": 1, "journal:add_picture": 2}
        | {"monsters:convert": 1, "archive:import": 0, "archive:bring": 1},
        "GET": {"monsters:forecast": 2}
        | {f"archive:{each}": 1 for each in ("campaign", "own", "ledger", "chronicle")},
    }
    for method, counts in routes.items():
        for name, count in counts.items():
            assert work_of(resolve(reverse(name, args=[1] * count)).func, method), name


def test_an_accounts_jobs_take_turns_and_anothers_do_not_wait_for_them(site):
    cast, desk = site.cast, Desk(site.cast)
    in_journal = desk.url("journal:add_picture", desk.write("Tornet").pk)
    with site.campaign_locked():
        first = site.post(cast.gm, portrait_path(cast), picture=picture())
        until_waiting_for_locks(1)
        rest = [site.post(cast.gm, in_journal, picture=picture()) for _ in range(7)]
        assert eventually(
            lambda: site.progress(cast.gm, in_journal)["words"].startswith("Waiting for something else")
        )
        assert site.progress(cast.gm, portrait_path(cast))["words"] == "Working on it …"
        assert not site.progress(cast.owner, portrait_path(cast))["words"]
        assert len(helpers()) == 1
        assert (
            site.get(site.neighbour, reverse("archive:ledger", args=[site.neighbour.campaign_id])).status
            == 200
        )
        site.assert_the_neighbour_plays_on()

    assert {each.status for each in (first, *rest)} == {303}
    assert (Portrait.objects.count(), Picture.objects.count()) == (1, 7)
    assert not site.progress(cast.gm, in_journal)["words"]
    assert len(helpers()) <= 1


def test_archives_never_take_all_the_places(site):
    cast, archive = site.cast, archives.exported(site.cast.gm)
    with site.holding(LEDGER_LOCKED):
        imports = [site.post(who, IMPORT, file=archive) for who in (cast.gm, cast.other)]
        until_waiting_for_locks(2)
        imports.append(site.post(cast.spectator, IMPORT, file=archive))
        assert eventually(lambda: site.progress(cast.spectator, IMPORT)["words"] == "Waiting for its turn …")
        assert 0 < site.progress(cast.gm, IMPORT)["done"] < 1
        assert site.post(cast.owner, portrait_path(cast), picture=picture()).status == 303
    assert {each.status for each in imports} == {303}


def test_an_import_whose_visitor_leaves_stops_in_the_database_too_and_leaves_no_file(site):
    archive = archives.zipped(
        archives.unzipped(archives.exported(site.cast.gm)) | {"x": os.urandom(3_000_000)}
    )
    with site.holding(LEDGER_LOCKED):
        request = site.post(site.cast.gm, IMPORT, file=archive)
        until_waiting_for_locks(1)
        [helper] = helpers()
        files = [
            Path(each.path)
            for each in helper.open_files()
            if "/dunkel-" in each.path and "postgres" not in each.path
        ]
        assert len(files) == 3  # The body, Django's copy of the archive, and the reply.
        request.connection.close()
        until_waiting_for_locks(0)
    assert eventually(lambda: not helpers() and not any(each.exists() for each in files))
    assert Campaign.objects.count() == 2
    assert site.post(site.cast.gm, IMPORT, file=archive).status == 303


def test_a_job_that_takes_too_long_or_dies_says_so_and_the_next_one_runs(site, monkeypatch):
    cast = site.cast
    with site.campaign_locked():
        request = site.post(cast.gm, portrait_path(cast), picture=picture())
        until_waiting_for_locks(1)
        helpers()[0].kill()
        assert "The work was broken off" in request.reply().text
        with monkeypatch.context() as patch:
            patch.setattr(dispatcher, "MAX_MINUTES", 0.01)
            patch.setattr(dispatcher, "MAX_ARCHIVE_MINUTES", 0.0001)
            brief = site.post(cast.gm, portrait_path(cast), picture=picture()).reply()
            archive = site.get(cast.gm, reverse("archive:campaign", args=[cast.campaign.pk])).reply()
    assert says(ROWS["Minutes for a picture, conversion or forecast"][1], brief.text)
    assert says(ROWS["Minutes for an archive, an own copy, an adventure or notes"][1], archive.text)
    assert (brief.status, archive.status, Portrait.objects.count()) == (503, 503, 0)
    assert site.post(cast.gm, portrait_path(cast), picture=picture()).status == 303


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_large_pictures_and_texts_are_dealt_with_in_half_the_memory_that_a_job_may_have(site, monkeypatch):
    monkeypatch.setattr(dispatcher, "_MOST_GROWTH_KEPT_IDLE", 10**9)
    cast, (limit, message) = site.cast, ROWS["Bytes of memory for a heavy job"]

    def upload(content):
        return site.post(cast.gm, portrait_path(cast), picture=content).reply()

    def next_job_gets(memory):
        assert upload(picture()).status == 303
        [helper] = helpers()
        assert helper.rlimit(resource.RLIMIT_DATA)[1] == limit
        helper.rlimit(resource.RLIMIT_DATA, (memory(helper.memory_info().data), limit))

    next_job_gets(lambda used: limit // 2)
    too_large = BytesIO()
    Image.new("L", (13_000, 13_000)).save(too_large, "JPEG", progressive=True)
    assert "too many pixels" in upload(too_large.getvalue()).text
    assert upload(encoded(Image.new("LA", (8160, 6120)))).status == 303

    next_job_gets(lambda used: limit // 2)
    files = archives.with_row(
        archives.unzipped(archives.exported(cast.gm)), "log", {"reason": "ord " * 3_750_000}
    )
    refused = site.post(cast.gm, IMPORT, file=archives.zipped(files)).reply()
    assert "tables/log.jsonl, row 1: reason: may have at most 50000 characters." in refused.text

    next_job_gets(lambda used: used + 60_000_000)
    reply = upload(encoded(Image.new("LA", (8160, 6120))))
    assert (reply.status, says(message, reply.text)) == (413, True)
    assert upload(picture()).status == 303


def test_a_helper_is_kept_for_the_next_job_unless_it_has_grown_large(site, monkeypatch):
    path = reverse("archive:ledger", args=[site.cast.campaign.pk])
    assert site.get(site.cast.gm, path).status == 200
    [first] = helpers()
    assert site.get(site.cast.gm, path).status == 200
    assert helpers() == [first]
    monkeypatch.setattr(dispatcher, "_MOST_GROWTH_KEPT_IDLE", 0)
    assert site.get(site.cast.gm, path).status == 200
    assert helpers() == []


def test_the_largest_webp_fits_in_a_job(site):
    webp = BytesIO()
    Image.new("RGB", (8160, 6120), "red").save(webp, "WEBP", method=0)
    desk = Desk(site.cast)
    path = desk.url("journal:add_picture", desk.write("Tornet").pk)
    assert site.post(site.cast.gm, path, picture=webp.getvalue()).status == 303
    stored = Image.open(BytesIO(Picture.objects.get().image))
    assert (stored.size, stored.getpixel((9, 9))[0] > 250) == ((2048, 1536), True)


def test_a_conversion_stores_its_drafts_before_it_asks_for_the_campaigns_lock(site):
    path = reverse("monsters:convert", args=[site.cast.campaign.pk])
    with site.campaign_locked():
        request = site.post(site.cast.gm, path, text=foes.spreadsheet(*(f"Varg {n}" for n in range(250))))
        until_waiting_for_locks(1)
        assert site.progress(site.cast.gm, path)["done"] == 1
    assert (request.status, Monster.objects.count()) == (303, 250)


def test_passwords_are_hashed_one_at_a_time(db, settings, tmp_path, monkeypatch):
    settings.PASSWORD_LOCK, hasher, busy = tmp_path / "lock", Argon2ByTurns(), threading.Lock()
    stored = hasher.encode("vättarnas mor", hasher.salt())
    assert Argon2PasswordHasher().verify("vättarnas mor", stored)
    assert (hasher.verify("vättarnas mor", stored), hasher.verify("fel", stored)) == (True, False)

    def is_alone(*_arguments):
        if is_free := busy.acquire(blocking=False):
            time.sleep(0.01)
            busy.release()
        return is_free

    monkeypatch.setattr(Argon2PasswordHasher, "verify", is_alone)
    assert at_once(*[lambda: hasher.verify("x", stored)] * 14) == [True] * 14


def test_an_archive_is_sent_as_it_is_and_with_its_size(site):
    path = reverse("archive:campaign", args=[site.cast.campaign.pk])
    reply = site.raw(site.head(site.cast.gm, "GET", path, **{"Accept-Encoding": "gzip"})).reply()
    assert int(reply.headers["Content-Length"]) == len(reply.content)
    assert "manifest.json" in archives.unzipped(reply.content)
