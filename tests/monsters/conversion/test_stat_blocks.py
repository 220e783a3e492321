import re
import textwrap

import pytest

from monsters.conversion import Ability, convert
from tests.monsters.conversion.reading import figures, one, refusal, routines, sample, warned

WIGHT = sample("bog_wight.txt")
WIGHT_FIGURES = (29, 2, (19, 9, 17), (3, None, -1, -1, -3, 2), (1, 0, -2))
KEEPER = sample("toll_keeper.txt")
KEEPER_FIGURES = (63, 5, (21, 10, 19), (5, 4, 1, -2, -2, -1), (11, 2, -1))


def wight_with(label, value):
    return one(re.sub(rf"^{label}: .*$", f"{label}: {value}", WIGHT, flags=re.M))


def as_pdf(text, width):
    lines = [part for line in text.replace("fl", "ﬂ").split("\n") for part in textwrap.wrap(line, width)]
    pages = ("\n".join(lines[start : start + 9]) for start in range(0, len(lines), 9))
    return "\nCHAPTER 2: THE FEN\n114\n\f".join(pages)


def test_a_classic_stat_block_gives_every_figure():
    wight = one(WIGHT)
    assert figures(wight) == WIGHT_FIGURES
    assert (wight.name, wight.size, wight.kind) == ("Bog Wight", "medium", "undead (aquatic)")
    assert (wight.hit_dice, wight.initiative, wight.speed) == ("4t12+3", -1, {"foot": 6, "swim": 12})
    assert routines(wight) == [
        [(1, "Battleaxe", 5, "1t8+3"), (2, "claws", 0, "1t4+1")],
        [(1, "javelin", 1, "1t6+3")],
    ]
    assert [attack.ranged for attack in wight.attacks] == [False, False, True]
    assert wight.feats == ["Power Attack", "Improved Initiative", "Toughness"]
    assert (wight.spell_resistance, wight.caster_level, wight.challenge_rating) == (13, 4, "3")
    assert (wight.treasure, wight.description) == ("Standard", "The peat has tanned it black.")
    assert Ability("Chill", "Its claws numb the living for a round.") in wight.abilities
    assert Ability("Immunity to cold, acid, and poison", "") in wight.abilities
    assert wight.original == WIGHT.strip()
    assert warned(wight) == {"attributes.constitution"}


