"""One of the archive's tables, described by its model's metadata and a list of what goes in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.db import models
from pydantic import ConfigDict, TypeAdapter, with_config
from typing_extensions import TypedDict

from campaign.models import Campaign
from exchange.archive.columns import Codec, Model, annotation_of, reference
from exchange.archive.format import MAX_EVENT_TEXT, MAX_ROW_BYTES, MAX_TEXT

_CHARACTERS_AT_ONCE = 80_000_000


@dataclass(frozen=True)
class Column:
    name: str
    field: "models.Field[Any, Any]"
    codec: Codec

    @cached_property
    def longest(self) -> int:
        return self.codec.longest or (
            MAX_EVENT_TEXT if isinstance(self.field, models.JSONField) else MAX_TEXT
        )


def numbered_by(model: Model) -> Model:
    """The model whose ids it shares: a character has its creature's."""
    parent = model._meta.pk.related_model
    return numbered_by(parent) if isinstance(parent, type) else model


@dataclass(frozen=True)
class Table:
    name: str
    model: Model
    path: str
    """The lookup from a row to its campaign."""
    exported: str
    """The columns. After a model's field is renamed, `name_in_the_archive=field` keeps the format."""
    codecs: Mapping[str, Codec] = field(default_factory=dict)
    left_out: Mapping[str, str] = field(default_factory=dict)
    """Why, by field. An import gives it its default."""

    @property
    def has_own_ids(self) -> bool:
        return numbered_by(self.model) is self.model

    @cached_property
    def stored_fields(self) -> "dict[str, models.Field[Any, Any]]":
        """Not the parent's, and not the search columns, which the database works out."""
        fields = self.model._meta.local_fields
        return {each.name: each for each in fields if not isinstance(each, models.GeneratedField)}

    @cached_property
    def columns(self) -> list[Column]:
        names = [each.partition("=") for each in ["id"] * self.has_own_ids + self.exported.split()]
        return [self._column(name, self.stored_fields[renamed or name]) for name, _, renamed in names]

    def _column(self, name: str, source: "models.Field[Any, Any]") -> Column:
        target = self.model if source.primary_key else source.related_model
        usual = reference(numbered_by(target)) if isinstance(target, type) else Codec()
        codec = self.codecs.get(name, usual)
        return Column(name, source, replace(codec, annotation=codec.annotation or annotation_of(source)))

    @cached_property
    def campaign_field(self) -> str | None:
        """It goes without saying in an archive."""
        fields = self.stored_fields.values()
        return next((each.name for each in fields if each.related_model is Campaign), None)

    @cached_property
    def shape(self) -> TypeAdapter[Any]:
        types = {
            each.name: each.codec.annotation | None if each.field.null else each.codec.annotation
            for each in self.columns
        }
        row: Any = TypedDict(self.name, types)  # type: ignore[misc]
        return TypeAdapter(with_config(ConfigDict(extra="forbid"))(row))

    @property
    def batch_size(self) -> int:
        """The rows to read at a time, by how large they may be."""
        sizes = (MAX_ROW_BYTES if each.codec.is_file else each.longest for each in self.columns)
        return min(1000, _CHARACTERS_AT_ONCE // max(sizes))

    def rows_of(self, campaign_id: int) -> "models.QuerySet[Any]":
        """With those that the usual managers hide: former members, the stash, the retired and deleted."""
        return self.model._base_manager.filter(**{self.path: campaign_id}).order_by(
            self.model._meta.pk.attname
        )
