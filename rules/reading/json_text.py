"""The reader of all JSON that people send: character files, archives, API bodies and conversions."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.reading.decoding import NOT_STORABLE, is_storable
from rules.reading.problems import Place, at
from rules.text import Refused, Text

BETWEEN_DOCUMENTS = re.compile(r"(?>(?:\s*+(?://|#).*+){0,20})\s*+")
"""Space, with any comment lines in it."""

TWICE = Text("is given twice, with different values.", "anges två gånger, med olika värden.")
_BROKEN = Text(
    "This is not valid JSON at line {line}, column {column}{cause}. Is all of it there?",
    "Det här är inte giltig JSON. Felet finns på rad {line}, kolumn {column}{cause}. Kom allt med?",
)
_NOT_UTF8 = Text(
    "This is not text in UTF-8. If it is JSON, save it again as UTF-8.",
    "Det här är inte text i UTF-8. Om det är JSON: spara om det som UTF-8.",
)
_TOO_LONG = Text("This JSON has a number that is far too long.", "Denna JSON har ett alldeles för långt tal.")
_NO_NUMBER = Text("may not be infinite or NaN.", "får inte vara oändligt eller NaN.")
_TOO_DEEP = Text(
    "This JSON is nested more than {limit} levels deep.", "Denna JSON är nästlad i fler än {limit} nivåer."
)
_TOO_MANY = Text("This JSON holds more than {limit} values.", "Denna JSON har fler än {limit} värden.")
_REPEATED = object()


class BadValue(Refused):
    """The JSON is sound, but one value in it cannot be used."""

    def __init__(self, place: Place, cause: Text) -> None:
        super().__init__(at(place, cause))
        self.place, self.cause = place, cause


def read_json(content: bytes, max_depth: int, max_values: float = math.inf) -> Any:
    """One document, with nothing in it that is ambiguous or cannot be stored."""
    with _refusing(max_depth):
        document = json.loads(content, object_pairs_hook=_fields, parse_float=_number)
    if isinstance(document, str) and not is_storable(document):
        raise BadValue((), NOT_STORABLE)
    count = 0
    for place, container in containers_in(document, max_depth):
        count += len(container)
        if count > max_values:
            raise Refused(_TOO_MANY.format(limit=max_values))
        _check_values(place, container)
    return document


def read_loose_json(text: str, max_depth: int) -> Iterator[Any]:
    """Documents one after another, as other programs write them. An odd value spoils only its own field."""
    # Python refuses to read an integer of thousands of digits.
    decoder = json.JSONDecoder(
        parse_int=lambda digits: int(digits) if len(digits) < 20 else digits, strict=False
    )
    text, position = text.rstrip(), 0
    while position < len(text):
        space = BETWEEN_DOCUMENTS.match(text, position)
        with _refusing(max_depth):
            document, position = decoder.raw_decode(text, space.end() if space else position)
        yield document


def containers_in(
    value: object, max_depth: int, place: Place = ()
) -> Iterator[tuple[Place, dict[str, Any] | list[Any]]]:
    """The objects and lists that hold anything, in the order in which they begin."""
    if value and isinstance(value, dict | list):
        if len(place) >= max_depth:
            raise Refused(_TOO_DEEP.format(limit=max_depth))
        yield place, value
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            if child and isinstance(child, dict | list):
                yield from containers_in(child, max_depth, (*place, step))


@contextmanager
def _refusing(max_depth: int) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise Refused(_NOT_UTF8) from error
    except json.JSONDecodeError as error:
        said = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = Text(": " + said, "")  # The parser speaks only English.
        raise Refused(_BROKEN.format(line=error.lineno, column=error.colno, cause=cause)) from error
    except RecursionError as error:
        raise Refused(_TOO_DEEP.format(limit=max_depth)) from error
    except ValueError as error:
        raise Refused(_TOO_LONG) from error


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some programs write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        fields.update({key: _REPEATED for key, value in pairs if value != fields[key]})
    return fields


def _check_values(place: Place, container: dict[str, Any] | list[Any]) -> None:
    if isinstance(container, dict) and not is_storable("".join(container)):
        raise BadValue(place, NOT_STORABLE)
    for step, value in container.items() if isinstance(container, dict) else enumerate(container):
        if value is _REPEATED:
            raise BadValue((*place, step), TWICE)
        if type(value) is str and not is_storable(value):
            raise BadValue((*place, step), NOT_STORABLE)
        if type(value) is float and not math.isfinite(value):
            raise Refused(at((*place, step), _NO_NUMBER))
