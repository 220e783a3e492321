"""An adventure as it was prepared. Nothing of how it has been played goes along."""

import re
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic import ValidationError
from pydantic_core import to_json

from adventures import outline as rows
from adventures.access import adventure_of
from adventures.contents import ids_of
from adventures.gathering import Gathered
from adventures.models import Hoard, Place
from campaign.models import Member
from campaign.snapshot import snapshot
from exchange.adventure_file.reading import DOCUMENT, FORMAT, VERSION
from exchange.archive.container import first_problem
from journal.access import pictures_of
from journal.addresses import fold_name
from journal.models import Page, PagePin
from maps.models import Map
from maps.state import MapState
from monsters.access import saved_monsters
from monsters.models import Individual
from rules.character_file.house_rules import differing_fields
from rules.gear.things import included_things
from rules.monsters.bestiary import bestiary
from rules.monsters.block import MAX_STATED, StatBlock
from rules.tables.book import BOOK, TABLES
from rules.text import Refused, Text


def export_adventure(actor: Member, adventure_id: int, file: IO[bytes]) -> None:
    with snapshot(actor) as gm, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        written = _Writing(Gathered(gm, adventure_of(gm, adventure_id)), archive).document()
        archive.writestr(DOCUMENT, to_json({"format": FORMAT, "version": VERSION, **written}, indent=1))


