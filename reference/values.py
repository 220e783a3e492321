"""Every figure that the reference's prose and small tables quote, read from the engine."""

from reference.articles import Grid
from rules import terms
from rules.character import hero, vitals
from rules.character.advancement import die_for
from rules.character.build import Choice
from rules.character.choices import MIGHTY_FEAT_FACTOR
from rules.dice import D20
from rules.gear import money
from rules.gear.things import enchanted_price
from rules.magic import casts, learning, turning
from rules.magic.figures import number_text
from rules.monsters import d20
from rules.monsters import terms as monster_terms
from rules.monsters.bestiary import bestiary
from rules.options import Options
from rules.play import checks, harm, stances
from rules.space import light, scene
from rules.tables.book import BOOK
from rules.text import Text, signed, unsigned

_HERO_POINT_GOLD_PER_LEVEL = 100  # Advice to the GM: the engine counts nothing with it.
_EXAMPLE_INCREMENT = 10
_EXAMPLE_TURNING = 14
_EXAMPLE_DCS = (5, 10, 15, 18, 20, 25)
_EXAMPLE_MODIFIERS = (-2, 0, 2, 4, 8)
_EXAMPLE_LEVELS = range(1, 8)
_LEVEL = Text("Level", "Grad")


def values() -> dict[str, object]:
    defaults = Options()
    stamina_die = die_for(Choice("stamina"))
    fall_die = harm.fall_dice(harm.METRES_PER_FALL_DIE)
    boosted_stance = {bonus.number: bonus.amount for bonus in stances.defensively(boosted=True).bonuses}
    feat_price = BOOK.improvements["feat"].price
    turning_pool = turning.pool(_EXAMPLE_TURNING)
    mummies = [bestiary()["mumie"].block.evil_value] * turning_pool
    wounded = vitals.Vitals(maximum_life=99, life=1)
    coins = (Text.same(f"{money.PLATINUM.worth // c.worth} {{c}}").format(c=c.short) for c in money.COINS)
    return {
        "enchanted_weapon": money.written(enchanted_price("weapons", 0, 1)),
        "enchanted_armour": money.written(enchanted_price("armour", 0, 1)),
        "attributes": Text.join(terms.ATTRIBUTES.values()),
        "attribute_limit": terms.ATTRIBUTE_LIMIT,
        "attribute_sum": signed(defaults.attribute_sum),
        "starting_points": defaults.starting_points,
        "points_per_level": terms.POINTS_PER_LEVEL,
        "d20": D20.text,
        "base_dc": terms.BASE_DC,
        "fumble": checks.FUMBLE,
        "perfect": checks.PERFECT,
        "least_odds": checks.odds(0, 99),
        "most_odds": checks.odds(99, 0),
        "base_life": terms.BASE_LIFE,
        "stamina_die": stamina_die and stamina_die.text,
        "dead_at": unsigned(vitals.DEAD_AT),
        "rest_minutes": vitals.REST_MINUTES,
        "daily_healing": vitals.apply(wounded, vitals.Event(vitals.Kind.NEW_DAY)).life - wounded.life,
        "coins": Text.join(coins, " = "),
        "starting_gold": money.STARTING_GOLD.text,
        "sale_percent": defaults.sale_percent,
        "untrained_weapon": signed(terms.UNTRAINED_WEAPON_PENALTY),
        "rounds_per_minute": vitals.ROUNDS_PER_MINUTE,
        "base_speed": terms.BASE_SPEED,
        "base_defence": terms.BASE_DEFENCE,
        "refocus": signed(stances.DELAYED_INITIATIVE),
        "defensive_attack": signed(stances.DEFENSIVE_ATTACK),
        "defensive_defence": signed(stances.DEFENSIVE_DEFENCE),
        "boosted_defensive": signed(boosted_stance["defence"]),
        "range_penalty": signed(checks.RANGE_PENALTY),
        "torch_minutes": light.FLAMES[0].minutes,
        "torch_metres": number_text(light.FLAMES[0].metres),
        "unseen_miss": light.UNSEEN_MISS_CHANCE,
        "secret_door_dc": scene.SECRET_DOOR_DC,
        "example_increment": _EXAMPLE_INCREMENT,
        "fall_die": fall_die and fall_die.text,
        "fall_metres": harm.METRES_PER_FALL_DIE,
        "levels_per_grade": terms.CASTER_LEVELS_PER_GRADE,
        "starting_spells": learning.STARTING_SPELLS,
        "grades_for_either": casts.GRADES_BELOW_FOR_EITHER,
        "grades_for_neither": casts.GRADES_BELOW_FOR_NEITHER,
        "boosted_levels": signed(casts.BOOSTED_LEVELS),
        "turning_total": _EXAMPLE_TURNING,
        "turning_pool": turning_pool,
        "turning_mummies": len(turning.driven_off(turning_pool, mummies)),
        "hero_base": hero.BASE_GRANT,
        "hero_gold": _HERO_POINT_GOLD_PER_LEVEL,
        "feat_price": feat_price,
        "mighty_price": feat_price * MIGHTY_FEAT_FACTOR,
        "hit_die": Text("d{sides}", "t{sides}").format(sides=monster_terms.HIT_DIE),
        "attached_defence": signed(monster_terms.ATTACHED_DEFENCE_PENALTY),
        "paralysis_minutes": monster_terms.PARALYSIS_MINUTES,
        "metres_per_foot": number_text(d20.metres_from_feet(1)),
    }


def _row(*cells: object) -> tuple[Text, ...]:
    return tuple(cell if isinstance(cell, Text) else Text.same(str(cell)) for cell in cells)


def _odds() -> Grid:
    percent, difficulty = Text("{n}%", "{n}\N{NO-BREAK SPACE}%"), Text("DC {n}", "SG {n}")
    rows = (
        _row(difficulty.format(n=dc), *(percent.format(n=checks.odds(m, dc)) for m in _EXAMPLE_MODIFIERS))
        for dc in _EXAMPLE_DCS
    )
    return (_row(Text("Modifier", "Tillägg"), *map(signed, _EXAMPLE_MODIFIERS)), *rows)


def _range() -> Grid:
    step = _EXAMPLE_INCREMENT
    limits = range(step, 5 * step, step)
    return (
        _row(Text("Metres", "Meter"), *(f"{limit - step + 1}–{limit}" for limit in limits)),
        _row(Text("Attack", "Anfall"), *(unsigned(checks.range_penalty(limit, step)) for limit in limits)),
    )


def _hero_grants() -> Grid:
    return _row(_LEVEL, *_EXAMPLE_LEVELS), _row(Text("Points", "Poäng"), *map(hero.grant, _EXAMPLE_LEVELS))


def _boost_dice() -> Grid:
    step = hero.LEVELS_PER_BOOST_DIE
    firsts = range(1, step * hero.MOST_BOOST_DICE, step)
    spans = [*(f"{first}–{first + step - 1}" for first in firsts[:-1]), f"{firsts[-1]}+"]
    pools = (hero.boost_dice(first).text for first in firsts)
    return _row(_LEVEL, *spans), _row(Text("Best of", "Bästa av"), *pools)


def _scores() -> Grid:
    attributes = range(-terms.ATTRIBUTE_LIMIT, terms.ATTRIBUTE_LIMIT + 1)
    return (
        _row(Text("Here", "Här"), *map(signed, attributes)),
        _row("d20", *map(d20.score_from_attribute, attributes)),
    )


GRIDS = {
    "odds": _odds,
    "range": _range,
    "hero_grants": _hero_grants,
    "boost_dice": _boost_dice,
    "scores": _scores,
}
