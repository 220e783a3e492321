"""Fields that the monster forms share."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms

from common.fields import WholeNumber, refusal_as_error
from rules import dice
from rules.monsters.block import MAX_METRES, MAX_NAME
from rules.tables.entries import MAX_BONUS
from rules.text import Text


def options(names: Mapping[str, Text], blank: str | None = None) -> list[tuple[str, str]]:
    listed = [(key, str(name)) for key, name in names.items()]
    return listed if blank is None else [("", blank), *listed]


def name_field(label: object, *, required: bool = False, **more: Any) -> forms.CharField:
    return forms.CharField(label=str(label), max_length=MAX_NAME, required=required, **more)


def number(label: object, least: int = -MAX_BONUS, most: int = MAX_BONUS, **more: Any) -> WholeNumber:
    return WholeNumber(label=str(label), min_value=least, max_value=most, required=False, **more)


def select(
    label: object, names: Mapping[str, Text], blank: str | None = None, **more: Any
) -> forms.ChoiceField:
    return forms.ChoiceField(label=str(label), choices=options(names, blank), required=False, **more)


def ticks(label: object, names: Mapping[str, Text]) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=str(label), choices=options(names), required=False, widget=widget)


class Decimal(forms.FloatField):
    """Takes a decimal comma as well as a point."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def __init__(self, label: object, most: int = MAX_METRES) -> None:
        super().__init__(label=str(label), min_value=0, max_value=most, required=False)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.strip().replace(",", ".") if isinstance(value, str) else value)

    def prepare_value(self, value: Any) -> Any:
        return f"{value:.10g}" if isinstance(value, float) else value


class DiceField(forms.CharField):
    def __init__(self, label: object, read: Callable[[str], dice.Dice] = dice.parse, **more: Any) -> None:
        super().__init__(label=str(label), required=False, empty_value=None, **more)
        self._read = read

    def validate(self, value: str | None) -> None:
        with refusal_as_error():
            if value:
                self._read(value)


def written(notation: str | None) -> str:
    return str(dice.parse(notation).text) if notation else ""


def reworded(words: str, before: Text | None) -> Text:
    """Words that were left as they were keep their translation."""
    return before if before is not None and words.split() == str(before).split() else Text.same(words)
