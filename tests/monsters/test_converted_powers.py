"""What is pasted fights as it is written. The expected figures are the texts' own."""

import pytest

from campaign.change import gm_change
from monsters.access import Entry
from monsters.actions.spawning import spawn
from monsters.conversion import convert
from monsters.faces import emblem_by_name
from monsters.from_conversion import adopt
from rules.dice import parse
from rules.magic.judging import left_of_trait
from rules.play.wounding import Exposure, share_taken, soaked
from sessions.play import dangers
from tests.cast import client_of, refusal
from tests.effects.steps import life, remarks
from tests.monsters.conversion.reading import sample
from tests.monsters.foes import FEN_CRAWLER, as_sent, url

CLAW = FEN_CRAWLER[FEN_CRAWLER.index("Sting.") :]
BITE = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 1 piercing damage"
BREATH = (
    "Fire Breath (Recharge 5–6). The crawler exhales fire in a 15-foot cone. Each creature in that area "
    "must make a DC 12 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, or half as "
    "much damage on a successful one."
)


def crawler(action=CLAW, line=""):
    text = FEN_CRAWLER.replace(CLAW, action).replace("Senses", f"{line}\nSenses")
    return adopt(convert(text)[0])


def met(evening, block):
    with gm_change(evening.gm) as changing:
        entry = Entry(changing.campaign.pk, "crawler", block.changed(hit_dice=None))
        return spawn(changing, entry, [1])[0]


def tough(evening):
    """25 life, defence 10, and +0 on all saves."""
    return evening.foe("Offer", life=25, defence=10)


def test_from_the_upload_to_a_paralysing_poisoned_hit_at_the_table(cast, evening):
    client = client_of(cast.gm)
    preview = client.post(url(cast, "convert"), {"text": FEN_CRAWLER}, follow=True)
    draft = cast.campaign.monsters.get()
    choice = {"shown": draft.pk, "kept": draft.pk, "then": "save"}
    client.post(url(cast, "choose", draft.conversion_id), choice)
    assert preview.status_code == 200
    monster = met(evening, cast.campaign.monsters.get(conversion=None).block)
    tyra = evening.hero(stamina=[6, 6])
    evening.fight(monster, tyra)
    stamina, _life = evening.health(tyra)

    evening.attack(monster, tyra, 15, 3, 2, 4)
    save = evening.waiting()[0]
    assert (save.purpose, save.dc, evening.health(tyra)[0]) == ("save", 13, stamina - (3 + 2) - (2 + 4))
    evening.answer(12)
    assert evening.conditions(tyra) == ["Paralysed"]
    assert evening.now(tyra).effects[0].rounds == 10


@pytest.mark.parametrize(("save", "poison", "lost"), [(11, [5, 4], 1 + 9), (12, [5, 4], 1 + 4)])
def test_poison_against_a_save_is_halved_by_it(evening, save, poison, lost):
    venom = (
        ", and the target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on "
        "a failed save, or half as much damage on a successful one."
    )
    monster, victim = met(evening, crawler(BITE + venom)[0]), tough(evening)
    evening.fight(monster, victim)
    evening.attack(monster, victim, 15, save, *poison)
    assert life(evening, victim) == 25 - lost


def test_one_who_is_proof_against_poison_takes_only_the_bite(evening):
    snake = met(evening, crawler(f"{BITE} plus 7 (3d4) poison damage.")[0])
    victim = met(evening, crawler(line="Damage Immunities poison")[0])
    evening.fight(snake, victim, dice=[20])
    evening.attack(snake, victim, 15)
    assert life(evening, victim) == 22 - 1


def test_a_breath_must_recharge(evening):
    block, warnings = crawler(f"{BITE}.\n{BREATH}")
    breath = block.breath
    assert (breath.shape, breath.metres, breath.dc, breath.deals, warnings) == ("cone", 4.5, 12, "fire", [])
    monster, victim = met(evening, block), tough(evening)
    evening.fight(monster, victim)
    evening.rolling([3, 4, 12, 2], dangers.breathe, evening.gm, monster.uid, [victim.uid])
    assert life(evening, victim) == 25 - 3
    evening.next_turn(), evening.next_turn()
    assert refusal(dangers.breathe, evening.gm, monster.uid, [victim.uid])
    evening.next_turn(), evening.next_turn()
    assert evening.conditions(monster) == []


@pytest.mark.parametrize(("save", "is_drained"), [(12, True), (13, False)])
def test_a_life_drain_allows_its_save(evening, save, is_drained):
    drain = (
        "Life Drain. Melee Weapon Attack: +4 to hit, reach 5 ft., one creature. Hit: 1 necrotic damage. "
        "The target must succeed on a DC 13 Constitution saving throw or its hit point maximum is reduced."
    )
    monster, victim = met(evening, crawler(drain)[0]), tough(evening)
    evening.fight(monster, victim)
    assert ("drained" in evening.attack(monster, victim, 15, save).text_en) == is_drained


@pytest.mark.parametrize(
    ("line", "tags", "taken"),
    [
        ("Damage Resistances cold, fire", {"fire"}, 4),
        ("Damage Resistances cold, fire", {"acid"}, 9),
        ("Damage Vulnerabilities bludgeoning", {"weapon", "crush"}, 18),
        *(
            (
                "Damage Immunities bludgeoning, piercing, and slashing "
                "from nonmagical attacks not made with silvered weapons",
                tags,
                taken,
            )
            for tags, taken in [
                ({"weapon", "cut"}, 0),
                ({"weapon", "silver"}, 9),
                ({"weapon", "enchanted"}, 9),
            ]
        ),
    ],
)
def test_what_it_takes_of_nine_points(line, tags, taken):
    workings = [each.does for each in crawler(line=line)[0].traits]
    assert Exposure(share_taken(workings, tags), soaks=soaked(workings, tags)).of(9) == taken


