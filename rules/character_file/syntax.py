"""From bytes to checked shapes, within limits."""

import json
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from rules.character_file.shape import FORMAT, VERSION, Attributes
from rules.reading.json_text import read_json
from rules.reading.problems import Place, at, cause_of, did_you_mean, likely_meant, quoted, shortened
from rules.text import Refused, Text

MAX_BYTES = 2_000_000
MAX_DEPTH = 12
MAX_VALUES = 50_000
MAX_IGNORED = 100
_PROBLEMS_SHOWN = 5

Model = TypeVar("Model", bound=BaseModel)


def document(content: bytes) -> dict[str, Any]:
    """The JSON object of a character file of a version that we can read."""
    if len(content) > MAX_BYTES:
        reason = Text("The file is larger than {limit} MB.", "Filen är större än {limit} MB.")
        raise Refused(reason.format(limit=MAX_BYTES // 10**6))
    if not content.strip():
        raise Refused(Text("The file is empty.", "Filen är tom."))
    data = read_json(content, MAX_DEPTH, MAX_VALUES)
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
