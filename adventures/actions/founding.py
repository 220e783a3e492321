"""Making an adventure of an outline: all of it, or nothing."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from types import MappingProxyType

from PIL import Image

from adventures.actions.writing import add_adventure
from adventures.links import near_at_hand
from adventures.models import Adventure, Hoard, Place, Spot, Trap
from adventures.outline import (
    MAX_CREATURES,
    CreatureRow,
    HoardRow,
    MapRow,
    Outline,
    PageRow,
    PlaceRow,
    SpotRow,
)
from campaign.actions.house_rules import store
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogKind, Member
from characters.gear.library import Library
from characters.gear.things import add_to_library
from journal.actions.writing import blank_page, save_page
from journal.addresses import fold_name
from journal.drafts import Draft
from journal.links import Directory
from journal.models import Kind, Page, PagePin, Quest
from maps.actions.library import add_found
from maps.actions.pieces import MAX_PIECES
from maps.importers.found import CutPicture, FoundMap
from maps.models import Map, Piece
from monsters.access import Entry, entry_of, saved_monsters
from monsters.actions.bestiary import create_monster
from monsters.actions.encounters import create_encounter
from monsters.actions.spawning import spawn
from monsters.models import Individual
from rules.character_file.house_rules import book_with
from rules.monsters.bestiary import bestiary
from rules.monsters.block import StatBlock
from rules.reading.problems import check_among, within
from rules.space.reach import usual_squares
from rules.tables import house
from rules.text import Refused, Text

_NO_FILES: Mapping[str, bytes] = MappingProxyType({})
_NO_MAPS: Mapping[str, Map] = MappingProxyType({})


def found_adventure(
    actor: Member,
    outline: Outline,
    token: FormToken = None,
    *,
    files: Mapping[str, bytes] = _NO_FILES,
    own: Collection[str] = (),
    maps: Mapping[str, Map] = _NO_MAPS,
) -> Adventure:
    """`files` are its pictures, already safe. It may name the campaign's `own` monsters and `maps`."""
    if len(outline.npcs) + sum(len(each.creatures) for each in outline.encounters) > MAX_CREATURES:
        reason = Text(
            "An adventure holds at most {limit} creatures.", "Ett äventyr rymmer högst {limit} varelser."
        )
        raise Refused(reason.format(limit=MAX_CREATURES))
    with gm_change(actor, token) as changing:
        changing.require_room()
        return _Founding(changing, outline, files, own, maps).adventure()


def furnish(changing: CampaignChange, place: Place, outline: Outline, maps: Mapping[str, Map]) -> None:
    """Add what the outline's only place holds to `place`, and write its page anew."""
    _Founding(changing, outline, _NO_FILES, (), maps).furnish(place)


