import json
from base64 import b64encode

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaign.models import LogEntry, Role
from characters.files.uploads import (
    MAX_WAITING,
    approve_upload,
    decline_upload,
    upload_character,
    withdraw_upload,
)
from characters.models import Character
from characters.models.uploads import Upload
from characters.sheet import texts
from characters.undo.reversals import undo_entry
from characters.vitals import wounds
from rules.character_file import read
from rules.text import Refused
from sessions.play.trials import try_waking
from tests.cast import BJORNULF, Cast, at_once, client_of, text_of
from tests.characters.files.uploading import FLAIL, attached, character_file, picture
from tests.characters.saves import make_death_save, waiting_save

EVERYTHING = {
    "points_received": 14,
    "improvements": [
        {"key": "stamina", "die": 4},
        {"key": "stamina", "die": 6, "lost": True},
        {"key": "read_spells"},
        {"key": "spell_grade"},
        {"key": "spell_point", "paid": 0},
        {"key": "weapon_training", "target": "flail"},
        {"key": "feat", "target": "power_attack", "dormant": True},
        {"key": "attribute_loss", "target": "charisma"},
        {"key": "ability", "target": "rage"},
    ],
    "shield": None,
    "weapons": ["flail"],
    "in_hand": "flail",
    "gear": [
        {"table": "armour", "key": "leather", "equipped": True},
        {"table": "weapons", "key": "flail", "name": "Tröskaren", "equipped": True, "enchantment": 1},
        {"name": "Ring", "equipped": True, "bonuses": {"save.will": 2}, "note": "Ett arv"},
        {"name": "Kotte", "quantity": 12},
    ],
    "bonuses": [{"number": "speed", "amount": -3, "label": "Träben"}],
    "house_rules": {
        "weapons": {"flail": FLAIL},
        "abilities": {"rage": {"name": {"en": "Rage", "sv": "Raseri"}, "uses_per_day": 2}},
    },
    "archetype": "mage",
    "background": "Född i Norr",
    "personality": "Tystlåten",
    "private_notes": "Hemligheten",
    "coins": 1234,
    "starting_gold_rolled": True,
    "fate_points": 2,
    "hero_points": 3,
    "hero_level": 2,
    "known_spells": ["sleep", "shield"],
    "spells_from_master": 1,
    "wounds": {"life": 2, "stamina": 1, "effect_points": 1, "ability_uses": {"rage": 1}},
}


def arrived(cast, **changes):
    return cast.fresh(approve_upload(cast.gm, upload_character(cast.other, character_file(**changes)).pk))


def download(who, character):
    return client_of(who).get(reverse("characters:download", args=[character.pk]))


def review(cast, **changes):
    upload = upload_character(cast.other, character_file(**changes))
    return " ".join(text_of(client_of(cast.gm).get(upload.get_absolute_url())).split())


def test_all_that_was_uploaded_comes_back_in_the_download(cast):
    cast.set_options(hero_points=True)
    character = arrived(cast, **EVERYTHING)
    assert (character.owner, character.approved, character.build.points_unspent) == (cast.other, True, 7)
    assert (character.vitals.life, character.vitals.stamina, character.sheet.speed.total) == (4, 4, 6)
    assert download(cast.other, character).json() == json.loads(character_file(**EVERYTHING))


def test_the_portrait_travels_with_the_file(cast):
    upload = upload_character(cast.other, character_file(portrait=b64encode(picture()).decode()))
    shown = client_of(cast.gm).get(reverse("characters:upload_portrait", args=[cast.campaign.pk, upload.pk]))
    character = approve_upload(cast.gm, upload.pk)
    assert shown.content.startswith(b"RIFF")
    assert download(cast.other, character).json()["portrait"] == b64encode(shown.content).decode()


def test_private_notes_reach_only_their_author(cast):
    upload = upload_character(cast.other, character_file(private_notes="Hemligheten"))
    assert b"Hemligheten" not in upload.content + client_of(cast.gm).get(upload.get_absolute_url()).content
    character = approve_upload(cast.gm, upload.pk)
    assert b"Hemligheten" in download(cast.other, character).content
    assert b"Hemligheten" not in download(cast.gm, character).content
    assert (
        b"Hemligheten" not in client_of(cast.gm).get(reverse("characters:print", args=[character.pk])).content
    )
    assert texts.read_text(cast.other, character, texts.PRIVATE) == "Hemligheten"


