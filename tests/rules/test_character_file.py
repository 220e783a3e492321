import contextlib
import copy
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.character import advancement, choices
from rules.character.build import ATTRIBUTE_LOSS, Bonus, Build, Choice, Faith, Gear, Improvement
from rules.character_file import MAX_BYTES, Details, Portable, Stack, Wounds, read, summary, write
from rules.options import Options
from rules.tables.book import BOOK
from rules.terms import ATTRIBUTES
from rules.text import Refused, Text
from tests.characters.files.uploading import FLAIL

VALUES = {"strength": 3, "constitution": 1, "dexterity": 1, "intelligence": -1, "wisdom": 0, "charisma": -1}
TYRA = {
    "format": "dunkel-character",
    "version": 1,
    "name": "Tyra Örnöga",
    "attribute_sum": 3,
    "attributes": VALUES,
    "points_received": 13,
    "improvements": [
        {"key": "stamina", "die": 5},
        {"key": "combat_value"},
        {"key": "weapon_training", "target": "battleaxe"},
        {"key": "shield_training", "target": "medium"},
        {"key": "save", "target": "will", "paid": 0},
    ],
    "armour": "studded_leather",
    "shield": "medium_shield",
    "weapons": ["battleaxe", "javelin"],
    "in_hand": "battleaxe",
}
HOUSE = BOOK.amended(
    [
        ("weapons", "flail", FLAIL),
        ("weapons", "longsword", {"martial": False}),
        ("armour", "leather", {"bonus": 3}),
        ("improvements", "life", {"price": 2}),
        ("actions", "swim", {"name": Text("Swim", "Simma"), "attribute": "strength"}),
        ("feats", "tough", {"name": Text("Tough", "Seg"), "bonuses": {"life": 3}}),
        ("feats", "improved_critical", {"applies_to": None}),
        ("abilities", "rage", {"name": Text("Rage", "Raseri"), "uses_per_day": 2}),
    ]
)


def tyra(**changes):
    return json.dumps(TYRA | changes, ensure_ascii=False).encode()


def buying(*codes, **more):
    return tyra(improvements=[Choice.parse(code)._asdict() for code in codes], **more)


def numbers(content):
    return summary(read(content).sheet)


