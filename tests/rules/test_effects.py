import pytest
from pydantic import ValidationError

from rules.magic.casts import Cast, amount_of
from rules.magic.figures import duration_text, figures, time_left_text
from rules.tables.book import BOOK
from tests.rules.casters import cast, mage, shown

WAYS = [way for effect in BOOK.effects.values() for way in effect.ways.values()]
DESCRIBED_IN_THE_BOOK = {
    *("Buktaleri", "Fästa dörr", "Förhäxa folk", "Ljus", "Läka lätta sår", "Läsa språk", "Motstå kyla"),
    *("Ondskeskydd", "Rena mat och dryck", "Skingra skräck", "Sköld", "Svävande skiva"),
}
OWN = {"name": {"en": "Fireball", "sv": "Eldklot"}, "grade": 3}


@pytest.mark.parametrize(
    ("kind", "grade", "names"),
    [
        (
            "spell",
            1,
            "Buktaleri;Fästa dörr;Förhäxa folk;Ljus;Läsa språk;Ondskeskydd;Sköld;Svävande skiva;Sömn;"
            "Trollmun;Trollpil;Upptäcka ondska;Upptäcka trolldom",
        ),
        (
            "spell",
            2,
            "ESP;Evigt ljus;Finna föremål;Knacka;Osynlighet;Spegelbild;Spindelnät;Sväva;Tankekraft;"
            "Trollkarlslås;Upptäcka osynlighet",
        ),
        (
            "miracle",
            1,
            "Ljus;Läka lätta sår;Motstå kyla;Ondskeskydd;Rena mat och dryck;Skingra skräck;Upptäcka ondska;"
            "Upptäcka trolldom",
        ),
        (
            "miracle",
            2,
            "Andens hammare;Djurspråk;Finna fällor;Hindra folk;Motstå eld;Ormtjusa;Tystnad, 5 meter;Välsigna",
        ),
    ],
)
def test_the_lists_are_the_books(kind, grade, names):
    listed = {each.name.sv for each in BOOK.effects.values() if getattr(each, kind) and each.grade == grade}
    assert listed == set(names.split(";"))


def test_the_25_that_the_book_only_names_are_marked_as_rulings():
    ours = [each for each in BOOK.effects.values() if each.name.sv not in DESCRIBED_IN_THE_BOOK]
    assert len(ours) == 25
    assert all(each.ruling.en and each.ruling.sv for each in ours)


def test_every_way_is_described_in_both_languages_and_names_only_what_exists():
    for way in WAYS:
        assert "" != way.description.en != way.description.sv != ""
        assert {bonus.number for bonus in way.bonuses} <= BOOK.numbers.keys()
        assert set(way.stops) <= BOOK.effects.keys()


@pytest.mark.parametrize(
    ("key", "reach", "duration", "save"),
    [
        ("ventriloquism", "20 m", "40 min", None),
        ("hold_door", "42 m", "4 min", None),
        ("charm_person", None, "Until it is ended", "Will"),
        ("light", None, "1 h 40 min", None),
        ("light/darkness", None, "1 h 40 min", None),
        ("cure_light_wounds", "Touch", "Instant", "Will"),
        ("read_languages", "Yourself", "40 min", None),
        ("read_languages/one_text", "Yourself", "12 h", None),
        ("read_languages/short_text", "Yourself", "Until it is ended", None),
        ("resist_cold", "Touch", "4 min", "Will"),
        ("protection_from_evil", "Touch", "40 min", "Will"),
        ("purify_food", "3 m", "Instant", None),
        ("remove_fear", "Touch", "Instant", "Will"),
        ("remove_fear/frighten", "40 m", "20 min", "Will"),
        ("shield", "Yourself", "9 min", None),
        ("floating_disc", None, "1 h 30 min", None),
        ("sleep", "42 m", "4 min", "Will"),
        ("magic_mouth", "10.5 m", "Until it is ended", "Will"),
        ("magic_missile", "42 m", "Instant", None),
        ("detect_evil", "18 m", "40 min", None),
        ("detect_magic", "18 m", "4 min", None),
        ("esp", "18 m", "4 min", "Will"),
        ("continual_light", "Touch", "Until it is ended", None),
        ("locate_object", "168 m", "4 min", None),
        ("knock", "42 m", "Instant", None),
        ("invisibility", "Touch", "4 min", "Will"),
        ("mirror_image", "Yourself", "4 min", None),
        ("web", "42 m", "40 min", "Reflex"),
        ("levitate", "10.5 m", "4 min", None),
        ("phantasm", "168 m", "While you concentrate", "Will"),
        ("wizard_lock", "Touch", "Until it is ended", None),
        ("see_invisibility", "Yourself", "40 min", None),
        ("spiritual_hammer", "42 m", "4 rounds", None),
        ("speak_with_animals", "Yourself", "4 min", None),
        ("find_traps", "Yourself", "4 min", None),
        ("hold_person", "42 m", "4 rounds", "Will"),
        ("hold_person/free", "42 m", "Instant", "Will"),
        ("resist_fire", "Touch", "4 min", "Will"),
        ("snake_charm", "10.5 m", "While you concentrate", "Will"),
        ("silence", "168 m", "4 min", "Will"),
        ("bless", "15 m", "4 min", None),
        ("bless/curse", "15 m", "4 min", "Will"),
    ],
)
def test_range_duration_and_save_at_caster_level_4(key, reach, duration, save):
    key, _, variant = key.partition("/")
    found = shown(cast(mage(2), key, variant=variant))
    assert (found.get("range"), found["duration"]) == (reach, duration)
    assert found.get("save", "").removesuffix(", if unwilling").removesuffix(", +5 if threatened") == (
        f"{save} negates, DC 14" if save else ""
    )