COPIES = {
    "tabs": lambda text: text.replace(": ", ":\t"),
    "tabs turned to spaces": lambda text: text.replace(": ", ":    "),
    "no colons": lambda text: text.replace(": ", " "),
    "values under labels": lambda text: text.replace(": ", ":\n"),
    "double spaced": lambda text: text.replace("\n", "\r\n\r\n"),
    "bold list": lambda text: re.sub(r"^([\w /]+:)", r"- **\1**", text, flags=re.M),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "capital labels": lambda text: re.sub(r"^[\w /]+:", lambda label: label[0].upper(), text, flags=re.M),
    "minus signs": lambda text: text.replace("–", "−").replace(" ", "\xa0"),
    "one line": lambda text: text.replace("\n", " ", 22),
    "paragraphs": lambda text: re.sub(r"^(.+)$", r"<p>\1</p>", text, flags=re.M),
    "windows bytes": lambda text: text.encode("cp1252"),
    "utf-16 bytes": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("copy", COPIES)
def test_every_way_of_copying_gives_the_same_monster(copy):
    wight = one(COPIES[copy](WIGHT))
    assert (wight.name, figures(wight), wight.speed) == ("Bog Wight", WIGHT_FIGURES, {"foot": 6, "swim": 12})
    assert wight.attacks == one(WIGHT).attacks


@pytest.mark.parametrize("width", range(28, 70, 3))
@pytest.mark.parametrize(
    ("text", "expected"), [(WIGHT, WIGHT_FIGURES), (KEEPER, KEEPER_FIGURES)], ids=["3.5", "PF"]
)
def test_wrapped_lines_ligatures_and_page_furniture_change_nothing(text, expected, width):
    wrapped, clean = one(as_pdf(text, width)), one(text)
    assert figures(wrapped) == expected
    for field in ("name", "attacks", "speed", "feats", "spell_resistance", "caster_level", "treasure"):
        assert getattr(wrapped, field) == getattr(clean, field)


def test_a_pathfinder_stat_block_gives_every_figure():
    keeper = one(KEEPER)
    assert figures(keeper) == KEEPER_FIGURES
    assert (keeper.name, keeper.challenge_rating, keeper.hit_dice) == ("Toll Keeper", "5", "5t8+2t10+30")
    assert routines(keeper) == [
        [(1, "+1 ball and chain", 10, "2t6+6"), (1, "bite", 4, "1t8+2")],
        [(2, "claws", 9, "1t6+5")],
        [(1, "rock", 5, "1t8+7")],
    ]
    assert (keeper.attacks[0].further_bonuses, keeper.attacks[3].ranged) == ((5,), True)
    assert keeper.feats == ["Cleave", "Power Attack", "Toughness"]
    assert (keeper.spell_resistance, keeper.caster_level) == (16, 5)
    assert keeper.description == "It has kept the bridge since before there was a river."
    assert keeper.warnings == []


def test_the_compact_layouts_of_later_books_and_adventures_are_read():
    later = one(
        "FEN RAIDER    CR 2\nAlways CE Medium humanoid (orc)\nInit +1; Senses Listen +5\n"
        "AC 17, touch 11, flat-footed 16\n(+1 Dex, +4 armor, +2 shield)\nhp 21 (2 HD)\n"
        "Fort +5, Ref +1, Will +0\n"
        "Speed 40 ft. (8 squares)\nMelee axe +7 (1d8+4) or\nMelee 2 claws +5 each (1d4+4)\n"
        "Base Atk +2; Grp +6\nAbilities Str 19, Dex 12, Con 14, Int 8, Wis 10, Cha 6"
    )
    short = one(
        "Fen Raider: CR 2; Medium humanoid; HD 2d12+4; hp 21; Init +1; Spd 40 ft.; AC 17 (+1 Dex, +4 armor, "
        "+2 shield), touch 11; Base Atk +2; Atk +7 melee (1d8+4, axe); SV Fort +5, Ref +1, Will +0; "
        "Str 19, Dex 12, Con 14, Int 8, Wis 10, Cha 6."
    )
    for raider in (later, short):
        assert figures(raider) == (21, 2, (17, 11, 15), (4, 2, 1, -1, 0, -2), (5, 1, 0))
        assert (raider.name, routines(raider)[0]) == ("Fen Raider", [(1, "axe", 7, "1t8+4")])
    assert routines(later)[1] == [(2, "claws", 5, "1t4+4")]


def test_monsters_in_one_paste_each_keep_their_own_text():
    wight, keeper, again = convert(f"{WIGHT}\n{KEEPER}\n{WIGHT}")
    assert [figures(each) for each in (wight, keeper, again)] == [
        WIGHT_FIGURES,
        KEEPER_FIGURES,
        WIGHT_FIGURES,
    ]
    assert (wight.original, keeper.original) == (WIGHT.strip(), KEEPER.strip())


def test_a_name_right_after_a_cut_off_block_is_not_taken_for_a_feat():
    first, second = convert(WIGHT[: WIGHT.index("Environment")] + WIGHT)
    assert (first.feats[-1], second.name) == ("Toughness", "Bog Wight")


def test_pipe_tables_give_one_monster_to_a_column():
    scout, elder, leeches = convert(sample("reed_folk.md"))
    assert [each.name for each in (scout, elder, leeches)] == ["Reed Scout", "Reed Elder", "Leech Cloud"]
    assert figures(scout) == (2, 0, (15, 14, 14), (-2, 0, 3, 0, 0, 1), (0, 5, 2))
    assert figures(elder) == (25, 3, (17, 11, 13), (1, 1, 1, 2, 2, 4), (4, 5, 8))
    assert (scout.speed, scout.hit_dice, scout.challenge_rating) == ({"fly": 15}, "1t4", "1/4")
    assert (scout.feats, elder.feats, elder.hit_dice) == (["Dodge"], ["Alertness", "Track"], "2t6+3t8+5")
    assert ([each.name for each in scout.abilities], elder.abilities[0].name) == ([], "Lull")
    assert routines(leeches) == [[(1, "Swarm", None, "1t6")]]
    assert "attacks" in warned(leeches)


def test_the_original_of_a_column_holds_no_other_column_and_converts_alike():
    scout, elder, _ = convert(sample("reed_folk.md"))
    assert "25 hp" not in scout.original
    assert figures(one(elder.original)) == figures(elder)


def test_html_with_misspelt_labels_merged_cells_and_overflowing_rows_is_read():
    dog, hound = convert(sample("cairn_dogs.html"))
    assert (dog.name, figures(dog)) == ("Cairn Dog", (13, 2, (14, 13, 14), (1, 1, 2, -3, 1, -2), (4, 5, 1)))
    assert (hound.name, figures(hound)) == (
        "Barrow Hound",
        (51, 6, (15, 8, 15), (5, 3, -1, -3, 1, -1), (8, 4, 3)),
    )
    assert (hound.initiative, hound.speed, hound.warnings) == (-1, {"foot": 12, "burrow": 3}, [])
    assert dog.description == "They guard the graves of kings."


SIDE_BY_SIDE = (
    "\tMoss Imp\tStone Imp\n\tSmall Fey\tTiny Fey\nHit Dice:\t1d6 (3 hp)\t2d6 (7 hp)\n"
    "Armor Class:\t12 (+1 size, +1 buckler),\ntouch 11, flat-footed 12\t14 (+2 size, +2 Dex), touch 14\n"
    "Base Attack/Grapple:\t+0/-4\t+1/-7\nSaves:\tFort +0, Ref +2, Will +2\tFort +1, Ref +5, Will +3\n"
    "Abilities:\tStr 10, Dex 10, Con 10,\tStr 8, Dex 14, Con 10,\n"
    "\tInt 10, Wis 10, Cha 10\tInt 12, Wis 10, Cha 6"
)
IMPS = [
    (3, 0, (12, 11, 11), (0, 0, 0, 0, 0, 0), (0, 2, 2)),
    (7, 1, (14, 14, 14), (-1, 0, 2, 1, 0, -2), (1, 5, 3)),
]


def test_a_copied_table_with_line_breaks_in_its_cells_keeps_its_columns():
    imps = convert(SIDE_BY_SIDE)
    assert [imp.name for imp in imps] == ["Moss Imp", "Stone Imp"]
    assert [figures(imp) for imp in imps] == IMPS


def test_columns_that_a_pdf_ran_together_are_parted_and_their_names_warned_of():
    imps = convert(SIDE_BY_SIDE[: SIDE_BY_SIDE.index("Abilities")].replace("\t", " "))
    assert [(imp.life, imp.defence["behind"], imp.saves["reflex"]) for imp in imps] == [
        (3, 11, 2),
        (7, 14, 5),
    ]
    assert all("name" in warned(imp) for imp in imps)


def test_a_row_with_a_label_past_recognising_is_known_by_its_values():
    text = SIDE_BY_SIDE.replace("Saves:", "Svs:").replace("Base Attack/Grapple:", "Melee Base:")
    assert [figures(imp) for imp in convert(text)] == IMPS


@pytest.mark.parametrize(
    ("text", "speed", "is_warned"),
    [
        ("30 ft. (6 squares) fly 60 ft.(poor)", {"foot": 9, "fly": 18}, False),
        ("Swim 20 ft. (4 squares)", {"swim": 6}, False),
        ("0 ft.", {"foot": 0}, False),
        ("20 ft., jet 200 ft.", {"foot": 6}, True),
        ("20 ft. or 40 ft. on ice", {"foot": 6}, True),
    ],
)
def test_each_speed_is_read_or_warned_of(text, speed, is_warned):
    wight = wight_with("Speed", text)
    assert (wight.speed, "speed" in warned(wight)) == (speed, is_warned)


def test_a_row_with_too_few_values_is_warned_of():
    _, stone = convert(SIDE_BY_SIDE.replace("\t+1/-7", ""))
    assert "combat_value" in warned(stone)


def test_dragon_tables_give_a_monster_for_each_age():
    young, old = convert(
        "### Peat Dragon\n\n**Challenge Rating:** Very young 3; young 4; old 12\n\nPeat Dragons by Age\n"
        "Age\tSize\tHit Dice (hp)\tStr\tDex\tCon\tInt\tWis\tCha\tBase Attack/Grapple\tAttack\tFort Save\t"
        "Ref Save\tWill Save\tBreath Weapon (DC)\n"
        "Young\tS\t5d12+5 (37)\t15\t10\t13\t8\t11\t8\t+5/+3\t+8\t+5\t+4\t+4\t2d4 (13)\n"
        "Old\tH\t20d12+100 (230)\t29\t10\t21\t14\t15\t14\t+20/+37\t+27\t+17\t+12\t+14\t12d4 (25)\n\n"
        "Peat Dragon Abilities by Age\nAge\tSpeed\tInitiative\tAC\tSpecial Abilities\tCaster Level\tSR\n"
        "Young\t40 ft.\t+0\t15 (+1 size,+4 natural), touch 11, flat-footed 15\tSmoulder\t—\t—\n"
        "Old\t40 ft., fly 150 ft. (poor)\t+0\t28 (–2 size,+20 natural), touch 8, flat-footed 28\t\t7th\t21\n"
    )
    assert (young.name, young.challenge_rating, young.caster_level) == ("Peat Dragon, Young", "4", None)
    assert routines(young) == [[(1, "bite", 8, "1t6+2"), (2, "claws", 3, "1t4+1")]]
    assert figures(old) == (230, 20, (28, 8, 28), (9, 5, 0, 2, 2, 2), (17, 12, 14))
    assert (old.caster_level, old.spell_resistance, old.abilities[0].name) == (7, 21, "Smoulder")
    assert warned(old) == {"attacks"}


@pytest.mark.parametrize(
    ("armour_class", "defence", "warnings"),
    [
        ("16 (+5 chainmail, +1 buckler) touch 10, flat-footed 16", (16, 10, 15), set()),
        ("20 (+5 natural, +5 +3 heavy shield), touch 10", (20, 10, 15), set()),
        ("12 (+2 shield of faith), touch 12", (12, 12, 12), set()),
        ("11 (–8 size, –3 Dex, +12 natural), touch –1, flat-footed 11", (11, -1, 11), set()),
        ("16 (18 vs. evil), touch 10 (+4 armor, +2 shield; +2 deflection vs. evil)", (16, 10, 14), set()),
        ("15 (+5 natural) or 17 (+5 natural, +2 heavy shield), touch 10", (15, 10, 15), {"defence.normal"}),
        ("15 (+2 Dex, +3 natural)", (15, 12, 15), {"defence.touch"}),
        ("15, touch 11, flat-footed 14", (15, 11, 15), {"defence.behind"}),
    ],
)
def test_from_behind_is_armor_class_less_the_shield(armour_class, defence, warnings):
    wight = wight_with("Armor Class", armour_class)
    assert tuple(wight.defence.values()) == defence
    assert warned(wight) - {"attributes.constitution"} == warnings


@pytest.mark.parametrize(
    ("label", "field"),
    [
        ("Hit Dice", "life"),
        ("Initiative", "initiative"),
        ("Speed", "speed"),
        ("Armor Class", "defence.normal"),
        ("Base Attack/Grapple", "combat_value"),
        ("Full Attack", "attacks"),
        ("Saves", "saves.reflex"),
        ("Abilities", "attributes.wisdom"),
        ("Challenge Rating", "challenge_rating"),
    ],
)
def test_an_unreadable_field_is_named_and_the_rest_is_offered(label, field):
    wight = wight_with(label, "smudged ink")
    (warning,) = (each for each in wight.warnings if each.field == field)
    assert "smudged ink" in warning.message.en
    assert "smudged ink" in warning.message.sv
    assert sum(part != right for part, right in zip(figures(wight), WIGHT_FIGURES, strict=True)) <= 1
    assert wight.name == "Bog Wight"


def test_the_rules_of_a_template_are_not_a_monster():
    template = "Bogged\nHit Dice: Change all to d12.\nArmor Class: +2 natural.\nAbilities: Str +4, Dex –2.\n"
    assert "No monster was found" in refusal(template)
    assert figures(one(template + WIGHT)) == WIGHT_FIGURES


@pytest.mark.parametrize("page_break", ["57", "57\nBOG WIGHT", "CHAPTER 2: THE FEN\n57"])
@pytest.mark.parametrize("word", ["touch", "Dex", "Con", "Will"])
def test_a_page_number_before_a_value_is_not_the_value(word, page_break):
    wight = one(WIGHT.replace(f"{word} ", f"{word}\n{page_break}\n", 1))
    assert (figures(wight), warned(wight)) == (WIGHT_FIGURES, {"attributes.constitution"})


@pytest.mark.parametrize("lines", ["57\n{}", "{}\n57"])
def test_of_two_lone_numbers_the_lower_is_the_value_and_a_warning_names_both(lines):
    wight = one(re.sub(r"Cha (\d+)", lambda score: "Cha\n" + lines.format(score[1]), WIGHT, count=1))
    assert figures(wight) == WIGHT_FIGURES
    assert any("57 is taken for a page number" in each.message.en for each in wight.warnings)


@pytest.mark.parametrize(
    ("lines", "name", "warns"),
    [
        ("Wight of the\nBlack Fen", "Wight of the Black Fen", False),
        ("Bog Wight,\nElder", "Bog Wight, Elder", False),
        ("Bog Wight\n(Elder)", "Bog Wight (Elder)", False),
        ("Ancient Bog\nWight", "Wight", True),
        ("UNDEAD\nBog Wight", "Bog Wight", False),
        ("So ends the last entry.\nBog Wight", "Bog Wight", False),
    ],
)
def test_a_name_wrapped_over_two_lines_is_joined_or_warned_of(lines, name, warns):
    wight = one(re.sub("bog wight", lines, WIGHT, count=1, flags=re.I))
    assert (wight.name, "name" in warned(wight)) == (name, warns)


def test_a_wrapped_name_before_a_challenge_rating_is_joined():
    assert one("Warden of the\n" + KEEPER).name == "Warden of the Toll Keeper"