def test_a_file_with_only_the_base_keys_gives_the_sheet_that_the_rules_give():
    sheet = numbers(tyra())
    assert (sheet["level"], sheet["points_unspent"], sheet["life"], sheet["stamina"]) == (2, 9, 6, 6)
    assert sheet["saves"] == {"fortitude": 1, "reflex": 1, "will": 1}
    assert sheet["defence"] == {"normal": 16, "touch": 11, "behind": 14}
    assert sheet["attacks"] == {
        "battleaxe": {"melee": {"bonus": 4, "damage": "1t8+3"}},
        "javelin": {"thrown": {"bonus": -2, "damage": "1t6+3"}},
    }
    assert (sheet["spells"], sheet["miracles"], sheet["turning"]) == (None, None, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_by_windows_reads_the_same(encoding):
    assert read(tyra().decode().encode(encoding)) == read(tyra())


@pytest.mark.parametrize(
    "spelling",
    [
        {"armour": " Studded_Leather "},
        {"in_hand": "BATTLEAXE"},
        {"points_received": 13.0},
        {"name": "Tyra  O\u0308rno\u0308ga"},
    ],
)
def test_another_spelling_of_the_same_value_reads_the_same(spelling):
    assert read(tyra(**spelling)) == read(tyra())


def test_null_is_the_same_as_leaving_a_key_out():
    row = {"key": "life", "target": None, "paid": None, "die": None}
    sheet = numbers(tyra(improvements=[row], armour=None, shield=None, weapons=None, in_hand=None))
    assert (sheet["life"], sheet["defence"]["normal"], sheet["attacks"]) == (7, 11, {})


def test_unknown_keys_are_passed_over_and_named():
    character = read(
        tyra(player="Kim", improvements=[{"key": "life", "when": 1}, {"key": "life", "when": 2}])
    )
    assert set(character.ignored) == {"player", "improvements.when"}
    assert character.sheet.life.total == 8


def test_prerequisites_are_judged_on_the_whole_set():
    assert numbers(buying("spell_grade", "read_spells"))["spells"]["grade"] == 1


def test_the_short_keys_fill_in_what_the_gear_list_leaves_out():
    character = read(tyra(gear=[{"name": "Rep", "quantity": 2}]))
    assert character.sheet.defence["normal"].total == 16
    assert character.stacks[-1] == Stack(Gear("items", name="Rep"), 2)


def test_two_weapons_of_a_kind_are_listed_apart_only_if_their_numbers_differ():
    axe = {"table": "weapons", "key": "battleaxe"}
    attacks = numbers(tyra(weapons=None, gear=[axe | {"enchantment": 2}, axe, axe | {"equipped": True}]))[
        "attacks"
    ]
    assert {key: uses["melee"]["bonus"] for key, uses in attacks.items()} == {
        "battleaxe": 4,
        "battleaxe#2": 6,
    }


BAD_FILES = [
    (b"", "empty"),
    (b'{"format":\n oops}', "line 2, column 2"),
    (tyra().decode().encode("cp1252"), "UTF-8"),
    (b"[]", "not a character file"),
    (tyra(format="other"), "not a character file"),
    (tyra(version=2, attributes=[]), "version 2, from a newer"),
    (tyra(version=0), "version: must be at least 1"),
    (tyra(version=True), "version: must be a whole number"),
    (b" " * MAX_BYTES + tyra(), "larger than 2 MB"),
    (b"[" * 100_000, "nested"),
    (tyra(extra=json.loads("[" * 20 + "]" * 20)), "nested"),
    (tyra(extra=[0] * 60_000), "more than 50000 values"),
    (tyra(**{f"x{n}": 0 for n in range(101)}), "more than 100 unknown keys"),
    (tyra(improvements=[{"key": "life", "paid": 0}] * 5001), "at most 5000 entries"),
    (b'{"version": ' + b"9" * 5000 + b"}", "far too long"),
    (tyra()[:-1] + b', "armour": "scale"}', "armour: is given twice"),
    (tyra(name="a\0b"), "name: holds a null or broken"),
    (tyra(name="X").replace(b'"X"', rb'"\ud800"'), "name: holds a null or broken"),
    (tyra(name="  "), "name: must not be empty"),
    (tyra(name=None), "name: is missing"),
    (tyra(points_received="13"), "points_received: must be a whole number"),
    (tyra(points_received=float("nan")), "points_received: may not be infinite or NaN"),
    (tyra(points_received=6.5), "not 6.5"),
    (tyra(points_received=-1), "points_received: must be at least 0"),
    (tyra(attributes=VALUES | {"wisdom": False}), "attributes, wisdom: must be a whole number"),
    (tyra(attributes=VALUES | {"luck": 0}), "attributes, luck: does not belong"),
    (tyra(attributes=VALUES | {"strength": 5, "charisma": -3}), "Strength is +5"),
    (tyra(attribute_sum=6), "sum to +3, but must sum to +6"),
    (buying("attribute:strength", "attribute:strength"), "Strength is raised to +5"),
    (buying("life", "attribute:wisdom", points_received=3), "cost 4 FP, but only 3"),
    (buying("life", "defense"), "entry 2: There is no “defense”. Did you mean “defence”?"),
    (buying("save:cover"), "cannot be bought for “cover”"),
    (buying("life:will"), "takes no target"),
    (buying("weapon_training:dagger"), "cannot be bought for “dagger”"),
    (buying("feat:flight"), "no “flight”"),
    (buying("feat:improved_critical"), "improved_critical/its_key"),
    (buying("feat:dodge/dagger"), "Nothing may follow"),
    (buying("feat:combat_expertise"), "Requires Intelligence +1"),
    (buying("stamina"), "needs the “die”"),
    (tyra(improvements=[{"key": "stamina", "die": 7}]), "cannot show 7"),
    (tyra(improvements=[{"key": "stamina", "die": 0}]), "cannot show 0"),
    (tyra(improvements=[{"key": "life", "die": 3}]), "No die is rolled for “life”"),
    (tyra(improvements=[{"key": "life", "paid": -1}]), "entry 1, paid: must be at least 0"),
    (tyra(improvements=[{"key": "life", "piad": 0}]), "Did you mean “paid”?"),
    (buying("read_spells", "read_spells"), "only once"),
    (buying("armour_training:heavy"), "Requires training in medium armour"),
    (buying("spell_point"), "Requires"),
    (buying("turning", "read_spells"), "Magic or faith"),
    (tyra(improvements=[{"key": k, "dormant": True} for k in ("turning", "read_spells")]), "Magic or faith"),
    (tyra(armour="mithril"), "armour: There is no “mithril”"),
    (tyra(shield="leather"), "shield: There is no “leather”"),
    (tyra(weapons=["battle axe"]), "Did you mean “battleaxe”?"),
    (tyra(in_hand="dagger"), "not among the weapons"),
    (tyra(armour=None, armor="scale"), "armor: unknown key. Did you mean “armour”?"),
    (tyra().replace(b"in_hand", b"inHand"), "Did you mean “in_hand”?"),
    (tyra(gear=[{"table": "armour", "key": "scale", "equipped": True}]), 'by “gear” it is "scale"'),
    (tyra(gear=[{"table": "armour", "key": "scale", "equipped": True}] * 2), "Only one"),
    (tyra(gear=[{"table": "weapons", "name": "Pinne"}]), "needs a “key”"),
    (tyra(gear=[{"name": "Ring", "bonuses": {"saves": 1}}]), "Did you mean “save”?"),
    (tyra(bonuses=[{"number": "luck", "amount": 1, "label": "Tur"}]), "no “luck”"),
    (tyra(known_spells=["wish"]), "known_spells, entry 1"),
    (tyra(faith="strong"), "must be one of"),
    (tyra(portrait="å"), "Base64"),
    (tyra(house_rules={"weapon": {}}), "Did you mean “weapons”?"),
    (tyra(house_rules={"weapons": {"flail": FLAIL | {"damage": "lots"}}}), "cannot be read as dice"),
    (tyra(house_rules={"weapons": {"flail": {"damage": "1t6"}}}), "flail, name: is missing"),
    (tyra(house_rules={"armour": {"scale": {"bonnus": 9}}}), "Did you mean “bonus”?"),
    (tyra(house_rules={"armour": {"scale": {"bonus": "9"}}}), "bonus: must be a whole number"),
]


@pytest.mark.parametrize(("content", "cause"), BAD_FILES, ids=[cause for _, cause in BAD_FILES])
def test_a_bad_file_is_refused_with_its_cause_in_both_languages(content, cause):
    with pytest.raises(Refused) as refusal:
        read(content)
    reason = refusal.value.reason
    assert cause in reason.en
    assert reason.sv != reason.en


VETERAN = Portable(
    "Åke",
    Build(
        VALUES | {"dexterity": 0, "strength": 4},
        20,
        (
            Improvement(Choice("attribute", "strength"), 3),
            Improvement(Choice("feat", "dodge"), 1),
            Improvement(Choice("stamina"), 1, 4, lost=True),
            Improvement(Choice(ATTRIBUTE_LOSS, "wisdom"), 0),
            Improvement(Choice("life"), 1),
            Improvement(Choice("weapon_training", "longsword"), 1),
            Improvement(Choice("ability", "rage"), 0),
        ),
        bonuses=(Bonus("action.swim", 2, Text.same("Simhud")),),
        faith=Faith.LAPSED,
    ),
    (
        Stack(Gear("weapons", "flail", "Tröskaren", True, 1, {"initiative": 2}), note="Ett arv"),
        Stack(Gear("items", name="Kotte"), 12),
    ),
    HOUSE,
    Details(
        archetype="warrior",
        background="Född\ni Norr",
        coins=1250,
        hero_level=0,
        wounds=Wounds(life=2, ability_uses={"rage": 1}),
        portrait="AAAA",
    ),
)


def test_a_download_keeps_all_that_the_character_has():
    again = read(write(VETERAN))
    assert (again.name, again.stacks, again.details) == (VETERAN.name, VETERAN.stacks, VETERAN.details)
    assert again.sheet.build == VETERAN.sheet.build
    assert again.ignored == ()


def test_a_download_carries_just_the_options_and_house_rules_that_it_depends_on():
    file = json.loads(write(VETERAN))
    assert file["options"] == {"attribute_cap": False}
    assert {table: set(entries) for table, entries in file["house_rules"].items()} == {
        "actions": {"swim"},
        "weapons": {"flail", "longsword"},
        "improvements": {"life"},
        "abilities": {"rage"},
    }
    assert file["house_rules"]["weapons"]["longsword"] == {"martial": False}
    assert file["improvements"][1] == {"key": "feat", "target": "dodge", "dormant": True}
    assert file["improvements"][4] == {"key": "life", "paid": 1}
    assert (file["weapons"], file["in_hand"], file["armour"]) == (["flail"], "flail", None)


def test_any_effect_can_travel_as_a_house_rule():
    effects = [("effects", f"own_{key}", effect.model_dump()) for key, effect in BOOK.effects.items()]
    known = Details(known_spells=tuple(key for _, key, _ in effects))
    character = Portable("Åke", Build(VALUES), book=BOOK.amended(effects), details=known)
    assert read(write(character)).book == character.book


def test_a_plain_character_is_written_with_the_base_keys_as_they_were_read():
    file = json.loads(write(read(tyra())))
    del file["gear"]
    assert file == TYRA


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.randoms(use_true_random=False))
def test_every_download_loads_again_with_an_equal_sheet(random):
    build = Build({key: random.randint(-4, 4) for key in ATTRIBUTES}, 60)
    for _ in range(30):
        book = random.choice([BOOK, HOUSE])
        kind = random.choice([*book.improvements, "ability"])
        for choice in random.sample(
            found := [c for c in choices.all_choices(book) if c.key == kind], bool(found)
        ):
            with contextlib.suppress(Refused):
                gift = random.random() < 0.2
                bought = advancement.purchase(choice, build, book, Options(attribute_cap=False), gift=gift)
                die = random.randint(1, 6) if kind == "stamina" else None
                build = build.improved(replace(bought, die=die))
    drained = tuple(replace(each, lost=random.random() < 0.2) for each in build.improvements)
    loss = Improvement(Choice(ATTRIBUTE_LOSS, random.choice(list(ATTRIBUTES))), 0)
    stacks = tuple(
        Stack(Gear(table, random.choice(list(HOUSE.goods(table))), "", equipped, random.randint(-1, 2)))
        for table in ("weapons", "armour", "shields")
        for equipped in (False, random.random() < 0.7)
    )
    character = Portable("Åke", replace(build, improvements=(*drained, loss)), stacks, HOUSE)
    again = read(write(character))
    assert summary(again.sheet) == summary(character.sheet)
    assert write(again) == write(character)


