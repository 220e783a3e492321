"""A probe for each row of the table that is about adventures."""

from io import BytesIO
from zipfile import ZipFile

from adventures.actions import stocking, writing
from adventures.actions.founding import found_adventure
from adventures.outline import Outline
from characters.gear.things import create_thing
from exchange.adventure_file.reading import import_adventure, import_markdown
from rules.random_tables import RandomTable, TableRoller
from rules.text import Text
from tests.adventures.tower import thing
from tests.limits.probes import Scaled, acting, posting, repeating
from tests.maps.files import saved

_EMPTY = {"format": "dunkel-adventure", "version": 1, "background": {"title": "Tornet"}}


def bring(cast, content):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("adventure.json", content)
    import_adventure(cast.gm, file)


def listing(name, row):
    return acting(lambda cast, n: bring(cast, saved(_EMPTY | {name: [row(str(each)) for each in range(n)]})))


def hoards(cast, size):
    place = writing.create_adventure(cast.gm).places.get()
    return repeating(lambda cast, _time: stocking.put_hoard(cast.gm, place.pk, None, "", "1 gp"))(cast, size)


def creatures(cast, size):
    npcs = [{"monster": "vatte", "name": "Gubben"}] * size
    found_adventure(cast.gm, Outline.model_validate({"background": {"title": "Tornet"}, "npcs": npcs}))


def ring_with(count, cast):
    name = {"en": "Ring", "sv": "Ring"}
    return {"name": name, "looks": name, "bonuses": dict.fromkeys([*cast.campaign.book.numbers][:count], 1)}


def rolls(_cast, size):
    last, first = (
        RandomTable.even(Text.same("T"), [Text.same(each)]) for each in ("x", "[[t]]" * (size - 1))
    )
    TableRoller(lambda _dice: 1, lambda _key: last).roll(first)


ADVENTURE_SIZES = {
    "Places of an adventure": Scaled(
        "adventures.actions.writing.MAX_PLACES",
        acting(lambda cast, n: import_markdown(cast.gm, "## Rum\n" * n)),
    ),
    "Encounters, traps, hoards or handouts of a place": hoards,
    "Lines of a hoard": posting("adventures:add_hoard", "contents", "Fackla\n".__mul__),
    "Magic things in a campaign's library": Scaled(
        "characters.gear.things.MAX_THINGS",
        repeating(lambda cast, _time: create_thing(cast.gm, thing("Ring", "Ring"))),
    ),
    "The seed of a generated level": posting("adventures:generate", "seed"),
    "Charges of a magic thing": posting("characters:create_thing", "charges"),
    "Bonuses of a magic thing in a file": acting(
        lambda cast, n: bring(cast, saved(_EMPTY | {"things": {"ring": ring_with(n, cast)}}))
    ),
    "Rolls that one roll on a random table leads to": acting(rolls),
    "Characters in an adventure's Markdown": Scaled(
        "adventures.importers.markdown.MAX_CHARACTERS",
        acting(lambda cast, n: import_markdown(cast.gm, "## Rum".ljust(n))),
        100,
    ),
    "Bytes in an adventure file, packed or unpacked": Scaled(
        "exchange.adventure_file.reading.MAX_BYTES",
        acting(lambda cast, n: bring(cast, saved(_EMPTY).ljust(n))),
        2000,
    ),
    "Pages besides the places in an adventure file": listing("pages", lambda name: {"title": name}),
    "Encounters, lone NPCs or loose hoards in an adventure file": listing(
        "hoards", lambda name: {"name": name, "contents": {}}
    ),
    "Creatures in an adventure file": Scaled("adventures.actions.founding.MAX_CREATURES", acting(creatures)),
    "Maps in an adventure file": listing(
        "maps", lambda name: {"id": name, "name": name, "width": 9, "height": 9}
    ),
}
