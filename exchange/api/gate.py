"""What every request passes: language, token, rate limit, one transaction, and the idempotency key."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from hashlib import sha256
from typing import Any, cast
from uuid import NAMESPACE_URL, uuid5

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.models import User
from accounts.rates import address_of
from campaign.change import FormToken
from common.request_size import body_fits, takes_body_of
from exchange.api.errors import Invalid, error_reply, reply_to
from exchange.api.tokens import WITHOUT_TOKEN, count_request, secret_in, token_for
from exchange.models import ApiToken, KeptReply
from rules.text import Text, reader_language

MAX_BODY = 1_000_000
MAX_KEY = 200
KEY_HEADER = "Idempotency-Key"
_REPLIES_KEPT = timedelta(hours=24)

_TOO_LARGE = Text("The request is larger than {limit} MB.", "Anropet är större än {limit} MB.")

View = Callable[..., HttpResponse]
Step = Callable[[], HttpResponse]


class Call(HttpRequest):
    """A request that has passed the gate."""

    user: User
    session: SessionBase
    api_token: ApiToken
    form_token: FormToken


def gated(view: View, largest_body: int = MAX_BODY) -> View:
    @takes_body_of(largest_body, checks_itself=True)
    def gate(request: HttpRequest, **arguments: Any) -> HttpResponse:
        secret = secret_in(request.headers.get("Authorization", ""))
        try:
            token = token_for(secret) if secret else None
        except Exception as error:
            return reply_to(request, error)
        with _speaking(_language(request, token)):
            try:
                reply = _admit(cast(Call, request), token, partial(view, request, **arguments), largest_body)
            except Exception as error:
                reply = reply_to(request, error)
            reply.headers.setdefault("Content-Language", translation.get_language())
        return reply

    return login_not_required(csrf_exempt(never_cache(gate)))


def _language(request: HttpRequest, token: ApiToken | None) -> str:
    best = translation.get_language_from_request(request)  # Or the server's, if none of them is known.
    if best in re.findall("[a-z]+", request.headers.get("Accept-Language", "").lower()):
        return best
    return (token and token.user.language) or settings.LANGUAGE_CODE


@contextmanager
def _speaking(language: str) -> Iterator[None]:
    previous = reader_language.set(language)
    try:
        with translation.override(language):
            yield
    finally:
        reader_language.reset(previous)


def _admit(call: Call, token: ApiToken | None, view: Step, largest_body: int) -> HttpResponse:
    if not token:
        WITHOUT_TOKEN.count(address_of(call))
        return _with_header(error_reply("unauthenticated"), "WWW-Authenticate", "Bearer")
    count_request(token.user)
    if not body_fits(call, largest_body):
        return error_reply("too_large", str(_TOO_LARGE.format(limit=largest_body // 10**6)))
    call._body = call.read() or b"{}"  # No body means no fields.
    # A browser's cookie counts for nothing here, nor does whom it views a campaign as.
    browser, call.session = call.session, SessionStore()
    call.user, call.api_token, call.form_token = token.user, token, None
    try:
        reply = view() if call.method in ("GET", "HEAD", "OPTIONS") else _write(call, view)
    finally:
        call.session = browser
    if reply.status_code == 405:
        return _with_header(error_reply("method_not_allowed"), "Allow", reply["Allow"])
    return reply


def _with_header(reply: HttpResponse, name: str, value: str) -> HttpResponse:
    reply[name] = value
    return reply


def _write(call: Call, view: Step) -> HttpResponse:
    """The reply is made before the commit: it shows just this change, and an error leaves nothing done."""
    if call.api_token.read_only:
        return error_reply("read_only")
    key = call.headers.get(KEY_HEADER, "")
    if len(key) > MAX_KEY:
        why = Text("may have at most {limit} characters.", "får ha högst {limit} tecken.")
        raise Invalid([(KEY_HEADER, why.format(limit=MAX_KEY))])
    if key:
        KeptReply.objects.filter(created_at__lt=timezone.now() - _REPLIES_KEPT).delete()
    with transaction.atomic():
        reply = _once(call, key, view) if key else view()
        if reply.status_code >= 400:
            transaction.set_rollback(True)
    return reply


def _once(call: Call, key: str, view: Step) -> HttpResponse:
    """A twin that arrives meanwhile waits for this row. The action's form token outlasts it."""
    call.form_token = uuid5(NAMESPACE_URL, ascii((call.api_token.digest, key)))
    digest = sha256(ascii((call.method, call.get_full_path())).encode() + call.body).hexdigest()
    kept, is_new = call.api_token.replies.get_or_create(
        key=call.form_token, defaults={"request_digest": digest, "language": translation.get_language()}
    )
    if kept.request_digest != digest:
        return error_reply("key_reused")
    if not is_new:
        headers = {"Idempotent-Replayed": "true", "Content-Language": kept.language}
        return HttpResponse(kept.body, "application/json; charset=utf-8", kept.status, headers=headers)
    reply = view()
    if reply.status_code < 400:
        kept.status, kept.body = reply.status_code, reply.content.decode()
        kept.save()
    return reply
