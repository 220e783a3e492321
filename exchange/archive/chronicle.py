"""The chronicle as Markdown."""

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Member
from common.markdown_text import escaped
from journal.chronicle import played_sessions
from journal.sight import LinkVisibility


def chronicle_markdown(member: Member) -> bytes:
    """Recaps are Markdown already, and stay as the member may have them."""
    blocks = [heading(1, member.campaign.name)]
    sight = LinkVisibility(member)
    for session in played_sessions(member):
        number = (
            [_("Game session %(number)s") % {"number": session.number}]
            if session.title and session.number
            else []
        )
        byline = " · ".join([*number, timezone.localdate(session.when).isoformat()])
        blocks += [heading(2, str(session.name)), f"*{byline}*", sight.text(session.recap)]
    return document(blocks)


def document(blocks: list[str]) -> bytes:
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def heading(level: int, text: str) -> str:
    return f"{'#' * level} {escaped(text)}"
