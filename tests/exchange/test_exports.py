"""Each export holds what its reader may see, and nothing else."""

import csv
import json
from datetime import date
from io import StringIO

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaign.actions.invitations import invite
from campaign.models import Role
from characters.files.uploads import upload_character
from characters.sheet import texts
from exchange.archive import personal
from journal.actions.pictures import add_picture
from rolls.models import Audience
from rules import character_file, dice
from rules.text import Text
from sessions.models import CalendarFeed
from sessions.play import chat, trials
from sessions.wrap_up.actions import CharacterOutcome, Outcome, wrap_up
from tests.cast import client_of, viewing_as
from tests.characters.files.uploading import character_file as a_file
from tests.exchange.archives import exported, imported, rows_in, unzipped
from tests.journal.desk import Desk, photo
from tests.monsters.foes import monster

EMPTY = texts.version_of("")
ANNAS = {"Ringtjuv", "Bortbyting", "Tisslande"}
GMS = {"Förrädare", "Gravkammare", "Lönngång", "Skuggvarg", "Bakhåll"}
SHEET = {"Hittebarn", "Drakskatten"}
PUBLIC = {"Marknadsplats", "Godafton"}
WORDS = ANNAS | GMS | SHEET | PUBLIC | {"Varsel"}


@pytest.fixture
def secrets(cast):
    desk = Desk(cast)
    texts.write_text(cast.owner, cast.character, "notes", "Ringtjuv", EMPTY)
    upload_character(cast.owner, a_file(private_notes="Bortbyting"))
    chat.say(cast.owner, "Tisslande", to_id=cast.other.pk)
    chat.say(cast.gm, "Varsel", to_id=cast.owner.pk)
    chat.say(cast.other, "Godafton")
    chat.roll_dice(cast.gm, dice.parse("1t6"), Text.same("Bakhåll"), audience=Audience.GM)
    add_picture(cast.gm, desk.write("Byn", "Marknadsplats", "Förrädare"), photo(), "Lönngång", gm_only=True)
    desk.write("Gravkammare", to="gm")
    monster(cast)
    texts.write_text(cast.owner, cast.character, "background", "Hittebarn", EMPTY)
    cast.give(fp=1, reason="Drakskatten")


def download(client, cast, route):
    return client.get(reverse(route, args=[cast.campaign.pk])).getvalue()


def words_in(archive, words=WORDS):
    text = " ".join(
        f"{name} {content.decode(errors='ignore')}" for name, content in unzipped(archive).items()
    )
    return {word for word in words if word.lower() in text.lower()}


def test_the_archive_has_the_gms_secrets_but_not_the_players(cast, secrets):
    user = cast.owner.user
    user.email = "anna@example.com"
    user.save()
    codes = invite(cast.gm, Role.PLAYER, 1).code, CalendarFeed.objects.create(member=cast.gm).code

    archive = exported(cast.gm)

    assert words_in(archive) == WORDS - ANNAS
    assert not words_in(archive, [*codes, user.email, user.password, cast.gm.user.password])
    assert [row["actor"] for row in rows_in(unzipped(archive), "log") if row["kind"] == "message"] == [1, 3]
    assert imported(cast.outsider, archive).uploads.get().private_notes == ""
    with pytest.raises(PermissionDenied):
        exported(cast.owner)


def test_an_own_copy_has_what_its_member_may_see(cast, secrets):
    def seen_with(client):
        return words_in(download(client, cast, "archive:own"))

    assert seen_with(client_of(cast.owner)) == WORDS - GMS
    assert seen_with(client_of(cast.other)) == PUBLIC | SHEET | {"Tisslande"}
    assert seen_with(client_of(cast.spectator)) == PUBLIC
    assert seen_with(viewing_as(cast, cast.owner)) == PUBLIC | SHEET
    assert seen_with(client_of(cast.gm)) == WORDS - ANNAS - {"Skuggvarg"}
    cast.set_options(open_sheets=False)
    assert seen_with(client_of(cast.other)) == PUBLIC | {"Tisslande"}


def test_an_own_copy_has_a_character_file_and_the_whole_feed_without_secret_dcs(cast, monkeypatch):
    monkeypatch.setattr(personal, "_FEED_AT_ONCE", 2)
    trials.request_test(cast.gm, [cast.character.uid], "action.spot", dc=37, dc_secret=True)
    for word in "ABCD":
        chat.say(cast.owner, word)

    files = unzipped(exported(cast.owner, personal.export_own))

    cards = [json.loads(line) for line in files["table.jsonl"].splitlines()]
    assert [card["text"] for card in cards[:4]] == list("DCBA")
    assert [roll["dc"] for card in cards for roll in card["rolls"]] == [None]
    assert character_file.read(files["characters/1-aslaug/character.json"]).name == "Aslaug"


@pytest.mark.parametrize(("language", "separator"), [("sv", ";"), ("en", ",")])
def test_the_ledger_opens_in_its_languages_excel_and_text_is_never_a_formula(cast, language, separator):
    reasons = ["=1+1", "+46 70", "-5", "@SUMMA(A1)", " =A1", 'Ett, två; "tre"\n=fyra']
    for reason in reasons:
        cast.give(fp=1, reason=reason)
    cast.buy("life")
    cast.owner.user.language = language
    cast.owner.user.save()

    content = download(client_of(cast.owner), cast, "archive:ledger")

    assert content.startswith(b"\xef\xbb\xbf")
    header, *_start, bought = rows = list(
        csv.reader(StringIO(content.decode("utf-8-sig")), delimiter=separator)
    )
    assert {len(row) for row in rows} == {len(header)} == {8}
    assert [row[6] for row in rows[-7:-1]] == [*(f"'{each}" for each in reasons[:-1]), reasons[-1]]
    assert bought[1:3] == ["Aslaug", "FP"]
    assert int(bought[3]) < 0
    assert int(bought[4]) == 12 + int(bought[3])


def test_the_chronicle_is_markdown_from_the_first_evening_on(cast):
    for day, title, recap in ((9, "", "Vi **vann**."), (2, "Brunnen *<b>", "Ett [[troll]].")):
        outcome = Outcome(
            {cast.character.pk: CharacterOutcome()}, 1, recap=recap, title=title, played_on=date(2020, 3, day)
        )
        wrap_up(cast.gm, None, outcome)

    blocks = download(client_of(cast.spectator), cast, "archive:chronicle").decode().split("\n\n")

    assert blocks[:2] == ["# Lindormens torn", r"## Brunnen \*\<b\>"]
    assert blocks[2].endswith("2020-03-02*")
    assert (blocks[3], blocks[5], blocks[6]) == ("Ett [[troll]].", "*2020-03-09*", "Vi **vann**.\n")
