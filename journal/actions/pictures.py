"""A page's pictures."""

from django.shortcuts import get_object_or_404

from campaign.access import require_gm
from campaign.change import FormToken, change, gm_change
from campaign.models import LogEntry, Member, Undo
from characters.undo.reversals import reverse
from common.pictures import decoded, encoded
from journal.access import (
    Overtaken,
    Right,
    page_to_change,
    pictures_even_if_removed,
    pictures_of,
    restorable_pictures_of,
)
from journal.actions.news import record
from journal.models import Page, Picture, PictureRemoval
from rules.text import Refused, Text

MAX_PICTURES = 20
LONGEST_SIDE = 2048
_REMOVED = Text("The picture is already removed.", "Bilden är redan borttagen.")


def add_picture(
    actor: Member,
    page: Page,
    content: bytes,
    caption: str = "",
    gm_only: bool = False,
    token: FormToken = None,
) -> LogEntry:
    picture = decoded(content, LONGEST_SIDE)  # Slow, so before the campaign is locked.
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image = encoded(picture)
    with change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.EDIT)
        if gm_only:
            require_gm(changing.actor)
        _check_room(changing.actor, page)
        changing.require_room()
        page.pictures.create(
            image=image, width=picture.width, height=picture.height, caption=caption, gm_only=gm_only
        )
        text = Text("Added a picture to {title}", "Lade till en bild i {title}")
        return record(changing, page, text, gm_only=gm_only)


def _check_room(member: Member, page: Page) -> None:
    """Only those count that the member sees, or the limit would tell of the others."""
    if pictures_of(member, page).count() >= MAX_PICTURES:
        reason = Text("A page may have at most {limit} pictures.", "En sida får ha högst {limit} bilder.")
        raise Refused(reason.format(limit=MAX_PICTURES))


def _picture(member: Member, page: Page, picture_id: int) -> tuple[Picture, PictureRemoval | None]:
    picture = get_object_or_404(pictures_even_if_removed(member), page=page, pk=picture_id)
    return picture, picture.removals.filter(void=False).first()


def show_picture(actor: Member, page: Page, picture_id: int, token: FormToken = None) -> LogEntry:
    """Let the page's readers see a picture that was only for the GM."""
    with gm_change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.EDIT)
        picture, removal = _picture(changing.actor, page, picture_id)
        if removal:
            raise Overtaken(_REMOVED)
        if not picture.gm_only:
            raise Overtaken(Text("The readers already see the picture.", "Läsarna ser redan bilden."))
        picture.gm_only = False
        picture.save(update_fields=["gm_only"])
        text = Text("Showed a picture to the readers of {title}", "Visade en bild för dem som läser {title}")
        return record(changing, page, text)


def hide_picture(actor: Member, page: Page, picture_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.EDIT)
        picture, _removal = _picture(changing.actor, page, picture_id)
        if picture.gm_only:
            raise Overtaken(Text("The picture is already only for the GM.", "Bilden är redan bara för SL."))
        picture.gm_only = True
        picture.save(update_fields=["gm_only"])
        text = Text("Hid a picture from the readers of {title}", "Dolde en bild för dem som läser {title}")
        return record(changing, page, text)


def remove_picture(actor: Member, page: Page, picture_id: int, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.EDIT)
        picture, removal = _picture(changing.actor, page, picture_id)
        if removal:
            raise Overtaken(_REMOVED)
        text = Text("Removed a picture from {title}", "Tog bort en bild från {title}")
        entry = record(changing, page, text, gm_only=picture.gm_only, undo=Undo.GM)
        picture.removals.create(entry=entry)
        return entry


def restore_picture(actor: Member, page: Page, picture_id: int, token: FormToken = None) -> LogEntry:
    """For anyone who may edit the page, though only a GM sees the entry that it reverses."""
    with change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.EDIT)
        _found, removal = _picture(changing.actor, page, picture_id)
        if not removal:
            raise Overtaken(Text("The picture is already restored.", "Bilden är redan återställd."))
        get_object_or_404(restorable_pictures_of(changing.actor, page), pk=picture_id)
        _check_room(changing.actor, page)
        return reverse(changing, removal.entry)
