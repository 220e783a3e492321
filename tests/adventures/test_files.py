"""An adventure from Markdown, from a One Page Dungeon, and through its own file."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.urls import reverse

from adventures.actions import mapping, running, stocking, traps
from adventures.models import Spot
from campaign.actions.campaigns import create_campaign
from characters.gear import things
from exchange.adventure_file.reading import import_adventure
from exchange.adventure_file.writing import export_adventure
from journal.actions.pictures import add_picture
from journal.actions.quests import set_quest
from journal.actions.writing import create_page
from journal.drafts import Draft, Sharing
from maps.actions import library
from maps.importers.files import read_map
from monsters.actions import bestiary, encounters
from rules.play.traps import TrapRule
from tests.adventures.tower import TEXT, Tower, thing
from tests.cast import refusal
from tests.journal.desk import Desk, photo
from tests.maps import files
from tests.monsters.foes import block
from tests.sessions.steps import page

STORED = Path(__file__).parents[1] / "formats/adventure_v1"


def brought(gm, content, name="Fil"):
    return import_adventure(gm, BytesIO(content), name)


def outline(adventure):
    return [(each.page.title, each.page.text, each.page.gm_text) for each in adventure.places.all()]


def exported(gm, adventure):
    export_adventure(gm, adventure.pk, file := BytesIO())
    return file.getvalue()


def document_in(content):
    return json.loads(ZipFile(BytesIO(content)).read("adventure.json"))


def another_gm(cast):
    return create_campaign(cast.outsider, "En annan").members.get()


def furnished(gm):
    """With one of all that a file can hold."""
    tower = Tower(gm)
    bestiary.create_monster(gm, block("Skuggvarg"))
    things.create_thing(
        gm, thing("Ormtand", "Krokig dolk", table="weapons", key="dagger", curse="Den biter.")
    )
    stocking.add_encounter(gm, tower.cellar.pk, monsters="Skuggvarg")
    stocking.put_hoard(gm, tower.cellar.pk, None, "Gömman", "Ormtand\nTrollbrygd")
    stocking.add_handout(gm, tower.hall.pk, title="Brevet", text="Kom ensam.")
    create_page(gm, Draft("Tornljud", "table", "- Kraxande\n- Steg"), Sharing("gm"))
    set_quest(gm, create_page(gm, Draft("Klockan", "quest"), Sharing("gm")).pk, reward=3)
    encounters.create_npc(gm, "villager", "Klockaren")
    create_page(gm, Draft("Orelaterat", text="Hör inte hit."), Sharing("gm"))
    add_picture(gm, tower.adventure.page, photo(), "tornet.webp")
    desk = Desk(type("Cast", (), {"gm": gm}))
    desk.edit(tower.adventure.page, gm_text="[[Klockan]], [[Klockaren]] och Tornljud. ![[tornet.webp]]")
    cave = library.add_map(gm, read_map(files.saved(files.uvtt(files.picture(side=8)))), "Grottan")
    mapping.put_spot(gm, cave.pk, (5, 5), place_id=tower.hall.pk)
    mapping.put_spot(gm, cave.pk, (8, 5), trap_id=tower.pit.pk)
    return tower


def test_headings_become_places_and_labelled_lines_what_they_hold(cast):
    tower = Tower(cast.gm)
    assert (str(tower.adventure), tower.adventure.page.gm_text) == (
        "Korptornet",
        "Vättarna har stulit kyrkklockan.",
    )
    assert outline(tower.adventure)[1] == (
        "Vakthallen",
        "Fyra pelare bär upp ett sotigt valv.",
        "Vid larm: [[Bakhållet]].",
    )
    assert (tower.pit.name, tower.pit.rule) == ("En fallgrop", TrapRule(find_dc=15, metres=6))
    assert [each.ref for each in tower.ambush.individuals.all()] == ["vatte", "vatte"]
    assert [(each.key, each.count, each.enchantment) for each in tower.chest.contents.lots] == [
        ("dagger", "1", 1),
        ("torch", "2", 0),
    ]
    assert set(cast.campaign.pages.values_list("audience", flat=True)) == {"gm"}


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("## ", "### ").replace("# Korp", "## Korp").encode(),
        TEXT.replace("## Porten", "## 1. Porten ##").replace("## Källaren", "Källaren\n---").encode(),
        TEXT.replace("Drabbning (Bakhållet):", "- **Encounter (Bakhållet):**").encode(),
    ],
    ids=["windows", "utf-16", "cp1252", "deeper", "numbered", "bold"],
)
def test_markdown_as_people_save_it_gives_the_same_places(cast, content):
    assert outline(brought(cast.gm, content)) == outline(Tower(cast.gm).adventure)


def test_a_line_that_cannot_be_read_stays_in_the_notes(cast):
    made = brought(cast.gm, "## Grottan\nDrabbning: något stort\n```\n## Ingen rubrik\n```".encode())
    assert outline(made) == [("Grottan", "", "Drabbning: något stort\n```\n## Ingen rubrik\n```")]


def test_rooms_under_a_chapter_are_places_of_their_own(cast):
    text = """# Gruvan
