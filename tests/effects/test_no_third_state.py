"""Every effect, trait and feat is either worked out or marked as left to the GM, who is then reminded."""

from pathlib import Path

import pytest
from django.urls import reverse

from rules.magic import judging
from rules.magic.figures import consequences
from rules.magic.workings_in_words import endable
from rules.monsters.bestiary import bestiary
from rules.play.conditions import known_conditions
from rules.tables.book import BOOK
from rules.tables.facts import facts
from rules.terms import TAGS
from rules.text import Text
from sessions.play import gm_overrides
from tests.cast import client_of, text_of
from tests.effects.steps import beast, cast_on, mage, priest, remarks

WAYS = {
    ".".join(filter(None, [key, variant])): way
    for key, effect in BOOK.effects.items()
    for variant, way in effect.ways.items()
}
TRAITS = [(key, trait) for key, entry in bestiary().items() for trait in entry.block.traits]
TESTS = " ".join(
    path.read_text(encoding="utf-8") for path in Path(__file__).parents[1].glob("[ems]*/**/test_*.py")
)


@pytest.mark.parametrize("key", WAYS)
def test_an_effect_is_worked_out_and_tested_or_else_marked(key):
    way = WAYS[key]
    is_marked = "judged" in [figure.key for figure in consequences(way, BOOK)]
    if judging.has_workings(way):
        assert f'"{key}"' in TESTS or key.startswith("resist_")
    else:
        assert is_marked
    assert {*way.ends, *way.cancels} <= {*TAGS, *endable(BOOK)}


def test_the_gm_alone_is_reminded_of_each_effect_that_leaves_something(evening):
    for key, way in WAYS.items():
        if judging.left_to_the_gm(way):
            caster = (mage if BOOK.effects[key.partition(".")[0]].spell else priest)(evening)
            entry = cast_on(evening, caster, key, dice=[1, 1] * bool(way.count))
            assert remarks(evening, entry)[0].startswith(f"Left to the GM ({way.name.en})")
            assert remarks(evening, entry, evening.anna) == []
            caster.delete()


def test_the_conditions_all_do_something():
    assert all(map(judging.has_workings, known_conditions().values()))


@pytest.mark.parametrize(("key", "trait"), TRAITS, ids=[trait.name.en for _key, trait in TRAITS])
def test_a_trait_is_worked_out_and_tested_or_comes_up_at_its_moment(evening, key, trait):
    if trait.does.acts or trait.powers:
        assert f'"{key}"' in Path(__file__).with_name("test_traits.py").read_text(encoding="utf-8")
    if not judging.left_of_trait(trait):
        assert trait.does.acts
        return
    tyra, monster = evening.hero(using=["dagger"]), beast(evening, key)

    def is_reminded(viewer=evening.gm):
        page = client_of(viewer).get(reverse("table:table", args=[tyra.campaign_id]))
        return f"Left to the GM ({trait.name.en})" in text_of(page)

    if trait.moment != "appears":
        evening.fight(tyra, monster, dice=[20, 1])
    assert not is_reminded()
    {
        "appears": lambda: evening.fight(tyra, monster),
        "turn": evening.next_turn,
        "attacks": lambda: evening.attack(monster, tyra, 1),
        "is_attacked": lambda: evening.attack(tyra, monster, 1),
        "falls": lambda: gm_overrides.set_values(evening.gm, monster.uid, condition="dead"),
    }[trait.moment]()
    assert (is_reminded(), is_reminded(evening.anna)) == (True, False)


def test_the_game_s_feats_are_played_and_a_house_feat_in_words_is_marked():
    book = BOOK.amended([("feats", "house_luck", {"name": Text.same("Tur")})])
    marked = [
        key
        for key, feat in book.feats.items()
        if judging.LEFT_TO_THE_GM in [each.label for each in facts(feat, book)]
    ]
    assert marked == ["house_luck"]
