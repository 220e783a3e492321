"""The journal's forms that are a single button."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.change import FormToken
from campaign.receipts import Receipt
from campaign.submit import submit
from common.fields import Form
from journal.access import Overtaken
from journal.models import Page


def back_to(page: Page) -> str:
    return reverse("journal:index", args=[page.campaign_id]) if page.deleted_at else page.get_absolute_url()


def tap(request: HttpRequest, page: Page, act: Callable[[FormToken], object], then: str = "") -> HttpResponse:
    """Whoever is overtaken is told in a receipt, since a live update takes the button away."""

    def attempt(data: dict[str, Any], token: FormToken) -> object:
        try:
            return act(token)
        except Overtaken as overtaken:
            return Receipt(overtaken.reason)

    onward = (lambda result: then) if then else None
    return submit(request, Form(request.POST), attempt, title=page.title, back=back_to(page), then=onward)
