"""Saying where in a file something is wrong, and what."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from pydantic_core import ErrorDetails

from rules.text import Refused, Text

Place = tuple[str | int, ...]

_QUOTED_LENGTH = 40
_LIKENESS = 0.8

_AN_OBJECT = Text(
    "must be an object, in {{ }}, not {found}.", "ska vara ett objekt, inom {{ }}, inte {found}."
)
_A_LIST = Text("must be a list, in [ ], not {found}.", "ska vara en lista, inom [ ], inte {found}.")
_ONE_OF = Text("must be one of {expected}, not {found}.", "ska vara något av {expected}, inte {found}.")
_EMPTY = Text("must not be empty.", "får inte vara tomt.")
_CAUSES = {
    "missing": Text("is missing.", "saknas."),
    "int_type": Text(
        "must be a whole number, without quotes or decimals, not {found}.",
        "ska vara ett heltal, utan citattecken och decimaler, inte {found}.",
    ),
    "string_type": Text(
        "must be text, in quotes, not {found}.", "ska vara text, inom citattecken, inte {found}."
    ),
    "bool_type": Text("must be true or false, not {found}.", "ska vara true eller false, inte {found}."),
    "model_type": _AN_OBJECT,
    "dict_type": _AN_OBJECT,
    "dataclass_type": _AN_OBJECT,
    "tuple_type": _A_LIST,
    "list_type": _A_LIST,
    "literal_error": _ONE_OF,
    "enum": _ONE_OF,
    "greater_than_equal": Text("must be at least {ge}, not {found}.", "ska vara minst {ge}, inte {found}."),
    "less_than_equal": Text("may be at most {le}, not {found}.", "får vara högst {le}, inte {found}."),
    "string_too_long": Text("may have at most {max_length} characters.", "får ha högst {max_length} tecken."),
    "too_long": Text("may have at most {max_length} entries.", "får ha högst {max_length} poster."),
    "string_too_short": _EMPTY,
    "too_short": _EMPTY,
    "string_pattern_mismatch": Text(
        "may hold only a–z, 0–9 and _, not {found}.", "får bara innehålla a–z, 0–9 och _, inte {found}."
    ),
    "extra_forbidden": Text("does not belong here.", "hör inte hemma här."),
}
_INVALID = Text("cannot be {found}.", "kan inte vara {found}.")


def shortened(text: str) -> str:
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…"


def quoted(value: object) -> str:
    return shortened(json.dumps(value, ensure_ascii=False, default=str))


def at(place: Place, cause: Text) -> Text:
    steps = (
        Text(f"entry {step + 1}", f"post {step + 1}") if isinstance(step, int) else Text.same(shortened(step))
        for step in place
    )
    return Text.join([Text.join(steps), cause], ": ") if place else cause


@contextmanager
def within(*place: str | int) -> Iterator[None]:
    """Name the place in any refusal."""
    try:
        yield
    except Refused as refusal:
        raise Refused(at(place, refusal.reason)) from refusal


def cause_of(error: ErrorDetails) -> Text:
    context = {key: str(value).replace(" or ", ", ") for key, value in error.get("ctx", {}).items()}
    refusal = getattr(error.get("ctx", {}).get("error"), "__cause__", None)
    if isinstance(refusal, Refused):
        return refusal.reason
    return _CAUSES.get(error["type"], _INVALID).format(found=quoted(error["input"]), **context)


def likely_meant(word: str, known: Iterable[str]) -> str | None:
    word, known = word.strip().casefold()[: 2 * _QUOTED_LENGTH], list(known)
    swapped_letters = [each for each in known if sorted(each) == sorted(word)]
    return next(iter(get_close_matches(word, known, 1, _LIKENESS) or swapped_letters), None)


def check_among(key: str, known: Iterable[str]) -> None:
    if key in known:
        return
    reason = Text("There is no “{key}”.", "Det finns inget som heter ”{key}”.").format(key=shortened(key))
    meant = likely_meant(key, known)
    raise Refused(Text.join([reason, did_you_mean(meant)], " ") if meant else reason)


def did_you_mean(key: str) -> Text:
    return Text("Did you mean “{key}”?", "Menade du ”{key}”?").format(key=key)
