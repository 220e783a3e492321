"""What django-axes asks of us when it counts failed sign-ins."""

from typing import Any

from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User, fold_username


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """All spellings of a name share one count."""
    return fold_username((credentials or request.POST).get("username") or "")


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    minutes = round(settings.AXES_COOLOFF_TIME.total_seconds() / 60)
    return render(request, "accounts/locked_out.html", {"minutes": minutes}, status=429)


def forgive(user: User) -> None:
    reset(username=user.folded_name)
