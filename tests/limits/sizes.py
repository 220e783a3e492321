"""A probe for each row of the table that is not a rate."""

import json
from datetime import timedelta
from io import BytesIO
from unittest.mock import patch

from django.test.client import BOUNDARY, MULTIPART_CONTENT
from django.utils import timezone
from PIL import Image

from campaign.actions import tvs
from campaign.actions.campaigns import create_campaign
from campaign.models import Campaign
from characters.adjustments import actions as adjustments
from characters.creation import actions as creation
from characters.files import uploads
from characters.files.portraits import set_portrait
from characters.gear import carrying
from common import pictures
from exchange.api.tokens import create_token
from exchange.archive.container import Container
from journal.actions.pictures import add_picture
from monsters.actions.encounters import add_monsters
from monsters.conversion import convert, convert_spell
from rules import character_file, dice
from rules.character_file import shape, syntax
from rules.gear import loot, money
from rules.tables.book import BOOK
from rules.text import Text
from sessions.play import fights
from sessions.schedule import actions as planning
from tests.bad_values import Trial, route_named
from tests.cast import ASLAUG, client_of
from tests.characters.files import uploading as files
from tests.exchange import archives
from tests.exchange.api.bots import Bot
from tests.journal.desk import Desk
from tests.limits.adventure_sizes import ADVENTURE_SIZES
from tests.limits.import_sizes import IMPORT_SIZES
from tests.limits.map_sizes import MAP_SIZES
from tests.limits.probes import Scaled, acting, posting, repeating, text, words_in
from tests.monsters import foes
from tests.table.evening import Evening


def sending(cast, body, kind="application/x-www-form-urlencoded"):
    return words_in(client_of(cast.gm).generic("POST", "/account/language/", body, kind))


def files_in_a_form(count):
    part = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\nx\r\n'
    return f"{part * count}--{BOUNDARY}--\r\n"


def posted(route, data):
    """Adds one more for each time that it is called."""

    def probe(cast, size):
        trial = Trial(cast, route_named(route))
        replies = [trial.client.post(trial.url, trial.valid | data(time)) for time in range(size)]
        return words_in(replies[-1])

    return probe


def plan(days):
    return planning.Plan(timezone.now() + timedelta(days=days))


def years_ahead(cast, years):
    planning.schedule(cast.gm, planning.Plan(timezone.now().replace(timezone.now().year + years, 12, 31)))


def pictures_on_a_page(cast, count):
    page = Desk(cast).write("Tornet")
    for _ in range(count):
        add_picture(cast.gm, page, files.picture())


def blows(cast, count):
    evening = Evening(cast, [])
    band = evening.foes("Vätte", count, damage="1t2")
    fights.start_fight(cast.gm, fights.Arrivals([each.uid for each in band], in_bands=True))
    evening.attack(band[0], cast.character, whole_band=True)


def builder_rows(part, row, field):
    """Whether the builder offers a row for that many."""

    def probe(cast, count):
        monster = foes.monster(cast, **{part: [row] * (count - 1)})
        page = client_of(cast.gm).get(foes.url(cast, "edit", monster.pk))
        return (
            None
            if f'name="{field.format(count - 1)}"' in page.text
            else "(the builder offers no further row)"
        )

    return probe


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def file_with(**changes):
    return acting(
        lambda cast, size: character_file.read(
            files.character_file(**{k: v(size) for k, v in changes.items()})
        )
    )


def shape_with(field, value):
    """Only the file's shape is read, since no character could have so much."""
    base = json.loads(files.character_file())
    return acting(lambda cast, size: syntax.validated(shape.CharacterFile, base | {field: value(size)}, []))


def archive_with(measure, constant, read=lambda cast, content: Container(BytesIO(content))):
    """One archive is read with the limit at its own `measure`, and then at one less."""

    def probe(cast, past):
        content = archives.exported(cast.gm)
        with patch(constant, measure(content) - past):
            read(cast, content)

    return Scaled(constant, acting(probe), 0)


def rows_of(content):
    return json.loads(archives.unzipped(content)["manifest.json"])["rows"]


def longest_row(content):
    unzipped = archives.unzipped(content)
    manifest = unzipped.pop("manifest.json")
    return max(len(manifest), *(len(row) for file in unzipped.values() for row in file.splitlines(True)))


