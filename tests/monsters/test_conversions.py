import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from monsters.actions import bestiary, conversions
from monsters.conversion import MAX_BYTES, convert
from monsters.from_conversion import adopt
from rules.monsters.creature import MonsterSheet
from rules.monsters.worth import worth_of
from rules.text import Refused
from tests.cast import client_of, text_of
from tests.monsters import foes
from tests.monsters.foes import MOSS_BRUTE, as_sent, conversion, spreadsheet, texts, url


def saved(cast):
    return sorted(cast.campaign.monsters.filter(conversion=None).values_list("name_en", flat=True))


def test_a_converted_monster_plays_with_the_sources_numbers():
    block, remarks = adopt(convert(MOSS_BRUTE)[0])
    sheet = MonsterSheet(block)
    assert [number.total for number in sheet.defence.values()] == [16, 10, 14]
    assert (sheet.life.total, sheet.initiative.total, sheet.saves["fortitude"].total) == (26, 1, 6)
    assert (block.kind, block.speeds, block.attributes["intelligence"]) == (
        "giant",
        {"foot": 9, "swim": 4.5},
        None,
    )
    assert [[(s.name.en, s.use, s.bonus.total) for s in routine] for routine in sheet.routines] == [
        [("Club", "melee", 9), ("Club", "melee", 4)],
        [("Rock", "missile", 6)],
    ]
    assert {"saves.will", "abilities"} <= {remark.field for remark in remarks}


def test_a_figure_past_the_limits_is_named_and_the_rest_is_kept():
    block, remarks = adopt(convert(MOSS_BRUTE.replace("Str 19", "Str 400").replace("+9/+4", "+120"))[0])
    assert {"attributes.strength", "attacks"} <= {remark.field for remark in remarks}
    assert (block.stated["life"], block.attacks[0].damage) == (26, "1t8+4")


def test_an_unreadable_field_is_named_the_rest_is_offered_and_nothing_is_saved_until_chosen(cast):
    client = client_of(cast.gm)
    preview = client.post(url(cast, "convert"), {"text": MOSS_BRUTE}, follow=True)
    assert [line for line in texts(preview, ".remarks li") if line.startswith("Will:")]
    assert "Life 26 · Defence 16" in texts(preview, ".drafts small")[0]
    assert (saved(cast), texts(client.get(url(cast, "bestiary")), "#own")) == ([], [])

    draft = cast.campaign.monsters.get()
    builder = client.get(url(cast, "edit", draft.pk))
    assert texts(builder, ".remarked:has([name=stated-save-will]) .remarks")
    client.post(url(cast, "edit", draft.pk), as_sent(builder, ".builder") | {"stated-save-will": 3})
    assert saved(cast) == []

    client.post(url(cast, "choose", draft.conversion_id), {"then": "save"})
    kept = cast.campaign.monsters.get(conversion=None)
    assert (kept.block.stated["save.will"], kept.block.stated["life"], kept.remarks) == (3, 26, [])
    assert "Will plenty" in kept.original


def test_only_the_ticked_are_saved_and_namesakes_start_unticked(cast):
    foes.monster(cast, "Ek")
    batch = conversion(cast, spreadsheet("Ek", "Al", "Alm", "Tall"))
    client_of(cast.gm).post(url(cast, "choose", batch.pk) + "?q=alm", {"then": "none"})
    conversions.finish_conversion(cast.gm, batch.pk)
    assert saved(cast) == ["Al", "Ek", "Tall"]
    assert (cast.campaign.monsters.count(), cast.campaign.conversions.count()) == (3, 0)


def test_saving_twice_or_saving_nothing_loses_nothing(cast):
    batch, client = conversion(cast), client_of(cast.gm)
    choose, draft = url(cast, "choose", batch.pk), batch.drafts.get().pk
    assert "Tick at least one" in text_of(client.post(choose, {"then": "save", "shown": draft}))
    sent = {"then": "save", "shown": draft, "kept": draft, "token": "once"}
    assert [client.post(choose, sent).url for _ in range(2)] == [url(cast, "bestiary")] * 2
    assert saved(cast) == ["Moss Brute"]


