"""Casters and the bestiary's own monsters, at a table with loaded dice."""

from campaign.change import gm_change
from monsters.access import Entry
from monsters.actions.spawning import spawn
from rules.dice import parse
from rules.magic.casts import Manner
from rules.monsters.bestiary import bestiary
from rules.play.conditions import condition
from rules.tables.book import BOOK
from rules.text import NO_TEXT
from sessions.play import casting, gm_overrides
from sessions.play.feed import feed_for

SPELLS = [key for key, effect in BOOK.effects.items() if effect.spell]


def mage(evening, name="Ärla", grade=2, **more):
    """Knows every spell. At grade 2: caster level 4, so DC 14."""
    made = evening.hero(name, "read_spells", *["spell_grade"] * grade, *["spell_point"] * 20, **more)
    evening.teach(made, *SPELLS)
    return made


def priest(evening, grade=2, **more):
    return evening.hero("Örjan", *["miracle_grade", "turning"] * grade, *["miracle_point"] * 20, **more)


def warlock(evening, *spells, grade=2, **more):
    bought = {"read_spells": 1, "spell_grade": grade, "spell_point": 20}
    return evening.foe("Häxa", improvements=bought, spells=spells, **more)


def beasts(evening, key, count, life=30):
    """As the bestiary has them, with so much life. They keep their number of hit dice."""
    block = bestiary()[key].block
    dice = len(parse(block.hit_dice).sides) if block.hit_dice else 0
    hit_dice = f"{dice}t8+{life - dice}" if dice else None
    stated = {**block.stated, "life": life, "stamina": 0}
    bought = {code: n for code, n in block.improvements.items() if code not in ("life", "stamina")}
    entry = Entry(
        evening.cast.campaign.pk, key, block.changed(hit_dice=hit_dice, stated=stated, improvements=bought)
    )
    with gm_change(evening.gm) as changing:
        return evening.rolling([1] * count * dice, spawn, changing, entry, range(1, count + 1))


def beast(evening, key, life=30):
    return beasts(evening, key, 1, life)[0]


def cast_on(evening, caster, key, targets=(), dice=(), **options):
    """`key` may have a variant after a dot."""
    key, _, variant = key.partition(".")
    uids = [each.uid for each in (targets if isinstance(targets, list | tuple) else [targets])]
    manner = Manner(variant)
    return evening.rolling(
        dice, casting.cast_effect, evening.player(caster), caster.uid, key, uids, manner, **options
    )


def use_power(evening, monster, number, targets=(), dice=()):
    return evening.rolling(
        dice, casting.use_power, evening.gm, monster.uid, number + 1, [each.uid for each in targets]
    )


def lay(evening, creature, key, rounds=None):
    gm_overrides.add_condition(
        evening.gm, [creature.uid], condition(key, NO_TEXT, rounds, None, helpless=False)
    )


def life(evening, creature):
    return evening.health(creature)[1]


def remarks(evening, entry, viewer=None):
    feed = feed_for(evening.seen_by(viewer or evening.gm))
    return [text.en for card in (*feed.waiting, *feed.cards) if card.id == entry.pk for text in card.remarks]
