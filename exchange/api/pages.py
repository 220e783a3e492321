"""The pages about the API: a user's tokens, and the reference."""

from typing import Any, cast

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from campaign.submit import posted, submit
from common.fields import Form, WholeNumber
from common.inputs import MAX_JSON_ID
from exchange.api.errors import ERRORS
from exchange.api.tokens import create_token, revoke_token
from exchange.api.v1 import openapi
from exchange.models import MAX_TOKEN_NAME
from rules.text import Refused


class TokenForm(Form):
    name = forms.CharField(label=_("What is it for?"), max_length=MAX_TOKEN_NAME)
    read_only = forms.BooleanField(label=_("It may only read"), required=False)


class RevocationForm(Form):
    revoked = WholeNumber(min_value=1, max_value=MAX_JSON_ID, widget=forms.HiddenInput)


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    """A new secret is shown in the reply itself: a redirect would have to store it."""
    user, form, secret = cast(User, request.user), TokenForm(posted(request)), ""
    if form.is_valid():
        try:
            secret = create_token(user, form.cleaned_data["name"], read_only=form.cleaned_data["read_only"])
            form = TokenForm()
        except Refused as refusal:
            form.add_error("name", str(refusal.reason))
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.all()}
    return render(request, "api/tokens.html", context, status=422 if form.errors else 200)


@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    return submit(
        request,
        RevocationForm(request.POST),
        lambda data, token: revoke_token(cast(User, request.user), data["revoked"]),
        title=str(_("API tokens")),
        back=reverse("api_pages:tokens"),
    )


@login_not_required
@require_safe
def description(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi())


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    schema = openapi()
    groups: dict[str, list[tuple[str, str, Any]]] = {}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            groups.setdefault(operation["tags"][0], []).append((method.upper(), path, operation))
    context = {"groups": groups, "shapes": schema["components"]["schemas"], "errors": ERRORS}
    return render(request, "api/reference.html", context)
