from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import member_of
from journal.chronicle import SESSIONS_AT_ONCE, played_sessions
from journal.links import Directory


@require_safe
def chronicle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    sessions = Paginator(played_sessions(member), SESSIONS_AT_ONCE).get_page(request.GET.get("page"))
    context = {"member": member, "sessions": sessions, "directory": Directory(member)}
    return render(request, "journal/chronicle.html", context)
