"""The chronicle as Markdown."""

import re

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Member
from journal.chronicle import played_sessions

_MARKUP = re.compile(r"[\\`*_\[\]<>#&~|]")


def chronicle_markdown(member: Member) -> bytes:
    """Recaps are Markdown already, and stay as they were written."""
    blocks = [heading(1, member.campaign.name)]
    for session in played_sessions(member):
        number = (
            [_("Game session %(number)s") % {"number": session.number}]
            if session.title and session.number
            else []
        )
        byline = " · ".join([*number, timezone.localdate(session.when).isoformat()])
        blocks += [heading(2, str(session.name)), f"*{byline}*", session.recap]
    return document(blocks)


def document(blocks: list[str]) -> bytes:
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def heading(level: int, text: str) -> str:
    return f"{'#' * level} {escaped(text)}"


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