class _Writing:
    """Ids count from 1, and so tell nothing of the server."""

    def __init__(self, gathered: Gathered, archive: ZipFile) -> None:
        self._all, self._archive, self._gm = gathered, archive, gathered.gm
        self._ids: dict[str, str] = {}
        self._monsters: dict[str, StatBlock] = {}

    def _id(self, key: str) -> str:
        return self._ids.setdefault(key, f"{key.partition(':')[0]}-{len(self._ids) + 1}")

    def _attach(self, content: bytes) -> str:
        name = f"pictures/{len(self._archive.filelist) + 1}.webp"
        self._archive.writestr(name, bytes(content), ZIP_STORED)
        return name

    def document(self) -> dict[str, Any]:
        gathered, creatures = self._all, self._all.creatures
        for each in saved_monsters(self._gm).filter(pk__in=ids_of("monster", gathered.keys)):
            self._monsters[self._id(f"monster:{each.pk}")] = each.block
        encounters = [
            rows.EncounterRow(
                id=self._id(f"encounter:{each.pk}"),
                name=each.name,
                notes=each.notes,
                creatures=tuple(map(self._creature, creatures[each.pk])),
            )
            for each in gathered.encounters
        ]
        parts = {
            "background": self._page(gathered.adventure.page),
            "places": list(map(self._place, gathered.places)),
            "pages": list(map(self._page, gathered.pages)),
            "encounters": encounters,
            "npcs": list(map(self._creature, creatures[None])),
            "hoards": [self._hoard(each) for each in gathered.hoards if not each.place_id],
            "maps": list(map(self._map, gathered.maps)),
            "monsters": self._monsters,
            "things": {
                self._id(f"thing:{ref}"): each
                for ref, each in gathered.things.items()
                if ref not in included_things()
            },
        }
        try:
            written = rows.Outline.model_validate(parts).model_dump(mode="json", exclude_defaults=True)
        except ValidationError as invalid:
            reason = Text(
                "The adventure is too large for a file. {cause}", "Äventyret är för stort för en fil. {cause}"
            )
            raise Refused(reason.format(cause=first_problem(invalid))) from invalid
        return written | ({"house_rules": needed} if (needed := self._house_rules(written)) else {})

    def _page(self, page: Page) -> dict[str, Any]:
        targets = (
            (name, self._all.directory.find(name, meant))
            for name, meant in page.links.values_list("name", "target")
        )
        quest = getattr(page, "quest", None)
        return {
            "id": self._id(f"page:{page.pk}"),
            **{name: getattr(page, name) for name in ("title", "kind", "text", "gm_text")},
            "pictures": [
                rows.PictureRow(file=self._attach(each.image), caption=each.caption, gm_only=each.gm_only)
                for each in pictures_of(self._gm, page)
            ],
            "links": {fold_name(name): self._id(target.key) for name, target in targets if target},
            "reward": quest.reward if quest else 0,
        }

    def _spot(self, place: Place, trap_id: int | None = None) -> rows.SpotRow | None:
        spot = self._all.spots.get((place.pk, trap_id))
        return rows.SpotRow(map=self._id(f"map:{spot.map_id}"), x=spot.x, y=spot.y) if spot else None

    def _place(self, place: Place) -> dict[str, Any]:
        return self._page(place.page) | {
            "rest": place.rest,
            "encounters": [
                self._id(f"encounter:{each.pk}")
                for each in place.encounters.filter(removed=False).order_by("id")
            ],
            "handouts": [
                self._id(f"page:{each.pk}")
                for each in place.handouts.order_by("id")
                if each in self._all.pages
            ],
            "traps": [
                rows.TrapRow(
                    id=self._id(f"trap:{each.pk}"),
                    name=each.name,
                    rule=each.rule,
                    spot=self._spot(place, each.pk),
                )
                for each in self._all.traps
                if each.place_id == place.pk
            ],
            "hoards": [self._hoard(each) for each in self._all.hoards if each.place_id == place.pk],
            "spot": self._spot(place),
        }

    def _hoard(self, hoard: Hoard) -> rows.HoardRow:
        own = self._all.things.keys() - included_things().keys()
        lots = tuple(
            each.model_copy(update={"thing": self._id(f"thing:{each.thing}")}) if each.thing in own else each
            for each in hoard.contents.lots
        )
        return rows.HoardRow(
            id=self._id(f"hoard:{hoard.pk}"),
            name=hoard.name,
            contents=hoard.contents.model_copy(update={"lots": lots}),
        )

    def _creature(self, each: Individual) -> rows.CreatureRow:
        piece = self._all.pieces.get(each.pk)
        return rows.CreatureRow(
            id=self._id(f"npc:{each.pk}") if each.is_npc else "",
            monster=self._monster(each),
            name=each.name if each.is_npc else "",
            notes=each.notes,
            emblem=each.emblem,
            life=min(MAX_STATED, max(1, each.stated["life"])) if "life" in each.stated else None,
            spot=piece and rows.SpotRow(map=self._id(f"map:{piece.map_id}"), x=piece.x, y=piece.y),
            hidden=bool(piece and piece.hidden),
        )

    def _monster(self, each: Individual) -> str:
        """It has its own copy of the block, which may differ from the bestiary's of today."""
        if each.ref in bestiary() and bestiary()[each.ref].block == each.block:
            return each.ref
        same = next((name for name, block in self._monsters.items() if block == each.block), None)
        self._monsters[name := same or self._id(f"monster:of {each.pk}")] = each.block
        return name

    def _map(self, row: Map) -> rows.MapRow:
        layout = MapState(row).scene.layout
        pages = dict(PagePin.objects.filter(pin__map=row).values_list("pin", "page"))
        own = {
            self._all.adventure.page_id,
            *(each.page_id for each in self._all.places),
            *(each.pk for each in self._all.pages),
        }
        same = "name width height square has_grid grid_x grid_y pixels_across pixels_down fog light"
        return rows.MapRow(
            id=self._id(f"map:{row.pk}"),
            **{name: getattr(row, name) for name in same.split()},
            tiles=tuple(self._tiles(row)),
            layout=layout.changed(doors=(each.model_copy(update={"found": False}) for each in layout.doors)),
            open_doors=() if row.sectors.exists() else tuple(row.open_doors),
            pins=tuple(
                rows.PinRow(
                    **{name: getattr(each, name) for name in ("x", "y", "label", "text", "secret")},
                    page=self._id(f"page:{pages[each.pk]}") if pages.get(each.pk) in own else "",
                    leads_to=self._id(f"map:{each.leads_to_id}") if each.leads_to_id else "",
                )
                for each in row.pins.filter(removed=False).order_by("id")
            ),
        )

    def _tiles(self, row: Map) -> Iterator[rows.TileRow]:
        for each in row.tiles.order_by("id").iterator(20):
            yield rows.TileRow(
                level=each.level, column=each.column, row=each.row, file=self._attach(each.image)
            )

    def _house_rules(self, written: dict[str, Any]) -> dict[str, dict[str, Any]]:
        """The campaign's own entries whose keys stand in its figures."""
        figures = [[each.get("traps"), each.get("hoards")] for each in written.get("places", ())]
        figures.append([written.get(name) for name in ("monsters", "things", "hoards")])
        named, book = set(re.findall(r"[a-z0-9_]+", to_json(figures).decode())), self._gm.campaign.book
        own = {
            table: {
                key: differing_fields(entry, None)
                for key, entry in book.table(table).items()
                if key in named and key not in BOOK.table(table)
            }
            for table in TABLES
        }
        return {table: entries for table, entries in own.items() if entries}
