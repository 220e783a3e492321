"""The pieces of an entry's form. Each edits one of the entry's fields, with one or more inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.gear.forms import Money
from common.fields import LongText, WholeNumber, refusal_as_error
from rules import dice
from rules.gear import money
from rules.tables import house
from rules.tables.entries import MAX_BONUS
from rules.text import NO_TEXT, Text

Data = Mapping[str, Any]


@dataclass(frozen=True)
class Group:
    """Inputs, by name, that stand together. `style` is a class of house_rules.css, or `fold`."""

    items: Sequence["str | Group"]
    label: str = ""
    style: str = ""
    is_open: bool = False


class Misfit(Exception):
    """Inputs that are each valid do not make sense together."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class Piece:
    """One input, whose cleaned value is the field's."""

    def __init__(self, name: str, field: forms.Field) -> None:
        self.name = name
        self.inputs: dict[str, forms.Field] = {name: field}
        self.layout: str | Group = name

    def value(self, data: Data) -> Any:
        return data[self.name]


class Words(Piece):
    """A text that is left alone keeps both of its languages."""

    def __init__(
        self, name: str, old: Text | None, label: str, *, long: bool = False, **options: Any
    ) -> None:
        self._old = old or NO_TEXT
        options = {"label": label, "initial": str(self._old), "required": False, **options}
        if long:
            field: forms.Field = LongText(limit=house.MAX_TEXT, rows=3, **options)
        else:
            field = forms.CharField(max_length=max(house.MAX_NAME, len(str(self._old))), **options)
        super().__init__(name, field)

    def value(self, data: Data) -> Text:
        return self._old if data[self.name] == str(self._old).strip() else Text.same(data[self.name])


def price(copper: int | None) -> Piece:
    return Piece(
        "price", Money(label=_("Price"), initial=None if copper is None else str(money.written(copper)))
    )


class Notation(forms.CharField):
    """Cleans to the stored spelling of some dice."""

    def __init__(self, notation: str | None, label: str, *, required: bool = True) -> None:
        initial = str(dice.parse(notation).text) if notation else None
        super().__init__(
            label=label, initial=initial, required=required, help_text=_("Such as 1d8 or 2d6+1.")
        )

    def clean(self, value: Any) -> str | None:
        text = super().clean(value)
        with refusal_as_error():
            return str(dice.parse(text)) if text else None


def whole(label: str, initial: int | None, least: int = 0, most: int = MAX_BONUS, **more: Any) -> forms.Field:
    return WholeNumber(label=label, initial=initial, min_value=least, max_value=most, **more)


def tick(name: str, label: str, old: object, **more: Any) -> Piece:
    return Piece(name, forms.BooleanField(label=label, initial=bool(old), required=False, **more))


def options(names: Mapping[Any, object]) -> list[tuple[Any, str]]:
    return [(key, str(name)[:1].upper() + str(name)[1:]) for key, name in names.items()]


def one_of(name: str, label: str, old: object, names: Mapping[Any, object], **more: Any) -> Piece:
    by_text = {str(key): key for key in names}
    field = forms.TypedChoiceField(
        label=label,
        initial=old,
        choices=options(names),
        coerce=by_text.get,
        empty_value=None,
        required="" not in names,
        **more,
    )
    return Piece(name, field)


def ticks(name: str, label: str, old: Sequence[str] | None, names: Mapping[str, object]) -> Piece:
    widget = forms.CheckboxSelectMultiple
    return Piece(
        name,
        forms.MultipleChoiceField(
            label=label, choices=options(names), initial=old, required=False, widget=widget
        ),
    )


class Count(Piece):
    """Empty for 0."""

    def __init__(self, name: str, label: str, old: int | None) -> None:
        super().__init__(name, whole(label, old or None, required=False))

    def value(self, data: Data) -> int:
        return data[self.name] or 0


class Several(Piece):
    """A piece made of other pieces."""

    def __init__(self, name: str, parts: Sequence[Piece], layout: Group) -> None:
        self.name = name
        self.inputs = {key: field for part in parts for key, field in part.inputs.items()}
        self.layout = layout


class Amounts(Several):
    """An optional number for each of some keys."""

    def __init__(self, name: str, old: Mapping[str, int], labels: Mapping[str, Text], heading: str) -> None:
        self._parts = {
            key: Piece(f"{name}_{key}", whole(str(label), old.get(key), -MAX_BONUS, required=False))
            for key, label in labels.items()
        }
        parts = list(self._parts.values())
        super().__init__(name, parts, Group([part.name for part in parts], heading, "pair"))

    def value(self, data: Data) -> dict[str, int]:
        return {key: data[part.name] for key, part in self._parts.items() if data[part.name] is not None}


class Bonuses(Several):
    """A number and an amount, for each that there is and a few more."""

    SPARE_ROWS = 3

    def __init__(self, old: Mapping[str, int], numbers: Sequence[Any]) -> None:
        self._rows = [
            (
                Piece(f"bonus{row}", number_field(numbers, key)),
                Piece(f"bonus{row}_amount", whole(_("How much"), old.get(key), -MAX_BONUS, required=False)),
            )
            for row, key in enumerate([*old, *[""] * self.SPARE_ROWS])
        ]
        layout = Group([Group([number.name, amount.name], style="bonus") for number, amount in self._rows])
        super().__init__("bonuses", [part for row in self._rows for part in row], layout)

    def value(self, data: Data) -> dict[str, int]:
        found: dict[str, int] = {}
        for number, amount in self._rows:
            key, bonus = data[number.name], data[amount.name]
            if bonus and not key:
                raise Misfit(number.name, _("Choose what the amount applies to, or clear it."))
            if key in found:
                raise Misfit(number.name, _("This number already has a bonus above."))
            if key and bonus is None:
                raise Misfit(amount.name, _("Give an amount, or choose no number."))
            if key:
                found[key] = bonus
        return found


def number_field(numbers: Sequence[Any], initial: str) -> forms.Field:
    return forms.ChoiceField(
        label=_("Applies to"), choices=[("", "–"), *numbers], initial=initial, required=False
    )