class _Founding:
    def __init__(
        self,
        changing: CampaignChange,
        outline: Outline,
        files: Mapping[str, bytes],
        own: Collection[str],
        maps: Mapping[str, Map],
    ) -> None:
        self._own = own
        self._changing, self._campaign, self._gm = changing, changing.campaign, changing.actor
        self._outline, self._files = outline, files
        self._keys: dict[str, str] = {}
        """What each id of the outline has become, as the key of a link."""
        self._names: dict[str, str] = {}
        self._maps = dict(maps)
        self._things: dict[str, str] = {}
        self._monsters: dict[str, Entry] = {}
        self._npcs: dict[str, Individual] = {}
        self._pieces = Counter[str]()

    def adventure(self) -> Adventure:
        outline = self._outline
        self._add_house_rules()
        self._add_things()
        for name, block in outline.monsters.items():
            with within("monsters", name):
                self._add_monster(name, block)
        for number, row in enumerate(outline.maps):
            with within("maps", number):
                self._add_map(row)
        pages = [blank_page(self._changing, each.title, each.kind) for each in outline.all_pages]
        for page, page_row in reversed([*zip(pages, outline.all_pages, strict=True)]):
            self._note(page_row.id, page_row.title, f"page:{page.pk}")
        adventure = add_adventure(self._changing, pages[0])
        self._add_creatures()
        for number, place in enumerate(outline.places):
            with within("places", number):
                self._add_place(
                    adventure.places.create(page=pages[1 + number], position=1 + number, rest=place.rest),
                    place,
                )
        for hoard in outline.hoards:
            self._add_hoard(None, hoard)
        directory = Directory(self._gm)
        for page, page_row in zip(pages, outline.all_pages, strict=True):
            self._write(page, page_row, directory)
        self._add_pins()
        return adventure

    def furnish(self, place: Place) -> None:
        self._names = dict(near_at_hand(self._gm, place.adventure))
        self._add_creatures()
        self._add_place(place, self._outline.places[0])
        self._write(place.page, self._outline.places[0], Directory(self._gm))

    def _note(self, own_id: str, name: str, key: str) -> None:
        """Of two with one name, a page goes first."""
        if own_id:
            self._keys[own_id] = key
        if key.startswith("page:") or fold_name(name) not in self._names:
            self._names[fold_name(name)] = key

    def _pk_of(self, own_id: str, sort: str) -> int:
        check_among(own_id, [each for each, key in self._keys.items() if key.startswith(f"{sort}:")])
        return int(self._keys[own_id].partition(":")[2])

    def _add_house_rules(self) -> None:
        """Where the campaign has an entry with the same key, that one counts."""
        with_them = book_with(self._outline.house_rules, [])
        for table, entries in self._outline.house_rules.items():
            for key in entries:
                if key not in self._campaign.book.table(table):
                    check_among(table, house.KINDS)
                    store(self._changing, table, entry := with_them.table(table)[key])
                    text = Text("New house rule: {name} ({kind})", "Ny husregel: {name} ({kind})")
                    self._changing.log(
                        LogKind.HOUSE_RULE, text.format(name=entry.name, kind=house.KINDS[table])
                    )

    def _add_things(self) -> None:
        own = list(self._campaign.magic_things.filter(in_library=True, removed=False))
        for name, thing in self._outline.things.items():
            with within("things", name):
                same = next((each for each in own if each.thing == thing), None)
                self._things[name] = str((same or add_to_library(self._changing, thing)).uid)

    def _add_monster(self, name: str, block: StatBlock) -> None:
        namesakes = saved_monsters(self._gm).filter(name_sv=block.name.sv)
        row = next((each for each in namesakes if each.block == block), None) or create_monster(
            self._gm, block
        )
        self._monsters[name] = entry_of(self._gm, str(row.pk))
        self._note(name, block.name.sv, f"monster:{row.pk}")

    def _add_map(self, row: MapRow) -> None:
        if bool(row.pixels_across) != bool(row.pixels_down):
            raise Refused(Text("a picture lacks one of its sides.", "en bild saknar en av sina sidor."))
        tiles = {(each.level, each.column, each.row): self._files[each.file] for each in row.tiles}
        picture = CutPicture(row.pixels_across, row.pixels_down, tiles) if row.pixels_across else None
        found = FoundMap(
            row.width, row.height, row.layout.checked(), picture, has_grid=row.has_grid, light=row.light
        )
        made = self._maps[row.id] = add_found(
            self._changing, replace(found, open_doors=list(row.open_doors)), row.name, row.fog
        )
        made.square, made.grid_x, made.grid_y = row.square, row.grid_x, row.grid_y
        made.save(update_fields=["square", "grid_x", "grid_y"])

    def _map_under(self, spot: SpotRow) -> Map:
        check_among(spot.map, self._maps)
        if not self._maps[spot.map].holds((spot.x, spot.y)):
            raise Refused(Text("That lies outside the map.", "Det ligger utanför kartan."))
        return self._maps[spot.map]

    def _add_creatures(self) -> None:
        for number, row in enumerate(self._outline.encounters):
            with within("encounters", number):
                encounter = create_encounter(self._gm, row.name)
                self._campaign.prepared_encounters.filter(pk=encounter.pk).update(notes=row.notes)
                encounter.individuals.add(*self._spawned(row.creatures))
                self._note(row.id, row.name, f"encounter:{encounter.pk}")
        with within("npcs"):
            self._spawned([each for each in self._outline.npcs if each.name])

    def _spawned(self, rows: Sequence[CreatureRow]) -> list[Individual]:
        """An NPC who is in several encounters is one creature."""
        sorts: dict[tuple[str, object], list[CreatureRow]] = {}
        made = [self._npcs[each.id] for each in rows if each.id in self._npcs]
        for place, row in enumerate(each for each in rows if each.id not in self._npcs):
            sorts.setdefault((row.monster, row.name and place), []).append(row)
        for (monster, _place), band in sorts.items():
            entry = self._entry(monster)
            numbers = [0] if band[0].name else range(1, len(band) + 1)
            is_rolled = not all(each.life for each in band)
            spawned = spawn(self._changing, entry, numbers, roll_life=is_rolled, npc_name=band[0].name)
            for row, individual in zip(band, spawned, strict=True):
                self._finish(individual, row, entry.block.kind)
                made.append(individual)
        return made

    def _entry(self, monster: str) -> Entry:
        if monster not in self._monsters:
            check_among(monster, [*self._monsters, *bestiary(), *self._own])
            self._monsters[monster] = entry_of(self._gm, monster)
        return self._monsters[monster]

    def _finish(self, individual: Individual, row: CreatureRow, kind: str) -> None:
        if row.life or row.notes or row.emblem:
            stated = {**individual.stated, **({"life": row.life} if row.life else {})}
            Individual.objects.filter(pk=individual.pk).update(
                stated=stated, notes=row.notes, emblem=row.emblem
            )
        if row.name:
            self._note(row.id, row.name, f"npc:{individual.pk}")
            self._npcs |= {row.id: individual} if row.id else {}
        if spot := row.spot:
            self._pieces[spot.map] += 1
            if self._pieces[spot.map] > MAX_PIECES:
                reason = Text("A map holds at most {limit} pieces.", "En karta rymmer högst {limit} pjäser.")
                raise Refused(reason.format(limit=MAX_PIECES))
            Piece.objects.create(
                map=self._map_under(spot),
                creature=individual,
                x=spot.x,
                y=spot.y,
                squares=usual_squares(kind),
                hidden=row.hidden,
            )

    def _add_place(self, place: Place, row: PlaceRow) -> None:
        place.encounters.add(*(self._pk_of(each, "encounter") for each in row.encounters))
        place.handouts.add(*(self._pk_of(each, "page") for each in row.handouts))
        self._put(place, None, row.spot)
        for each in row.traps:
            rule = each.rule.checked(self._campaign.book)
            trap = place.traps.create(name=each.name, stored=rule.model_dump(mode="json"))
            self._note(each.id, each.name, f"trap:{trap.pk}")
            self._put(place, trap, each.spot)
        for hoard in row.hoards:
            self._add_hoard(place, hoard)

    def _put(self, place: Place, trap: Trap | None, spot: SpotRow | None) -> None:
        if spot:
            Spot.objects.create(map=self._map_under(spot), place=place, trap=trap, x=spot.x, y=spot.y)

    def _add_hoard(self, place: Place | None, row: HoardRow) -> None:
        lots = [
            each.model_copy(update={"thing": self._things.get(each.thing, each.thing)})
            for each in row.contents.lots
        ]
        library = Library(self._campaign)
        for lot in lots:
            if lot.thing:
                check_among(lot.thing, library.names)
            elif lot.key or lot.table != "items" or not lot.name:
                check_among(lot.key, self._campaign.book.goods(lot.table))
        stored = row.contents.model_copy(update={"lots": tuple(lots)}).model_dump(
            mode="json", exclude_defaults=True
        )
        hoard = Hoard.objects.create(campaign=self._campaign, place=place, name=row.name, stored=stored)
        self._note(row.id, row.name, f"hoard:{hoard.pk}")

    def _write(self, page: Page, row: PageRow, directory: Directory) -> None:
        meant = self._names | {
            fold_name(name): self._keys[each] for name, each in row.links.items() if each in self._keys
        }
        save_page(self._changing, page, Draft(row.title, row.kind, row.text, row.gm_text), meant, directory)
        for each in row.pictures:
            width, height = Image.open(BytesIO(image := self._files[each.file])).size
            page.pictures.create(
                image=image, width=width, height=height, caption=each.caption, gm_only=each.gm_only
            )
        if row.kind == Kind.QUEST and row.reward:
            Quest.objects.create(page=page, reward=row.reward)

    def _add_pins(self) -> None:
        for row in self._outline.maps:
            for each in row.pins:
                own = each.model_dump(exclude={"page", "leads_to"})
                pin = self._map_under(SpotRow(map=row.id, x=each.x, y=each.y)).pins.create(
                    **own, leads_to=self._maps.get(each.leads_to)
                )
                if each.page:
                    PagePin.objects.create(pin=pin, page_id=self._pk_of(each.page, "page"))