## Bakgrund
Den rasade.
## Rummen
### 1. Ingången
> Kallt.
#### Taktik
Vänta.
### 2. Schaktet
> Djupt.

Skatt:
- 2t6 sp
- Dolk

Drabbning: 1t4 vättar
## Avslutning
Hem.
"""
    made = brought(cast.gm, text.encode())
    assert [each[:2] for each in outline(made)] == [
        ("Ingången", "Kallt."),
        ("Schaktet", "Djupt."),
        ("Avslutning", ""),
    ]
    assert [each.key for each in cast.campaign.hoards.get().contents.lots] == ["dagger"]
    assert "Den rasade." in made.page.gm_text
    assert "1t4 vättar: Write how many they are" in made.page.gm_text


def test_a_text_without_headings_is_refused(cast):
    assert "no headings" in refusal(brought, cast.gm, b"Bara text.")


def test_a_one_page_dungeon_comes_with_its_map_and_its_notes(cast):
    made = brought(cast.gm, files.saved(files.one_page()))
    assert (str(made), made.page.gm_text) == ("Gråmunkens håla", "Ingen har kommit ut.")
    assert outline(made) == [("Room 1", "", "En kista med silver.")]
    assert Spot.objects.filter(map=cast.campaign.maps.get()).count() == made.places.count()


def test_a_file_opens_whole_in_another_campaign_and_is_written_the_same_from_there(cast):
    content, gm = exported(cast.gm, furnished(cast.gm).adventure), another_gm(cast)
    written = document_in(content)
    assert {each["title"] for each in written["pages"]} == {"Brevet", "Tornljud", "Klockan"}
    assert [len(written[each]) for each in ("maps", "monsters", "things", "npcs")] == [1, 1, 1, 1]
    assert document_in(exported(gm, brought(gm, content))) == written


def test_nothing_of_how_it_was_played_goes_along(cast):
    tower = furnished(cast.gm)
    before = document_in(exported(cast.gm, tower.adventure))
    running.show_place(cast.gm, tower.gate.pk)
    traps.set_trap_state(cast.gm, tower.pit.pk, "found")
    assert document_in(exported(cast.gm, tower.adventure)) == before


def test_the_stored_file_of_version_one_opens(cast):
    made = brought(cast.gm, (STORED / "adventure.zip").read_bytes())
    assert [each[0] for each in outline(made)] == ["Porten", "Vakthallen", "Källaren"]
    assert [str(each) for each in cast.campaign.magic_things.all()] == ["Ormtand"]
    assert (cast.campaign.maps.get().tiles.exists(), Spot.objects.count()) == (True, 2)


def changed(content, change):
    source, target, written = ZipFile(BytesIO(content)), BytesIO(), document_in(content)
    change(written)
    with ZipFile(target, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, json.dumps(written) if name == "adventure.json" else source.read(name))
    return target.getvalue()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda it: it.update(version=2), "newer Dunkel"),
        (lambda it: it.update(format="annat"), "not an adventure"),
        (lambda it: it["places"][2].update(title=5), "places, entry 3, title"),
        (lambda it: it["places"][2].update(encounters=["borta"]), "borta"),
        (lambda it: it["places"][1]["spot"].update(x=9000), "outside the map"),
        (lambda it: it["places"][2]["hoards"][0]["contents"]["lots"][0].update(key="laser"), "laser"),
        (lambda it: it["encounters"][0]["creatures"][0].update(monster="1"), "encounters, entry 1"),
        (lambda it: it["maps"][0]["tiles"][0].update(file="borta.webp"), "borta.webp"),
    ],
)
def test_a_bad_file_names_its_fault_and_leaves_nothing(cast, change, cause):
    assert cause in refusal(brought, cast.gm, changed((STORED / "adventure.zip").read_bytes(), change))
    campaign = cast.campaign
    held = campaign.pages, campaign.maps, campaign.monsters, campaign.magic_things, campaign.adventures
    assert [each.count() for each in held] == [0] * 5


def test_the_booklet_holds_all_that_a_gm_needs_on_paper(cast):
    address = reverse("adventures:booklet", args=[cast.campaign.pk, furnished(cast.gm).adventure.pk])
    booklet = page(cast.gm, address).css_first("main")
    wanted = "Fyra pelare", "Leta SG 20", "En fallgrop", "Skuggvarg", "Den biter.", "Kom ensam.", "Kraxande"
    assert [each for each in wanted if each not in booklet.text()] == []
    assert "Hör inte hit" not in booklet.text()
