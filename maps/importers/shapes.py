"""What the JSON formats share. Other programs add keys, and write null for an empty list."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

MAX_SQUARES = 2_000
Squares = Annotated[float, Field(ge=-100_000, le=100_000, allow_inf_nan=False)]


class Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        return (
            {key: each for key, each in fields.items() if each is not None}
            if isinstance(fields, dict)
            else fields
        )


class XY(BaseModel):
    x: Squares
    y: Squares
