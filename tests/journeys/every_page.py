"""Every page there is: in the lived-in demo, in a bare campaign, and with its form refused."""

import copy
from dataclasses import dataclass
from io import StringIO
from unittest.mock import patch
from urllib.parse import urlsplit

from django.core.management import call_command
from django.template.backends.jinja2 import Template
from django.test import override_settings
from django.urls import resolve, reverse

from accounts.models import User
from accounts.rates import TRIES_AT_A_NAME
from campaign.models import Campaign, Role
from dunkel.demo.table import TOKEN
from tests.cast import client_of, make_user
from tests.crawler import crawl
from tests.permissions.test_every_route import ROUTES, rolled_back, send
from tests.permissions.walk import VISITORS

# Unless it is thorough, only these forms are refused.
_FORMS = (
    "accounts:sign_up",
    "characters:create",
    "sessions:wrap_up",
    "monsters:new",
    "monsters:save_effects",
)


@dataclass(frozen=True)
class Page:
    route: str
    url: str
    viewer: str
    template: str
    refused: bool
    html: str

    def __str__(self):
        return f"{self.route} ({self.url}) as {self.viewer}{', refused' if self.refused else ''}"


def every_page(cast, thorough):
    render, templates = Template.render, {}

    def noting_the_template(template, *args, **options):
        html = render(template, *args, **options)
        templates[html.encode()] = template.template.name
        return html

    with patch.object(Template, "render", noting_the_template):
        with rolled_back():
            replies = list(_of_the_demo(thorough))
        reached = set() if thorough else {_route(url) for _viewer, url, _reply in replies}
        replies += [*_of_each_route(cast, thorough, reached), *_of_dead_ends(cast)]
    return [
        Page(_route(url), url, viewer, templates[reply.content], reply.status_code == 422, reply.text)
        for viewer, url, reply in replies
        if not reply.streaming and reply.content in templates and b"<html" in reply.content
    ]


def _route(url):
    return resolve(urlsplit(url).path).view_name


def _in_swedish(user):
    user.language = "sv"
    user.save()
    return user


def _of_the_demo(thorough):
    call_command("demo", stdout=StringIO())
    campaign = Campaign.objects.get(creation_token=TOKEN)
    campaign.members.create(user=make_user("åskådare"), role=Role.SPECTATOR)
    for name in ("demo-sl", "demo-magiker", "demo-präst", "åskådare") if thorough else ("demo-sl",):
        user = _in_swedish(User.objects.get(username=name))
        for url, reply in crawl(user, ["/"], ["torn"], per_route=6 if thorough else 1).items():
            yield name, url, reply


def _of_each_route(cast, thorough, reached):
    _in_swedish(cast.owner.user)
    clients = {name: client_of(None if name == "anonymous" else getattr(cast, name)) for name in VISITORS}
    for route in ROUTES:
        if not (thorough or (route.name not in reached if route.post is None else route.name in _FORMS)):
            continue
        viewer = next(name for name in ("anonymous", "owner", "gm", *VISITORS) if name in route.allowed)
        with rolled_back():
            scene = copy.deepcopy(cast)
            url = reverse(route.name, args=route.args(scene) if callable(route.args) else route.args)
            yield viewer, url, clients[viewer].get(url, follow=True)
            if route.post is not None:
                fields = route.post(scene) if callable(route.post) else route.post
                yield viewer, url, send(clients[viewer], "post", url, dict.fromkeys(fields, "\0"))[0]


def _of_dead_ends(cast):
    """The pages that turn a visitor away."""
    for viewer, url in (
        ("outsider", cast.campaign.get_absolute_url()),
        ("owner", reverse("home:log", args=[cast.campaign.pk])),
        ("gm", reverse("characters:review_upload", args=[cast.campaign.pk, 0])),
    ):
        yield viewer, url, client_of(getattr(cast, viewer)).get(url)
    stranger, sign_up, sign_in = client_of(None), reverse("accounts:sign_up"), reverse("accounts:sign_in")
    yield "anonymous", "/", stranger.get("/")
    with override_settings(INVITATION_ONLY=True):
        yield "anonymous", sign_up, stranger.get(sign_up)
    for _attempt in range(TRIES_AT_A_NAME.times):
        yield "anonymous", sign_in, stranger.post(sign_in, {"username": "Ulf", "password": "fel"})
