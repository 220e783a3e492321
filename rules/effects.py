"""The shape of a spell or miracle."""

from pydantic import Field

from rules.entries import Entry


class Effect(Entry):
    grade: int = Field(ge=1, le=99)
    spell: bool = False
    miracle: bool = False
