from rolls.models import Audience
from sessions.play import chat, trials
from sessions.play.feed import feed_for


def test_an_opposed_test_waits_for_the_other_player_and_a_boost_can_turn_it(evening):
    evening.cast.set_options(hero_points=True)
    tyra, ulf = evening.hero(hero=1, dexterity=2), evening.hero("Ulf", by=evening.bertil)
    entry = evening.rolling(
        [8], trials.oppose, evening.anna, (tyra.uid, "action.hide"), (ulf.uid, "action.spot")
    )
    evening.answer(12)
    entry.refresh_from_db()
    assert entry.text_en.endswith("Ulf wins")
    evening.boost(evening.roll(entry), 3)
    entry.refresh_from_db()
    assert entry.text_en.endswith("Tyra wins")


def test_a_private_roll_is_seen_by_its_roller_and_a_blind_one_only_by_the_gm(evening):
    tyra = evening.hero(fate=1)
    private = evening.roll(evening.rolling([3, 4], chat.say, evening.anna, "/r 2t6+1", to_id=evening.gm.pk))
    blind = evening.roll(
        evening.rolling([9], trials.roll_test, evening.anna, tyra.uid, "action.spot", audience=Audience.BLIND)
    )
    viewers = evening.gm, evening.anna, evening.bertil
    assert private.result.total == 8
    assert [evening.sight(each, private).is_seen for each in viewers] == [True, True, False]
    assert [evening.sight(each, blind).is_seen for each in viewers] == [True, False, False]
    assert evening.sight(evening.anna, blind).fated == []


def test_fate_learns_and_unlearns_a_spell(evening):
    arla = evening.mage("sleep", "shield", "light", "hold_door", fate=2)
    arla.available_spells.create(entry=arla.history.unfiltered().first(), key="magic_missile")
    study = evening.roll(evening.rolling([9], trials.study_spell, evening.anna, arla.uid, "magic_missile"))

    def standing():
        known = arla.known_spells.filter(key="magic_missile", void=False)
        return (
            known.count(),
            arla.failed_studies.filter(void=False).count(),
            arla.available_spells.open().count(),
        )

    evening.reroll(arla, study, 10)
    assert standing() == (1, 0, 0)
    evening.reroll(arla, study, 2)
    assert standing() == (0, 1, 1)


def test_a_stranger_rolls_once_against_the_whole_party_and_again_against_those_who_tie(evening):
    evening.hero(), evening.hero("Ulf", by=evening.bertil)
    guard = trials.Stranger("Vakten", 2)
    entry = evening.rolling([10], trials.oppose, evening.gm, (None, "save.will"), guard)
    evening.answer(14)  # Aslaug has −1, and 13 beats 12.
    evening.answer(12)  # Tyra ties.
    evening.answer(11, 5)  # Ulf loses, and the guard rolls 7 against Tyra.
    evening.answer(8)
    entry.refresh_from_db()
    assert entry.text.en == "The party against Vakten. Aslaug and Tyra win. Vakten beats Ulf"
    guards = [line for line in feed_for(evening.seen_by(evening.anna)).cards[0].lines if not line.roller]
    assert [(line.faces, line.total, line.parts) for line in guards] == [((10,), None, ()), ((5,), None, ())]


def test_beating_a_companion_does_not_forfeit_a_boost_against_the_opponent(evening):
    evening.cast.set_options(hero_points=True)
    evening.cast.character.delete()
    evening.hero(hero=1), evening.hero("Ulf", by=evening.bertil)
    rival = evening.hero("Rival", by=evening.bertil)
    evening.rolling([], trials.oppose, evening.gm, (None, "save.will"), (rival.uid, "save.will"))
    tyra, _ulf, _rival = [evening.answer(face) for face in (10, 3, 15)]
    assert evening.sight(evening.anna, tyra).may_boost
