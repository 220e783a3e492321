"""The Jinja2 environment of every page."""

from collections.abc import MutableMapping
from functools import cache, lru_cache, partial
from html import escape
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.text import capfirst
from jinja2 import Environment, StrictUndefined, pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import Markup

from accounts import dates
from campaign.archived import still_works
from campaign.hidden import text_for
from characters.faces import face_of
from common import rendering
from journal.links import backlinks, character_backlinks
from journal.markdown import html_without_links, safe_markdown
from rules.character.choices import learnt
from rules.magic import judging
from rules.magic.workings_in_words import workings_text
from rules.monsters.terms import MORALES
from rules.play.fighters import is_test, routine_key
from rules.terms import DEFENCES
from rules.text import signed, unsigned
from table.actions.fields import AUDIENCES
from table.regions.telling import table_offered, tell, worth_rerolling


class _Environment(Environment):
    template_class = rendering.Page

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own is a ChainMap, which every import and include would walk."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = _Environment(**options, extensions=["jinja2.ext.i18n"])
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals.update(
        _=_gettext,
        url=_url,
        text_for=text_for,
        backlinks=backlinks,
        character_backlinks=character_backlinks,
        static=cache(static),
        remembered=rendering.remembered,
        values=rendering.values,
        partial=partial,
        face_of=face_of,
        learnt_on=learnt,
        current_path=rendering.current_path,
        new_token=rendering.new_token,
        form_fields=rendering.FORM_FIELDS,
        return_field=rendering.RETURN_FIELD,
        is_offered=_is_offered,
        tell=tell,
        table_offered=table_offered,
        worth_rerolling=worth_rerolling,
        morales=MORALES,
        left_to_the_gm_heading=judging.LEFT_TO_THE_GM,
        left_of_trait=judging.left_of_trait,
        left_of_feat=judging.left_of_feat,
        workings_text=workings_text,
        reminder=judging.reminder,
        audiences=AUDIENCES,
        defences=DEFENCES,
        is_test=is_test,
        routine_key=routine_key,
        get_messages=get_messages,
        get_language=translation.get_language,
        command=settings.COMMAND,
        languages=settings.LANGUAGES,
    )
    env.filters.update(
        signed=signed,
        unsigned=unsigned,
        capfirst=capfirst,
        in_single_quotes=_in_single_quotes,
        moment=dates.moment,
        day=dates.day,
        appointment=dates.appointment,
        clock=dates.clock,
        markdown=safe_markdown,
        markdown_without_links=html_without_links,
    )
    return env


def _in_single_quotes(text: str) -> Markup:
    """For JSON in an attribute, whose many double quotes can then stay as they are."""
    return Markup(escape(text, quote=False).replace("'", "&#39;"))


def _is_offered(action: str) -> bool:
    return not rendering.reader.get().is_read_only or still_works(action)


@pass_eval_context
def _gettext(context: EvalContext, message: str, /, **values: object) -> str:
    """As Jinja's own, which spends four calls on each of a page's hundreds of words."""
    if not context.autoescape:
        return translation.gettext(message) % values
    language = rendering.reader.get().language
    return _wording(language, message) % values if values else _plain_wording(language, message)


@cache
def _wording(language: str, message: str) -> Markup:
    return Markup(translation.gettext(message))


@cache
def _plain_wording(language: str, message: str) -> Markup:
    return _wording(language, message) % {}


@lru_cache(maxsize=8192, typed=True)
def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)
