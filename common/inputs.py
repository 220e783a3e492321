"""Input that is declared once as a pydantic model, and read from JSON as well as from a page's form."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from uuid import UUID

from django import forms
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    StringConstraints,
    ValidationError,
)
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from common.fields import Form, Ticks, WholeNumber
from rules.reading.problems import at, cause_of

MAX_JSON_ID = 2**53 - 1
"""The largest whole number that every reader of JSON keeps exact."""


class Given(BaseModel):
    """A request's body. A misspelt field is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


def text(most: int, least: int = 0) -> StringConstraints:
    return StringConstraints(min_length=least or None, max_length=most)


def whole(least: int, most: int) -> Any:
    return Field(strict=True, ge=least, le=most)


def one_of(options: Collection[str]) -> GetPydanticSchema:
    """For a choice whose options are a table of the rules."""
    return GetPydanticSchema(lambda _source, _handler: core_schema.literal_schema([*options]))


PathId = Annotated[int, Field(ge=1, le=MAX_JSON_ID)]
Id = Annotated[int, whole(1, MAX_JSON_ID)]
Flag = Annotated[bool, Field(strict=True)]
Key = Annotated[str, text(400, 1)]


@dataclass(frozen=True, eq=False)
class Ask:
    """In a field's `Annotated`: how a page asks for it. Without a label the page draws the field itself.

    `choices` and `initial` may be functions of the form's context. A later `Ask` overrides an earlier.
    """

    label: Any = None
    help: Any = None
    initial: Any = None
    choices: Any = None
    """Pairs of a value and its label."""
    when_missing: Any = None
    field: Callable[..., forms.Field] | None = None
    """For what people write in another way than JSON does, such as money."""


class _Several(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        return [forms.CharField().clean(each) for each in value or () if each.strip()]


@dataclass(frozen=True)
class _Declared:
    place: tuple[str, ...]
    kind: Any
    info: FieldInfo
    notes: list[Any]

    @property
    def name(self) -> str:
        return "-".join(self.place)

    def noted(self, name: str, source: type = object) -> Any:
        found = (getattr(each, name, None) for each in reversed(self.notes) if isinstance(each, source))
        return next((each for each in found if each is not None), None)


def _declared(model: type[BaseModel], within: tuple[str, ...] = ()) -> Iterator[_Declared]:
    for name, info in model.model_fields.items():
        kind, notes = _unwrapped(info.annotation)
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            yield from _declared(kind, (*within, name))
        else:
            yield _Declared((*within, name), kind, info, [*notes, *info.metadata])


def _unwrapped(annotation: Any) -> tuple[Any, list[Any]]:
    """The type without `Annotated` and `| None`, and all that was noted on it."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return _unwrapped(next(each for each in arguments if each is not NoneType))
    if origin is Annotated:
        kind, notes = _unwrapped(arguments[0])
        more = (each.metadata if isinstance(each, FieldInfo) else [each] for each in arguments[1:])
        return kind, [*notes, *(note for each in more for note in each)]
    return str if origin is Literal else origin or annotation, []


class InputForm(Form):
    """The form for a model. Once it is valid, `given` is the model's instance."""

    def __init__(self, model: type[Given], data: Any, context: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self._model, self._context = model, context
        order = [*getattr(model, "asked_first", ()), *model.model_fields]
        self._declared = sorted(_declared(model), key=lambda each: order.index(each.place[0]))
        self.fields = {each.name: self._field(each) for each in self._declared}

    def _asked(self, declared: _Declared, name: str) -> Any:
        overrides = getattr(self._model, "asks", {}).get(declared.name)
        value = getattr(overrides, name, None) or declared.noted(name, Ask)
        return value(self._context) if name in ("choices", "initial") and callable(value) else value

    def _field(self, declared: _Declared) -> forms.Field:
        label, initial, missing = (
            self._asked(declared, each) for each in ("label", "initial", "when_missing")
        )
        is_required, default = declared.info.is_required(), declared.info.default
        options: dict[str, Any] = {
            "label": label,
            "help_text": self._asked(declared, "help") or "",
            "initial": (None if is_required else default or None) if initial is None else initial,
            "required": is_required,
            "error_messages": {"required": missing} if missing else None,
        }
        if field := self._asked(declared, "field"):
            return field(**options)  # type: ignore[no-any-return]
        if (choices := self._asked(declared, "choices")) is not None:
            return _choice(list(choices), is_list=declared.kind is list, **options)
        if declared.kind is list:
            return _Several(**options)
        if not label:
            options["widget"] = forms.HiddenInput
        if declared.kind is int:
            return WholeNumber(min_value=declared.noted("ge"), max_value=declared.noted("le"), **options)
        if declared.kind is float:
            return forms.FloatField(
                min_value=declared.noted("ge"), max_value=declared.noted("le"), localize=True, **options
            )
        if declared.kind is bool and default is None:
            return forms.NullBooleanField(**options)
        if declared.kind is str:
            return forms.CharField(max_length=declared.noted("max_length"), **options)
        plain: dict[type, type[forms.Field]] = {bool: forms.BooleanField, UUID: forms.UUIDField}
        return plain[declared.kind](**options)

    def clean(self) -> None:
        if self.errors:
            return
        values: dict[str, Any] = {}
        for each in self._declared:
            if (value := self.cleaned_data[each.name]) not in (None, ""):
                *outer, name = each.place
                (values.setdefault(outer[0], {}) if outer else values)[name] = value
        try:
            self.given = self._model.model_validate(values)
        except ValidationError as invalid:
            for error in invalid.errors():
                name = "-".join(step for step in error["loc"] if isinstance(step, str))
                is_shown = name in self.fields and not self[name].is_hidden
                cause = cause_of(error) if is_shown else at(error["loc"], cause_of(error))
                self.add_error(name if is_shown else None, str(cause))


def _choice(choices: Iterable[tuple[Any, Any]], *, is_list: bool, **options: Any) -> forms.Field:
    values = {"" if value is None else str(value): (value, label) for value, label in choices}
    options |= {"choices": [(key, str(label)) for key, (_value, label) in values.items()]}
    if is_list:
        return forms.TypedMultipleChoiceField(coerce=lambda key: values[key][0], widget=Ticks, **options)
    return forms.TypedChoiceField(coerce=lambda key: values[key][0], **options)
