"""Goes everywhere that links, pictures, fragments and GET forms lead."""

from collections import Counter, deque
from urllib.parse import parse_qs, urldefrag, urlencode, urljoin, urlsplit

from django.urls import resolve
from selectolax.lexbor import LexborHTMLParser

from tests.cast import client_of

# The rule reference is the same for everyone, and static files hold no data.
_SKIPPED = ("/rules/", "/static/")
_SITE = "http://testserver"


def is_html(reply):
    return reply.get("Content-Type", "").startswith("text/html")


def crawl(who, starts, words=(), per_route=None):
    """Each address reached, with its reply. `words` are typed into every GET form.

    A path is fetched once for each set of query names, and a route at most `per_route` times.
    """
    client, found, seen, visits = client_of(who), {}, set(), Counter()
    waiting = deque((url, False) for url in starts)
    while waiting:
        url, typed = waiting.popleft()
        parts = urlsplit(url)
        query = (
            parts.query if typed or url in starts or "before=" in url else frozenset(parse_qs(parts.query))
        )
        if (parts.path, query) in seen or parts.path.startswith(_SKIPPED):
            continue
        seen.add((parts.path, query))
        route = resolve(parts.path).view_name
        visits[route] += 1
        if per_route and visits[route] > per_route and url not in starts:
            continue
        reply = found[url] = client.get(url)
        for target, typed in _ways_on(reply, words):
            address = urldefrag(urljoin(_SITE + url, target.replace("webcal:", "http:"))).url
            if address.startswith(_SITE + "/"):
                waiting.append((address.removeprefix(_SITE), typed))
    return found


def _ways_on(reply, words):
    if reply.has_header("Location"):
        yield reply["Location"], False
    if not is_html(reply):
        return
    page = LexborHTMLParser(reply.content)
    for name in ("href", "src", "hx-get"):
        yield from ((node.attributes[name] or "", False) for node in page.css(f"[{name}]"))
    for form in page.css("form:not([method=post])"):
        action = form.attributes.get("action") or "."
        fields = [node.attributes for node in form.css("input[name]")]
        for word in words:
            data = {
                each["name"]: word if each.get("type", "text") in ("text", "search") else each.get("value")
                for each in fields
            }
            yield f"{action}?{urlencode({name: value or '' for name, value in data.items()})}", True
