"""Telling the log and the open pages that the journal has changed."""

from campaign.change import CampaignChange
from campaign.models import LogEntry, LogKind, Undo
from journal.models import Audience, Page
from rules.text import Text


def notify(changing: CampaignChange, page: Page, *, gm_only: bool = False) -> None:
    changing.notify("journal", secret=gm_only or page.audience == Audience.GM)


def record(
    changing: CampaignChange, page: Page, text: Text, *, gm_only: bool = False, undo: Undo = Undo.NOBODY
) -> LogEntry:
    """The entry is secret whoever may read the page today, since it names the page for good."""
    notify(changing, page, gm_only=gm_only)
    return changing.log(LogKind.JOURNAL, text.format(title=page.title), secret=True, undo=undo)
