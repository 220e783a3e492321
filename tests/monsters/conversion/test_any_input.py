import json
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from monsters.conversion import FIELDS, MAX_BYTES, MAX_MONSTERS, convert, convert_feat, convert_spell
from monsters.from_conversion import adopt
from rules import dice
from rules.text import Refused
from tests.monsters.conversion.reading import SAMPLES, WORKBOOKS, case, figures, one, refusal, sample, warned
from tests.monsters.conversion.test_spells_and_feats import FEAT, SPELL

TEXTS = [sample(path.name) for path in sorted(SAMPLES.iterdir())] + [case(n) for n in range(1, 16)]
OBJECTS = [sample("ferry_guard.json"), sample("mill_sprite.json"), case(5), case(12), case(13)]
PIECES = [
    *"()[]<>|\t\n,;:\"'*_#-+/—½²٣İıſ\x00\ud800",
    *(
        "9" * 5000,
        "1d",
        "1/0",
        "<td>",
        "<table>",
        "&#",
        " or ",
        "hp ",
        "AC ",
        "CR ",
        "Str ",
        "Hit Dice: ",
        "\\u0000",
    ),
]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "value", "from"]), inner)
    ),
    max_leaves=5,
)


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(text)))
        piece = draw(st.sampled_from(PIECES) | st.text(max_size=4))
        text = text[:start] + piece + text[start + draw(st.integers(0, 40)) :]
    return text


def assert_sound_or_refused(data):
    try:
        monsters = convert(data)
    except Refused:
        return
    assert monsters
    for monster in monsters:
        adopt(monster)
        stored = json.dumps(monster.listing(), ensure_ascii=False, allow_nan=False)
        assert b"\\u0000" not in stored.replace("\\\\", "").encode()
        required = {key: getattr(monster, key) for key in ("life", "combat_value", "speed", "attacks")}
        for group in ("defence", "attributes", "saves"):
            required |= {f"{group}.{key}": value for key, value in getattr(monster, group).items()}
        assert {key for key, value in required.items() if value is None} <= warned(monster) <= FIELDS.keys()
        for expression in filter(None, [monster.hit_dice, *(each.damage for each in monster.attacks or ())]):
            assert str(dice.parse(expression)) == expression


@seeded
@given(damaged(TEXTS) | st.text() | st.binary())
def test_any_input_is_refused_or_gives_storable_monsters_with_every_gap_warned_of(data):
    assert_sound_or_refused(data)


@seeded
@given(st.sampled_from(OBJECTS), st.data())
def test_any_value_anywhere_in_json_is_survived(text, data):
    holder = document = json.loads(text)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], list | dict)) or data.draw(st.integers(0, 3)) == 3:
            break
        holder = holder[key]
    holder[key] = data.draw(json_values)
    assert_sound_or_refused(json.dumps(document))


@seeded
@given(st.sampled_from(sorted(WORKBOOKS.iterdir())), st.data())
def test_any_damage_inside_a_workbook_is_survived(path, data):
    with ZipFile(path) as whole, ZipFile(file := BytesIO(), "w") as broken:
        for name in whole.namelist():
            text = whole.read(name).decode()
            is_hit = name.endswith(("sheet2.xml", "content.xml"))
            broken.writestr(name, (data.draw(damaged([text])) if is_hit else text).encode(errors="replace"))
    assert_sound_or_refused(file.getvalue())


@pytest.mark.parametrize(
    "unit", ["(", "1d6 + ", "Hit: 1 (", " plus 1 (1d4) fire damage", "two ", " or ", "*", "DC 1 "]
)
@pytest.mark.parametrize("place", ["makes ", "piercing damage", "hide armor"])
def test_a_long_run_of_one_mark_in_5th_edition_leaves_the_other_fields_readable(unit, place):
    monster = one(case(1).replace(place, place + unit * 5_000))
    assert (monster.life, adopt(monster)[0].attributes["strength"]) == (33, 3)


@seeded
@given(damaged([SPELL, FEAT]) | st.text())
def test_any_text_is_a_spell_a_feat_or_refused(text):
    for read in (convert_spell, convert_feat):
        with suppress(Refused):
            assert warned(read(text)) <= FIELDS.keys()


@pytest.mark.parametrize(
    "unit",
    ["(", "<a ", "<i></i>", "</i>", "\u0301\u0323", "[a](", "1", "+1/", " ", "; AC ", "- ", "&#1", "a, "],
)
def test_a_long_run_of_one_mark_in_a_field_leaves_the_other_fields_readable(unit):
    wight = sample("bog_wight.txt")
    assert figures(one(wight.replace("Solitary", unit * 20_000))) == figures(one(wight))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.7 Hit Dice: 1d8", "not a text file"),
        (lambda: b"PK\x03\x04 Namn;Liv", "a workbook that can be opened"),
        (lambda: rb"{\rtf1 Hit Dice: 1d8}", "not a text file"),
        (lambda: "<div>" * 100_000, "tags inside one another"),
        (lambda: b"a" * (MAX_BYTES + 1), "larger than 10 MB"),
        (lambda: "å" * (MAX_BYTES // 2 + 1), "larger than 10 MB"),
        (lambda: "a\n" * 500_000, "more than 400000 lines"),
        (lambda: "[" * 100_000, "nested"),
        (lambda: '{"a":' * 50 + "1" + "}" * 50, "nested"),
        (lambda: '{"title": "Shopping", "items": []}', "holds no monster"),
        (lambda: "Namn;Liv;Försvar\n" + "Ork;5;13\n" * (MAX_MONSTERS + 1), "more than 5000 monsters"),
        (lambda: json.dumps([{"hp": 1, "ac": 1}] * (MAX_MONSTERS + 1)), "more than 5000 monsters"),
        (lambda: "hp 5\nAC 13\n" * (MAX_MONSTERS + 1), "more than 5000 monsters"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    assert cause in refusal(make())


def test_the_limits_admit_five_megabytes_and_three_thousand_monsters():
    rows = "".join(f"Ork {number};5;13;{'grym' * 440}\n" for number in range(3000))
    assert len(rows) > 5 * 1024 * 1024
    assert len(convert(f"Namn;Liv;Försvar;Beskrivning\n{rows}")) == 3000
