"""After a move, a player brings from their own copy what the GM's archive could not hold."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, TypeVar

from django.db import transaction
from django.db.models import Q
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from accounts.models import User
from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change
from campaign.conflicts import check_length
from campaign.models import Member
from campaign.quotas import Meter
from characters.models import Character, PrivateNotes
from common.fields import MAX_TEXT
from exchange.archive.container import UntrustedZip, first_problem, in_file
from exchange.archive.format import MAX_ROWS, Row
from exchange.models import EarlierWhisper
from rules.character_file import MAX_BYTES
from rules.text import Refused, Text
from sessions.models import Message
from sessions.models.table import MAX_MESSAGE

MAX_WHISPERS = 10_000
_MOST_SHEETS = 500
_FEED = "table.jsonl"
_NOT_A_COPY = Text(
    "This is not your own copy of a campaign. On the old server, download it under More, Export.",
    "Det här är inte din egen kopia av en kampanj. Ladda ner den under Mer, Exportera på den gamla servern.",
)
_TOO_MANY = Text("At most {limit} whispers can be brought.", "Högst {limit} viskningar kan tas med.")

Shape = TypeVar("Shape", bound=BaseModel)


class _Sheet(BaseModel):
    name: str = Field(max_length=200)
    private_notes: str = Field("", max_length=MAX_TEXT)


class _Whisper(BaseModel):
    at: AwareDatetime
    by: str = Field(max_length=40)
    whispered_to: str = Field(max_length=40)
    text: str = Field(max_length=MAX_MESSAGE)


@dataclass(frozen=True)
class Brought:
    notes: int
    whispers: int
    not_yours: list[str]
    """The characters with notes in the copy that the player has none of that name for here."""


def bring_own_copy(actor: Member, file: IO[bytes], token: FormToken = None) -> Brought:
    """What is here already is skipped, so it can be done again."""
    require_player(actor)
    copy = UntrustedZip(file, _FEED, _NOT_A_COPY)
    sheets, whispers = _sheets_in(copy), _whispers_in(copy)
    with transaction.atomic():
        # The whispers are this member's alone, so they are stored before the campaign is locked.
        User.objects.select_for_update(no_key=True).get(pk=actor.user_id)
        with (meter := Meter()).running():
            added = _add_whispers(actor, whispers)
        with change(actor, token) as changing:
            require_player(changing.actor)
            changing.require_room(meter.bytes)
            own = list(Character.with_retired.filter(owner=changing.actor).order_by("id"))
            notes, not_yours = 0, []
            for sheet in sheets:
                if character := next((each for each in own if each.name == sheet.name), None):
                    own.remove(character)
                    notes += _add_notes(changing, character, sheet.private_notes)
                else:
                    not_yours.append(sheet.name)
    return Brought(notes, added, not_yours)


def _sheets_in(copy: UntrustedZip) -> list[_Sheet]:
    names = [name for name in copy.names if PurePosixPath(name).match("characters/*/character.json")]
    sheets = [_read(_Sheet, copy.document(name, MAX_BYTES), name) for name in names[:_MOST_SHEETS]]
    return [sheet for sheet in sheets if sheet.private_notes.strip()]


def _whispers_in(copy: UntrustedZip) -> list[_Whisper]:
    found = []
    for number, row in enumerate(copy.documents(_FEED, MAX_ROWS), 1):
        if row.get("whispered_to"):
            found.append(_read(_Whisper, row, _FEED, number))
        if len(found) > MAX_WHISPERS:
            raise Refused(_TOO_MANY.format(limit=MAX_WHISPERS))
    return found


def _read(shape: type[Shape], row: Row, name: str, number: int | None = None) -> Shape:
    try:
        return shape.model_validate(row)
    except ValidationError as invalid:
        raise in_file(name, first_problem(invalid), number) from invalid


def _add_notes(changing: CampaignChange, character: Character, text: str) -> bool:
    notes, _is_new = PrivateNotes.objects.get_or_create(character=character, author=changing.actor)
    if text.strip() in notes.text:
        return False
    notes.text = f"{text.strip()}\n\n{notes.text}".strip()
    check_length(notes.text)
    notes.save()
    return True


def _add_whispers(member: Member, whispers: list[_Whisper]) -> int:
    """They are for this member alone and stay out of the feed, since a file can say anything."""
    in_the_feed = Message.objects.filter(Q(to=member) | Q(entry__actor=member), to__isnull=False)
    earlier = set(member.earlier_whispers.values_list("said_at", "text"))
    known = earlier | set(in_the_feed.values_list("entry__created_at", "text"))
    new = {(each.at, each.text): each for each in whispers if (each.at, each.text) not in known}
    if len(earlier) + len(new) > MAX_WHISPERS:
        raise Refused(_TOO_MANY.format(limit=MAX_WHISPERS))
    EarlierWhisper.objects.bulk_create(
        (
            EarlierWhisper(member=member, said_at=each.at, by=each.by, to=each.whispered_to, text=each.text)
            for each in new.values()
        ),
        batch_size=1000,
    )
    return len(new)
