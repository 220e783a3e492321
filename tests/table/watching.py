"""Open table pages that are pushed to without sockets, and do with frames what the page's script does."""

import json
import re
from contextlib import contextmanager
from difflib import unified_diff
from html import unescape

from django.db import connection
from django.test import RequestFactory
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from campaign.live.signals import Signal
from table.frames import LiveTable, OpenPage
from tests.cast import client_of

_STUB = re.compile(r'<template data-region="([^"]+)"></template>')
_NEW_EACH_TIME = re.compile(r'(name="(?:token|csrfmiddlewaretoken)" value=")[^"]*')


def _element(html, element_id):
    return LexborHTMLParser(html).css_first(f'[id="{element_id}"]').html


def _comparable(html):
    return _NEW_EACH_TIME.sub(r"\1", _element(html, "regions")).splitlines()


class Browser:
    def __init__(self, member, route="table:table", query="", client=None):
        self.client, self.path = client or client_of(member), reverse(route, args=[member.campaign_id])
        self.address = self.path + (f"?{query}" if query else "")
        self.html = LexborHTMLParser(self.client.get(self.address).text).html
        page = LexborHTMLParser(self.html).css_first("#page").attributes
        self.digest, self.revision = page["data-digest"], int(page["data-revision"])
        self.socket = (
            f"{page['data-socket']}?{query}&language=en&digest={self.digest}&viewer={page['data-viewer']}"
        )
        self.frames, self.is_closed = [], False

    def open_page(self):
        request = RequestFactory().get(self.socket)
        request.COOKIES = {name: cookie.value for name, cookie in self.client.cookies.items()}
        return OpenPage(request, is_tv="display" in self.path or self.path.startswith("/tv/"))

    def receive(self, text):
        if text is None:
            self.is_closed = True
            return
        frame = json.loads(text)
        assert frame["after"] == self.digest
        self.frames.append(frame)
        self.digest, self.revision = frame["digest"], frame["revision"]
        for region in frame["regions"]:
            whole = _STUB.sub(lambda stub: _element(self.html, stub[1]), region)
            old = _element(self.html, re.search(r' id="([^"]+)"', region)[1])
            self.html = LexborHTMLParser(self.html.replace(old, whole)).html

    @property
    def received(self):
        return unescape(" ".join(region for frame in self.frames for region in frame["regions"]))

    def assert_is_as_a_fresh_page(self):
        fresh = self.client.get(self.address).text
        differences = list(unified_diff(_comparable(self.html), _comparable(fresh), n=1, lineterm=""))
        assert not differences, "\n".join([self.socket, *differences])
        page = LexborHTMLParser(fresh).css_first("#page").attributes
        assert (self.digest, self.revision) == (page["data-digest"], int(page["data-revision"]))


class Room:
    """One process's view of a campaign. `signals` fills as long as `hearing` lasts."""

    def __init__(self, campaign, *browsers):
        self.table, self.signals = LiveTable(campaign.pk), []
        self.browsers = {browser.open_page(): browser for browser in browsers}
        self.push()
        for browser in browsers:
            browser.frames.clear()

    def push(self):
        pages = [page for page, browser in self.browsers.items() if not browser.is_closed]
        self.table.push(pages, list(self.signals), lambda page, text: self.browsers[page].receive(text))
        self.signals.clear()

    def assert_all_are_as_fresh_pages(self):
        self.push()
        for browser in self.browsers.values():
            browser.assert_is_as_a_fresh_page()

    def hear(self, execute, sql, params, *more):
        if "pg_notify" in sql:
            self.signals.append(
                Signal(**json.loads(next(each for each in params if str(each).startswith("{"))))
            )
        return execute(sql, params, *more)

    @contextmanager
    def hearing(self):
        with connection.execute_wrapper(self.hear):
            yield self


def everyone(cast):
    """The GM, the owner, another player, a spectator and the TV."""
    members = cast.gm, cast.owner, cast.other, cast.spectator
    return [*map(Browser, members), Browser(cast.gm, "table:display")]
