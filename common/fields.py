"""The form base and fields that all apps share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from rules import dice
from rules.text import Refused

MAX_REASON = 200
MAX_TEXT = 20_000
MAX_ID = 2**63 - 1
# For a text field that takes a number with a sign, since a phone's keypad for numbers may have no minus.
SIGNED = {"inputmode": "text", "autocomplete": "off", "autocorrect": "off"}


@contextmanager
def refusal_as_error() -> Iterator[None]:
    """For a field that the rules read."""
    try:
        yield
    except Refused as refusal:
        raise forms.ValidationError(str(refusal.reason)) from refusal


class Form(forms.Form):
    """Its fields' ids carry the form's name, so that several forms can stand on one page."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **{"auto_id": f"{type(self).__name__}-%s", **options})


class WholeNumber(forms.IntegerField):
    """Also reads a typographic minus and spaces between digits."""

    def __init__(self, *, min_value: int | None = None, **options: Any) -> None:
        if min_value is None or min_value < 0:
            options.setdefault("widget", forms.TextInput)
        super().__init__(min_value=min_value, **options)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = "".join(value.replace("−", "-").replace("–", "-").split())
        return super().to_python(value)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        if isinstance(widget, forms.NumberInput):
            return super().widget_attrs(widget) | {"inputmode": "numeric"}
        limits = {"data-min": self.min_value, "data-max": self.max_value}
        return SIGNED | {name: limit for name, limit in limits.items() if limit is not None}


class DiceNotation(forms.CharField):
    """Cleans to `rules.dice.Dice`."""

    def clean(self, value: Any) -> dice.Dice:
        with refusal_as_error():
            return dice.parse(super().clean(value))


class Faces(forms.CharField):
    """What several real dice showed: "3 4", "3, 4" or "3+4"."""

    def clean(self, value: Any) -> list[int]:
        words = [word for word in re.split(r"[\s,;+.]+", super().clean(value)) if word]
        if not all(word.isdecimal() for word in words):
            raise forms.ValidationError(_("Write the numbers that the dice showed, such as 3 4."))
        return [int(word) for word in words]


class LongText(forms.CharField):
    """Has no `maxlength` in the page, since a browser would silently cut what is pasted."""

    def __init__(
        self, *, limit: int = MAX_TEXT, rows: int = 4, required: bool = False, **options: Any
    ) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(required=required, widget=widget, validators=[MaxLengthValidator(limit)], **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class FileContent(forms.FileField):
    """Gives the file's bytes, but only one past `limit`: enough for its reader to refuse it."""

    def __init__(self, *, limit: int, accept: str, **options: Any) -> None:
        super().__init__(widget=forms.FileInput({"accept": accept}), **options)
        self.limit = limit

    def clean(self, data: Any, initial: Any = None) -> Any:
        file: UploadedFile = super().clean(data, initial)
        return file.read(self.limit + 1)


class Ticks(forms.CheckboxSelectMultiple):
    """A box's id names its value, not its place, so a tick stays put when a live update adds a choice."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        option["attrs"]["id"] = f"{option['attrs']['id'].rpartition('_')[0]}_{value}"
        return option


class Reason(forms.CharField):
    def __init__(self, **options: Any) -> None:
        defaults: dict[str, Any] = {"label": _("Why (optional)"), "required": False, "max_length": MAX_REASON}
        super().__init__(**defaults | options)
