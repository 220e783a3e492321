"""Deleting pages, which can be regretted for a while."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaign.change import FormToken, change
from campaign.models import LogEntry, Member, Undo
from campaign.quotas import measure_again
from journal.access import Overtaken, Right, page_even_if_deleted
from journal.actions.news import record
from journal.models import Page, Picture, PictureRemoval, Showing
from rules.text import Text


def delete_page(actor: Member, page: Page, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        page = page_even_if_deleted(changing.actor, page.pk, Right.MANAGE)
        if page.deleted_at:
            raise Overtaken(Text("The page is already deleted.", "Sidan är redan borttagen."))
        page.deleted_at = timezone.now()
        page.save(update_fields=["deleted_at"])
        page.withdraw_showings(changing)
        return record(changing, page, Text("Deleted the page {title}", "Tog bort sidan {title}"))


def restore_page(actor: Member, page_id: int, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        page = page_even_if_deleted(changing.actor, page_id, Right.MANAGE)
        if not page.deleted_at:
            raise Overtaken(Text("The page is already restored.", "Sidan är redan återställd."))
        page.deleted_at = None
        page.save(update_fields=["deleted_at"])
        return record(changing, page, Text("Restored the page {title}", "Återställde sidan {title}"))


@transaction.atomic
def purge_deleted(before: datetime) -> int:
    """Erase for good, in every campaign, the pages and pictures deleted before then. Counts the pages."""
    pages = Page.objects.filter(deleted_at__lt=before)
    removals = PictureRemoval.objects.filter(
        Q(entry__created_at__lt=before) | Q(picture__page__in=pages), void=False
    )
    for rows in (removals, Showing.objects.filter(page__in=pages, void=False)):
        LogEntry.objects.unfiltered().filter(pk__in=rows.values("entry")).update(undo=Undo.NOBODY)
    shrunk = {*pages.values_list("campaign", flat=True), *removals.values_list("entry__campaign", flat=True)}
    Picture.objects.filter(pk__in=removals.values("picture")).only("pk").delete()
    _rows, by_model = pages.delete()
    measure_again(shrunk)
    return by_model.get(Page._meta.label, 0)
