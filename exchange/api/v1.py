"""Version 1, put together, and its description in OpenAPI."""

from functools import cache
from typing import Any

from django.http import Http404
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError, ValidationErrorContext
from ninja.operation import Operation
from pydantic.json_schema import models_json_schema

from exchange.api import errors
from exchange.api.gate import KEY_HEADER, MAX_KEY
from exchange.api.routes import (
    adventures,
    campaigns,
    characters,
    creatures,
    feed,
    fights,
    journal,
    maps,
    monsters,
    rolls,
    sessions,
    stash,
)
from exchange.api.strictness import StrictJson, ignoring_nothing

_KEY = {
    "name": KEY_HEADER,
    "in": "header",
    "required": False,
    "description": "Any text that is new for each change. Sent again, it gives the same reply and acts once.",
    "schema": {"type": "string", "maxLength": MAX_KEY},
}


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def validation_error_from_error_contexts(
        self, error_contexts: list[ValidationErrorContext[Any]]
    ) -> ValidationError:
        # A place begins with the argument that holds it, such as `body`, unless it is that argument itself.
        return errors.Invalid(
            (errors.field_name(error["loc"][1:] or error["loc"]), errors.cause(error))
            for context in error_contexts
            for error in context.pydantic_validation_error.errors()
        )


api = _Api(title="Dunkel", version="1", urls_namespace="api", openapi_url=None, parser=StrictJson())
api.add_decorator(ignoring_nothing)
for _kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(_kind, errors.reply_to)  # type: ignore[arg-type]
for _module in (
    campaigns,
    characters,
    monsters,
    sessions,
    fights,
    creatures,
    rolls,
    feed,
    maps,
    adventures,
    journal,
    stash,
):
    api.add_router("", _module.router)


@cache
def openapi() -> dict[str, Any]:
    """With what the gate adds to every operation."""
    schema = dict(api.get_openapi_schema(path_prefix="/api/v1/"))
    where = "#/components/schemas/{model}"
    components = schema["components"]
    components["schemas"] |= models_json_schema([(errors.ErrorReply, "serialization")], ref_template=where)[
        1
    ]["$defs"]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    content = {"application/json": {"schema": {"$ref": where.format(model="ErrorReply")}}}
    for methods in schema["paths"].values():
        for method, operation in methods.items():
            replies = {str(status): reply for status, reply in operation["responses"].items()}
            operation["responses"] = replies | {"4XX": {"description": "An error", "content": content}}
            operation["summary"] = operation["summary"].capitalize()
            if method != "get":
                operation["parameters"].append(_KEY)
    return schema | {"security": [{"token": []}]}