def nested_row(cast, depth):
    row = b'{"name":' + b"[" * depth + b"]" * depth + b"}"
    content = archives.unzipped(archives.exported(cast.gm)) | {"tables/campaign.jsonl": row}
    list(Container(BytesIO(archives.zipped(content))).rows("campaign"))


def log_row_with(column):
    def probe(cast, size):
        content = archives.with_row(
            archives.unzipped(archives.exported(cast.gm)), "log", {column: "å" * size}
        )
        archives.imported(cast.outsider, archives.zipped(content))

    return acting(probe)


def storing(cast, megabytes):
    """The picture is the start of the last one."""
    Campaign.objects.update(stored_bytes=(megabytes - 1) * 10**6)
    set_portrait(cast.owner, cast.character, files.picture())


_SIDES_OF = {50_000_000: (10_000, 5_000), 50_000_001: (14_041, 3_561)}
_FORMAT = "exchange.archive.format"
_NAME = Text.same("Klo")
_HEADER = {"format": "dunkel-character", "version": 1}

SIZES = {
    **MAP_SIZES,
    **ADVENTURE_SIZES,
    **IMPORT_SIZES,
    "Bytes in a request, except an archive, a map, an adventure or notes": lambda cast, n: sending(
        cast, b"a=".ljust(n, b"a")
    ),
    "Fields in a request": lambda cast, n: sending(cast, "&".join(["a=1"] * n)),
    "Files in a request": lambda cast, n: sending(cast, files_in_a_form(n), MULTIPART_CONTENT),
    "Bytes in an API request, except a map": lambda cast, n: words_in(
        Bot(cast.gm).send("POST", "messages", b'{"text": "Hej"}'.ljust(n))
    ),
    "Characters in an `Idempotency-Key`": lambda cast, n: words_in(
        Bot(cast.gm).send("POST", "messages", {"text": "Hej"}, "k" * n)
    ),
    "Items on a page of the API": lambda cast, n: words_in(Bot(cast.gm).send("GET", f"/campaigns?limit={n}")),
    "A username": text("accounts:sign_up", "username"),
    "An e-mail address": posting("accounts:email", "email", lambda n: "@example.org".rjust(n, "a")),
    "The name of a campaign": text("home:settings", "name"),
    "The description of a campaign": text("home:settings", "description"),
    "The name of a character, guest, monster, encounter, map, pin or house rule": text(
        "characters:rename", "name"
    ),
    "The title of a page or a game session": text("journal:new", "title"),
    "The name of a condition, a bonus or an API token": text("table:add_condition", "name"),
    "A reason, place, caption or prayer, or the name of a thing": text("characters:add_item", "name"),
    "A note on a thing": text("characters:add_item", "note"),
    "An epitaph": text("people:retire", "epitaph"),
    "A chat message": text("table:say", "text"),
    "A background, note, recap, description, page or GM's part of one": text("characters:write_text", "text"),
    "A search": text("search:results", "q", get=True),
    "What real dice showed": posting("table:answer_roll", "faces", lambda n: "7".rjust(n, ",")),
    "What real dice showed for starting gold": posting(
        "characters:roll_gold", "faces", lambda n: "1 2" + "3".rjust(n - 3)
    ),
    "An amount of money": acting(lambda cast, n: money.parse("5" + "gp".rjust(n - 1))),
    "Dice notation": acting(lambda cast, n: dice.parse("1d6" + "+1".rjust(n - 3))),
    "Points of one kind in an award": posting("home:award", "improvement"),
    "FP that a character starts with": posting("home:settings", "starting_points"),
    "FP received, fate points or hero points of a character": acting(lambda cast, n: cast.give(fate=n)),
    "Gold pieces in an amount or a purse": posting("characters:change_purse", "amount"),
    "Things of one kind": posting("characters:add_item", "quantity"),
    "A bonus, penalty, modifier or grade": posting("characters:adjust", "amount"),
    "A DC": posting("table:request_test", "dc"),
    "Damage, healing or a monster's stated number": posting("characters:damage", "amount"),
    "Metres of a range or distance": posting(
        "monsters:new",
        "attacks-0-increment",
        **{"attacks-0-name": "Sten", "attacks-0-bonus": 1, "attacks-0-damage": "1t4"},
    ),
    "Metres of a fall": posting("table:fall", "metres"),
    "Rounds, minutes, hours or days at a time": posting("table:pass_time", "rounds_0"),
    "A figure in a house rule's effect": posting("house_rules:add_variant", "bonus0_base", bonus0="speed"),
    "Dice in a roll": posting("table:say", "text", "/r {}d6".format),
    "Sides of a die": posting("table:say", "text", "/r 1d{}".format),
    "A number in a roll": posting("table:say", "text", "/r 1d6+{}".format),
    "Hours of a game session": posting("sessions:schedule", "hours"),
    "Weeks planned in a row": posting("sessions:schedule", "weeks"),
    "Calendar years ahead that a game session can be planned": acting(years_ahead),
    "API tokens of an account": repeating(lambda cast, n: create_token(cast.outsider, str(n))),
    "Characters of a player, those out of play included": Scaled(
        "characters.creation.actions.MAX_PER_PLAYER",
        repeating(lambda cast, n: creation.create_character(cast.other, "Ärla", ASLAUG)),
    ),
    "Uploaded characters of a player that wait or are declined": Scaled(
        "characters.files.uploads.MAX_WAITING",
        repeating(lambda cast, n: uploads.upload_character(cast.owner, files.character_file())),
    ),
    "Kinds of things that a character or the stash holds": Scaled(
        "characters.gear.stacks.MAX_STACKS",
        repeating(lambda cast, n: carrying.add_item(cast.owner, cast.character, {"name": str(n)})),
    ),
    "Named bonuses of a character": Scaled(
        "characters.adjustments.actions.MAX_ADJUSTMENTS",
        repeating(lambda cast, n: adjustments.add_adjustment(cast.gm, cast.character, "speed", 1, "Kvick")),
    ),
    "TVs of a campaign": Scaled(
        "campaign.actions.tvs.MAX_TVS", repeating(lambda cast, n: tvs.pair(cast.gm, tvs.new_code("")[1]))
    ),
    "House rules of a campaign": Scaled(
        "campaign.actions.house_rules.MAX_DEFINITIONS",
        posted("house_rules:add", lambda n: {"name": f"Lur {n}"}),
    ),
    "Variants of an effect": Scaled(
        "house_rules.actions.MAX_VARIANTS",
        lambda cast, n: posted("house_rules:add_variant", lambda time: {"name": f"Dis {time}"})(
            cast, n - len(BOOK.effects["light"].variants)
        ),
        3,
    ),
    "Pictures on a page": Scaled("journal.actions.pictures.MAX_PICTURES", acting(pictures_on_a_page)),
    "Game sessions planned ahead": Scaled(
        "sessions.schedule.actions.MAX_AHEAD",
        repeating(lambda cast, n: planning.schedule(cast.gm, plan(n + 1))),
    ),
    "Lines of finds in a wrap-up": acting(lambda cast, n: loot.read_finds("Nyckel\n" * n, BOOK)),
    "Monsters of a campaign, drafts included": Scaled(
        "monsters.actions.bestiary.MAX_MONSTERS", repeating(lambda cast, n: foes.monster(cast, f"Varg {n}"))
    ),
    "Creatures in an encounter": Scaled(
        "monsters.actions.encounters.MAX_INDIVIDUALS",
        acting(lambda cast, n: add_monsters(cast.gm, None, "vatte", n)),
    ),
    "Creatures in a fight": Scaled(
        "sessions.play.fights.MAX_COMBATANTS",
        acting(lambda cast, n: fights.start_fight(cast.gm, fights.Arrivals(ref="vatte", count=n))),
    ),
    "Blows in one attack": Scaled("rules.play.attacks.MAX_BLOWS", acting(blows)),
    "Times that a monster repeats an attack": posting(
        "monsters:new",
        "attacks-0-count",
        **{"attacks-0-name": "Klo", "attacks-0-bonus": 1, "attacks-0-damage": "1t4"},
    ),
    "Attacks of a monster": builder_rows(
        "attacks", {"name": _NAME, "bonus": 1, "damage": "1t4"}, "attacks-{}-name"
    ),
    "Weapons of a monster": builder_rows("weapons", {"key": "dagger"}, "weapon-{}"),
    "Abilities in words of a monster": builder_rows("traits", {"name": _NAME}, "traits-{}-name"),
    "Spells of a monster": Scaled(
        "monsters.forms.sections.MAX_SPELLS",
        posting("monsters:new", "spells", lambda n: ["light", "hold_door"][:n]),
        1,
    ),
    "Bytes in a picture": acting(lambda cast, n: pictures.decoded(files.picture().ljust(n, b"\0"), 64)),
    "Pixels in a picture": acting(
        lambda cast, n: pictures.decoded(files.encoded(Image.new("1", _SIDES_OF[n])), 64)
    ),
    "Campaigns that an account owns": repeating(lambda cast, n: create_campaign(cast.outsider, "Ny")),
    "Megabytes in an account's campaigns": acting(storing),
    "Table cells in a page or recap, empty ones included": posting(
        "sessions:write_recap", "text", lambda n: "|a|\n|-|\n" + "x\n" * (n - 1)
    ),
    "A page's or recap's link addresses, counted each time that they are used": acting(
        lambda cast, n: Desk(cast).write(
            "Tornet", f"[a]: {'x' * 999}\n\n{'[a] ' * 100}[b]({'x' * (n - 99_900)})"
        )
    ),
    "Characters in a text of an archive": log_row_with("reason"),
    "Characters in a log text or a JSON value of an archive": log_row_with("text_sv"),
    "Bytes in a character file": acting(lambda cast, n: character_file.read(files.character_file().ljust(n))),
    "Levels of nesting in a character file": file_with(unknown=nested),
    "Values in a character file": acting(
        lambda cast, n: syntax.document(json.dumps(_HEADER | {"unknown": [0] * (n - 3)}).encode())
    ),
    "Unknown keys in a character file": acting(
        lambda cast, n: character_file.read(files.character_file(**{f"key{each}": 0 for each in range(n)}))
    ),
    "Improvements in a character file": shape_with("improvements", lambda n: [{"key": "life"}] * n),
    "Entries in another list of a character file": shape_with("weapons", lambda n: ["dagger"] * n),
    "Characters in a text of a character file": file_with(background="å".__mul__),
    "Characters in the portrait of a character file": shape_with("portrait", "A".__mul__),
    "Sum of the running effects' bonuses in an uploaded character file": acting(
        lambda cast, n: uploads.upload_character(cast.owner, files.under_bonuses_of(n))
    ),
    "Bytes in a conversion": Scaled(
        "monsters.conversion.limits.MAX_BYTES",
        acting(lambda cast, n: convert(foes.spreadsheet("Varg").ljust(n))),
        99,
    ),
    "Monsters in a conversion": Scaled(
        "monsters.conversion.limits.MAX_MONSTERS",
        acting(lambda cast, n: convert(foes.spreadsheet(*["Varg"] * n))),
    ),
    "Lines in a conversion": Scaled(
        "monsters.conversion.limits.MAX_LINES",
        acting(lambda cast, n: convert(foes.spreadsheet(*["Varg"] * (n - 1)))),
        5,
    ),
    "Levels of nesting in a conversion's JSON": acting(
        lambda cast, n: convert(
            "[" * (n - 1) + '{"name": "Varg", "hit_points": 7, "armor_class": 13}' + "]" * (n - 1)
        )
    ),
    "Levels of nesting in a conversion's HTML": acting(
        lambda cast, n: convert("<b>" * n + "Varg\nHit Dice: 2d8 (9 hp)\nArmor Class: 13")
    ),
    "Characters in a pasted spell or feat": acting(lambda cast, n: convert_spell(foes.EMBER_FAN.ljust(n))),
    "Bytes in an archive": archive_with(len, f"{_FORMAT}.MAX_BYTES"),
    "Bytes in an archive once unpacked": archive_with(
        lambda content: sum(map(len, archives.unzipped(content).values())), f"{_FORMAT}.MAX_UNPACKED"
    ),
    "Files in an archive": archive_with(
        lambda content: len(archives.unzipped(content)), f"{_FORMAT}.MAX_FILES"
    ),
    "Rows in an archive": archive_with(lambda content: sum(rows_of(content).values()), f"{_FORMAT}.MAX_ROWS"),
    "Bytes in a row of an archive": archive_with(longest_row, f"{_FORMAT}.MAX_ROW_BYTES"),
    "Levels of nesting in a row of an archive": acting(nested_row),
    "Seats in an archive": archive_with(
        lambda content: rows_of(content)["seats"],
        "exchange.archive.importing.MAX_SEATS",
        lambda cast, content: archives.imported(cast.outsider, content),
    ),
}
