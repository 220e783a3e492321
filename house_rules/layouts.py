"""Which pieces make up the form of each kind of entry."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from characters.adjustments.forms import number_choices
from house_rules import working_pieces
from house_rules.pieces import (
    Amounts,
    Bonuses,
    Count,
    Notation,
    Piece,
    Words,
    one_of,
    options,
    price,
    tick,
    ticks,
    whole,
)
from house_rules.scaled_pieces import EffectBonuses, Growing, Measure, Roll
from rules import terms
from rules.character.vitals import MINUTES_PER_DAY, ROUNDS_PER_MINUTE
from rules.gear.shopping import alphabetical
from rules.magic.effects import MAX_GRADE
from rules.magic.workings_in_words import COUNTS, SHAPES, endable
from rules.tables import facts, house
from rules.tables.book import Rulebook
from rules.tables.entries import MAX_BONUS
from rules.text import Text

_MAX_INCREMENT = 10_000


class Fold(NamedTuple):
    """Pieces that most entries leave empty, behind a heading."""

    label: str
    pieces: Sequence[Piece]


class Old(dict[str, Any]):
    """The fields that the form starts from. One that is missing is None."""

    def __missing__(self, key: str) -> None:
        return None


Layout = Iterator[Piece | Fold]
_RADIOS = {"widget": forms.RadioSelect}


def _item(old: Old, book: Rulebook) -> Layout:
    yield price(old["price"])


def _weapon(old: Old, book: Rulebook) -> Layout:
    yield from _item(old, book)
    yield Piece("damage", Notation(old["damage"], _("Damage")))
    yield one_of("deals", _("Kind of damage"), old["deals"], {"": "–", **terms.DAMAGE_KINDS})
    yield tick("martial", _("Martial weapon: it needs training"), old["martial"])
    yield one_of("hands", _("Hands"), old["hands"] or 1, {1: _("One hand"), 2: _("Two hands")}, **_RADIOS)
    yield tick("long", _("Long: it reaches two squares on a map"), old["long"])
    uses = forms.MultipleChoiceField(
        label=_("Used for"),
        choices=options(terms.WEAPON_USES),
        initial=old["uses"] or ["melee"],
        widget=forms.CheckboxSelectMultiple,
    )
    yield Piece("uses", uses)
    advice = _("For thrown and missile weapons.")
    label = _("Range increment in metres")
    yield Piece(
        "increment", whole(label, old["increment"], 1, _MAX_INCREMENT, required=False, help_text=advice)
    )


def _armour(old: Old, book: Rulebook) -> Layout:
    yield from _item(old, book)
    yield Piece("bonus", whole(_("Bonus to defence"), old["bonus"]))
    yield one_of("weight", _("Counts as"), old["weight"] or "light", terms.ARMOUR_WEIGHTS, **_RADIOS)


def _shield(old: Old, book: Rulebook) -> Layout:
    yield from _item(old, book)
    yield Piece("bonus", whole(_("Bonus to defence"), old["bonus"]))
    yield one_of("size", _("Counts as"), old["size"] or "small", terms.SHIELD_SIZES, **_RADIOS)


def _action(old: Old, book: Rulebook) -> Layout:
    yield one_of("attribute", _("Rolled with"), old["attribute"], terms.ATTRIBUTES, **_RADIOS)
    yield tick("armour_penalty", _("Takes the armour penalty"), old["armour_penalty"])


def _improvement(old: Old, book: Rulebook) -> Layout:
    yield Piece("price", whole(_("Price in FP"), old["price"]))


def _ability(old: Old, book: Rulebook) -> Layout:
    gift, at_will = _("Leave it empty if only the GM can give it."), _("Leave it empty if there is no limit.")
    yield Piece("price", whole(_("Price in FP"), old["price"], required=False, help_text=gift))
    yield Piece(
        "uses_per_day", whole(_("Uses a day"), old["uses_per_day"], required=False, help_text=at_will)
    )


def _feat(old: Old, book: Rulebook) -> Layout:
    yield tick("mighty", _("Mighty: it costs double"), old["mighty"])
    # The engine applies some of the game's feats by what they are bought for.
    if house.is_own("feats", old["key"] or ""):
        yield one_of(
            "applies_to", _("Bought for"), old["applies_to"], {"": _("Everything at once"), **facts.SUBJECTS}
        )
    yield Words("boost", old["boost"], _("With a hero point (optional)"), long=True)
    yield Fold(_("Bonuses that always count"), [Bonuses(old["bonuses"] or {}, number_choices(book))])
    needs = [
        Amounts("needs_attributes", old["needs_attributes"] or {}, terms.ATTRIBUTES, _("Lowest attributes")),
        Count("needs_combat_value", _("Lowest combat value"), old["needs_combat_value"]),
        Count("needs_grade", _("Lowest effect grade"), old["needs_grade"]),
    ]
    yield Fold(_("Prerequisites"), needs)


def _effect(old: Old, book: Rulebook) -> Layout:
    advice = _("Also what it costs in EP.")
    yield Piece("grade", whole(_("Effect grade"), old["grade"] or 1, 1, MAX_GRADE, help_text=advice))
    yield tick("spell", _("Can be learnt as a spell"), old.get("spell", True))
    yield tick("miracle", _("Can be prayed for as a miracle"), old["miracle"])
    yield from _figures(old, book)


def _variant(old: Old, book: Rulebook) -> Layout:
    yield tick("is_reverse", _("This is the effect reversed"), old["is_reverse"])
    yield from _figures(old, book)


def _measures(old: Old) -> Layout:
    ranges = {"self": _("The caster alone"), "touch": _("By touch")}
    yield Measure("range", old["range"], _("Range"), ranges, {1: _("In metres")})
    lasting = {
        "instant": _("Instant"),
        "concentration": _("While the caster concentrates"),
        "permanent": _("Until it is ended"),
    }
    units = {
        1: _("In rounds"),
        ROUNDS_PER_MINUTE: _("In minutes"),
        60 * ROUNDS_PER_MINUTE: _("In hours"),
        MINUTES_PER_DAY * ROUNDS_PER_MINUTE: _("In days"),
    }
    yield Measure("duration", old["duration"], _("Duration"), lasting, units)


def _figures(old: Old, book: Rulebook) -> Layout:
    yield from _measures(old)
    yield Words("area", old["area"], _("Area (optional)"))
    shape = working_pieces.Choice("shape", _("Shape"), old["shape"], SHAPES)
    yield Fold(_("Its area on a map"), [shape, Count("radius", _("Radius of a disc (m)"), old["radius"])])
    yield one_of("targets", _("Cast on"), old["targets"] or "one", facts.TARGETS)
    yield one_of(
        "save", _("Saved against with"), old["save"] or "will", {**terms.SAVES, "none": _("No save")}
    )
    yield tick("save_halves", _("A save only halves it"), old["save_halves"])
    yield tick("harmless", _("Harmless: only the unwilling save"), old["harmless"])
    damage = [
        Roll("damage", old["damage"]),
        tick("strikes", _("Takes an attack roll each round"), old["strikes"]),
        Growing("missiles", old["missiles"], _("Missiles that each do this damage (optional)")),
    ]
    yield Fold(_("Damage"), damage)
    yield Fold(_("Healing"), [Roll("healing", old["healing"])])
    yield Fold(_("Bonuses and penalties"), [EffectBonuses(old["bonuses"] or (), number_choices(book))])
    counted = Words("counted", old["counted"], _("What is counted"))
    counts = working_pieces.Choice("counts", _("The table uses it as"), old["counts"], COUNTS)
    yield Fold(_("A rolled number"), [counted, Roll("count", old["count"]), counts])
    state = [
        Words("condition", old["condition"], _("The target becomes")),
        tick("helpless", _("It cannot act in that state"), old["helpless"]),
        working_pieces.does(old["does"], book),
    ]
    yield Fold(_("A state that it causes"), state)
    effects = _by_name({key: effect.name for key, effect in book.effects.items()})
    yield Fold(
        _("Protection from other effects"),
        [ticks("stops", _("These cannot harm its target"), old["stops"], effects)],
    )
    yield from _workings(old, book)


def _by_name(names: dict[str, Text]) -> dict[str, Text]:
    return dict(sorted(names.items(), key=lambda each: alphabetical(each[1])))


def _workings(old: Old, book: Rulebook) -> Layout:
    yield Fold(
        _("What it counts as"),
        [ticks("tags", _("For the sake of what protects against it"), old["tags"], terms.TAGS)],
    )
    threat = Count("threat_bonus", _("Bonus on the save of one who is threatened"), old["threat_bonus"])
    yield Fold(_("Whom it takes hold of"), [working_pieces.affects(old["affects"]), threat])
    ways, advice = _by_name(endable(book)), _("Leave it empty if it ends them at once.")
    by_save = whole(
        _("Bonus on a new save, if it only gives that"),
        old["ends_by_save"],
        -MAX_BONUS,
        required=False,
        help_text=advice,
    )
    ending = [
        tick("dispels", _("Any magic, by a test of caster level"), old["dispels"]),
        ticks("ends", _("These"), old["ends"], terms.AFFLICTIONS | ways),
        Piece("ends_by_save", by_save),
    ]
    yield Fold(_("What it ends"), ending)
    yield Fold(
        _("Its opposites"),
        [ticks("cancels", _("They cancel each other, like Bless and Curse"), old["cancels"], ways)],
    )
    identifies = tick("identifies", _("It identifies the party's magic things"), old["identifies"])
    yield Fold(_("What it reveals"), [identifies])
    yield Words("judged", old["judged"], _("Left to the GM (optional)"), long=True)


VARIANT = "variant"
LAYOUTS: dict[str, Callable[[Old, Rulebook], Layout]] = {
    "weapons": _weapon,
    "armour": _armour,
    "shields": _shield,
    "items": _item,
    "effects": _effect,
    "actions": _action,
    "feats": _feat,
    "abilities": _ability,
    "improvements": _improvement,
    VARIANT: _variant,
}