def wight_with(qualities):
    lines = sample("bog_wight.txt").splitlines()
    text = "\n".join(
        f"Special Qualities: {qualities}" if "Special Qualities" in each else each for each in lines
    )
    return adopt(convert(text)[0])[0]


def test_damage_reduction_and_resistance_take_off_their_points(evening):
    monster = met(evening, wight_with("Damage reduction 5/silver, resistance to fire 10"))
    tyra, before = evening.hero(using=["staff"], strength=3), life(evening, monster)
    evening.fight(tyra, monster)
    evening.attack(tyra, monster, 19, 4)
    assert life(evening, monster) == before - 2
    evening.attack(tyra, monster, 19, 1, silver=True)
    dangers.endanger(evening.gm, [monster.uid], "Eld", parse("11"), dc=None, kind="ordinary_fire")
    assert life(evening, monster) == before - 2 - 4 - 1


def test_holding_the_breath_is_no_breath_weapon():
    block, warnings = crawler(f"{BITE}.\nHold Breath. The crawler can hold its breath for 15 minutes.")
    assert (block.breath, warnings) == (None, [])


def test_the_builder_keeps_every_power_and_makes_no_copy_of_a_draft(cast):
    client = client_of(cast.gm)
    text = f"{FEN_CRAWLER}\n{BREATH}".replace("Senses", "Damage Resistances cold\nSenses")
    client.post(url(cast, "convert"), {"text": text})
    draft = cast.campaign.monsters.get()
    typed = as_sent(client.get(url(cast, "edit", draft.pk)), ".builder") | {"as_new": "on"}
    assert client.post(url(cast, "edit", draft.pk), typed).status_code == 303
    assert cast.campaign.monsters.get().block == draft.block


def test_a_converted_monster_has_an_emblem_that_fits_its_name():
    names = ["Giant Spider", "Adult Red Dragon", "Dire Wolf", "Skeleton"]
    assert len({emblem_by_name(each) for each in names} - {None, ""}) == len(names)


def test_a_breath_of_2024_against_constitution_asks_for_fortitude(evening):
    frost = (
        "Cold Breath (Recharge 5–6). Constitution Saving Throw: DC 15, each creature in a 20-\nfoot Cone. "
        "Failure: 9 (2d8) Cold damage. Success: Half damage."
    )
    block, warnings = crawler(f"{BITE}.\n{frost}")
    assert (block.breath.damage, block.breath.metres, block.breath.deals, warnings) == ("2t8", 6, "cold", [])
    monster = met(evening, block)
    victim = evening.foe("Offer", life=25, stated={"save.fortitude": 5, "cover_save": 0})
    evening.fight(monster, victim)
    evening.rolling([4, 4, 10, 1], dangers.breathe, evening.gm, monster.uid, [victim.uid])
    assert life(evening, victim) == 25 - 4


def test_a_weapon_that_can_be_thrown_is_two_attacks():
    dagger = (
        "Dagger. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft. Hit: 4 (1d4 + 2)."
    )
    attacks = crawler(dagger)[0].attacks
    assert [(each.use, each.bonus, each.damage) for each in attacks] == [
        ("melee", 4, "1t4+2"),
        ("missile", 4, "1t4+2"),
    ]


def test_the_gm_is_reminded_only_of_the_attack_that_is_made(evening):
    web = "Web. Ranged Weapon Attack: +4 to hit, range 30/60 ft., one creature. Hit: The target is stuck."
    monster, victim = met(evening, crawler(f"{BITE}, and the target itches.\n{web}")[0]), tough(evening)
    evening.fight(monster, victim)
    (told,) = remarks(evening, evening.attack(monster, victim, 15))
    assert "itches" in told


@pytest.mark.parametrize("words", [", and the target takes", " and it also takes an extra"])
def test_damage_that_is_told_in_a_clause_of_its_own_is_rolled(words):
    block, found = crawler(f"{BITE}{words} 7 (2d6) fire damage.")
    assert [(each.damage, each.deals) for each in block.attacks[-1].extras] == [("2t6", "fire")]
    assert not [each for each in found if "2d6" in each.message.en]


def test_sure_damage_that_is_not_understood_is_warned_of():
    _block, found = crawler(f"{BITE}, searing the target for 7 (2d6) fire damage.")
    assert [each for each in found if "“(2d6) fire damage”" in each.message.en]


@pytest.mark.parametrize(
    "words",
    ["three attacks, using Bite or Spit in any combination", "three Bite attacks or three Spit attacks"],
)
def test_each_weapon_of_a_multiattacks_choice_gets_its_count(words):
    spit = "Spit. Ranged Weapon Attack: +4 to hit, range 30 ft., one target. Hit: 2 (1d4) acid damage."
    head = FEN_CRAWLER.partition("Actions")[0]
    block, _found = adopt(convert(f"{head}Actions\nMultiattack. It makes {words}.\n{spit}\n{BITE}.")[0])
    assert [(each.count, each.name.en) for each in block.attacks] == [(3, "Bite"), (3, "Spit")]


def test_a_mere_fact_is_not_marked_as_left_to_the_gm():
    block, _found = crawler("Howl. All who hear it are uneasy.")
    marked = {each.name.en: bool(left_of_trait(each)) for each in block.traits}
    assert (marked["Senses"], marked["Challenge rating"], marked["Howl"]) == (False, False, True)
