"""Sends a route's valid form with some of its values changed."""

import copy
from contextlib import contextmanager
from unittest.mock import patch

from django import forms
from django.http import QueryDict
from django.test.client import BOUNDARY, encode_multipart
from django.urls import reverse

from tests.cast import client_of
from tests.permissions.test_every_route import ROUTES, rolled_back
from tests.permissions.walk import VISITORS


def route_named(name, *, get=False):
    return next(route for route in ROUTES if route.name == name and (route.post is None) == get)


class Trial:
    """Whatever is sent is rolled back. `clients` are by visitor, to save signing in again."""

    def __init__(self, cast, route, clients=None):
        self.route = route
        self.args = list(route.args(cast) if callable(route.args) else route.args)
        self.valid = (route.post(cast) if callable(route.post) else route.post) or {}
        self.url = reverse(route.name, args=self.args)
        able = [who for who in reversed(VISITORS) if who in route.allowed - route.refused]
        who = "anonymous" if "anonymous" in able else able[0]
        self.client = clients[who] if clients else client_of(getattr(cast, who, None))

    def send(self, changes, url=None, charset="utf-8"):
        client, data, url = copy.copy(self.client), self.valid | changes, url or self.url
        client.cookies = copy.deepcopy(client.cookies)
        for value in data.values():
            if hasattr(value, "seek"):
                value.seek(0)
        kind = f"multipart/form-data; charset={charset}; boundary={BOUNDARY}"
        with rolled_back():
            if self.route.post is None:
                return client.get(url, data, headers={"Content-Type": f"text/plain; charset={charset}"})
            return client.generic(
                "POST", url, encode_multipart(BOUNDARY, data), kind, headers={"HX-Request": "true"}
            )


@contextmanager
def watched():
    """The bound forms that get cleaned, and the names that are read from the request."""
    bound, names = [], set()
    clean, get, get_list = forms.BaseForm.full_clean, QueryDict.__getitem__, QueryDict.getlist

    def cleaning(form):
        bound.extend([form] if form.is_bound else [])
        return clean(form)

    def noting(read):
        return lambda query, name, *more, **options: names.add(name) or read(query, name, *more, **options)

    with (
        patch.object(forms.BaseForm, "full_clean", cleaning),
        patch.object(QueryDict, "__getitem__", noting(get)),
        patch.object(QueryDict, "getlist", noting(get_list)),
    ):
        yield bound, names
