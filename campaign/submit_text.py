"""Submitting a text that someone else may have saved meanwhile."""

from collections.abc import Callable, Mapping
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from campaign.change import FormToken
from campaign.conflicts import Conflict, Keep, Settlement
from campaign.submit import submit


def submit_contested(
    request: HttpRequest,
    form: BaseForm,
    write: Callable[[dict[str, Any], FormToken, Settlement | None], object],
    context: Mapping[str, Any] | None = None,
    **options: Any,
) -> HttpResponse:
    """As `submit`. If `write` raises `Conflict`, the clashes are shown, with the buttons that settle them."""
    conflict: dict[str, Any] = {}
    pressed = (Settlement(request.POST[keep], keep) for keep in Keep if keep in request.POST)
    settlement = next(pressed, None)

    def act(data: dict[str, Any], token: FormToken) -> object:
        try:
            return write(data, token, settlement)
        except Conflict as met:
            conflict.update(clashes=met.clashes, seen=met.seen, can_keep_both=met.can_keep_both)
            raise

    context = {**(context or {}), "form_extra": "conflict.html", "conflict": conflict}
    return submit(request, form, act, context=context, **options)


def submit_text(
    request: HttpRequest,
    form: BaseForm,
    write: Callable[[str, str, FormToken, Settlement | None], object],
    *,
    title: str,
    back: str,
) -> HttpResponse:
    """For a form with just `text` and `version`."""

    def act(data: dict[str, Any], token: FormToken, settlement: Settlement | None) -> None:
        write(data["text"], data["version"], token, settlement)

    return submit_contested(request, form, act, title=title, back=back)
