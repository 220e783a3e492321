"""The types that replies are built of."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


class Shown(BaseModel):
    """A reply. It always has all its fields."""

    model_config = ConfigDict(from_attributes=True, json_schema_serialization_defaults_required=True)


Role = Literal["gm", "player", "spectator"]

Words = Annotated[str, BeforeValidator(lambda words: None if words is None else str(words))]
"""A `Text`, in the reader's language."""
Warnings = Annotated[
    list[Words], Field(description="What a page would have warned of first. It was done all the same.")
]
