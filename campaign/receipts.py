"""What the next page says of a form that went through."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from campaign.models import LogEntry, Undo
from rules.text import Text


@dataclass(frozen=True)
class Receipt:
    text: str | Text
    undo_url: str = ""
    """Where its Undo posts, with no fields of its own. Without one it has no button."""

    def show(self, request: HttpRequest) -> None:
        messages.success(request, str(self.text), extra_tags=self.undo_url)


def receipt_for(entry: LogEntry, text: str | Text = "") -> Receipt:
    """For whoever has just made the entry, with Undo if that is their right."""
    may_undo = entry.undo == Undo.AUTHOR or (entry.undo == Undo.GM and entry.actor.is_gm)
    undo_url = reverse("home:undo", args=[entry.campaign_id, entry.pk]) if may_undo else ""
    return Receipt(text or entry.text, undo_url)
