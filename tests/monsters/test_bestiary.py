import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.actions.campaigns import create_campaign
from campaign.actions.house_rules import add_entry
from campaign.models import Member, Role
from monsters.actions import bestiary, conversions, encounters
from rules.text import Refused, Text
from tests.cast import client_of, text_of
from tests.monsters.foes import block, conversion, monster, texts, url

NAMES = "li a > span:first-child b"


def found(cast, half, **query):
    return texts(client_of(cast.gm).get(url(cast, "bestiary"), query), f"#{half} {NAMES}")


def test_names_sort_as_in_swedish(cast):
    for name in "Örn", "Åke", "Zloss", "Ärla":
        monster(cast, name)
    assert found(cast, "own") == ["Zloss", "Åke", "Ärla", "Örn"]
    cast.gm.user.language = "sv"
    cast.gm.user.save()
    assert found(cast, "included", q="vä") == [
        "Illvätte",
        "Runväktare",
        "Vätte",
        "Vättekämpe",
        "Vätteschaman",
    ]


def test_search_ignores_case_and_language_and_takes_signs_literally(cast):
    monster(cast, "Grå vätte")
    assert found(cast, "own", q="VÄTTE grå") == ["Grå vätte"]
    assert found(cast, "included", q="ILLVÄTTE") == ["Hobgoblin"]
    assert found(cast, "own", q="%") == []


def test_filters_by_kind_and_level_and_orders_by_strength(cast):
    for name, kind, points in ("A", "beast", 23), ("B", "beast", 12), ("C", "undead", 12), ("D", "beast", 24):
        monster(cast, name, kind=kind, attributes={"charisma": 3}, improvements={"defence": points})
    assert found(cast, "own", kind="beast", levels="2-3", order="points") == ["B", "A"]
    assert found(cast, "included", kind="dragon", levels="7-10") == ["Dragon"]
    assert len(found(cast, "own", kind="nonsense", page="x")) == 4


def test_a_removed_monster_can_be_restored(cast):
    wolf = monster(cast)
    bestiary.set_removed(cast.gm, wolf.pk, True)
    assert (found(cast, "own"), found(cast, "own", removed="on")) == ([], ["Skuggvarg"])
    with pytest.raises(Refused, match="not in the bestiary"):
        encounters.add_monsters(cast.gm, None, str(wolf.pk), 1)
    bestiary.set_removed(cast.gm, wolf.pk, False)
    assert found(cast, "own") == ["Skuggvarg"]


def test_nothing_that_a_gm_prepares_moves_a_players_revision_or_reaches_their_pages(cast):
    cast.campaign.refresh_from_db()
    before = cast.campaign.public_revision
    wolf = monster(cast, "Hemlis")
    bestiary.change_monster(cast.gm, wolf.pk, 1, block("Hemlis II"))
    ambush = encounters.add_monsters(cast.gm, None, str(wolf.pk), 2)
    npc = encounters.create_npc(cast.gm, "troll", "Hemlisa")
    encounters.add_npc(cast.gm, ambush.pk, npc.pk)
    encounters.change_individual(cast.gm, npc.pk, name="Hemlisa", life=3, notes="Hemlis")
    encounters.take_out(cast.gm, ambush.pk, npc.pk)
    conversions.finish_conversion(cast.gm, conversion(cast).pk)
    cast.campaign.refresh_from_db()
    assert cast.campaign.public_revision == before
    assert not cast.campaign.log.unfiltered().filter(secret=False, text_en__contains="Hemlis").exists()
    assert "Hemlis" not in text_of(client_of(cast.owner).get(cast.campaign.get_absolute_url()))
    assert client_of(cast.owner).get(f"/characters/{npc.pk}/").status_code == 404


def test_players_get_what_was_revealed_and_no_later_edit(cast):
    wolf = monster(cast, motive=Text.same("Hemlis"), description=Text.same("<b>Grå</b>"))
    client_of(cast.gm).post(url(cast, "reveal", wolf.pk), {"name": "En skugga", "description": "<b>Grå</b>"})
    bestiary.change_monster(cast.gm, wolf.pk, 1, block(description=Text.same("Hemlis")))
    page = client_of(cast.spectator).get(cast.campaign.get_absolute_url())
    assert texts(page, "#revealed h3, #revealed p") == ["En skugga", "<b>Grå</b>"]
    assert "Hemlis" not in text_of(page)
    assert "Skuggvarg" not in text_of(page)
    bestiary.conceal(cast.gm, str(wolf.pk))
    assert "En skugga" not in text_of(client_of(cast.spectator).get(cast.campaign.get_absolute_url()))


def test_a_copy_names_the_house_rules_that_its_new_campaign_lacks(cast):
    add_entry(cast.gm, "feats", {"name": Text.same("Yla")})
    wolf = monster(cast, improvements={"feat:house_yla": 1, "defence": 2})
    there = create_campaign(cast.gm.user, "Silverön").members.get()
    entry = bestiary.copy_monsters(there, cast.gm, [wolf.pk])
    copy = there.campaign.monsters.get()
    assert copy.block.improvements == {"defence": 2}
    assert "feat:house_yla" in copy.remarks[0].message.en
    assert "left out" in entry.text.en


def test_copying_takes_a_gm_of_both_campaigns(cast):
    wolf = monster(cast)
    theirs = create_campaign(cast.owner.user, "Annas").members.get()
    with pytest.raises(Http404):
        bestiary.copy_monsters(theirs, cast.owner, [wolf.pk])
    guest = Member.objects.create(campaign=theirs.campaign, user=cast.gm.user, role=Role.PLAYER)
    with pytest.raises(PermissionDenied):
        bestiary.copy_monsters(guest, cast.gm, [wolf.pk])


def test_another_campaigns_things_do_not_exist(cast):
    ambush, npc = (
        encounters.add_monsters(cast.gm, None, "vatte", 1),
        encounters.create_npc(cast.gm, "troll", "B"),
    )
    mine = create_campaign(cast.outsider, "Ulfs")
    for path in (
        f"entries/{monster(cast).pk}",
        f"encounters/{ambush.pk}",
        f"individuals/{npc.pk}",
        f"conversions/{conversion(cast).pk}",
        f"entries/{10**30}",
    ):
        assert client_of(cast.outsider).get(f"/campaigns/{mine.pk}/monsters/{path}/").status_code == 404


def test_a_monster_outlives_a_house_rule_that_it_used(cast):
    add_entry(cast.gm, "feats", {"name": Text.same("Yla")})
    wolf = monster(cast, improvements={"feat:house_yla": 1})
    cast.campaign.house_rules.all().delete()
    cast.campaign.note_changed_house_rules()
    assert client_of(cast.gm).get(wolf.get_absolute_url()).status_code == 200
