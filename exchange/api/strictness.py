"""Refusing input that an operation would not read. `Given` sees to the unknown fields of a body."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from ninja import Schema
from ninja.parser import Parser

from common.inputs import Given
from exchange.api.errors import Invalid, field_name
from exchange.api.paging import Paging
from rules.reading.decoding import NOT_STORABLE, is_storable
from rules.reading.json_text import TWICE, BadValue, read_json
from rules.text import Refused, Text

Operation = TypeVar("Operation", bound=Callable[..., Any])

_MAX_DEPTH = 12
_NOT_IN_ADDRESS = Text(
    "is not something that this operation reads from the address.",
    "är inget som det här anropet läser ur adressen.",
)
_NO_BODY = Text(
    "cannot be used: this operation takes no body.", "går inte att använda: anropet tar inget innehåll."
)


class InAddress(Schema):
    """What an operation reads from the query, besides paging."""


def takes_a_file(operation: Operation) -> Operation:
    """Its body is not JSON."""
    operation.takes_a_file = True  # type: ignore[attr-defined]
    return operation


class StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        try:
            return read_json(request.body, _MAX_DEPTH)
        except BadValue as bad:
            raise Invalid([(field_name(bad.place) or "body", bad.cause)]) from bad
        except Refused as refusal:
            raise BadRequest from refusal


def ignoring_nothing(operation: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(operation)
    def checked(request: HttpRequest, **arguments: Any) -> Any:
        kinds = [type(each) for each in arguments.values()]
        parameters = {
            name for kind in kinds if issubclass(kind, Paging | InAddress) for name in kind.model_fields
        }
        if request.method == "GET":
            parameters.add("limit")  # A reply of one thing is within any limit.
        problems = list(_unread_parameters(request, parameters))
        in_path = {name: value for name, value in arguments.items() if isinstance(value, str)}
        problems += [(name, NOT_STORABLE) for name, value in in_path.items() if not is_storable(value)]
        if not (hasattr(operation, "takes_a_file") or any(issubclass(kind, Given) for kind in kinds)):
            problems += _any_fields(request)
        if problems:
            raise Invalid((field_name([name]), why) for name, why in problems)
        return operation(request, **arguments)

    return checked


def _unread_parameters(request: HttpRequest, known: set[str]) -> Iterator[tuple[str, Text]]:
    for name, values in request.GET.lists():
        if name not in known:
            yield name, _NOT_IN_ADDRESS
        elif len(set(values)) > 1:
            yield name, TWICE
        elif not is_storable(values[0]):
            yield name, NOT_STORABLE


def _any_fields(request: HttpRequest) -> list[tuple[str, Text]]:
    body = StrictJson().parse_body(request)
    names = body if isinstance(body, dict) else ["body"] if body else []
    return [(name, _NO_BODY) for name in names]
