"""A page's pictures."""

from django.shortcuts import get_object_or_404

from campaign.access import require_gm
from campaign.change import FormToken, change, gm_change
from campaign.models import LogEntry, Member
from campaign.pictures import decoded, encoded
from journal.access import Right, page_of, pictures_of
from journal.actions.news import record
from journal.models import Page
from rules.text import Refused, Text

MAX_PICTURES = 20
LONGEST_SIDE = 2048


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
    with change(actor, token) as deed:
        page = page_of(deed.actor, page.pk, Right.EDIT)
        if gm_only:
            require_gm(deed.actor)
        # Only those that the actor sees, or the limit would tell of the others.
        if pictures_of(deed.actor, page).count() >= MAX_PICTURES:
            reason = Text("A page may have at most {limit} pictures.", "En sida får ha högst {limit} bilder.")
            raise Refused(reason.format(limit=MAX_PICTURES))
        page.pictures.create(
            image=image, width=picture.width, height=picture.height, caption=caption, gm_only=gm_only
        )
        text = Text("Added a picture to {title}", "Lade till en bild i {title}")
        return record(deed, page, text, gm_only=gm_only)


def show_picture(actor: Member, page: Page, picture_id: int, token: FormToken = None) -> LogEntry:
    """Let the page's readers see a picture that was only for the GM."""
    with gm_change(actor, token) as deed:
        page = page_of(deed.actor, page.pk)
        picture = get_object_or_404(pictures_of(deed.actor, page), pk=picture_id)
        picture.gm_only = False
        picture.save(update_fields=["gm_only"])
        text = Text("Showed a picture to the readers of {title}", "Visade en bild för dem som läser {title}")
        return record(deed, page, text)


def remove_picture(actor: Member, page: Page, picture_id: int, token: FormToken = None) -> LogEntry:
    with change(actor, token) as deed:
        page = page_of(deed.actor, page.pk, Right.EDIT)
        picture = get_object_or_404(pictures_of(deed.actor, page), pk=picture_id)
        picture.delete()
        text = Text("Removed a picture from {title}", "Tog bort en bild från {title}")
        return record(deed, page, text, gm_only=picture.gm_only)
