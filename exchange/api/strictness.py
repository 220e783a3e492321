"""Refusing input that an operation would not read. `Given` sees to the unknown fields of a body."""

import json
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from ninja.parser import Parser
from pydantic_core import from_json

from common.inputs import Given
from exchange.api.errors import Invalid, field_name
from exchange.api.paging import Paging
from rules.text import Text

_TWICE = Text("is given twice, with different values.", "anges två gånger, med olika värden.")
_NOT_IN_ADDRESS = Text(
    "is not something that this operation reads from the address.",
    "är inget som det här anropet läser ur adressen.",
)
_NO_BODY = Text(
    "cannot be used: this operation takes no body.", "går inte att använda: anropet tar inget innehåll."
)


class StrictJson(Parser):
    """Unlike the usual one, it refuses NaN, half a surrogate pair and nesting without end."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body, allow_inf_nan=False)


def ignoring_nothing(operation: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(operation)
    def checked(request: HttpRequest, **arguments: Any) -> Any:
        kinds = [type(each) for each in arguments.values()]
        parameters = {name for kind in kinds if issubclass(kind, Paging) for name in kind.model_fields}
        if request.method == "GET":
            parameters.add("limit")  # A reply of one thing is within any limit.
        in_body = _repeated_fields if any(issubclass(kind, Given) for kind in kinds) else _any_fields
        if problems := [*_unread_parameters(request, parameters), *in_body(request)]:
            raise Invalid((field_name([name]), why) for name, why in problems)
        return operation(request, **arguments)

    return checked


def _unread_parameters(request: HttpRequest, known: set[str]) -> Iterator[tuple[str, Text]]:
    for name, values in request.GET.lists():
        if name not in known:
            yield name, _NOT_IN_ADDRESS
        elif len(set(values)) > 1:
            yield name, _TWICE


def _repeated_fields(request: HttpRequest) -> list[tuple[str, Text]]:
    problems: list[tuple[str, Text]] = []

    def fields_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        problems.extend((name, _TWICE) for name, value in pairs if value != fields[name])
        return fields

    json.loads(request.body, object_pairs_hook=fields_of)
    return problems


def _any_fields(request: HttpRequest) -> list[tuple[str, Text]]:
    try:
        body = StrictJson().parse_body(request)
    except ValueError as error:
        raise BadRequest from error
    names = body if isinstance(body, dict) else ["body"] if body else []
    return [(name, _NO_BODY) for name in names]
