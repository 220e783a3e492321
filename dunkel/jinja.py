"""The Jinja2 environment of every page."""

from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.text import capfirst
from jinja2 import Environment, StrictUndefined

from accounts import dates
from campaign.archived import is_offered
from journal.links import backlinks
from journal.markdown import safe_markdown
from rules.play.fighters import is_test, routine_key
from rules.text import signed, unsigned


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = Environment(**options, extensions=["jinja2.ext.i18n"])
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals.update(
        url=_url,
        backlinks=backlinks,
        static=static,
        new_token=uuid4,
        is_offered=is_offered,
        is_test=is_test,
        routine_key=routine_key,
        get_messages=get_messages,
        get_language=translation.get_language,
        languages=settings.LANGUAGES,
    )
    env.filters.update(
        signed=signed,
        unsigned=unsigned,
        capfirst=capfirst,
        moment=dates.moment,
        day=dates.day,
        appointment=dates.appointment,
        clock=dates.clock,
        markdown=safe_markdown,
    )
    return env


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)
