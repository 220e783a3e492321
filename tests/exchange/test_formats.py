"""Every format version that has been released opens whole."""

import json
from pathlib import Path

import pytest
from django.urls import reverse

from characters.files.uploads import approve_upload, upload_character
from exchange.archive.format import VERSION
from tests.cast import client_of, make_user
from tests.exchange.archives import essence, exported, file_sheet, gm_in, imported, sheets_of
from tests.formats.survey import assert_keeps_its_older_rules

FORMATS = Path(__file__).parents[1] / "formats"


def expected_of(file):
    return json.loads(file.with_suffix(".expected.json").read_text(encoding="utf-8"))


def test_every_version_has_its_files():
    for name in ("campaign.zip", "character.json"):
        assert {file.parent.name for file in FORMATS.glob(f"v*/{name}")} == {
            f"v{n + 1}" for n in range(VERSION)
        }


@pytest.mark.parametrize("file", sorted(FORMATS.glob("v*/campaign.zip")), ids=lambda file: file.parent.name)
def test_an_archive_of_any_version_opens_whole(db, file):
    campaign = imported(make_user("demo-sl"), file.read_bytes())  # Histories name the GM.
    gm = gm_in(campaign)

    assert sheets_of(campaign) == expected_of(file)
    for route in ("home:party", "table:table", "journal:chronicle", "home:log", "archive:own"):
        assert client_of(gm).get(reverse(route, args=[campaign.pk])).status_code == 200
    if file.parent.name == "v1":
        assert_keeps_its_older_rules(campaign)
    if file.parent.name == f"v{VERSION}":
        assert essence(exported(gm)) == essence(file.read_bytes()), (
            "The format has changed: raise its version."
        )


@pytest.mark.parametrize("file", sorted(FORMATS.glob("v*/character.json")), ids=lambda file: file.parent.name)
def test_a_character_file_of_any_version_opens_whole(cast, file):
    cast.set_options(hero_points=True)
    cast.character.delete()
    upload = upload_character(cast.other, file.read_bytes())

    assert not upload.ignored_keys
    assert file_sheet(approve_upload(cast.gm, upload.pk)) == expected_of(file)
