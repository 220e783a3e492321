"""How one value leaves the database, and how it is checked on its way back."""

import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from typing import Annotated, Any, Literal, Protocol
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.db import connection, models
from django.urls import resolve, reverse
from PIL import Image
from pydantic import AwareDatetime, Field, StrictBool

from accounts.actions import add_stand_in
from accounts.models import User
from adventures.models import Hoard, Trap
from campaign.models import Campaign, LogEntry
from characters.files import pictures as portraits
from characters.models import Creature
from common import pictures
from journal.actions.pictures import LONGEST_SIDE
from journal.models import Page
from maps import tiles
from monsters.models import Monster, PreparedEncounter
from rules import character_file
from rules.space.layout import Metres
from rules.text import Refused, Text

Model = type[models.Model]


class Ids(Protocol):
    def translate(self, model: Model, number: int) -> int:
        """From the database's id to the archive's, or back. Raises `NoSuchRow`."""


class Writer(Ids, Protocol):
    def attach(self, content: bytes, suffix: str) -> str: ...


class Reader(Ids, Protocol):
    def take(self, name: str, limit: int) -> bytes: ...


class NoSuchRow(Refused):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "refers to a row that is not in the archive.",
                "hänvisar till en rad som inte finns i arkivet.",
            )
        )


@dataclass(frozen=True)
class Codec:
    """What a column needs beyond what its model field tells. Null passes by untouched."""

    outward: Callable[[Any, Writer], Any] | None = None
    inward: Callable[[Any, Reader], Any] | None = None
    annotation: Any = None
    is_file: bool = False
    longest: int | None = None
    """In characters, if it may be longer than others of its kind."""


def annotation_of(field: "models.Field[Any, Any]") -> Any:
    """What the database's column can hold, as a type for pydantic."""
    if field.choices:
        return Literal[tuple(str(value) for value, _label in field.flatchoices)]
    match field:
        case models.ForeignKey():
            return Annotated[int, Field(strict=True)]
        case models.BooleanField():
            return StrictBool
        case models.IntegerField():
            least, most = connection.ops.integer_field_range(field.get_internal_type())
            return Annotated[int, Field(strict=True, ge=least, le=most)]
        case models.FloatField():
            return Annotated[Metres, Field(strict=True)]
        case models.CharField() | models.TextField():
            return Annotated[str, Field(max_length=field.max_length)]
        case models.DateTimeField():
            # With room for any time zone.
            earliest, latest = datetime(1, 1, 3, tzinfo=UTC), datetime(9999, 12, 29, tzinfo=UTC)
            return Annotated[AwareDatetime, Field(ge=earliest, le=latest)]
        case models.UUIDField():
            return UUID
        case ArrayField():
            return list[annotation_of(field.base_field)]  # type: ignore[misc]
    raise TypeError(f"{field} needs a Codec in exchange.archive.tables.")


def reference(model: Model) -> Codec:
    def translate(number: int, ids: Ids) -> int:
        return ids.translate(model, number)

    return Codec(translate, translate)


def checked(check: Callable[[Any], object], annotation: Any = Any) -> Codec:
    """It is stored as it came, if `check` raises neither `Refused` nor `ValueError`."""

    def inward(value: Any, reader: Reader) -> Any:
        check(value)
        return value

    return Codec(inward=inward, annotation=annotation)


def shaped(annotation: Any) -> Codec:
    return Codec(annotation=annotation)


# Ids outside foreign keys


def _entry_or_zero(number: int, ids: Ids) -> int:
    return number and ids.translate(LogEntry, number)


def _monster_ref(ref: str, ids: Ids) -> str:
    return str(ids.translate(Monster, int(ref))) if ref.isdecimal() else ref


def _monster_ref_out(ref: str, ids: Ids) -> str:
    try:
        return _monster_ref(ref, ids)
    except NoSuchRow:
        return f"gone-{ref}"


