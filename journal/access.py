"""Who may read and change a page. A page that is not for you does not exist."""

from enum import IntEnum
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.models import Member, Role
from campaign.models.campaigns import oldest_restorable
from journal.models import Audience, Page, Picture, PictureRemoval, Version
from rules.text import Refused, Text

_DELETED = Text(
    "Someone has deleted this page. Its author or the GM can restore it under Deleted pages.",
    "Någon har tagit bort sidan. Den som skrev den eller SL kan återställa den under Borttagna sidor.",
)


class Overtaken(Refused):
    """Someone else has just done the very thing."""


class Right(IntEnum):
    READ = 1
    EDIT = 2
    MANAGE = 3  # share, delete and restore


def right_to(member: Member, page: Page) -> Right:
    """For a page that the member can read."""
    if member.is_spectator:
        return Right.READ
    if member.is_gm or page.author_id == member.pk:
        return Right.MANAGE
    return Right.EDIT if page.readers_may_edit else Right.READ


def _meant_for(campaign_id: int, member_id: int, *, is_gm: bool) -> QuerySet[Page]:
    """With the deleted ones."""
    pages = Page.objects.filter(campaign=campaign_id)
    if is_gm:
        return pages
    chosen = Page.readers.through.objects.filter(member=member_id).values("page")
    return pages.filter(Q(audience=Audience.ALL) | Q(pk__in=chosen))


def pages_open_to(campaign_id: int, member_id: int, *, is_gm: bool) -> QuerySet[Page]:
    return _meant_for(campaign_id, member_id, is_gm=is_gm).filter(deleted_at=None)


def pages_of(member: Member) -> QuerySet[Page]:
    """The rows still hold the GM's part: hand a template a `journal.reading.Reading` instead."""
    return pages_open_to(member.campaign_id, member.pk, is_gm=member.is_gm)


def deleted_pages_of(member: Member) -> QuerySet[Page]:
    pages = _meant_for(member.campaign_id, member.pk, is_gm=member.is_gm)
    return pages.filter(deleted_at__gt=oldest_restorable()).order_by("-deleted_at")


def restorable_by(member: Member) -> list[Page]:
    pages = deleted_pages_of(member).defer("text", "gm_text")
    return [page for page in pages if right_to(member, page) >= Right.MANAGE]


def page_of(member: Member, page_id: int, needed: Right = Right.READ) -> Page:
    return checked(member, get_object_or_404(pages_of(member), pk=page_id), needed)


def page_even_if_deleted(member: Member, page_id: int, needed: Right) -> Page:
    """For a form that was sent from a page that stood open while someone deleted it."""
    pages = _meant_for(member.campaign_id, member.pk, is_gm=member.is_gm)
    kept = pages.exclude(deleted_at__lte=oldest_restorable())
    return checked(member, get_object_or_404(kept, pk=page_id), needed)


def page_to_change(member: Member, page_id: int, needed: Right) -> Page:
    page = page_even_if_deleted(member, page_id, needed)
    if page.deleted_at:
        raise Refused(_DELETED)
    return page


def checked(member: Member, page: Page, needed: Right) -> Page:
    if right_to(member, page) < needed:
        raise PermissionDenied(_("Only the page's author or a game master may do this."))
    return page


def versions_of(member: Member) -> QuerySet[Version]:
    return versions_shown_to(member.campaign_id, member.pk, is_gm=member.is_gm)


def versions_shown_to(campaign_id: int, member_id: int, *, is_gm: bool) -> QuerySet[Version]:
    versions = Version.objects.filter(page__in=pages_open_to(campaign_id, member_id, is_gm=is_gm))
    if is_gm:
        return versions
    shown = Version.shown_to.through.objects.filter(member=member_id).values("version")
    return versions.filter(Q(shown_to_all=True) | Q(pk__in=shown))


def pictures_of(member: Member, page: Page) -> QuerySet[Picture]:
    return all_pictures_of(member).filter(page=page)


class ShownPicture(NamedTuple):
    id: int
    width: int
    height: int
    caption: str
    gm_only: bool


def pictures_in(viewer: Member, page_id: int) -> tuple[ShownPicture, ...]:
    pictures = all_pictures_of(viewer).filter(page=page_id).values_list(*ShownPicture._fields)
    return tuple(map(ShownPicture._make, pictures))


def all_pictures_of(member: Member) -> QuerySet[Picture]:
    return pictures_even_if_removed(member).exclude(removals__void=False)


def pictures_even_if_removed(member: Member) -> QuerySet[Picture]:
    pictures = Picture.objects.filter(page__in=pages_of(member)).defer("image")
    return pictures if member.is_gm else pictures.filter(gm_only=False)


def restorable_pictures_of(member: Member, page: Page) -> QuerySet[Picture]:
    """What a GM has removed may have been shown by mistake, so it is the GMs' alone."""
    removals = PictureRemoval.objects.filter(void=False, entry__created_at__gt=oldest_restorable())
    if not member.is_gm:
        removals = removals.exclude(entry__actor__role=Role.GM)
    pictures = pictures_even_if_removed(member).filter(page=page, removals__in=removals)
    return pictures if right_to(member, page) >= Right.EDIT else pictures.none()