@pytest.mark.parametrize(
    ("key", "grade", "figure", "value"),
    [
        ("cure_light_wounds", 1, "healing", "1t8+2"),
        ("cure_light_wounds", 5, "healing", "1t8+10"),
        ("magic_missile", 1, "damage", "1t4+1"),
        ("magic_missile", 1, "missiles", "1"),
        ("magic_missile", 2, "missiles", "2"),
        ("magic_missile", 4, "missiles", "4"),
        ("magic_missile", 9, "missiles", "5"),
        ("mirror_image", 3, "count", "1t4+2, högst 8"),
        ("spiritual_hammer", 2, "damage", "1t8+1"),
        ("spiritual_hammer", 10, "damage", "1t8+5"),
        ("snake_charm", 2, "count", "2t6"),
        ("levitate", 2, "range", "10,5 m"),
        ("light", 1, "area", "9 m radie, och 9 m halvdager därutöver"),
        ("silence", 2, "area", "5 m radie"),
    ],
)
def test_dice_and_counts_follow_the_caster_level(key, grade, figure, value):
    assert shown(cast(mage(grade), key), "sv")[figure] == value


@pytest.mark.parametrize(
    ("key", "variant", "always", "sometimes"),
    [
        ("shield", "", {"defence": 4}, {}),
        ("protection_from_evil", "", {}, {"defence": 2, "save": 2}),
        ("resist_cold", "", {}, {"save": 3}),
        ("resist_fire", "", {}, {"save": 3}),
        ("find_traps", "", {}, {"action.search": 2}),
        ("bless", "", {"attack": 1}, {"save": 1}),
        ("bless", "curse", {"attack": -1}, {"save": -1}),
    ],
)
def test_bonuses_left_on_the_target(key, variant, always, sometimes):
    casting = cast(mage(2), key, variant=variant)
    assert {bonus.number: bonus.amount for bonus in casting.use.bonuses("always")} == always
    moments = "evil", "judged", "fire", "cold", "fear"
    assert {
        bonus.number: bonus.amount for when in moments for bonus in casting.use.bonuses(when)
    } == sometimes


def test_shield_stops_magic_missile():
    assert BOOK.effects["shield"].stops == ("magic_missile",)


def test_without_a_caster_a_figure_is_given_as_its_rule():
    def rules_of(key):
        return {figure.key: figure.value.sv for figure in figures(BOOK.effects[key], BOOK)}

    assert rules_of("hold_door") == {
        "range": "30 m + 3 m per utförargrad",
        "duration": "1 min per utförargrad",
    }
    assert rules_of("spiritual_hammer")["damage"] == "1t8 + (1 per 3 utförargrader, högst 5)"


@pytest.mark.parametrize(
    ("rounds", "text"), [(0, "0 rundor"), (1, "1 runda"), (12, "1 min 2 rundor"), (18_000, "1 dygn 6 tim")]
)
def test_durations_are_told_in_everyday_units(rounds, text):
    assert duration_text(rounds).sv == text


@pytest.mark.parametrize(("rounds", "text"), [(12, "1 min 2 rundor"), (799, "80 min"), (1799, "3 tim")])
def test_a_long_time_left_is_told_in_whole_minutes(rounds, text):
    assert time_left_text(rounds).sv == text


def test_an_own_effect_needs_only_a_name_and_a_grade_and_is_saved_against_with_will():
    effect = BOOK.amended([("effects", "own", OWN)]).effects["own"]
    assert shown(Cast(mage(3), effect)) == {"save": "Will negates, DC 16"}


def test_an_own_effect_can_roll_a_die_per_caster_level_and_be_halved_by_a_save():
    fields = {"damage": {"dice": "1d6", "times": {"per_level": 1}}, "save": "reflex", "save_halves": True}
    casting = Cast(mage(3), BOOK.amended([("effects", "own", OWN | fields)]).effects["own"])
    assert shown(casting) == {"damage": "6d6", "save": "Reflex halves, DC 16"}
    assert amount_of(21, casting.way.damage.at_most, empowered=False, halved=True) == 10


def test_a_house_rule_changes_one_figure_and_keeps_the_rest():
    for key, effect in BOOK.effects.items():
        changed = BOOK.amended([("effects", key, {"grade": 7})]).effects[key]
        assert changed == effect.model_copy(update={"grade": 7})


@pytest.mark.parametrize("fields", [{"range": "far"}, {"duration": float("nan")}, {"healing": {"dice": "x"}}])
def test_an_unreadable_figure_is_refused(fields):
    with pytest.raises(ValidationError):
        BOOK.amended([("effects", "own", OWN | fields)])
