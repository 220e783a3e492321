"""What a campaign may choose differently."""

from pydantic import BaseModel, ConfigDict, Field

from rules.terms import ATTRIBUTE_LIMIT, ATTRIBUTES, POINTS_PER_LEVEL

MAX_ATTRIBUTE_SUM = ATTRIBUTE_LIMIT * len(ATTRIBUTES)
MAX_POINTS = 600


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    attribute_sum: int = Field(3, ge=-MAX_ATTRIBUTE_SUM, le=MAX_ATTRIBUTE_SUM)
    attribute_cap: bool = True
    starting_points: int = Field(POINTS_PER_LEVEL, ge=0, le=MAX_POINTS)
    dying: bool = False
    sale_percent: int = Field(50, ge=0, le=100)
    perfect_doubles_damage: bool = False
    hero_points: bool = False
    open_sheets: bool = True
    real_dice: bool = True
    fate_needs_nod: bool = False
    count_arrows: bool = False
    wayward_magic: bool = False
