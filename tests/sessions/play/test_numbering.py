"""No number in a monster's name tells of hidden namesakes."""

from sessions.play import fights
from sessions.play.fights import Arrivals


def in_sight(evening):
    return sorted(each.name for each in evening.seen_by(evening.anna).in_fight() if each.is_monster)


def join(evening, monster, face, hidden):
    evening.rolling([face], fights.join_fight, evening.gm, Arrivals([monster.uid], hidden=hidden))


def test_the_first_to_be_seen_is_number_one_however_many_lurk(evening):
    first, second, third = evening.foes("Troll", 3)
    tyra = evening.hero()
    evening.fight(tyra)
    join(evening, first, 5, hidden=True)
    join(evening, second, 4, hidden=True)
    join(evening, third, 3, hidden=False)
    assert in_sight(evening) == ["Troll 1"]

    assert evening.now(second).name == "Troll 3"
    blow = evening.attack(second, tyra, 2)
    assert in_sight(evening) == ["Troll 1", "Troll 2"]
    told = evening.gm.campaign.log.unfiltered().filter(secret=False).values_list("text_en", flat=True)
    assert "Troll 2 appears" in told
    assert not [text for text in told if "Troll 3" in text]
    assert "Troll 3" not in str(blow.play.script)


def test_one_that_was_seen_before_it_hid_keeps_its_name(evening):
    first, second = evening.foes("Troll", 2)
    evening.fight(evening.hero(), first)
    fights.set_hidden(evening.gm, first.uid, True)
    join(evening, second, 3, hidden=False)
    assert in_sight(evening) == ["Troll 2"]
