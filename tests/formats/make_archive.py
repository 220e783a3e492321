"""Writes this format version's archive and character file, and what they must open as. It is run by name:

    pytest tests/formats/make_archive.py

Once a version is released its files are never written again.
"""

import json
from pathlib import Path

from adventures.actions import loot, mapping, traps
from campaign.change import gm_change
from characters.access import CharacterAccess
from characters.adjustments import actions as adjustments
from characters.advancement.awards import award
from characters.creation.actions import assign, enter_character
from characters.creation.loans import end_loans, lend
from characters.files import portraits
from characters.files.download import portable
from characters.gear.things import identify_thing
from characters.loaders import characters_of
from characters.losses import actions as losses
from characters.models import Currency
from characters.sheet import texts
from characters.vitals import wounds
from characters.vitals.history import record
from exchange.archive.format import VERSION
from home.covers import set_cover
from journal.actions import pins
from journal.actions.pictures import add_picture, remove_picture
from journal.actions.quests import set_quest
from journal.actions.sharing import reveal_page
from journal.actions.writing import create_page
from journal.drafts import Draft, Sharing
from maps.actions import library, marking
from maps.importers.files import read_map
from monsters.actions.bestiary import create_monster, reveal
from monsters.actions.conversions import start_conversion
from monsters.conversion import convert
from rules import character_file
from rules.play.conditions import condition
from rules.play.effect_states import EffectState
from rules.text import Text
from sessions.play import chat, fights, gm_overrides, turns
from sessions.play.table_access import TableAccess
from sessions.play.things import use_thing
from tests.adventures.test_files import STORED, furnished
from tests.adventures.test_files import exported as adventure_file
from tests.adventures.tower import give, line_of, shown_loot
from tests.cast import ASLAUG
from tests.characters.files.uploading import picture
from tests.exchange.archives import demo_gm, exported, file_sheet, sheets_of, unzipped
from tests.maps import files
from tests.monsters.foes import MOSS_BRUTE, block


def play_on(gm):
    """What the demo lacks for every table to have a row."""

    def hero(name):
        return characters_of(gm.campaign).get(name=name)

    warrior, scout, mage, priest = map(hero, ("Aslaug", "Björnulf", "Ärla", "Broder Örjan"))
    portraits.set_portrait(gm, warrior, picture())
    set_cover(gm, picture())
    for label in ("Välsignad", "Stukad fot"):
        adjustments.add_adjustment(gm, warrior, "initiative", 1, label)
    adjustments.end_adjustment(gm, warrior, warrior.adjustments.last().pk)
    losses.drain(gm, scout, "attribute:constitution")
    losses.lapse(gm, priest, losses.BY_PLAYER)
    with gm_change(gm) as changing:
        entry = record(changing, mage, "study", Text("Studied in vain", "Studerade förgäves"))
        mage.failed_studies.create(entry=entry, key="web", day=1)
    gm_overrides.add_condition(gm, [scout.uid], EffectState(Text("Dazzled", "Bländad")))
    gm_overrides.end_condition(gm, scout.uid, scout.ongoing.last().pk)
    gm_overrides.add_condition(
        gm, [warrior.uid], condition("asleep", Text.same(""), None, None, helpless=False)
    )
    gm_overrides.hurt_or_heal(gm, warrior.uid, 1)
    chat.say(gm, "Du hör ditt namn.", to_id=scout.owner_id)

    start_conversion(gm, "anteckningar.txt", convert(MOSS_BRUTE))
    wolf = create_monster(gm, block("Skuggvarg"))
    reveal(gm, str(wolf.pk), Text.same("Skuggan"), Text.same("Två gula ögon."))
    fights.join_fight(gm, fights.Arrivals(ref=str(wolf.pk)))
    draft = Draft(
        "Kartan", "handout", "[[Aslaug]] såg [[Skuggan]] i [[Mörkdalen]].", "Det är en [[Skuggvarg]]."
    )
    page = create_page(gm, draft, Sharing())
    add_picture(gm, page, picture(), "Tornet uppifrån")
    reveal_page(gm, page)
    for title in "Brevet", "Svaret":
        readers = Sharing("chosen", frozenset([scout.owner_id]))
        letter = create_page(gm, Draft(title, "handout", "Kom ensam.", ""), readers)
    reveal_page(gm, letter)

    turns.next_turn(gm, TableAccess(gm).fight.turn_mark(gm))
    wounds.record_damage(gm, scout, hero("Björnulf").vitals.stamina + hero("Björnulf").vitals.life)
    lend(gm, mage, warrior.owner_id)
    with gm_change(gm) as changing:
        end_loans(changing)
    award(gm, [warrior.pk, mage.pk], {Currency.FATE: 1})
    add_picture(gm, page, picture(), "Fel bild")
    remove_picture(gm, page, page.pictures.last().pk)
    cellar = library.add_map(gm, read_map(files.saved(files.uvtt(files.picture(side=8)))), "Källaren")
    mapping.bring_party(gm, cellar.pk, (5, 5))
    marking.scribble(gm, cellar.pk, [(3, 3), (6, 6)])
    pins.put_pin(gm, cellar.pk, None, (4, 4), label="Brunnen", page_id=page.pk, leads_to_id=None)
    tower = furnished(gm)
    traps.spring_trap(gm, tower.pit.pk, [priest.uid])
    card = shown_loot(gm, "Dolk +1\nTrollbrygd\n5 gp")
    loot.claim(gm, card.pk, line_of(card).pk, warrior.uid)
    stone = give(gm, priest, "glow_stone")
    identify_thing(gm, stone.thing_id)
    use_thing(gm, priest.uid, stone.pk)
    set_quest(gm, gm.campaign.pages.get(title="Klockan").pk, state="done")
    own = enter_character(gm, "Väpnaren", ASLAUG, {})
    assign(gm, own, gm.pk)
    texts.write_text(gm, own, "notes", "Vet mer än han säger.", texts.version_of(""))
    return hero("Aslaug")


def test_write_the_fixtures(db):
    gm = demo_gm()
    warrior = play_on(gm)
    archive, character = exported(gm), character_file.write(portable(CharacterAccess(gm, warrior)))
    rows = json.loads(unzipped(archive)["manifest.json"])["rows"]
    assert [table for table, count in rows.items() if not count] == [], "Give these a row in play_on."

    def store(name, content, expected):
        folder = Path(__file__).parent / f"v{VERSION}"
        folder.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
        written = json.dumps(expected, ensure_ascii=False, indent=1) + "\n"
        (folder / name).with_suffix(".expected.json").write_text(written, encoding="utf-8")

    store("campaign.zip", archive, sheets_of(gm.campaign))
    store("character.json", character, file_sheet(warrior))


def test_write_the_adventure_file(cast):
    STORED.mkdir(exist_ok=True)
    assert (STORED / "adventure.zip").write_bytes(adventure_file(cast.gm, furnished(cast.gm).adventure))