_TARGETS: dict[str, Model] = {
    "page": Page,
    "character": Creature,
    "npc": Creature,
    "encounter": PreparedEncounter,
    "hoard": Hoard,
    "trap": Trap,
}


def _target(key: str, ids: Ids) -> str:
    if not key:
        return key
    sort, _, which = key.partition(":")
    if sort == "table":
        return key
    if sort in ("monster", "revealed"):
        return f"{sort}:{_monster_ref(which, ids)}"
    return f"{sort}:{ids.translate(_TARGETS[sort], int(which))}"


def _target_out(key: str, ids: Ids) -> str:
    try:
        return _target(key, ids)
    except NoSuchRow:
        return ""  # What it meant has been erased.


def _link_out(path: str, ids: Ids) -> str:
    """The log links only to journal pages."""
    return path and _target_out(f"page:{resolve(path).kwargs['page_id']}", ids)


def _link_in(key: str, ids: Ids) -> str:
    if not key:
        return key
    page = ids.translate(Page, int(key.removeprefix("page:")))
    return reverse("journal:page", args=[ids.translate(Campaign, 1), page])


def _matching(pattern: str) -> Any:
    return Annotated[str, Field(pattern=re.compile(rf"\A(?:{pattern})\Z", re.ASCII))]


_REF = r"[-\w]{1,60}"
ENTRY_OR_ZERO = Codec(_entry_or_zero, _entry_or_zero)
MONSTER_REF = Codec(_monster_ref_out, _monster_ref, _matching(_REF))
LINK_TARGET = Codec(
    _target_out,
    _target,
    _matching(rf"|(?:page|character|npc|encounter|hoard|trap):\d{{1,18}}|(?:monster|revealed|table):{_REF}"),
)
PAGE_LINK = Codec(_link_out, _link_in, _matching(r"|page:\d{1,18}"))


# People


def _name_of(user_id: int, writer: Writer) -> str:
    user = User.objects.get(pk=user_id)
    return "" if user.deleted_at else user.name


SEAT_NAME = Codec(_name_of, lambda name, reader: add_stand_in(name).pk, Annotated[str, Field(max_length=40)])


# Files


def safe_picture(content: bytes, side: int) -> bytes:
    """One that the product itself could have stored is kept to the byte, so that moving costs no quality."""
    picture = pictures.decoded(content, side)
    if max(picture.size) > side:
        reason = Text("has a side of more than {limit} pixels.", "har en sida på mer än {limit} bildpunkter.")
        raise Refused(reason.format(limit=side))
    original = Image.open(BytesIO(content))
    is_plain = not {"exif", "xmp", "icc_profile"} & original.info.keys()
    is_still = not getattr(original, "is_animated", False)
    is_as_stored = original.format == "WEBP" and original.size == picture.size
    return content if is_as_stored and is_plain and is_still else pictures.encoded(picture)


def _checked_character_file(content: bytes) -> bytes:
    if portrait := character_file.read(content).details.portrait:
        image = b64decode(portrait)
        if safe_picture(image, portraits.SIDE) != image:
            raise Refused(Text("has a portrait of the wrong kind.", "har ett porträtt av fel slag."))
    return content


def _file(suffix: str, limit: int, check: Callable[[bytes], bytes]) -> Codec:
    return Codec(
        lambda content, writer: writer.attach(bytes(content), suffix),
        lambda name, reader: check(reader.take(name, limit)),
        Annotated[str, Field(max_length=200)],
        is_file=True,
    )


PORTRAIT = _file(".webp", pictures.MAX_BYTES, lambda content: safe_picture(content, portraits.SIDE))
PICTURE = _file(".webp", pictures.MAX_BYTES, lambda content: safe_picture(content, LONGEST_SIDE))
TILE = _file(".webp", pictures.MAX_BYTES, lambda content: safe_picture(content, tiles.SIDE))
CHARACTER_FILE = _file(".json", character_file.MAX_BYTES, _checked_character_file)
