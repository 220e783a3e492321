"""A character's background, personality and private notes."""

from functools import cache

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.change import FormToken, change
from campaign.conflicts import Settlement, check_length, merged_text
from campaign.conflicts import version_of as version_of
from campaign.hidden import IsOwn, text_for
from campaign.models import LogKind, Member
from campaign.reinsertion import with_hidden_parts
from characters import loaders
from characters.access import Right, load
from characters.models import Character, PrivateNotes
from characters.vitals.history import record
from rules.text import Refused, Text

PRIVATE = "notes"
_LOGGED = {
    "background": Text("Changed the background of {name}", "Ändrade bakgrunden för {name}"),
    "personality": Text("Changed the personality of {name}", "Ändrade personligheten för {name}"),
}
TEXTS = (*_LOGGED, PRIVATE)
_NOT_YOURS_TO_HIDE = Text(
    "Here only the GM would see a comment or the target of a link. Put it in your private notes.",
    "Här skulle bara SL se en kommentar eller målet för en länk. Lägg det i dina privata anteckningar.",
)


def read_text(reader: Member, character: Character, which: str) -> str:
    """As much of it as the reader may have."""
    if which != PRIVATE:
        return text_for(reader, getattr(character, which), is_own=_own_parts(reader, character))
    if character.owner_id != reader.pk or reader.viewed_by:
        raise PermissionDenied(_("Private notes are for the character's player alone."))
    notes = loaders.private_notes.first(character.pk, reader.pk)
    return notes.text if notes else ""


def _own_parts(reader: Member, character: Character) -> IsOwn:
    """A sheet keeps no versions, so hidden parts are the owner's only if nobody else has written on it."""

    @cache
    def wrote_it_all() -> bool:
        by_others = (Q(kind=LogKind.TEXT) & ~Q(actor=reader)) | (
            Q(kind=LogKind.UPLOADED) & ~Q(subject=reader)
        )
        return (
            character.owner_id == reader.pk and not character.history.unfiltered().filter(by_others).exists()
        )

    return lambda content: wrote_it_all()


def write_text(
    actor: Member,
    character: Character,
    which: str,
    text: str,
    begun_from: str,
    token: FormToken = None,
    settlement: Settlement | None = None,
) -> None:
    """`begun_from` is the version that the writer has seen. Raises `Conflict` if a newer one clashes."""
    with change(actor, token) as changing:
        character = load(changing, character, Right.OWN)
        saved = read_text(changing.actor, character, which)
        text = merged_text(saved, text, begun_from, settlement)
        if text == saved:
            return
        if which == PRIVATE:
            PrivateNotes.objects.update_or_create(
                character=character, author=changing.actor, defaults={"text": text}
            )
        else:
            setattr(character, which, _to_store(changing.actor, character, text, getattr(character, which)))
            character.save(update_fields=[which])
            record(
                changing, character, LogKind.TEXT, _LOGGED[which].format(name=character.name), same_sheet=True
            )


def _to_store(writer: Member, character: Character, edited: str, stored: str) -> str:
    if writer.is_gm:
        return edited
    is_own = _own_parts(writer, character)
    if text_for(writer, edited, is_own=is_own) != edited:
        raise Refused(_NOT_YOURS_TO_HIDE)
    whole = with_hidden_parts(edited, stored, is_own=is_own)
    check_length(whole)
    return whole