def test_a_download_is_named_after_the_character_whatever_it_is_called(cast):
    character = arrived(cast, name='Åke "Räv"/..;')
    header = download(cast.other, character)["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''%C3%A5ke-r%C3%A4v.json"


@pytest.mark.parametrize(
    ("dying", "faces", "state"),
    [
        (False, [], "fallen"),
        (False, [20], "unconscious"),
        (False, [1], "dead"),
        (True, [1], "dying"),
        (True, [1, 20], "dying_awake"),
    ],
)
def test_the_fallen_arrive_as_they_left(cast, dying, faces, state):
    cast.set_options(dying=dying)
    wounds.record_damage(cast.gm, cast.character, 9)
    for face in faces:
        if waiting_save(cast.character):
            make_death_save(cast.gm, cast.character, face)
        else:
            try_waking(cast.gm, cast.character.uid, faces=[face])
    upload = upload_character(cast.other, download(cast.owner, cast.character).content)
    vitals = cast.fresh(approve_upload(cast.gm, upload.pk)).vitals
    assert (vitals.life, vitals.state) == (-2, state)


def test_an_upload_is_no_character_and_no_house_rule_until_it_is_approved(cast):
    url = reverse("characters:upload", args=[cast.campaign.pk])
    reply = client_of(cast.other).post(url, {"file": attached(character_file(**EVERYTHING))}, follow=True)
    assert "awaits the GM's approval" in text_of(reply)
    assert (Character.objects.count(), cast.campaign.house_rules.count()) == (1, 0)
    for who, sees in ((cast.gm, True), (cast.other, True), (cast.owner, False), (cast.spectator, False)):
        for page in (cast.campaign, Upload.objects.get()):
            assert ("Vigdis" in text_of(client_of(who).get(page.get_absolute_url()))) == sees


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"{", "not valid JSON"),
        (character_file(points_received=1), "cost 2 FP"),
        (character_file(points_received=5001), "at most 5000"),
        (character_file(gear=[{"name": "Kotte"}] * 300), "gear: may have at most 300"),
        (character_file(portrait="AAAA"), "portrait: The picture cannot be read"),
        (
            character_file(
                weapons=["flail"], house_rules={"weapons": {"flail": FLAIL | {"name": {"en": "", "sv": ""}}}}
            ),
            "flail: A name must",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_what_is_wrong_and_changes_nothing(cast, content, cause):
    entries = LogEntry.objects.unfiltered().count()
    url = reverse("characters:upload", args=[cast.campaign.pk])
    reply = client_of(cast.other).post(url, {"file": attached(content)})
    assert (reply.status_code, cause in text_of(reply)) == (422, True)
    assert (Upload.objects.count(), LogEntry.objects.unfiltered().count()) == (0, entries)


def test_the_gm_is_shown_points_coins_dice_and_gifts(cast):
    page = review(cast, **EVERYTHING, luck=7)
    for claim in (
        "14 FP, of which 7 unspent",
        "anyone in the party has received is 6",
        "12 gp 3 sp 4 cp, and gear with a list price of 18 gp",
        "4 (sum 4; on average 3.5)",
        "paid 0 of 1 FP",
        "Rage: only a GM can give it",
        "Träben: Speed",
        "Tröskaren +1 (Flail)",
        "Will +2",
        "Damage: 2d4",
        "hero points, which are switched off",
        "its prerequisites are not met",
        "can still choose: 3",
        "luck",
    ):
        assert claim in page


def test_the_gm_is_shown_where_the_file_departs_from_the_campaigns_options(cast):
    page = review(
        cast,
        attributes=BJORNULF | {"strength": 4},
        attribute_sum=9,
        improvements=[{"key": "attribute", "target": "strength"}],
        options={"attribute_cap": False},
    )
    assert "sum to +9. In this campaign the sum is +3" in page
    assert "Strength is +5" in page
    assert "It follows the campaign's options" not in page
    assert "It follows the campaign's options" in review(cast)


def test_a_files_own_figures_never_replace_the_campaigns(cast):
    rules = {"armour": {"leather": {"bonus": 9}}, "improvements": {"defence": {"price": 0}}}
    page = review(cast, house_rules=rules)
    assert "Defence: +9 in the file, +2 here" in page
    assert "22 → 15" in page
    assert "Defence: paid 0 of 1 FP" in page
    assert arrived(cast, house_rules=rules).sheet.defence["normal"].total == 15
    assert not cast.campaign.house_rules.exists()


def test_a_house_action_arrives_with_the_feat_and_the_spell_that_raise_it(cast):
    def named(name, **fields):
        return {"name": {"en": name, "sv": name}, **fields}

    gills = named("Gills", grade=1, spell=True, bonuses=[{"number": "action.swim", "amount": 4}])
    file = {
        "improvements": [{"key": "feat", "target": "otter"}],
        "known_spells": ["gills"],
        "house_rules": {
            "feats": {"otter": named("Otter", bonuses={"action.swim": 3})},
            "effects": {"gills": gills},
            "actions": {"swim": named("Swim", attribute="strength")},
        },
    }
    assert "Swim: +4" in review(cast, **file)
    assert arrived(cast, **file).sheet.actions["swim"].total == 1


def test_only_the_definitions_that_the_character_uses_join_the_campaign(cast):
    arrived(cast, weapons=["flail"], house_rules={"weapons": {"flail": FLAIL, "unused": FLAIL}})
    arrived(cast, weapons=["flail"], house_rules={"weapons": {"flail": FLAIL}})
    assert list(cast.campaign.house_rules.values_list("table", "key")) == [("weapons", "flail")]


@pytest.mark.parametrize(
    ("file", "points"),
    [({}, 5), ({"hero_points": 2}, 2), ({"hero_level": 1}, 0), ({"hero_level": 0, "hero_points": 1}, 6)],
)
def test_hero_points_are_granted_only_for_levels_that_have_had_none(cast, file, points):
    cast.set_options(hero_points=True)
    assert arrived(cast, **file).hero_points == points


def test_the_gm_can_reverse_one_improvement_that_came_with_the_file(cast):
    character = arrived(cast)
    undo_entry(cast.gm, character, character.bought[-1].entry_id)
    character = cast.fresh(character)
    assert (character.sheet.defence["normal"].total, character.build.points_unspent) == (14, 7)


def test_a_long_career_leaves_the_ledger_whole(cast):
    character = arrived(cast, points_received=130, improvements=[{"key": "life"}] * 120)
    assert character.ledger.filter(currency="improvement").last().balance_after == 10
    assert read(download(cast.gm, character).content).sheet.life.total == character.vitals.life == 126


def test_a_declined_file_shows_the_reason_until_its_uploader_removes_it(cast):
    upload = upload_character(cast.other, character_file())
    decline_upload(cast.gm, upload.pk, "För många FP")
    assert "För många FP" in text_of(client_of(cast.other).get(upload.get_absolute_url()))
    with pytest.raises(Refused, match="no longer waits"):
        approve_upload(cast.gm, upload.pk)
    with pytest.raises(PermissionDenied):
        withdraw_upload(cast.owner, upload.pk)
    withdraw_upload(cast.other, upload.pk)
    assert not Upload.objects.exists()


def test_one_who_has_become_a_spectator_leaves_the_character_to_the_gm(cast):
    upload = upload_character(cast.other, character_file())
    cast.campaign.members.filter(pk=cast.other.pk).update(role=Role.SPECTATOR)
    assert approve_upload(cast.gm, upload.pk).owner is None


def test_a_player_cannot_pile_up_files(cast):
    for _ in range(MAX_WAITING):
        upload_character(cast.other, character_file())
    with pytest.raises(Refused, match="Remove one first"):
        upload_character(cast.other, character_file())


@pytest.mark.django_db(transaction=True)
def test_two_approvals_at_once_make_one_character():
    cast = Cast()
    upload = upload_character(cast.other, character_file())
    results = at_once(*[lambda: approve_upload(cast.gm, upload.pk)] * 2)
    assert {type(result) for result in results} == {Character, Refused}
    assert Character.objects.filter(name="Vigdis").count() == 1


def test_the_printed_sheet_has_what_play_needs_and_the_blank_one_has_no_numbers(cast):
    character = arrived(cast, **EVERYTHING)
    page = text_of(client_of(cast.other).get(reverse("characters:print", args=[character.pk])))
    for part in (
        "<span>Defence</span><b>14</b>",
        "2d4−1",
        "Kotte ×12",
        "Sleep",
        "Rage",
        "Träben",
        "Född i Norr",
    ):
        assert part in page
    blank = text_of(client_of(cast.other).get(reverse("characters:blank_sheet", args=[cast.campaign.pk])))
    assert blank.count("<b>") == blank.count("<b></b>") > 40
