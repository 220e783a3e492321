"""The queries that every move makes."""

from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from characters.models import ActiveEffect
from common import statements
from common.prepared import Argument, Prepared, among
from maps.models import Map, Piece, Pin, Scribble, Sector, Tile
from monsters.models import Individual

STEPS_KEPT = 100
_SAVE_SECTORS = """
    INSERT INTO maps_sector (map_id, "column", "row", explored)
    SELECT $1, * FROM unnest($2::int[], $3::int[], $4::text[])
    ON CONFLICT (map_id, "column", "row") DO UPDATE SET explored = excluded.explored
    RETURNING "column", "row", digest
"""
_DROP_OLD_STEPS = f"""
    DELETE FROM maps_step WHERE id = ANY(
        ARRAY(SELECT id FROM maps_step WHERE map_id = $1 ORDER BY id + 0 DESC OFFSET {STEPS_KEPT})
    ) RETURNING id
"""


def _maps(campaign_id: Argument) -> QuerySet[Map]:
    return Map.objects.filter(campaign=campaign_id, deleted_at=None).defer("layout").order_by()


@Prepared
def map_by_id(campaign_id: Argument, map_id: Argument) -> QuerySet[Map]:
    return _maps(campaign_id).filter(pk=map_id)


@Prepared
def shown_map(campaign_id: Argument) -> QuerySet[Map]:
    return _maps(campaign_id).filter(shown=True)


@Prepared
def pieces(map_id: Argument) -> QuerySet[Piece]:
    """Of those who are in play."""
    is_gone = Exists(Individual.objects.filter(pk=OuterRef("creature"), removed=True))
    standing = Piece.objects.filter(
        map=map_id, removed=False, creature__retired_at=None, creature__deleted_at=None
    )
    return standing.filter(~is_gone).annotate(  # type: ignore[no-redef]
        uid=F("creature__uid"), is_monster=F("creature__is_monster")
    )


@Prepared
def effects_on_sight(creature_ids: Argument) -> QuerySet[ActiveEffect]:
    effects = ActiveEffect.objects.active().filter(among("creature", creature_ids))
    return effects.filter(stored__does__has_any_keys=["light", "darkness", "miss_chance", "sees_invisible"])


@Prepared
def sector_digests(map_id: Argument) -> QuerySet[Sector, tuple[int, int, int]]:
    return Sector.objects.filter(map=map_id).exclude(explored="").values_list("column", "row", "digest")


@Prepared
def sectors(map_id: Argument, digests: Argument) -> QuerySet[Sector, tuple[int, str]]:
    return Sector.objects.filter(among("digest", digests), map=map_id).values_list("digest", "explored")


@Prepared
def pins(map_id: Argument) -> QuerySet[Pin]:
    return Pin.objects.filter(map=map_id, removed=False)


@Prepared
def scribbles(map_id: Argument) -> QuerySet[Scribble, tuple[int, bool, Any]]:
    return Scribble.objects.filter(map=map_id, removed=False).values_list("author", "by_gm", "points")


@Prepared
def tile(map_id: Argument, level: Argument, column: Argument, row: Argument) -> QuerySet[Tile, tuple[Any]]:
    return Tile.objects.filter(map=map_id, level=level, column=column, row=row).values_list("image")


def save_sectors(map_id: int, explored: dict[tuple[int, int], str]) -> list[tuple[Any, ...]]:
    """Gives the column, row and new digest of each."""
    columns, rows = map(list, zip(*explored, strict=True))
    return statements.run(_SAVE_SECTORS, map_id, columns, rows, list(explored.values()))


def drop_old_steps(map_id: int) -> None:
    statements.run(_DROP_OLD_STEPS, map_id)
