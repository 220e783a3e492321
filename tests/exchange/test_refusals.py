"""An archive is not trusted. A bad one is told what is wrong, and nothing of it is stored."""

import json
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from PIL import Image

from accounts.models import User
from campaign.models import Campaign, LogEntry
from characters.files.portraits import set_portrait
from characters.models.uploads import Portrait
from characters.vitals.wounds import record_damage
from exchange.archive import format as limits
from sessions.play.chat import say
from tests.cast import refusal
from tests.characters.files.uploading import encoded, picture
from tests.exchange.archives import exported, imported, rows_in, unzipped, with_manifest, with_row, zipped
from tests.journal.desk import photo
from tests.monsters.foes import monster


@pytest.fixture
def files(cast):
    cast.buy("life")
    record_damage(cast.gm, cast.character, 2)
    set_portrait(cast.owner, cast.character, picture())
    say(cast.owner, "/r 1t6")
    monster(cast)
    return unzipped(exported(cast.gm))


@pytest.fixture
def refused(cast):
    def reason_for(archive):
        before = [model._base_manager.count() for model in (Campaign, LogEntry, User)]
        reason = refusal(imported, cast.outsider, zipped(archive) if isinstance(archive, dict) else archive)
        assert [model._base_manager.count() for model in (Campaign, LogEntry, User)] == before
        return reason

    return reason_for


def test_a_file_that_is_no_whole_archive_is_named_for_what_it_is(files, refused):
    whole = zipped(files, ZIP_STORED)
    for archive, reason in (
        (b"", "not a whole zip file"),
        (whole[:-200], "not a whole zip file"),
        (whole.replace(b"Lindormens", b"Lindormans"), "tables/campaign.jsonl: cannot be unpacked"),
        (zipped(files, ZIP_BZIP2), "unusual compression"),
        ({"brev.txt": b"Hej"}, "not a campaign archive"),
        ({"manifest.json": b'{"name": "app"}'}, "not a campaign archive"),
        (files | {"kopia/manifest.json": b"{}"}, "more than one archive"),
        (with_manifest(files, version=limits.VERSION + 1, rows=7), "from a newer Dunkel"),
        (with_manifest(files, version="1"), "has no version"),
        (with_manifest(files, rows={"campaign": 1}), "is missing or unknown"),
        (with_manifest(files, exported_by=99), "must name one campaign and its GM"),
        (with_manifest(files, exported_by=2), "must be a GM's seat"),
        (files | {"tables/ledger.jsonl": b""}, "tables/ledger.jsonl: should have"),
        (files | {"tables/campaign.jsonl": b"{"}, "row 1: This is not valid JSON"),
        (files | {"tables/campaign.jsonl": b"[]"}, "row 1: must be an object"),
        ({name: each for name, each in files.items() if name != "portraits/1.webp"}, "1.webp: is missing"),
    ):
        assert reason in refused(archive)


def test_an_archive_past_a_limit_is_refused(files, refused, monkeypatch):
    for limit, value, reason in (
        ("MAX_BYTES", 1000, "The archive is larger than"),
        ("MAX_UNPACKED", 1000, "Unpacked, the archive is larger than"),
        ("MAX_FILES", 50, "more than 50 files"),
        ("MAX_FILES", 2, "more than 2 files"),
        ("MAX_ROWS", 10, "more than 10 rows"),
        ("MAX_ROW_BYTES", 100, "is larger than"),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, value)
            assert reason in refused(files)

    def nested(depth):
        return files | {"tables/campaign.jsonl": b'{"name":' + b"[" * depth + b"]" * depth + b"}"}

    assert "nested more than 200 levels deep" in refused(nested(limits.MAX_NESTING + 1))
    assert "nested" not in refused(nested(limits.MAX_NESTING - 1))


def test_a_bad_value_is_refused_with_its_place(cast, files, refused):
    vitals = rows_in(files, "creatures")[0]["vitals"]
    for table, changes, reason in (
        ("log", {"actor": 5}, "tables/log.jsonl, row 1: actor: refers to a row that is not in the archive"),
        ("log", {"actor": 0}, "not in the archive"),
        ("log", {"actor": None}, "row 1: actor"),
        ("log", {"id": 2}, "id: must be 1"),
        ("log", {"link": "https://example.com/"}, "row 1: link"),
        ("log", {"link": "page:1"}, "not in the archive"),
        ("log", {"campaign": cast.campaign.pk}, "row 1: campaign"),
        ("log", {"created_at": "2020-01-01"}, "row 1: created_at"),
        ("log", {"reason": "\0"}, "damaged"),
        ("seats", {"role": "king"}, "row 1: role"),
        ("campaign", {"name": "x" * 81}, "row 1: name"),
        ("campaign", {"scene": 2**31}, "row 1: scene"),
        ("campaign", {"options": {"sale_percent": 101}}, "options: sale_percent"),
        ("campaign", {"options": None}, "row 1: options"),
        ("creatures", {"checkpoint_before": 10**6}, "not in the archive"),
        ("creatures", {"attributes": {"strength": "2"}}, "attributes, strength"),
        ("creatures", {"attributes": {}}, "Aslaug: the sheet cannot be worked out"),
        ("creatures", {"is_monster": True}, "neither a character nor a monster"),
        ("creatures", {"vitals": vitals | {"life": 99}}, "do not follow from the history"),
        ("creatures", {"checkpoint": vitals}, "do not follow from the history"),
        ("histories", {"entry": rows_in(files, "histories")[1]["entry"]}, "contradict each other"),
        ("ledger", {"balance_after": 600}, "the ledger does not add up"),
        ("ledger", {"reverses": 2}, "the ledger does not add up"),
        ("improvements", {"paid": 0}, "do not agree with the FP spent"),
        ("improvements", {"key": "flight"}, "There is no “flight”"),
        ("rolls", {"dice": "many"}, "row 1: dice"),
        ("attempts", {"faces": [7]}, "cannot show 7"),
        ("plays", {"script": {"kind": "os.system"}}, "row 1: script"),
        ("monsters", {"block": {"name": 7}}, "row 1: block: name"),
        ("portraits", {"image": "../../bild.webp"}, "is missing"),
        ("portraits", {"image": "manifest.json"}, "is used twice"),
    ):
        assert reason in refused(with_row(files, table, changes)), (table, changes)


def test_house_rules_are_checked_by_the_rules(files, refused):
    counts = json.loads(files["manifest.json"])["rows"] | {"house_rules": 1}
    rule = {"id": 1, "table": "weapons", "key": "dagger", "fields": {"damage": "mycket"}}
    files = with_manifest(files, rows=counts) | {"tables/house_rules.jsonl": json.dumps(rule)}
    assert "dagger, damage" in refused(files)


def test_pictures_are_checked_again(cast, files, refused):
    def with_portrait(content):
        return files | {"portraits/1.webp": content}

    assert "picture cannot be read" in refused(with_portrait(b"<svg onload='alert(1)'/>"))
    assert "more than 512 pixels" in refused(with_portrait(encoded(Image.new("L", (513, 1)))))
    new = imported(cast.outsider, zipped(with_portrait(photo())))
    stored = bytes(Portrait.objects.get(character__campaign=new).image)
    assert stored[8:12] == b"WEBP"
    assert b"Kamera" not in stored
