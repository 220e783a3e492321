"""Submitting a text that someone else may have saved meanwhile."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from campaign.change import FormToken
from campaign.conflicts import Conflict, both, version_of
from campaign.submit import submit


def submit_text(
    request: HttpRequest,
    form: BaseForm,
    saved: str,
    write: Callable[[str, str, FormToken], object],
    *,
    title: str,
    back: str,
) -> HttpResponse:
    """For a form with `text` and `version`, which `write` gets. On a `Conflict` both texts are shown."""
    conflict: dict[str, str] = {}

    def act(data: dict[str, Any], token: FormToken) -> None:
        # After a conflict, the button that was pressed holds the version that the writer was shown.
        keep_both, replace = request.POST.get("keep_both"), request.POST.get("replace")
        text = both(saved, data["text"]) if keep_both == version_of(saved) else data["text"]
        try:
            write(text, keep_both or replace or data["version"], token)
        except Conflict as clash:
            conflict.update(text=clash.saved, version=clash.version)
            raise

    context = {"form_extra": "conflict.html", "conflict": conflict}
    return submit(request, form, act, title=title, back=back, context=context)
