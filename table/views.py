"""The table's page, and its display for a TV."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.access import member_of
from campaign.models import Member
from campaign.snapshot import one_moment
from common.regions import Drawing
from common.rendering import Reader, drawing_for
from sessions.play.table_state import TableState
from table.screens import Screen, chat_reader_of, table_url


@require_safe
def page(request: HttpRequest, campaign_id: int, is_tv: bool = False) -> HttpResponse:
    with one_moment():
        return drawn(request, Screen.at(request.GET, is_tv=is_tv), member_of(request, campaign_id))


def drawn(request: HttpRequest, screen: Screen, member: Member) -> HttpResponse:
    with drawing_for(Reader.of(request)):
        drawing = screen.draw(Drawing(), member, TableState(member.campaign), chat_reader_of(request, member))
        html = drawing.html
    context = {
        "member": member,
        "revision": screen.viewer(member).revision,
        "digest": drawing.digest,
        "regions": html,
    }
    return render(request, "table/tv.html" if screen.is_tv else "table/page.html", context)


@require_safe
def latest(request: HttpRequest) -> HttpResponse:
    """From a page outside any campaign: the table at which the visitor sat last."""
    seats = Member.objects.filter(user=request.user.pk, campaign__archived_at=None)
    seat = seats.order_by(F("presence__seen_at").desc(nulls_last=True), "-id").first()
    return redirect(table_url(seat.campaign_id) if seat else "/")
