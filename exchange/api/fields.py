"""The types that requests and replies are built of. The limits are those of the pages' forms."""

from collections.abc import Collection
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    StringConstraints,
)
from pydantic_core import core_schema

from campaign.models.log import MAX_REASON
from characters.models.creatures import MAX_NAME
from rules import dice
from rules.entries import MAX_BONUS
from rules.text import Refused, Text
from sessions.actions.fights import MAX_COMBATANTS
from sessions.forms.play import MAX_DC

MAX_ID = 2**53 - 1
"""The largest whole number that every reader of JSON keeps exact."""


class Given(BaseModel):
    """A request's body. A misspelt field is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class Shown(BaseModel):
    """A reply. It always has all its fields."""

    model_config = ConfigDict(from_attributes=True, json_schema_serialization_defaults_required=True)


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError from Refused(Text("may not hold a NUL character.", "får inte innehålla NUL-tecken."))
    return text


def _readable_dice(text: str) -> str:
    try:
        dice.parse(text)
    except Refused as refusal:
        raise ValueError from refusal
    return text


NO_NUL = AfterValidator(_without_nul)


def text(most: int, least: int = 0) -> StringConstraints:
    return StringConstraints(min_length=least or None, max_length=most)


def whole(least: int, most: int) -> Any:
    return Field(strict=True, ge=least, le=most)


def one_of(options: Collection[str]) -> GetPydanticSchema:
    """For a choice whose options are a table of the rules."""
    return GetPydanticSchema(lambda _source, _handler: core_schema.literal_schema([*options]))


PathId = Annotated[int, Field(ge=1, le=MAX_ID)]
Id = Annotated[int, whole(1, MAX_ID)]
Flag = Annotated[bool, Field(strict=True)]
Name = Annotated[str, text(MAX_NAME, 1), NO_NUL]
Key = Annotated[str, text(400, 1), NO_NUL]
Reason = Annotated[str, text(MAX_REASON), NO_NUL]
Modifier = Annotated[int, whole(-MAX_BONUS, MAX_BONUS)]
Dc = Annotated[int, whole(-MAX_DC, MAX_DC)]
Dice = Annotated[str, text(200, 1), AfterValidator(_readable_dice), Field(examples=["2t6+1"])]
Faces = Annotated[
    list[Annotated[int, whole(0, 9999)]],
    Field(max_length=200, description="What real dice showed. Leave it out, and the server rolls."),
]
Creatures = Annotated[list[UUID], Field(max_length=MAX_COMBATANTS)]
SomeCreatures = Annotated[Creatures, Field(min_length=1)]
Audience = Literal["all", "roller", "blind", "gm"]
Role = Literal["gm", "player", "spectator"]

Words = Annotated[str, BeforeValidator(lambda words: None if words is None else str(words))]
"""A `Text`, in the reader's language."""


class WithReason(Given):
    reason: Reason = ""


class WithFaces(Given):
    faces: Faces = []