def _places(value, place=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for step, child in children:
        yield (*place, step)
        yield from _places(child, (*place, step))


@pytest.mark.parametrize("odd", [None, True, -1, 10**30, 1.5, "", "{x}", [], [[]], {}, {"a": None}], ids=repr)
def test_any_value_anywhere_gives_a_sheet_or_a_refusal(odd):
    original, refusals = json.loads(write(VETERAN)), 0
    for *path, last in _places(original):
        holder = file = copy.deepcopy(original)
        for step in path:
            holder = holder[step]
        holder[last] = odd
        try:
            character = read(json.dumps(file).encode())
        except Refused:
            refusals += 1
        else:
            assert summary(read(write(character)).sheet) == summary(character.sheet)
    assert refusals


def test_the_command_prints_a_line_a_file_without_a_database_and_fails_after_the_last(tmp_path):
    (tmp_path / "good.json").write_bytes(tyra())
    (tmp_path / "bad.json").write_bytes(tyra(attribute_sum=0))

    def run(*names):
        done = subprocess.run(
            [sys.executable, Path(__file__).parents[2] / "manage.py", "sheet", *names],
            cwd=tmp_path,
            env=os.environ
            | {
                "DATABASE_URL": f"postgres:///none?host={tmp_path}",
                "DJANGO_SETTINGS_MODULE": "dunkel.settings",
                "DUNKEL_DATA_DIR": str(tmp_path / "data"),
            },
            capture_output=True,
        )
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]

    status, (bad, absent, good) = run("bad.json", "absent.json", "good.json")
    assert status == 1
    assert "must sum to +0" in bad["error"]
    assert "absent.json" in absent["error"]
    assert (good["name"], good["life"]) == ("Tyra Örnöga", 6)
    assert run("good.json") == (0, [good])
