"""The one shape of every error."""

import logging
from collections.abc import Iterable

from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field
from pydantic_core import ErrorDetails

from accounts.rates import TooOften
from campaign.change import AlreadyDone
from common.outages import SECONDS_TO_RETRY, database_is_unavailable
from rules.reading.problems import cause_of, quoted, shortened
from rules.text import Refused, Text

_MOST_PROBLEMS = 20
ERRORS = {
    "unreadable": (
        400,
        Text("The request is not valid JSON in UTF-8.", "Anropet är inte giltig JSON i UTF-8."),
    ),
    "unauthenticated": (
        401,
        Text(
            "Send a valid token as “Authorization: Bearer …”.",
            "Skicka en giltig nyckel som ”Authorization: Bearer …”.",
        ),
    ),
    "forbidden": (
        403,
        Text("Your role in the campaign does not allow this.", "Din roll i kampanjen tillåter inte det här."),
    ),
    "read_only": (403, Text("This token may only read.", "Den här nyckeln får bara läsa.")),
    "not_found": (
        404,
        Text("It does not exist, or is not for you to see.", "Det finns inte, eller är inget som du får se."),
    ),
    "method_not_allowed": (
        405,
        Text("This address does not take that method.", "Den här adressen tar inte emot den metoden."),
    ),
    "refused": (409, Text("The rules do not allow it now.", "Reglerna tillåter det inte nu.")),
    "already_done": (409, Text("That was already done.", "Det var redan gjort.")),
    "key_reused": (
        409,
        Text(
            "That Idempotency-Key has been used for another request.",
            "Samma Idempotency-Key har redan använts till ett annat anrop.",
        ),
    ),
    "too_large": (413, Text("The request is larger than 1 MB.", "Anropet är större än 1 MB.")),
    "invalid": (422, Text("Some values cannot be used.", "Några värden går inte att använda.")),
    "rate_limited": (
        429,
        Text("Too many requests. Wait, and try again.", "För många anrop. Vänta och försök igen."),
    ),
    "server_error": (500, Text("The fault is ours. Nothing was changed.", "Felet är vårt. Inget ändrades.")),
    "unavailable": (
        503,
        Text("The database does not answer. Try again soon.", "Databasen svarar inte. Försök igen snart."),
    ),
}
_CAUSES = {
    "uuid_parsing": Text("must be a UUID, not {found}.", "ska vara ett UUID, inte {found}."),
    "int_parsing": Text("must be a whole number, not {found}.", "ska vara ett heltal, inte {found}."),
    "string_pattern_mismatch": Text("cannot be {found}.", "kan inte vara {found}."),
    "timezone_aware": Text("needs a time zone, as in +01:00.", "behöver en tidszon, som i +01:00."),
}
_CAUSES["uuid_type"] = _CAUSES["uuid_parsing"]


class Problem(BaseModel):
    field: str = Field(description="Its name, such as `targets.0`.")
    message: str


class Error(BaseModel):
    code: str = Field(description=f"One of: {', '.join(ERRORS)}.")
    message: str = Field(description="For people, in the language asked for.")
    fields: list[Problem] = Field(description="Empty unless the code is `invalid`.")


class ErrorReply(BaseModel):
    error: Error


class Invalid(ValidationError):
    def __init__(self, causes: Iterable[tuple[str, Text]]) -> None:
        super().__init__([])
        self.causes = list(causes)[:_MOST_PROBLEMS]


def cause(error: ErrorDetails) -> Text:
    if wording := _CAUSES.get(error["type"]):
        return wording.format(found=quoted(error["input"]))
    return cause_of(error)


def field_name(place: Iterable[str | int]) -> str:
    return ".".join(shortened(str(step)) for step in place)


def error_reply(code: str, message: str = "", fields: Iterable[Problem] = ()) -> HttpResponse:
    status, usual = ERRORS[code]
    error = Error(code=code, message=message or str(usual), fields=list(fields))
    return JsonResponse(ErrorReply(error=error).model_dump(), status=status)


def reply_to(request: HttpRequest, error: Exception) -> HttpResponse:
    match error:
        case HttpError(__cause__=Invalid() as invalid):  # Ninja wraps whatever the parser raises.
            return reply_to(request, invalid)
        case Invalid():
            problems = [Problem(field=field, message=str(why)) for field, why in error.causes]
            return error_reply("invalid", " ".join(f"{p.field}: {p.message}" for p in problems), problems)
        case TooOften():
            reply = error_reply("rate_limited")
            reply["Retry-After"] = str(error.seconds)
            return reply
        case Refused():
            return error_reply("refused", str(error.reason))
        case AlreadyDone():
            return error_reply("already_done")
        case PermissionDenied():
            return error_reply("forbidden", str(error))
        case Http404():
            return error_reply("not_found")
        case HttpError() | BadRequest() | SuspiciousOperation():
            return error_reply("unreadable")
    logging.getLogger("django.request").error("Internal Server Error: %r", request.path, exc_info=error)
    if database_is_unavailable(error):
        reply = error_reply("unavailable")
        reply["Retry-After"] = SECONDS_TO_RETRY
        return reply
    return error_reply("server_error")