def test_a_conversion_that_does_not_fit_writes_nothing(cast, monkeypatch):
    monkeypatch.setattr(bestiary, "MAX_MONSTERS", 2)
    with pytest.raises(Refused, match="at most 2 monsters"):
        conversion(cast, spreadsheet("Ek", "Al", "Alm"))
    assert not cast.campaign.conversions.exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"Dear diary", "No monster was found"), (b"", "empty"), (b" " * (MAX_BYTES + 1), "larger than 10 MB")],
    ids=["prose", "empty", "large"],
)
def test_a_bad_file_gets_its_cause(cast, content, message):
    reply = client_of(cast.gm).post(url(cast, "convert"), {"file": SimpleUploadedFile("a.txt", content)})
    assert (reply.status_code, cast.campaign.conversions.count()) == (422, 0)
    assert message in text_of(reply)


def test_the_template_converts_as_it_is(cast):
    client = client_of(cast.gm)
    file = SimpleUploadedFile("a.csv", client.get(url(cast, "template")).content)
    assert len(texts(client.post(url(cast, "convert"), {"file": file}, follow=True), ".drafts > li")) == 1


def test_a_large_conversion_is_previewed_a_page_at_a_time_in_the_same_few_queries(cast):
    client, counts = client_of(cast.gm), []
    for size in 2, 120:
        batch = conversion(cast, spreadsheet(*(f"Padda {n}" for n in range(size))))
        with CaptureQueriesContext(connection) as queries:
            page = client.get(batch.get_absolute_url(), {"page": 3})
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert texts(page, ".drafts .choice b") == [f"Padda {n}" for n in range(100, 120)]


def pasted_rule(cast, table, text):
    client = client_of(cast.gm)
    review = client.post(url(cast, "paste_rule"), {"table": table, "text": text})
    assert not cast.campaign.house_rules.exists()
    client.post(url(cast, f"save_{table}"), as_sent(review, "main form"))
    cast.campaign.refresh_from_db()
    return cast.campaign.book.table(table)[cast.campaign.house_rules.get().key]


def test_a_pasted_spell_becomes_a_house_effect(cast):
    effect = pasted_rule(cast, "effects", foes.EMBER_FAN)
    assert (effect.name.en, effect.grade, effect.spell, effect.miracle) == ("Ember Fan", 2, True, True)
    assert (effect.range.at(4), effect.duration.at(4), effect.save, effect.save_halves) == (
        42,
        40,
        "reflex",
        True,
    )


def test_a_pasted_ball_of_fire_has_its_dice_its_area_and_its_save(cast):
    effect = pasted_rule(
        cast,
        "effects",
        """Cinder Burst
Evocation [Fire]
Level: Sor/Wiz 3
Range: Long (400 ft. + 40 ft./level)
Area: 20-ft.-radius spread
Duration: Instantaneous
Saving Throw: Reflex half
Cinders fill the air and deal 1d6 points of fire damage per caster level (maximum 10d6)
to all within the area.""",
    )
    assert [str(effect.damage.at(level)) for level in (5, 12)] == ["5t6", "10t6"]
    assert (effect.targets, effect.shape, effect.radius, effect.tags) == ("several", "disc", 6, ("fire",))
    assert (effect.save, effect.save_halves) == ("reflex", True)


def test_a_pasted_feat_becomes_a_house_feat(cast):
    feat = pasted_rule(cast, "feats", foes.SHOULDER_CHARGE)
    assert (feat.name.en, feat.needs_attributes, feat.needs_combat_value) == (
        "Shoulder Charge",
        {"strength": 2},
        2,
    )
    assert feat.description.en.endswith("Prerequisites: Run")


def test_a_pasted_feat_cannot_take_the_name_of_one_that_exists(cast):
    reply = client_of(cast.gm).post(url(cast, "save_feats"), {"name": "dodge"})
    assert "Dodge already exists" in text_of(reply)
    assert not cast.campaign.house_rules.exists()


def test_text_that_is_no_spell_is_refused_and_kept(cast):
    reply = client_of(cast.gm).post(url(cast, "paste_rule"), {"table": "effects", "text": "Dear diary"})
    assert "No spell was found" in text_of(reply)
    assert "Dear diary" in text_of(reply)


@settings(max_examples=60)
@given(st.randoms(use_true_random=True))
def test_whatever_figures_a_source_has_it_becomes_a_playable_monster(random):
    def odd(number):
        return random.choice(["0", "100", "999", "12345", "9" * 12, *[number[0]] * 15])

    for converted in convert(re.sub(r"\d+", odd, MOSS_BRUTE)):
        block, _ = adopt(converted)
        assert block.name.en == "Moss Brute"
        assert worth_of(block).points >= 1
