"""Warnings that stay with a converted or copied monster until the GM has been through it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from rules.text import Text


@dataclass(frozen=True)
class Remark:
    field: str
    """A key of `conversion.FIELDS`."""
    label: Text
    message: Text


_REMARKS = TypeAdapter(list[Remark])


def stored_remarks(remarks: Iterable[Remark]) -> Any:
    return _REMARKS.dump_python(list(remarks), mode="json")


def load_remarks(stored: object) -> list[Remark]:
    return _REMARKS.validate_python(stored)
