import csv
import io

import pytest

from monsters.conversion import convert, csv_template
from tests.monsters.conversion.reading import figures, one, refusal, routines, sample, warned

ROWS = list(csv.reader(io.StringIO(sample("skogsfolk.csv"))))
FOLK = [
    ("Skogsrå", (14, 2, (15, 13, 14), (0, 1, 3, 1, 2, 4), (1, 4, 3)), {"foot": 10.5}),
    ("Åke, rövare", (7, 1, (13, 11, 13), (2, 1, 1, -1, -1, 0), (2, 1, -1)), {"foot": 9}),
    ("Öknens jätte", (1200, 12, (20, 8, 20), (10, 6, -1, 0, 0, 0), (14, 3, 4)), {"foot": 12}),
]


def saved(rows, separator=";"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def summary(data):
    return [(monster.name, figures(monster), monster.speed) for monster in convert(data)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_separator_and_encoding_gives_the_same_monsters(separator, encoding):
    assert summary(saved(ROWS, separator).encode(encoding)) == FOLK


def test_titles_empty_rows_capitals_and_swedish_numbers_change_nothing():
    body = [
        [cell.replace(".", ",").replace("-", "−").replace("1200", "1\xa0200") for cell in row]
        for row in ROWS[1:]
    ]
    rows = [
        ["Kvällens fiender"],
        [],
        [f" {title.upper()} " for title in ROWS[0]],
        body[0],
        [""] * 19,
        *body[1:],
    ]
    text = "sep=;\n" + saved([["", *row] for row in rows])
    assert summary(text) == FOLK
    assert [monster.warnings for monster in convert(text)] == [[], [], []]


def test_a_name_in_another_script_does_not_spoil_utf8():
    assert one("Name;HP\n巾砍濒径巾砍濒 👨‍🔬;5".encode()).name == "巾砍濒径巾砍濒 👨‍🔬"


def test_name_bonus_and_damage_columns_make_attacks():
    troll = one("Namn;Liv;Attack;Attackbonus;Skada;Attack 2;Bonus 2;Skada 2\nTroll;9;klo;5;1T4+1;bett;-1;1t6")
    assert routines(troll) == [[(1, "klo", 5, "1t4+1")], [(1, "bett", -1, "1t6")]]


@pytest.mark.parametrize("language", ["sv", "en"])
def test_the_template_suits_its_languages_excel_and_converts_without_warnings(language):
    template = csv_template(language)
    assert template.startswith({"sv": b"\xef\xbb\xbfNamn;", "en": b"\xef\xbb\xbfName,"}[language])
    troll = one(template)
    assert figures(troll) == (19, 2, (15, 11, 14), (3, 2, 1, -1, 0, -2), (5, 2, 1))
    assert (troll.speed, troll.warnings) == ({"foot": 9, "swim": 6}, [])
    assert [(each.count, each.damage, each.ranged) for each in troll.attacks] == [
        (2, "1t4+3", False),
        (1, "1t6+3", True),
    ]


def test_missing_columns_are_null_and_warned_of():
    troll = one("Namn;Livspoäng\nTroll;30")
    assert figures(troll) == (30, None, (None,) * 3, (None,) * 6, (None,) * 3)
    assert (troll.speed, troll.attacks) == (None, None)
    assert len(warned(troll)) == 1 + 3 + 6 + 3 + 2


def test_d20_scores_and_feet_are_converted_and_the_guess_is_told():
    ogre = one("Name,HP,AC,Shield,Strength,Dexterity,Speed\nOgre,29,16,2,21,8,30")
    assert (ogre.attributes["strength"], ogre.attributes["dexterity"], ogre.speed) == (5, -1, {"foot": 9})
    assert ogre.defence["behind"] == 14
    assert {"attributes.strength", "speed"} <= warned(ogre)


@pytest.mark.parametrize("cell", ["många", "1-", "(1)", "1.200", "1,5", "1E+03", "#DIV/0!"])
def test_a_cell_that_is_no_whole_number_is_named_and_never_misread(cell):
    first, *_ = convert(saved([ROWS[0], [*ROWS[1][:2], cell, *ROWS[1][3:]], *ROWS[2:]]))
    assert (first.life, first.combat_value, warned(first)) == (14, None, {"combat_value"})
    assert cell in str(first.warnings[0].message)


def test_unknown_columns_left_over_cells_and_sums_are_reported():
    troll = one("Namn;Liv;Doft\nTroll;30;mossa;12\nSumma;30;")
    told = " ".join(str(warning.message) for warning in troll.warnings)
    assert all(word in told for word in ("Doft", "“12”", "“Summa”"))


def test_an_unclosed_quotation_mark_is_refused_and_swallows_no_rows():
    assert "Row 2" in refusal('Namn;Liv;Försvar\n"Troll;30;15\nOrk;5;13\n')


def test_a_markdown_table_with_a_monster_to_a_row_is_read_as_a_spreadsheet():
    monsters = convert("# Foes\n\n| Name | HP | AC |\n|--|--|--|\n| **Ork** | 5 | 13 |\n| Troll | 30 | 15 |")
    assert [(each.name, each.life) for each in monsters] == [("Ork", 5), ("Troll", 30)]
