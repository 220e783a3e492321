"""Casting: an effect worked out for one caster, what it costs and what stands in the way."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.character.build import Choice
from rules.character.prerequisites import lacks
from rules.character.sheet import Casting, Sheet
from rules.character.vitals import Vitals, helpless
from rules.dice import Dice
from rules.magic.effects import Effect, Rolled, Scaled, Variant
from rules.magic.figures import Figure, consequences, duration_text, figures
from rules.magic.uses import Amount, Use
from rules.numbers import Number, Part
from rules.text import Refused, Text

METAMAGIC = {"extend": 1, "empower": 2, "maximise": 3, "heighten": 0}
"""The grades that each feat adds. With `heighten` the caster chooses."""
BOOSTS = ("caster_level", "no_cost", "spell_focus", "spell_penetration", *METAMAGIC)
"""What a hero point can do for one casting."""
BOOSTED_LEVELS = 2
FOCUS_BONUS = 1
PENETRATION_BONUS = 2
GRADES_BELOW_FOR_EITHER = 3
GRADES_BELOW_FOR_NEITHER = 6

PERFORMANCES = {
    "both": Text("Words and gestures", "Ramsa och rörelser"),
    "either": Text("Words or gestures", "Ramsa eller rörelser"),
    "neither": Text("A thought is enough", "En tanke räcker"),
    "prayer": Text("A prayer", "En bön"),
}
SUSPENDED = Text(
    "The powers of faith are suspended until the GM accepts an atonement.",
    "Trons krafter vilar tills SL har godtagit en botgöring.",
)
_HERO_POINT = Text("Hero point", "Hjältepoäng")


@dataclass(frozen=True)
class Manner:
    """What the caster chooses besides the effect."""

    variant: str = ""
    metamagic: frozenset[str] = frozenset()
    heighten_by: int = 1
    boost: str = ""


@dataclass(frozen=True)
class Cast:
    """`effect` as `sheet` would cast it. Raises `Refused` for one who has no magic, or an unknown manner."""

    sheet: Sheet
    effect: Effect
    manner: Manner = Manner()

    def __post_init__(self) -> None:
        if not self.sheet.casting:
            raise Refused(Text("Requires spells or miracles.", "Kräver trollformler eller mirakler."))
        manner = self.manner
        if (
            manner.variant not in self.effect.ways
            or not manner.metamagic <= METAMAGIC.keys()
            or manner.boost not in ("", *BOOSTS)
            or manner.heighten_by < 1
        ):
            reason = Text("{name} cannot be cast in that way.", "{name} går inte att utföra på det sättet.")
            raise Refused(reason.format(name=self.effect.name))

    @property
    def _casting(self) -> Casting:
        assert self.sheet.casting
        return self.sheet.casting

    @property
    def way(self) -> Effect | Variant:
        return self.effect.ways[self.manner.variant]

    @property
    def name(self) -> Text:
        return self.way.name

    @cached_property
    def metamagic(self) -> list[str]:
        return [key for key in METAMAGIC if key in self.manner.metamagic or key == self.manner.boost]

    @cached_property
    def _paid_grade(self) -> int:
        added = METAMAGIC | {"heighten": self.manner.heighten_by}
        return self.effect.grade + sum(added[key] for key in self.metamagic if key != self.manner.boost)

    @property
    def grade(self) -> int:
        """The grade that it counts as."""
        highest = self._casting.grade.total if self.manner.boost == "heighten" else 0
        return max(self._paid_grade, highest)

    @property
    def cost(self) -> int:
        return 0 if self.manner.boost == "no_cost" else self._paid_grade

    @property
    def caster_level(self) -> int:
        own = sum(part.amount for part in self.sheet.bonuses_for(self.effect, "caster_level"))
        return self._casting.caster_level.total + self._boosted_levels + own

    @property
    def _boosted_levels(self) -> int:
        return BOOSTED_LEVELS if self.manner.boost == "caster_level" else 0

    def _has(self, feat: str) -> bool:
        target = f"{feat}/{self.effect.key}" if feat == "spell_focus" else feat
        return Choice("feat", target) in self.sheet.feats

    def _with_feat(self, number: Number, feat: str, amount: int) -> Number:
        amount *= self._has(feat)
        boost = self._boosted_levels + (amount if self.manner.boost == feat else 0)
        return number.plus(Part(self.sheet.book.feats[feat].name, amount), Part(_HERO_POINT, boost))

    @cached_property
    def save_dc(self) -> Number:
        grades = self.grade - self._grade_before_heightening
        heightened = Part(self.sheet.book.feats["heighten"].name, grades)
        levels = self.sheet.bonuses_for(self.effect, "caster_level")
        own = self.sheet.bonuses_for(self.effect, "save_dc")
        return self._with_feat(self._casting.save_dc, "spell_focus", FOCUS_BONUS).plus(
            heightened, *levels, *own
        )

    @property
    def _grade_before_heightening(self) -> int:
        return self.effect.grade + sum(METAMAGIC[key] for key in self.metamagic if key != self.manner.boost)

    @cached_property
    def penetration(self) -> Number:
        """What is added to 1t20 against spell resistance."""
        level = self._casting.caster_level
        label = Text("Against spell resistance", "Mot magimotstånd")
        bare = Number.of(
            "penetration", label, level.part, *self.sheet.bonuses_for(self.effect, "caster_level")
        )
        return self._with_feat(bare, "spell_penetration", PENETRATION_BONUS)

    @property
    def metres(self) -> float | None:
        return self.way.range.at(self.caster_level) if isinstance(self.way.range, Scaled) else None

    @property
    def rounds(self) -> int | None:
        if not isinstance(self.way.duration, Scaled):
            return None
        return self.way.duration.whole(self.caster_level) * (2 if "extend" in self.metamagic else 1)

    @property
    def missiles(self) -> int:
        return self.way.missiles_at(self.caster_level)

    def dice(self, rolled: Rolled) -> Dice:
        """What to roll for the way's `healing`, `damage` or `count`. Pass the total to `outcome`."""
        dice = rolled.at(self.caster_level)
        return Dice(modifier=dice.maximum) if "maximise" in self.metamagic else dice

    def outcome(self, rolled: Rolled, total: int) -> int:
        return amount_of(total, rolled.at_most, empowered="empower" in self.metamagic, halved=False)

    @property
    def most_targets(self) -> int | None:
        """How many targets the caster may choose. None: any number."""
        return self.way.most_targets(self.missiles)

    @property
    def strike_bonus(self) -> int:
        """The attack bonus of an effect that `strikes`."""
        return self.sheet.combat_value.total + self.sheet.attributes["wisdom"].total

    @cached_property
    def use(self) -> Use:
        return Use(
            ".".join(filter(None, [self.effect.key, self.manner.variant])),
            self.way,
            self.save_dc.total,
            self.rounds,
            {what: Amount(self.dice(rolled), rolled.at_most) for what, rolled in self.rolls.items()},
            max(1, self.caster_level),
            self.penetration,
            self.missiles,
            "empower" in self.metamagic,
            self.strike_bonus,
        )

    @property
    def needs_words(self) -> bool:
        return self.performance in ("both", "prayer")

    @property
    def performance(self) -> str:
        """A key of `PERFORMANCES`."""
        if not self.sheet.spells:
            return "prayer"
        below = self._casting.grade.total - self.grade
        if below >= GRADES_BELOW_FOR_NEITHER:
            return "neither"
        return "either" if below >= GRADES_BELOW_FOR_EITHER else "both"

    @cached_property
    def figures(self) -> list[Figure]:
        shown = figures(self.way, self.sheet.book, self.caster_level, self.save_dc.total)
        return [figure._replace(value=self._after_metamagic(figure)) for figure in shown]

    @property
    def consequences(self) -> list[Figure]:
        return consequences(self.way, self.sheet.book)

    def _after_metamagic(self, figure: Figure) -> Text:
        if figure.key == "duration" and self.rounds is not None:
            return duration_text(self.rounds)
        if rolled := self.rolls.get(figure.key):
            if "maximise" in self.metamagic:
                return Text.same(str(self.outcome(rolled, self.dice(rolled).maximum)))
            if "empower" in self.metamagic:
                return Text("({dice}) × 1.5", "({dice}) × 1,5").format(dice=figure.value)
        return figure.value

    @property
    def rolls(self) -> dict[str, Rolled]:
        return self.way.rolls

    def _suits(self, feat: str) -> bool:
        if feat in ("spell_focus", "heighten"):
            return self.way.allows_a_save
        if feat == "extend":
            return self.rounds is not None
        return bool(self.rolls) or feat not in ("empower", "maximise")

    @property
    def usable_metamagic(self) -> list[str]:
        """The caster's metamagic feats that would do something for this effect."""
        return [feat for feat in METAMAGIC if self._has(feat) and self._suits(feat)]

    @property
    def usable_boosts(self) -> dict[str, Text]:
        """What a hero point could do for this casting."""
        feats = self.sheet.book.feats
        held = [
            feat for feat in ("spell_focus", "spell_penetration") if self._has(feat) and self._suits(feat)
        ]
        return {
            "no_cost": Text("No effect points", "Inga effektpoäng"),
            "caster_level": Text("+2 caster levels", "+2 i utförargrad"),
            **{
                key: Text.join([feats[key].name, feats[key].boost], ": ")
                for key in held + self.usable_metamagic
            },
        }

    def obstacle(self, vitals: Vitals, known: Collection[str]) -> Text | None:
        """Why it cannot be cast now, if it cannot. `known` holds the keys of the caster's spells."""
        if reason := self._not_mine(known) or self._wrong_feat():
            return reason
        if self.grade > (highest := self._casting.grade.total):
            reason = Text(
                "Grade {grade} is above your highest, {highest}.",
                "Grad {grade} är över din högsta effektgrad, {highest}.",
            )
            return reason.format(grade=self.grade, highest=highest)
        if reason := helpless(vitals):
            return reason
        if self.cost > (left := vitals.effect_points_left(self._casting.effect_points.total)):
            reason = Text(
                "Costs {cost} EP, and {left} remain today.", "Kostar {cost} EP, och du har {left} kvar i dag."
            )
            return reason.format(cost=self.cost, left=left)
        return None

    def _not_mine(self, known: Collection[str]) -> Text | None:
        if self.sheet.spells:
            if self.effect.key in known:
                return None
            return Text("The spell must be learnt first.", "Formeln måste läras in först.")
        if not self.effect.miracle or (self.effect.retired and self.effect.key not in known):
            return Text("It is not among the known miracles.", "Det hör inte till de kända miraklerna.")
        return SUSPENDED if self.sheet.powers_suspended else None

    def _wrong_feat(self) -> Text | None:
        feats = self.sheet.book.feats
        boosted = [self.manner.boost] if self.manner.boost in ("spell_focus", "spell_penetration") else []
        for key in (*self.metamagic, *boosted):
            if not self._has(key):
                return lacks(feats[key])
            if not self._suits(key):
                reason = Text("{feat} does nothing for this effect.", "{feat} gör ingen nytta här.")
                return reason.format(feat=feats[key].name)
        return None

    def check(self, vitals: Vitals, known: Collection[str]) -> None:
        if reason := self.obstacle(vitals, known):
            raise Refused(Text.join([self.name, reason], ": "))


