"""The pieces of an effect's form whose figures grow with the caster."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from house_rules import pieces
from house_rules.pieces import Data, Group, Misfit, Piece, Several, Words
from rules.magic.effects import MAX_FIGURE, MAX_GRADE, EffectBonus, Rolled, Scaled
from rules.terms import TAGS
from rules.text import NO_TEXT, Text

_AGAINST_EVIL = Text("against the especially evil", "mot särskilt onda")
_AMOUNTS = ("base", "per_level", "at_most")


class _Figure(forms.FloatField):
    """Reads a decimal comma as well as a point."""

    widget = forms.TextInput

    def to_python(self, value: Any) -> float | None:  # type: ignore[override]
        return super().to_python("".join(str(value or "").replace(",", ".").replace("−", "-").split()))


class Growing(Several):
    """A `Scaled`, shown in a unit of `unit`."""

    def __init__(self, name: str, old: Scaled | None, label: str = "", unit: int = 1, least: int = 0) -> None:
        shown = old or Scaled()

        def figure(part: str, text: str) -> Piece:
            amount = getattr(shown, part)
            stated = (
                amount is not None
                if part == "at_most"
                else amount or (part == "base" and old and not old.per_level)
            )
            initial = f"{amount / unit:.12g}" if stated else None
            field = _Figure(
                label=text, initial=initial, required=False, min_value=least, max_value=MAX_FIGURE
            )
            return Piece(f"{name}_{part}", field)

        every = pieces.whole(_("Levels per step"), shown.every, 1, MAX_GRADE, required=False)
        after = pieces.whole(_("Counted above level"), shown.after or None, required=False)
        parts = [
            figure("base", _("Base")),
            figure("per_level", _("+ per caster level")),
            Piece(f"{name}_every", every),
            Piece(f"{name}_after", after),
            figure("at_most", _("At most")),
        ]
        names = [part.name for part in parts]
        is_limited = shown.every > 1 or bool(shown.after) or shown.at_most is not None
        limits = Group([Group(names[2:], style="pair")], _("Steps and limit"), "fold", is_limited)
        super().__init__(name, parts, Group([Group(names[:2], style="pair"), limits], label, "growing"))

    def value(self, data: Data, unit: int = 1) -> Scaled | None:
        stated = {part: data[f"{self.name}_{part}"] for part in _AMOUNTS}
        if stated["base"] is None and stated["per_level"] is None:
            return None
        amounts = {part: round(amount * unit, 6) for part, amount in stated.items() if amount is not None}
        for part, amount in amounts.items():
            if amount > MAX_FIGURE:
                raise Misfit(f"{self.name}_{part}", _("At most %(most)s.") % {"most": MAX_FIGURE // unit})
        return Scaled(**amounts, every=data[f"{self.name}_every"] or 1, after=data[f"{self.name}_after"] or 0)


class Measure(Several):
    """A range or a duration: one of some words, or a figure in one of some units."""

    def __init__(
        self, name: str, old: object, label: str, words: Mapping[str, str], units: Mapping[int, str]
    ) -> None:
        scaled = old if isinstance(old, Scaled) else None
        amounts = [getattr(scaled, part) or 0 for part in _AMOUNTS] if scaled else []
        unit = max((size for size in units if not any(amount % size for amount in amounts)), default=1)
        self._units = {f"unit{size}": size for size in units}
        kinds = {"": _("Not stated"), **words, **{f"unit{size}": text for size, text in units.items()}}
        kind = pieces.one_of(name, label, f"unit{unit}" if scaled else old, kinds)
        self._figure = Growing(name, scaled, unit=unit)
        super().__init__(name, [kind, self._figure], Group([name, self._figure.layout], style="measure"))

    def value(self, data: Data) -> object:
        if data[self.name] not in self._units:
            return data[self.name]
        if scaled := self._figure.value(data, self._units[data[self.name]]):
            return scaled
        raise Misfit(f"{self.name}_base", _("Give a base, an amount per caster level, or both."))


class Roll(Several):
    def __init__(self, name: str, old: Rolled | None) -> None:
        times = old.times if old and old.times != Scaled(base=1) else None
        plus = old.plus if old and old.plus != Scaled() else None
        self._times = Growing(f"{name}_times", times, _("Times that the dice are rolled"))
        self._plus = Growing(f"{name}_plus", plus, _("Added to the roll"), least=-MAX_FIGURE)
        most = pieces.whole(_("Highest total"), old.at_most if old else None, required=False)
        parts = [
            Piece(name, pieces.Notation(old.dice if old else None, _("Dice"), required=False)),
            self._plus,
            self._times,
            Piece(f"{name}_at_most", most),
        ]
        grows = bool(times or plus or (old and old.at_most is not None))
        growth = Group([part.layout for part in parts[1:]], _("Grows with the caster"), "fold", grows)
        super().__init__(name, parts, Group([name, growth]))

    def value(self, data: Data) -> Rolled | None:
        times, plus, most = self._times.value(data), self._plus.value(data), data[f"{self.name}_at_most"]
        if data[self.name]:
            return Rolled(
                dice=data[self.name], times=times or Scaled(base=1), plus=plus or Scaled(), at_most=most
            )
        if times or plus or most is not None:
            raise Misfit(self.name, _("Give the dice, or clear the figures that build on them."))
        return None


class EffectBonuses(Several):
    SPARE_ROWS = 2

    def __init__(self, old: Sequence[EffectBonus], numbers: Sequence[Any]) -> None:
        self._rows = [
            (
                Piece(f"bonus{row}", pieces.number_field(numbers, bonus.number if bonus else "")),
                Growing(f"bonus{row}", bonus.amount if bonus else None, least=-MAX_FIGURE),
                Words(f"bonus{row}_only", bonus.only if bonus else None, _("Only when (optional)")),
                pieces.tick(
                    f"bonus{row}_evil",
                    _("Count it against foes with an evil value"),
                    bonus and bonus.against_evil,
                ),
                pieces.one_of(
                    f"bonus{row}_against",
                    _("Or count it against"),
                    bonus and bonus.against,
                    {"": "–", **TAGS},
                ),
            )
            for row, bonus in enumerate([*old, *[None] * self.SPARE_ROWS])
        ]
        layout = Group([Group([part.layout for part in row], style="effect-bonus") for row in self._rows])
        super().__init__("bonuses", [part for row in self._rows for part in row], layout)

    def value(self, data: Data) -> tuple[EffectBonus, ...]:
        found = []
        for number, growing, only, evil, tag in self._rows:
            if not data[number.name]:
                continue  # The rest of the row is then hidden.
            if not (amount := growing.value(data)):
                raise Misfit(f"{growing.name}_base", _("Give an amount, or choose no number."))
            against_evil = data[evil.name]
            against = None if against_evil else data[tag.name]
            implied = Text("against {tag}", "mot {tag}").format(tag=TAGS[against]) if against else NO_TEXT
            when = only.value(data) or (_AGAINST_EVIL if against_evil else implied)
            found.append(
                EffectBonus(
                    number=data[number.name],
                    amount=amount,
                    only=when,
                    against_evil=against_evil,
                    against=against,
                )
            )
        return tuple(found)
