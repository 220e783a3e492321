import pytest

from rules.monsters import terms
from rules.monsters.bestiary import bestiary
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet
from rules.monsters.fit import check
from rules.monsters.worth import worth_of
from rules.tables.book import BOOK

OURS = [entry.block for entry in bestiary().values() if not entry.from_book]


def sheet(key):
    return MonsterSheet(bestiary()[key].block)


@pytest.mark.parametrize("key", bestiary())
def test_every_entry_is_legal_playable_and_in_both_languages(key):
    block = bestiary()[key].block
    check(block, BOOK)
    monster = sheet(key)
    assert monster.routines
    assert all(attack.trained for attack in monster.attacks)
    assert not monster.armour_penalty.amount
    assert not monster.idle_shield
    assert all(BOOK.effects[spell].grade <= monster.casting.grade.total for spell in block.spells)
    for text in block.description, block.motive, *(trait.description for trait in block.traits):
        assert "" != text.en != text.sv != ""
    assert StatBlock.model_validate(block.model_dump(mode="json")) == block


def test_the_vatte_has_the_books_figures():
    vatte = sheet("vatte")
    assert (vatte.speed.total, vatte.block.hit_dice, str(vatte.routines[0][0].damage)) == (9, "1t8", "1t6")
    assert [sheet(key).combat_value.total for key in ("vatte", "vatte_champion")] == [3, 5]
    assert sheet("vatte_shaman").casting.effect_points.total == 5
    assert sheet("illvatte").block.hit_dice == "4t8"


def test_the_gelatinkub_has_the_books_figures():
    cube = sheet("gelatinkub")
    ((arm,),) = cube.routines
    assert (cube.block.hit_dice, cube.defence["normal"].total, cube.speed.total) == ("4t8", 12, 6)
    assert (arm.bonus.total, str(arm.damage), arm.riders) == (4, "2t4", ("paralysis",))
    assert (cube.block.paralysis.dc, cube.block.paralysis.minutes) == (12, 10)


def test_our_own_creatures_span_the_levels_and_use_every_ability():
    levels = {worth_of(block).level for block in OURS}
    assert len(OURS) >= 25
    assert {0, 1, 2, 3, 4, 5, 6, 8, 10} <= levels
    for field in StatBlock.model_fields.keys() - {"weapon_riders"}:
        assert any(getattr(block, field) for block in OURS), field
    assert {block.breath.shape for block in OURS if block.breath} == set(terms.BREATH_SHAPES)
    assert {rider for block in OURS for a in block.attacks for rider in a.riders} == set(terms.RIDERS)
    assert {way for block in OURS for way in block.speeds} == set(terms.MOVEMENTS)
