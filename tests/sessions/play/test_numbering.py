"""No number in a monster's name tells of hidden namesakes."""

from datetime import UTC

import pytest

from common.rendering import speaking
from sessions.play import fights
from sessions.play.fights import Arrivals
from table.screens import table_url
from tests.cast import client_of
from tests.table.evening import Evening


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

    assert evening.now(first).name == "Troll 3"
    blow = evening.attack(first, tyra, 2)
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


@pytest.mark.parametrize(
    ("language", "alone", "next_one"), [("sv", "Vätten", "Vätte 2"), ("en", "Goblin", "Goblin 2")]
)
@pytest.mark.parametrize("lurking", [0, 2])
def test_one_of_the_bestiarys_that_is_alone_in_sight_has_no_number_whatever_lurks(
    cast, language, alone, next_one, lurking
):
    evening = Evening(cast, [])
    with speaking(language, UTC):
        fights.start_fight(cast.gm, Arrivals([cast.character.uid]))
        if lurking:
            fights.join_fight(cast.gm, Arrivals(ref="vatte", count=lurking, hidden=True))
        fights.join_fight(cast.gm, Arrivals(ref="vatte"))
        assert in_sight(evening) == [alone]
        assert "#goblin-head" in client_of(cast.owner).get(table_url(cast.campaign.pk)).text
        fights.join_fight(cast.gm, Arrivals(ref="vatte"))
    assert in_sight(evening) == sorted([alone, next_one])
