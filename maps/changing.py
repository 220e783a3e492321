"""A change to one map: it is remembered for undo, and players hear of it only if they see it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from django.db.models import Model

from campaign.access import require_gm, require_player
from campaign.change import CampaignChange, FormToken, change
from campaign.models import Member
from common import statements
from maps import loaders, seeing
from maps.access import KnownMap, map_of
from maps.explored import as_text
from maps.models import Piece, Pin, Step
from maps.state import MapState
from rules.space.layout import Layout
from rules.space.shapes import NOWHERE, Area, Point, joined
from rules.text import Refused, Text

TOPIC = "map"
_OUTSIDE = Text("That lies outside the map.", "Det ligger utanför kartan.")
_WALLS_WIDTH = 0.1
_CHANGES_BETWEEN_TIDYINGS = 11


class MapChange:
    def __init__(self, changing: CampaignChange, state: MapState) -> None:
        self.changing, self.state, self.map = changing, state, state.map
        self.glimpses: list[tuple[Point, Point]] = []
        """Where someone of the party has looked about on the way, and where they now stand."""
        self.can_be_undone = True
        self._rows: dict[str, dict[str, Any]] = {}
        self._unsaved: dict[Model, set[str]] = {}
        self._built: dict[str, list[list[Any]]] = {}
        self._uncovered = self._covered = NOWHERE
        self._was_open, self.is_seen = state.map.is_open_to_players, False

    @property
    def known(self) -> KnownMap:
        """To whoever makes the change."""
        return KnownMap(self.state, for_gm=self.changing.actor.is_gm)

    def check_holds(self, *points: Point) -> None:
        if not all(map(self.map.holds, points)):
            raise Refused(_OUTSIDE)

    def set(self, row: Model, **values: Any) -> None:
        """Undo puts these back."""
        if changed := {name: getattr(row, name) for name in values if getattr(row, name) != values[name]}:
            key = f"{row._meta.model_name}:{row.pk}"
            self._rows[key] = changed | self._rows.get(key, {})
            self.note(row, **values)
            self.is_seen |= isinstance(row, Piece) and row.is_seen

    def keep_link(self, pin: Pin, page_id: int | None) -> None:
        """What it led to, which the journal gets back with `link_undone`."""
        self._rows[f"link:{pin.pk}"] = {"page_id": page_id}

    def note(self, row: Model, **values: Any) -> None:
        """For what follows from the rest, and so needs no undo."""
        for name, value in values.items():
            if getattr(row, name) != value:
                setattr(row, name, value)
                self._unsaved.setdefault(row, set()).add(name)

    def add(self, row: Any) -> None:
        """Of a model that is `OnTheMap`."""
        statements.insert([row])
        self._rows[f"{row._meta.model_name}:{row.pk}"] = {"removed": True}

    def tell_players(self, *, if_they_know: Area | None = None) -> None:
        if if_they_know is None or KnownMap(self.state, for_gm=False).is_clear:
            self.is_seen = True
        else:
            near = self.state.explored.around(if_they_know.envelope.buffer(_WALLS_WIDTH))
            self.is_seen |= bool(near.dwithin(if_they_know, _WALLS_WIDTH))

    def rebuild(self, layout: Layout) -> None:
        before, after = (each.model_dump(mode="json") for each in (self.state.scene.layout, layout.checked()))
        for part in after:
            old, new = ({repr(each): each for each in side[part]} for side in (before, after))
            if old.keys() != new.keys():
                added, removed = self._built.setdefault(part, [[], []])
                removed += [old[key] for key in old if key not in new and old[key] not in added]
                added += [new[key] for key in new if key not in old]
        self.map.layout = None  # Or it would be read, only to be compared.
        self.note(self.map, layout=after, layout_key=uuid4())
        self.state.build(layout)

    def uncover(self, *areas: Area) -> None:
        if not (new := self.state.explored.add(*areas)).is_empty:
            self._uncovered, self.is_seen = joined([self._uncovered, new]), True

    def cover(self, area: Area) -> None:
        if not (lost := self.state.explored.remove(area)).is_empty:
            self._covered, self.is_seen = self._covered.union(lost), True
            seeing.forget_covered_doors(self)

    def save(self) -> None:
        for row, names in self._unsaved.items():
            statements.update(row, *sorted(names))
        self._unsaved = {}

    def finish(self) -> None:
        seeing.look(self)
        is_step = self._rows or self._built or self._uncovered.area or self._covered.area
        if is_step or self.is_seen or self._unsaved:
            is_open = self._was_open or self.map.is_open_to_players
            self.changing.notify(TOPIC, secret=not (self.is_seen and is_open))
        self.save()
        if is_step and self.can_be_undone:
            areas = {"uncovered": as_text(self._uncovered), "covered": as_text(self._covered)}
            step = Step(map=self.map, actor=self.changing.actor, rows=self._rows, built=self._built, **areas)
            statements.insert([step])
            if self.changing.campaign.change_count % _CHANGES_BETWEEN_TIDYINGS == 0:
                loaders.drop_old_steps(self.map.pk)


@contextmanager
def editing(changing: CampaignChange, state: MapState, *, can_be_undone: bool = True) -> Iterator[MapChange]:
    """Within a change that is already made."""
    edit = MapChange(changing, state)
    edit.can_be_undone = can_be_undone
    yield edit
    edit.finish()


@contextmanager
def map_change(actor: Member, map_id: int, token: FormToken = None) -> Iterator[MapChange]:
    with (
        change(actor, token) as changing,
        editing(changing, map_of(require_player(changing.actor), map_id)) as edit,
    ):
        yield edit


@contextmanager
def gm_map_change(actor: Member, map_id: int, token: FormToken = None) -> Iterator[MapChange]:
    with (
        change(actor, token) as changing,
        editing(changing, map_of(require_gm(changing.actor), map_id)) as edit,
    ):
        yield edit


def follow_the_light(changing: CampaignChange, **_signal: object) -> None:
    """A change to any creature may have lit a light or put one out, or taken a pair of eyes away."""
    is_due = changing.campaign.shows_map and changing.has_touched("party", "monsters", "campaign")
    if is_due and (row := loaders.shown_map.first(changing.campaign.pk)):
        with editing(changing, MapState(row), can_be_undone=False):
            pass
