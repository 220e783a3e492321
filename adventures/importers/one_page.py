"""A One Page Dungeon as an adventure: each of its notes is a place on its map."""

from adventures.actions.writing import check_place_count
from adventures.outline import MapRow, Outline, PageRow, PlaceRow, SpotRow
from journal.models import MAX_TITLE
from maps.importers.found import FoundMap, Note
from maps.importers.one_page import STORY
from rules.text import Text

_MAP = "map"
_WAY_IN, _ROOM = Text("The way in", "Ingången"), Text("Room {label}", "Rum {label}")


def outline_of(found: FoundMap, name: str) -> Outline:
    title = (found.title or name)[:MAX_TITLE]
    story = next((each for each in found.notes if each.label == STORY), None)
    rooms = sorted(
        (each for each in found.notes if each is not story), key=lambda each: (len(each.label), each.label)
    )
    check_place_count(len(rooms))

    def place(called: Text, note: Note) -> PlaceRow:
        return PlaceRow(
            title=str(called)[:MAX_TITLE],
            gm_text=note.text,
            spot=SpotRow(map=_MAP, x=note.at[0], y=note.at[1]),
        )

    background = "\n\n".join(filter(None, [story and story.text, *map(str, found.warnings)]))
    return Outline(
        background=PageRow(title=title, gm_text=background),
        places=tuple(place(_ROOM.format(label=each.label), each) for each in rooms)
        or (place(_WAY_IN, Note(found.way_in or (0, 0), "", "")),),
        maps=(MapRow(id=_MAP, name=title, width=found.width, height=found.height, layout=found.layout),),
    )
