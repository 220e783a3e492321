"""What a GM's prose is taken to say: cues, hoards, bands, traps and tables."""

import pytest

from rules.gear.hoards import Lot, read_hoard, treasure_of
from rules.gear.things import TROLL_BREW, included_things
from rules.live_text import Cue, cues_in, names_of_tests
from rules.monsters.bands import read_band
from rules.monsters.bestiary import bestiary
from rules.play.traps import TrapRule, read_trap
from rules.random_tables import RandomTable, TableRoller, included_tables
from rules.tables.book import BOOK
from rules.text import Refused, Text
from tests.cast import refusal

THINGS = {each.name.en.casefold(): key for key, each in included_things().items()} | {
    "troll brew": TROLL_BREW
}


def cues(text):
    return dict(cues_in(text, names_of_tests(BOOK), {"Rykten": "table:rumours"}))


@pytest.mark.parametrize(
    ("words", "cue"),
    [
        ("Leta SG 20", Cue("test", "action.search", 20)),
        ("leta (SG 20)", Cue("test", "action.search", 20)),
        ("Reflex DC 14", Cue("test", "save.reflex", 14)),
        ("DC 14 Reflex save", Cue("test", "save.reflex", 14)),
        ("viljeslag mot SG 12", Cue("test", "save.will", 12)),
        ("Search DC15", Cue("test", "action.search", 15)),
        ("2t6", Cue("dice", "2t6")),
        ("1d8+2", Cue("dice", "1t8+2")),
        ("Rykten", Cue("table", "table:rumours")),
    ],
)
def test_a_cue_is_found_as_people_write_it(words, cue):
    assert cues(f"Här: {words}. Sedan inget.") == {words: cue}


@pytest.mark.parametrize("text", ["Rum 12", "SG 20", "ryktena", "Ryktena går", "A2t6", "3.5 m", "Leta länge"])
def test_plain_words_are_no_cue(text):
    assert cues(text) == {}


def rolled(text, face=3):
    copper, finds = read_hoard(text, BOOK, THINGS).rolled(
        lambda dice: round(dice.mean) if not dice.groups else face
    )
    return copper, [(each.quantity, each.key or each.thing or each.name, each.enchantment) for each in finds]


@pytest.mark.parametrize(
    ("text", "copper", "finds"),
    [
        ("2t6 sp", 30, []),
        ("1d6 gp\n\n5 kp", 305, []),
        ("Dolk +1", 0, [(1, "dagger", 1)]),
        ("+2 longsword", 0, [(1, "longsword", 2)]),
        ("- 1t4 x Fackla", 0, [(3, "torch", 0)]),
        ("10 gp, dolk och 2 x Torch", 1000, [(1, "dagger", 0), (2, "torch", 0)]),
        ("NIPPER", 0, [(1, "goblin_bane", 0)]),
        ("En gammal, rostig nyckel", 0, [(1, "En gammal, rostig nyckel", 0)]),
    ],
)
def test_a_hoard_is_read_as_typed(text, copper, finds):
    assert rolled(text) == (copper, finds)


@pytest.mark.parametrize(
    ("line", "count", "name"),
    [
        ("Silverbägare, värd 50 gp", "1", "Silverbägare"),
        ("Silverbägare: värd 50 gp", "1", "Silverbägare"),
        ("Silverbägare, värde: 50 gp", "1", "Silverbägare"),
        ("Silverbägare (värd ca 50 gp)", "1", "Silverbägare"),
        ("2 rubies worth 50 gp each", "2", "rubies"),
        ("2 rubiner, värda 50 gp styck", "2", "rubiner"),
        ("1t4 pärlor (50 gp/st)", "1t4", "pärlor"),
    ],
)
def test_a_valuable_is_no_coins_and_keeps_its_worth(line, count, name):
    hoard = read_hoard(line, BOOK, {})
    assert (hoard.coins, hoard.lots) == ((), (Lot(count=count, name=name, worth=5000),))


@pytest.mark.parametrize(
    "line", ["Rubin, värd 2t6 gp", "Ruby worth d6 gold", "Rubin, värd 50 gp hos juveleraren"]
)
def test_a_worth_that_cannot_be_read_is_refused_and_not_left_in_the_name(line):
    assert refusal(read_hoard, line, BOOK, {})


