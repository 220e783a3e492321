"""Deleting pages, which can be regretted for a while."""

from datetime import datetime

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.change import FormToken, change
from campaign.models import LogEntry, Member
from journal.access import Right, checked, deleted_pages_of, page_of
from journal.actions.news import record
from journal.models import Page
from rules.text import Text


def delete_page(actor: Member, page: Page, token: FormToken = None) -> LogEntry:
    with change(actor, token) as deed:
        page = page_of(deed.actor, page.pk, Right.MANAGE)
        page.deleted_at = timezone.now()
        page.save(update_fields=["deleted_at"])
        return record(deed, page, Text("Deleted the page {title}", "Tog bort sidan {title}"))


def restore_page(actor: Member, page_id: int, token: FormToken = None) -> LogEntry:
    with change(actor, token) as deed:
        page = checked(deed.actor, get_object_or_404(deleted_pages_of(deed.actor), pk=page_id), Right.MANAGE)
        page.deleted_at = None
        page.save(update_fields=["deleted_at"])
        return record(deed, page, Text("Restored the page {title}", "Återställde sidan {title}"))


def purge_deleted(before: datetime) -> int:
    """Erase for good, in every campaign, the pages that were deleted before then. Gives their number."""
    _rows, by_model = Page.objects.filter(deleted_at__lt=before).delete()
    return by_model.get(Page._meta.label, 0)
