"""A character arrives from its file in the state that it left in."""

import json

import pytest
from django.urls import reverse

from campaign.actions.campaigns import create_campaign
from characters.access import CharacterAccess
from characters.files.download import portable
from characters.files.uploads import approve_upload, upload_character
from characters.loaders import characters_of
from characters.losses import actions as losses
from characters.magic import prayers, spells
from characters.vitals import rests, wounds
from rules import character_file
from rules.character.build import Bonus
from rules.character.vitals import Event, Kind, decided, fold
from rules.character_file.wounds import events_for, wounds_of
from rules.magic import casts
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.play import casting, gm_overrides
from tests.cast import client_of, refusal, text_of
from tests.characters.casters import make_mage, make_priest
from tests.characters.files.uploading import character_file as a_file


@pytest.fixture
def other_gm(cast):
    """Of a campaign whose clock shows another day."""
    gm = create_campaign(cast.outsider, "Norra vägen").members.get()
    rests.new_day(gm)
    return gm


def file_of(cast, character):
    return character_file.write(portable(CharacterAccess(cast.owner, cast.fresh(character))))


def arrived(gm, content):
    upload = upload_character(gm, content)
    assert not upload.ignored_keys
    return now(approve_upload(gm, upload.pk))


def now(character):
    character.campaign.refresh_from_db()
    return characters_of(character.campaign).get(pk=character.pk)


def test_an_effect_runs_on_for_the_time_that_it_had_left(cast, other_gm):
    mage = make_mage(cast)
    plain = cast.fresh(mage).sheet.defence["normal"].total
    casting.cast_effect(cast.owner, mage.uid, "shield", [mage.uid], casts.Manner())
    [shield] = cast.fresh(mage).effects
    rests.let_time_pass(cast.gm, shield.rounds - 3)
    shielded = now(mage).sheet.defence["normal"].total

    content = file_of(cast, now(mage))
    twin = arrived(other_gm, content)

    assert twin.sheet.defence["normal"].total == shielded > plain
    assert character_file.read(content).sheet.defence["normal"].total == plain
    rests.let_time_pass(other_gm, 2)
    assert [each.name.en for each in now(twin).effects] == ["Shield"]
    rests.let_time_pass(other_gm, 1)
    assert now(twin).sheet.defence["normal"].total == plain


def test_wounds_are_counted_from_the_life_that_a_condition_gives(cast, other_gm):
    name = Text.same("Björnkraft")
    gm_overrides.add_condition(
        cast.gm, [cast.character.uid], EffectState(name, bonuses=(Bonus("life", 10, name),), helpless=True)
    )
    wounds.record_damage(cast.gm, cast.character, 12)
    upload = upload_character(other_gm, file_of(cast, cast.character))

    review = text_of(client_of(other_gm).get(upload.get_absolute_url()))
    twin = now(approve_upload(other_gm, upload.pk))

    assert [each for each in ("Björnkraft", "+10", "Cannot act", "Badly wounded") if each not in review] == []
    assert (twin.vitals.life, twin.vitals.maximum_life, twin.effects[0].helpless) == (5, 17, True)


def test_the_file_does_not_tell_which_foe_is_dodged(cast):
    dodge = EffectState(Text.same("Undvika"), "dodge", until="fight", other="fiendens-uid", amount=1)
    gm_overrides.add_condition(cast.gm, [cast.character.uid], dodge)
    assert b"fiendens-uid" not in file_of(cast, cast.character)


def test_a_prayer_and_an_unchosen_loss_still_wait(cast, other_gm):
    priest = make_priest(cast)
    prayers.pray(cast.owner, priest, "Regn över åkern")
    losses.drain(cast.gm, priest, losses.BY_PLAYER)

    twin = arrived(other_gm, file_of(cast, priest))

    prayers.grant_prayer(other_gm, twin, twin.prayers.open().get(wish="Regn över åkern").pk, 1)
    losses.choose_loss(other_gm, twin, twin.due_losses.open().get(cause="drain").pk, "turning")
    assert not now(twin).sheet.turning


def test_a_spell_under_study_comes_along_with_todays_failure(cast, other_gm):
    mage = make_mage(cast, ["shield", "light", "magic_missile"])
    entry = spells.provide_spell(cast.gm, mage, "sleep", "Gamla boken")
    mage.failed_studies.create(entry=entry, key="sleep", day=cast.campaign.day)

    twin = arrived(other_gm, file_of(cast, mage))

    page = text_of(client_of(other_gm).get(reverse("table:magic", args=[twin.pk])))
    assert "Gamla boken" in page
    assert "Today's try failed" in page
    rests.new_day(other_gm)
    spells.check_may_study(now(twin), twin.campaign.book.effects["sleep"])


@pytest.mark.parametrize(
    "events",
    [
        [Event(Kind.DAMAGE, 14), Event(Kind.MAXIMUM_LIFE, 6), Event(Kind.MAXIMUM_STAMINA, 2)],
        [Event(Kind.DAMAGE, 14), Event(Kind.MAXIMUM_LIFE, 6), Event(Kind.HEAL, 2)],
        [Event(Kind.DAMAGE, 17), decided(Kind.DYING_SAVE, False), decided(Kind.WAKING_SAVE, False)],
    ],
)
def test_owed_wounds_and_a_failed_waking_are_kept(events):
    def unhurt(life, stamina):
        return fold([Event(Kind.MAXIMUM_LIFE, life), Event(Kind.MAXIMUM_STAMINA, stamina)])

    vitals = fold(events, unhurt(10, 5))
    start = unhurt(vitals.maximum_life, vitals.maximum_stamina)

    assert vitals.life_owed or vitals.tried_waking
    assert fold(events_for(wounds_of(vitals), start), start) == vitals


def test_a_bad_effect_is_refused_with_its_place(cast):
    name = {"en": "SeededDice", "sv": "Tur"}
    bonus = {"number": "life", "amount": 9999, "label": name}
    for effect, reason in (
        ({"rounds": 0}, "rounds: must be at least 1"),
        ({"feat": "flight"}, "feat: There is no “flight”"),
        ({"strike": "mycket"}, "strike"),
        ({"bonuses": [bonus | {"number": "luck"}]}, "number: There is no “luck”"),
        ({"bonuses": [bonus] * 11}, "at most 100000 in all"),
    ):
        assert reason in refusal(
            upload_character, cast.owner, a_file(running_effects=[{"name": name} | effect])
        )


def test_a_borrowed_house_feat_brings_its_definition(cast):
    name = {"en": "Nimble", "sv": "Vig"}
    feat = {"name": name, "bonuses": {"initiative": 3}}
    content = a_file(
        house_rules={"feats": {"nimble": feat}}, running_effects=[{"name": name, "feat": "nimble"}]
    )

    twin = arrived(cast.gm, content)

    assert twin.sheet.initiative.total == 2 + 3
    assert "nimble" in json.loads(file_of(cast, twin))["house_rules"]["feats"]