def test_a_hoard_is_written_so_that_it_reads_the_same():
    hoard = read_hoard("2t6 sp\n12 gp\n1t4 x Torch\nDagger +1\nCup, worth 5 gp\nKey: rusty", BOOK, {})
    for language in "en", "sv":
        lines = [each.in_language(language) for each in hoard.lines(BOOK, {})]
        assert read_hoard("\n".join(lines), BOOK, {}) == hoard


def test_every_monsters_treasure_can_be_rolled_and_every_thing_fits_the_rules():
    rich = [key for key, each in bestiary().items() if treasure_of(each.block, BOOK, THINGS).lines(BOOK, {})]
    assert {"vatte", "troll", "drake"} <= set(rich)
    assert len([each.checked(BOOK) for each in included_things().values()]) >= 20


@pytest.mark.parametrize(
    ("text", "band"),
    [
        ("4 vättar och ett troll", [("vatte", 4), ("troll", 1)]),
        ("Two wolves, a bear", [("wolf", 2), ("bear", 1)]),
        ("två björnar", [("bear", 2)]),
        ("3 x Benrangel", [("skeleton", 3)]),
    ],
)
def test_a_band_is_read_in_either_language(text, band):
    assert list(read_band(text, {})) == band


def test_an_unknown_monster_is_named():
    assert "snarkar" in refusal(read_band, "2 snarkar", {})
    with pytest.raises(Refused) as refused:
        read_band("ett skelett", {})
    assert refused.value.reason.sv.endswith("Menade du Benrangel?")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("Pil. Leta SG 18, 1t8, Reflex SG 12", {"find_dc": 18, "damage": "1t8", "dc": 12}),
        (
            "Pil, 3t6 i eldskada, Reflex SG 14 halverar",
            {"damage": "3t6", "deals": "fire", "dc": 14, "half_on_save": True},
        ),
        (
            "Pil: DC 13 Fortitude save or 1d6 poison damage",
            {"damage": "1t6", "deals": "poison", "dc": 13, "by_fortitude": True},
        ),
        ("Pil. 1t4. Den luktar gift.", {"damage": "1t4"}),
    ],
)
def test_a_trap_is_read_from_a_line(line, rule):
    assert read_trap(line, BOOK) == ("Pil", TrapRule(**rule))


@pytest.mark.parametrize("line", ["Pil. 1t6, och sedan 2t6", "Runa. Vilja SG 12 eller 1t6"])
def test_a_trap_that_says_more_than_one_can_do_is_not_read_in_part(line):
    assert "one roll of damage" in refusal(read_trap, line, BOOK)


def roll_on(table, *faces):
    left = list(faces)
    return TableRoller(lambda _dice: left.pop(0)).roll(table)


def test_a_first_column_of_numbers_says_what_gives_each_row():
    table = RandomTable.of_rows(
        Text.same("Väder"), "2t6", [["2–4", "Regn"], ["5-9", "Mulet"], ["10+", "Sol"]]
    )
    assert str(table.dice) == "2t6"
    assert [roll_on(table, total).sv for total in (2, 4, 5, 9, 10, 12)] == [
        *["Regn"] * 2,
        *["Mulet"] * 2,
        *["Sol"] * 2,
    ]


def test_an_entrys_dice_are_rolled_once_for_both_languages():
    table = RandomTable.even(Text.same("Möten"), [Text("1d4 wolves", "1t4 vargar")])
    assert roll_on(table, 1, 3) == Text("3 wolves", "3 vargar")


def test_a_table_that_names_itself_is_refused():
    table = RandomTable.even(Text.same("Evig"), [Text.same("[[self]]")])
    assert "name itself" in refusal(TableRoller(lambda _dice: 1, lambda _key: table).roll, table)


def test_every_entry_of_the_games_tables_comes_out_whole_in_both_languages():
    for key, table in included_tables().items():
        for face in range(1, len(table.entries) + 1):
            text = roll_on(table, face, *[1] * 20)
            assert text.en, key
            assert text.sv, key
            assert "[[" not in text.en + text.sv, key


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("DC 15 Wisdom (Perception) check", "action.spot"),
        ("DC 15 Dexterity saving throw", "save.reflex"),
        ("Constitution save DC 15", "save.fortitude"),
        ("DC 15 Dexterity check", "attribute.dexterity"),
    ],
)
def test_a_test_of_the_fifth_edition_asks_for_its_counterpart(words, key):
    assert list(cues_in(f"It takes a {words}.", names_of_tests(BOOK), {})) == [(words, Cue("test", key, 15))]
