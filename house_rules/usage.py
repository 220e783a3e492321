"""Whether anything in a campaign refers to a house entry."""

from collections.abc import Iterator
from functools import cache

from django.apps import apps
from django.db import models
from django.db.models import Q
from django.db.models.functions import Cast
from django.db.models.lookups import Regex

from campaign.models import Campaign, HouseRule, LogEntry


def _path_to_campaign(model: type[models.Model], passed: tuple[type[models.Model], ...] = ()) -> str | None:
    paths = []
    for field in model._meta.fields:
        parent = field.related_model
        if isinstance(parent, type) and not field.null and parent not in passed:
            if parent is Campaign:
                return field.name
            if onward := _path_to_campaign(parent, (*passed, model)):
                paths.append(f"{field.name}__{onward}")
    return min(paths, key=len, default=None)


def _columns(model: type[models.Model]) -> Iterator[str]:
    """Those that may hold keys: codes and JSON, but not names or prose."""
    for field in model._meta.local_fields:
        is_name = bool(getattr(field, "db_collation", None))
        is_code = isinstance(field, models.CharField) and not is_name and not field.choices
        if is_code or isinstance(field, models.JSONField):
            yield field.name


@cache
def _holders() -> list[tuple[type[models.Model], str, list[str]]]:
    """Found from the models themselves, so that one added later cannot be forgotten."""
    found = ((model, _path_to_campaign(model), list(_columns(model))) for model in apps.get_models())
    return [
        (model, path, columns)
        for model, path, columns in found
        if path and columns and model not in (HouseRule, LogEntry)
    ]


def is_in_use(campaign: Campaign, table: str, key: str) -> bool:
    """What is sold, lost or undone counts too, since history can bring it back."""

    def mentions(*columns: str) -> Q:
        whole_key = rf"\m{key}\M"
        return Q(*(Regex(Cast(name, models.TextField()), whole_key) for name in columns), _connector=Q.OR)

    other_rules = campaign.house_rules.exclude(table=table, key=key)
    return other_rules.filter(mentions("fields")).exists() or any(
        model._default_manager.filter(mentions(*columns), **{path: campaign}).exists()
        for model, path, columns in _holders()
    )
