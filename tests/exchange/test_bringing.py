"""After a move, players bring their private notes and whispers from their own copies."""

from io import BytesIO

import pytest
from django.urls import reverse

from campaign.conflicts import version_of
from campaign.models import Member
from characters.creation.actions import rename
from characters.sheet.texts import read_text, write_text
from exchange.archive.bringing import Brought, bring_own_copy
from exchange.models import EarlierWhisper
from people.accounts import delete_account
from sessions.play.chat import remove_message, say
from tests.cast import client_of, refusal, text_of
from tests.characters.files.uploading import attached
from tests.exchange.archives import exported, gm_in, imported, own_copy, unzipped, zipped


@pytest.fixture
def moved(cast):
    """Anna's own copy from before the move, and her seat after it."""
    write_text(cast.owner, cast.character, "notes", "# Aslaug\nJag stal ringen", version_of(""))
    say(cast.other, "Jag såg dig", to_id=cast.owner.pk)
    say(cast.owner, "Till SL", to_id=cast.gm.pk)
    say(cast.owner, "Till alla")
    remove_message(cast.owner, say(cast.owner, "Fel mottagare", to_id=cast.other.pk).pk)
    seats = imported(cast.outsider, exported(cast.gm)).members
    seats.filter(user__stands_in_for="Anna").update(user=cast.owner.user)
    return own_copy(cast.owner), Member.objects.get(pk=seats.get(user=cast.owner.user).pk)


def notes_of(member):
    return read_text(member, member.characters.get(), "notes")


def test_what_the_archive_lacked_comes_back_once_and_for_nobody_else(moved):
    copy, anna = moved
    address = reverse("archive:bring", args=[anna.campaign_id])
    page = text_of(client_of(anna).post(address, {"file": attached(copy)}, follow=True))
    assert ("Bertil → Anna" in page, "Jag såg dig" in page, "Till SL" in page) == (True, True, False)
    assert notes_of(anna) == "# Aslaug\nJag stal ringen"
    assert [each.text for each in anna.earlier_whispers.all()] == ["Jag såg dig"]
    again = client_of(anna).post(address, {"file": attached(copy)}, follow=True)
    assert "no notes or whispers that are not here already" in text_of(again)
    assert "Jag såg dig".encode() in unzipped(own_copy(anna))["table.jsonl"]

    gm = gm_in(anna.campaign)
    viewing = client_of(gm)
    viewing.post(reverse("campaign:view_as", args=[gm.campaign_id]), {"member": anna.pk})
    assert "Jag såg dig" not in text_of(viewing.get(address))
    assert not any("Jag såg dig".encode() in file for file in unzipped(exported(gm)).values())
    delete_account(anna.user)
    assert not EarlierWhisper.objects.exists()


def test_notes_written_since_are_kept_and_a_copy_zipped_anew_in_a_folder_is_read(moved):
    copy, anna = moved
    write_text(anna, anna.characters.get(), "notes", "Nytt", version_of(""))
    bring_own_copy(anna, BytesIO(zipped({f"kopia/{name}": each for name, each in unzipped(copy).items()})))
    assert notes_of(anna) == "# Aslaug\nJag stal ringen\n\nNytt"


def test_notes_for_a_character_that_is_not_here_are_named(moved):
    copy, anna = moved
    rename(anna, anna.characters.get(), "Åslög")
    assert bring_own_copy(anna, BytesIO(copy)) == Brought(0, 1, ["Aslaug"])


def test_a_wrong_or_damaged_file_is_named_and_brings_nothing(cast, moved):
    copy, anna = moved
    damaged = unzipped(copy) | {"table.jsonl": b'{"whispered_to": "Anna", "by": "B", "at": 1, "text": 7}\n'}
    assert "not your own copy" in refusal(bring_own_copy, anna, BytesIO(exported(cast.gm)))
    assert "table.jsonl, row 1" in refusal(bring_own_copy, anna, BytesIO(zipped(damaged)))
    assert notes_of(anna) == ""
