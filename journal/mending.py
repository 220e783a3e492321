"""Putting right what version 1.0 stored, in a database or an archive.

A migration calls it with its own models, so it may use only the fields that 1.0 had.
"""

from django.db.models import QuerySet

from campaign.models import LogEntry, LogKind
from journal.binding import bind_links
from journal.models import Audience, Page


def mend(pages: QuerySet[Page], log: QuerySet[LogEntry]) -> None:
    """It noted links in comments, missed some in tables, and left a withdrawn page's title in the feed."""
    for page in pages.only("text", "gm_text").iterator(100):
        for in_gm_text in (False, True):
            bind_links(page, lambda name: "", in_gm_text=in_gm_text)
    public = pages.filter(audience=Audience.ALL, deleted_at=None).values_list("campaign", "pk")
    links = [Page(pk=pk, campaign_id=campaign_id).get_absolute_url() for campaign_id, pk in public]
    log.filter(kind=LogKind.JOURNAL, at_table=True).exclude(link__in=links).update(secret=True)
