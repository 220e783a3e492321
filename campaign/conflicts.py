"""Two people, or two tabs, saving the same text. templates/conflict.html lets the second one choose."""

from hashlib import sha256

from campaign.fields import MAX_TEXT
from rules.text import Refused, Text


class Conflict(Refused):
    """The text was saved by someone else after the writer began."""

    def __init__(self, saved: str, version: str) -> None:
        super().__init__(
            Text(
                "Another version was saved while you were writing. Yours is not saved yet.",
                "En annan version sparades medan du skrev. Din är inte sparad än.",
            )
        )
        self.saved = saved
        self.version = version


def version_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def check_length(text: str) -> None:
    """Two versions that are kept together may be longer than a form allows."""
    if len(text) > MAX_TEXT:
        reason = Text(
            "The text would be longer than {limit} characters.", "Texten skulle bli längre än {limit} tecken."
        )
        raise Refused(reason.format(limit=MAX_TEXT))


def both(saved: str, mine: str) -> str:
    return f"{saved}\n\n{mine}".strip()
