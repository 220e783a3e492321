import pytest

from monsters.conversion import Extent, convert_feat, convert_spell
from tests.monsters.conversion.reading import refusal, warned

SPELL = """MARSH LIGHT
Illusion (Pattern) [Mind-
Affecting]
Level: Brd 2, Sor/Wiz 2
Components: V, S
Range: Medium (100 ft. + 10 ft./
level)
Target: One traveller within sight of
The Light
Duration: 1 min./level (D)
Saving Throw: Will negates
Spell Resistance: Yes
A pale ﬂame leads the victim as-
tray.
Arcane Focus: A reed.
"""
FEAT = """### Bog Stride <small>[General]</small>

**Prerequisites:** Dex 15, Dodge, base attack bonus +4.

**Benefit:** You never sink.

**Normal:** You sink.
"""


def spell_with(old, new):
    return convert_spell(SPELL.replace(old, new))


def test_a_spell_from_a_pdf_gives_every_figure():
    spell = convert_spell(SPELL)
    assert (spell.name, spell.grade, spell.is_spell, spell.is_miracle) == ("Marsh Light", 2, True, False)
    assert (spell.range, spell.duration, spell.save) == (
        Extent("metres", 30, 3),
        Extent("rounds", 0, 10),
        "will",
    )
    assert spell.description == "A pale flame leads the victim astray.\n\nArcane Focus: A reed."
    assert (spell.original, spell.warnings) == (SPELL.strip(), [])


def test_a_spell_in_markdown_may_be_named_like_its_school():
    spell = convert_spell(
        "## Divination\n\nDivination\n\n**Level:** Clr 4\n\n**Range:** Personal\n\nYou _know_."
    )
    assert (spell.name, spell.is_spell, spell.is_miracle) == ("Divination", False, True)
    assert (spell.range, spell.description, warned(spell)) == (Extent("self"), "You know.", {"duration"})


@pytest.mark.parametrize(
    ("text", "extent", "is_warned"),
    [
        ("Close (25 ft. + 5 ft./2 levels)", Extent("metres", 7.5, 0.75), False),
        ("60 ft.", Extent("metres", 18), False),
        ("One mile/level", Extent("metres", 0, 1584), False),
        ("Touch", Extent("touch"), False),
        ("Personal or touch", Extent("self"), True),
        ("See text", None, True),
    ],
)
def test_range_is_metres_and_what_it_leaves_out_is_warned_of(text, extent, is_warned):
    spell = spell_with("Medium (100 ft. + 10 ft./\nlevel)", text)
    assert (spell.range, "range" in warned(spell)) == (extent, is_warned)


@pytest.mark.parametrize(
    ("text", "extent", "is_warned"),
    [
        ("Instantaneous", Extent("instant"), False),
        ("Permanent (D)", Extent("permanent"), False),
        ("2 hours/level", Extent("rounds", 0, 1200), False),
        ("3 rounds + 1 round/2 levels", Extent("rounds", 3, 0.5), False),
        ("Concentration, up to 10 min./ level", Extent("rounds", 0, 100), True),
        ("1d4+1 rounds", None, True),
    ],
)
def test_duration_is_rounds_and_what_it_leaves_out_is_warned_of(text, extent, is_warned):
    spell = spell_with("1 min./level (D)", text)
    assert (spell.duration, "duration" in warned(spell)) == (extent, is_warned)


@pytest.mark.parametrize(("levels", "grade"), [("Pal 2, Clr 3, Sor/Wiz 3", 3), ("Clr 0, Sor/Wiz 0", 1)])
def test_a_grade_that_had_to_be_chosen_is_warned_of(levels, grade):
    spell = spell_with("Brd 2, Sor/Wiz 2", levels)
    assert (spell.grade, spell.is_spell, spell.is_miracle, warned(spell)) == (grade, True, True, {"grade"})


@pytest.mark.parametrize(
    "text",
    [
        FEAT,
        "BOG STRIDE [GENERAL]\nPrerequisites: Dex 15, Dodge, base\nattack bonus +4.\n"
        "Benefit\nYou never\nsink.\nNormal: You sink.",
    ],
    ids=["markdown", "pdf"],
)
def test_a_feat_gives_its_prerequisites_as_figures_and_text(text):
    feat = convert_feat(text)
    assert (feat.name, feat.description) == ("Bog Stride", "You never sink.\n\nNormal: You sink.")
    assert feat.prerequisites == "Dex 15, Dodge, base attack bonus +4"
    assert (feat.attribute_minimums, feat.combat_value, feat.other_prerequisites) == (
        {"dexterity": 2},
        4,
        ["Dodge"],
    )
    assert warned(feat) == {"prerequisites"}


@pytest.mark.parametrize(
    ("read", "own", "other"),
    [(convert_spell, SPELL, FEAT), (convert_feat, FEAT, SPELL)],
    ids=["spell", "feat"],
)
def test_something_else_or_several_entries_are_refused(read, own, other):
    assert "was found" in refusal(other, read)
    assert "more than one" in refusal(own + own, read)
    assert "longer than" in refusal(own * 1000, read)
