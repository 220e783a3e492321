"""From bytes to checked shapes, within limits."""

import json
import re
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from rules.character_file.shape import FORMAT, VERSION, Attributes
from rules.reading.problems import Place, at, cause_of, did_you_mean, likely_meant, quoted, shortened
from rules.text import Refused, Text

MAX_BYTES = 2_000_000
MAX_DEPTH = 12
MAX_VALUES = 50_000
MAX_IGNORED = 100
_PROBLEMS_SHOWN = 5
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_TOO_DEEP = Text(
    "The file is nested more than {limit} levels deep.", "Filen är nästlad i mer än {limit} nivåer."
).format(limit=MAX_DEPTH)

Model = TypeVar("Model", bound=BaseModel)


def document(content: bytes) -> dict[str, Any]:
    """The JSON object of a character file of a version that we can read."""
    if len(content) > MAX_BYTES:
        reason = Text("The file is larger than {limit} MB.", "Filen är större än {limit} MB.")
        raise Refused(reason.format(limit=MAX_BYTES // 10**6))
    data = _parsed(content)
    _check_limits(data)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        reason = Text(
            'This is not a character file: it must be one JSON object with "format": "{format}".',
            'Det här är ingen figurfil: den ska vara ett enda JSON-objekt med "format": "{format}".',
        )
        raise Refused(reason.format(format=FORMAT))
    version = data.get("version")
    if type(version) is int and version > VERSION:
        reason = Text(
            "The file has version {found}, from a newer Dunkel. This one reads version {ours}.",
            "Filen har version {found} och kommer från en nyare Dunkel. Den här läser version {ours}.",
        )
        raise Refused(reason.format(found=quoted(version), ours=VERSION))
    if type(version) is int and version < 1:
        raise Refused(at(("version",), Text("must be at least 1.", "ska vara minst 1.")))
    return data


def _parsed(content: bytes) -> object:
    if not content.strip():
        raise Refused(Text("The file is empty.", "Filen är tom."))
    try:
        return json.loads(content, object_pairs_hook=_without_repeats, parse_float=_number)
    except UnicodeDecodeError as error:
        raise Refused(
            Text(
                "The file is not text in UTF-8. If it is a character file, save it again as UTF-8.",
                "Filen är inte text i UTF-8. Om det är en figurfil: spara om den som UTF-8.",
            )
        ) from error
    except json.JSONDecodeError as error:
        reason = Text(
            "The file is not valid JSON at line {line}, column {column}{cause}.",
            "Filen är inte giltig JSON. Felet finns på rad {line}, kolumn {column}{cause}.",
        )
        cause = Text(": " + error.msg.removesuffix(" at"), "")  # The parser speaks only English.
        raise Refused(reason.format(line=error.lineno, column=error.colno, cause=cause)) from error
    except RecursionError as error:
        raise Refused(_TOO_DEEP) from error
    except ValueError as error:
        raise Refused(
            Text("The file has a number that is far too long.", "Filen har ett alldeles för långt tal.")
        ) from error


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some programs write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            reason = Text(
                "The key {key} stands twice, with different values.",
                "Nyckeln {key} står två gånger, med olika värden.",
            )
            raise Refused(reason.format(key=quoted(_UNSTORABLE.sub("?", key))))
        found[key] = value
    return found


def _check_limits(data: object) -> None:
    waiting: list[tuple[Place, object]] = [((), data)]
    seen = 0
    while waiting:
        place, value = waiting.pop()
        if len(place) > MAX_DEPTH:
            raise Refused(_TOO_DEEP)
        if isinstance(value, dict | list):
            seen += len(value)
            if seen > MAX_VALUES:
                reason = Text("The file holds more than {limit} values.", "Filen har fler än {limit} värden.")
                raise Refused(reason.format(limit=MAX_VALUES))
            children = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += [((*place, step), child) for step, child in children]
        words = "".join(value) if isinstance(value, dict) else value
        if isinstance(words, str) and _UNSTORABLE.search(words):
            raise Refused(
                at(
                    place,
                    Text(
                        "holds a null or broken character.",
                        "innehåller ett nolltecken eller ett trasigt tecken.",
                    ),
                )
            )


def validated(
    model: type[Model],
    data: dict[str, Any],
    ignored: list[str],
    place: Place = (),
    base: dict[str, Any] | None = None,
) -> Model:
    """`data`, over any `base`, as a `model`. No type is converted. Unknown keys are added to `ignored`."""
    known = (base or {}) | _known_part(model, data, ignored, place)
    try:
        # Strict validation takes lists for tuples, and text for enums, only from JSON.
        return model.model_validate_json(json.dumps(known), strict=True)
    except ValidationError as failure:
        errors = failure.errors()[:_PROBLEMS_SHOWN]
        raise Refused(Text.join((at((*place, *e["loc"]), cause_of(e)) for e in errors), " ")) from failure


def _known_part(model: type[BaseModel], data: object, ignored: list[str], place: Place) -> Any:
    if isinstance(data, list):
        return [_known_part(model, row, ignored, (*place, index)) for index, row in enumerate(data)]
    if not isinstance(data, dict):
        return data
    fields, known = model.model_fields, {}
    for key, value in data.items():
        if key not in fields:
            _ignore(key, [name for name in fields if not data.get(name)], ignored, place)
            if model is Attributes:
                known[key] = value  # A seventh attribute breaks a rule.
        elif value is not None or fields[key].default is None:  # Null is the same as leaving the key out.
            inner = _model_in(fields[key].annotation)
            known[key] = _known_part(inner, value, ignored, (*place, key)) if inner else value
    return known


def _model_in(annotation: object) -> type[BaseModel] | None:
    """The model of a field that holds one, or a list of them."""
    if getattr(annotation, "__origin__", None) is dict:
        return None
    kinds = (annotation, *get_args(annotation))
    return next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def _ignore(key: str, unused: list[str], ignored: list[str], place: Place) -> None:
    name = ".".join(shortened(step) for step in (*place, key) if isinstance(step, str))
    if name in ignored:
        return
    if meant := likely_meant(key, unused):
        reason = Text.join([Text("unknown key.", "okänd nyckel."), did_you_mean(meant)], " ")
        raise Refused(at((*place, key), reason))
    ignored.append(name)
    if len(ignored) > MAX_IGNORED:
        reason = Text(
            "The file has more than {limit} unknown keys.", "Filen har fler än {limit} okända nycklar."
        )
        raise Refused(reason.format(limit=MAX_IGNORED))
