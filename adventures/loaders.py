"""What the table reads of adventures at every page load or move."""

from typing import Any

from django.db.models import QuerySet

from adventures.models import Adventure, Loot, Spot
from common.prepared import Argument, Prepared


@Prepared
def running(campaign_id: Argument) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign=campaign_id, is_running=True, page__deleted_at=None).order_by()


@Prepared
def open_loot(campaign_id: Argument) -> QuerySet[Loot, tuple[int, bool]]:
    return Loot.objects.filter(campaign=campaign_id, is_open=True).values_list("pk", "is_shown")


@Prepared
def spots(map_id: Argument) -> QuerySet[Spot, tuple[Any, ...]]:
    """In the order of the fields of `adventures.spots.MapSpot`."""
    standing = Spot.objects.filter(
        map=map_id, place__page__deleted_at=None, place__adventure__page__deleted_at=None
    )
    return standing.order_by("id").values_list(
        "x",
        "y",
        "place",
        "place__page__title",
        "place__adventure__is_running",
        "place__adventure__current",
        "trap",
        "trap__name",
        "trap__state",
        "trap__removed",
        "trap__stored",
    )
