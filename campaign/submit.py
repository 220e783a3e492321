"""From a posted form to an action and back to a page, with htmx or without."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit
from uuid import NAMESPACE_URL, uuid5

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaign.change import AlreadyDone, FormToken, NeedsConfirmation
from campaign.models import LogEntry
from campaign.receipts import Receipt, receipt_for
from campaign.warnings import warnings_to
from rules.text import Refused, Text

Result = TypeVar("Result")
_HAS_SOCKET = "Dunkel-Pushed"


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to."""
    return request.POST if request.method == "POST" else None


def submit(
    request: HttpRequest,
    form: BaseForm,
    act: Callable[[dict[str, Any], FormToken], Result],
    *,
    title: str,
    back: str,
    then: Callable[[Result], str] | None = None,
    template: str = "form_page.html",
    context: Mapping[str, Any] | None = None,
) -> HttpResponse:
    """Call `act` with a valid form's data, and go to `then`, or the page that the form stood on, or `back`.

    A `Receipt` that `act` returns is shown, and so is that of a log entry. After an error or a refusal, htmx
    gets only the messages, since what was typed is still in the page; otherwise, as for a GET, `template`
    shows the form.
    """
    origin = _origin(request) or back
    if form.is_valid():
        try:
            with warnings_to(partial(_ask_first, request)):
                result = act(form.cleaned_data, _token(request))
        except AlreadyDone:
            messages.info(request, _("That was already done."))
            return go_to(request, origin)
        except Refused as refusal:
            form.add_error(None, str(refusal.reason))
            if isinstance(refusal, NeedsConfirmation):
                context = {**(context or {}), "form_extra": "insist.html", "insist_with": refusal.insist_with}
        else:
            if isinstance(result, LogEntry):
                receipt_for(result).show(request)
            elif isinstance(result, Receipt):
                result.show(request)
            return go_to(request, then(result) if then else origin)
    page = {"form": form, "title": title, "back": origin, **(context or {})}
    if not form.is_bound:
        return render(request, template, page)
    return render(request, "form_problems.html" if HtmxDetails(request) else template, page, status=422)


def _ask_first(request: HttpRequest, warning: Text, insist_with: str) -> None:
    if insist_with not in request.POST:
        raise NeedsConfirmation(warning, insist_with)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """htmx morphs the page that it is on, unless its socket brings the change. The browser goes to others."""
    htmx = HtmxDetails(request)
    if htmx and urlsplit(url)[2:4] != urlsplit(htmx.current_url_abs_path or "")[2:4]:
        return HttpResponseClientRedirect(url)
    if htmx and _HAS_SOCKET in request.headers:
        return HttpResponse(
            render_to_string("receipt.html", request=request), headers={"Dunkel-Receipt": "true"}
        )
    return HttpResponseRedirect(url, status=303)


def _origin(request: HttpRequest) -> str | None:
    url = request.POST.get("next", "")
    on_this_site = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
    return url if on_this_site else None


def _token(request: HttpRequest) -> FormToken:
    """The same form with other values, as after the back button, is another submission."""
    if not request.POST.get("token"):
        return None
    values = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    uploads = [(file.name, file.size) for _name, files in request.FILES.lists() for file in files]
    return uuid5(NAMESPACE_URL, ascii((request.user.pk, request.path, values, uploads)))