def amount_of(total: int, at_most: int | None, *, empowered: bool, halved: bool) -> int:
    """What an effect's dice come to."""
    total = max(0, total if at_most is None else min(total, at_most))
    total += total // 2 * empowered
    return total // 2 if halved else total


def repertoire(sheet: Sheet, known: Collection[str]) -> list[Effect]:
    """A mage's known spells, or the miracles within a believer's grade; the lowest grade first.

    A believer knows only the miracles that were retired after they got them.
    """
    effects: Sequence[Effect] = sorted(sheet.book.effects.values(), key=lambda effect: effect.grade)
    if sheet.spells:
        return [effect for effect in effects if effect.key in known]
    highest = sheet.miracles.grade.total if sheet.miracles else 0
    within = (effect for effect in effects if effect.miracle and effect.grade <= highest)
    return [effect for effect in within if not effect.retired or effect.key in known]


def unlisted_miracle(wish: str, grade: int) -> Effect:
    """What a believer has prayed for, at the grade that the GM sets."""
    return Effect(key="prayer", name=Text.same(wish), grade=grade, miracle=True)


def prayer_obstacle(sheet: Sheet, vitals: Vitals) -> Text | None:
    """Why no unlisted miracle can be asked for: not even one of the lowest grade could be granted."""
    if not sheet.miracles:
        return Text("Only a believer can pray for miracles.", "Bara en troende kan be om mirakler.")
    return Cast(sheet, unlisted_miracle("", 1)).obstacle(vitals, ())
