"""A character's background, personality and private notes."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.change import FormToken, change
from campaign.conflicts import Conflict, check_length, version_of
from campaign.models import Member
from campaign.prepared import Argument, Prepared
from characters.access import Right, load
from characters.actions.history import record
from characters.models import Character, PrivateNotes
from rules.text import Text

PRIVATE = "notes"
_LOGGED = {
    "background": Text("Changed the background", "Ändrade bakgrunden"),
    "personality": Text("Changed the personality", "Ändrade personligheten"),
}
TEXTS = (*_LOGGED, PRIVATE)


def read_text(reader: Member, character: Character, which: str) -> str:
    if which != PRIVATE:
        return str(getattr(character, which))
    if character.owner_id != reader.pk or reader.viewed_by:
        raise PermissionDenied(_("Private notes are for the character's player alone."))
    notes = _notes.first(character.pk, reader.pk)
    return notes.text if notes else ""


@Prepared
def _notes(character_id: Argument, author_id: Argument) -> QuerySet[PrivateNotes]:
    return PrivateNotes.objects.filter(character=character_id, author=author_id)


def write_text(
    actor: Member, character: Character, which: str, text: str, begun_from: str, token: FormToken = None
) -> None:
    """`begun_from` is the version that the writer has seen. Raises `Conflict` if there is a newer."""
    with change(actor, token) as deed:
        character = load(deed, character, Right.OWN)
        saved = read_text(deed.actor, character, which)
        if text == saved:
            return
        if version_of(saved) != begun_from:
            raise Conflict(saved, version_of(saved))
        check_length(text)
        if which == PRIVATE:
            PrivateNotes.objects.update_or_create(
                character=character, author=deed.actor, defaults={"text": text}
            )
        else:
            setattr(character, which, text)
            character.save(update_fields=[which])
            record(deed, character, "text", _LOGGED[which], same_sheet=True)
