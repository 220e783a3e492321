"""Markdown with [[links]], as HTML that is safe to show. HTML in the text stays text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from accounts.models import fold
from campaign.models import Member
from journal.links import Directory, directory_of

_LINK = re.compile(r"\[\[([^\[\]|\n]{1,100})(?:\|([^\[\]\n]{1,200}))?\]\]")
_SCHEMES = {"http", "https", "mailto"}


def safe_markdown(text: str, viewer: Member | Directory, meant: Mapping[str, str] | None = None) -> Markup:
    """In a template: `{{ text|markdown(member) }}`. `meant` maps a page's linked names to their targets."""
    html = _PARSER.render(text, {"directory": directory_of(viewer), "meant": meant or {}})
    classes = {"a": {"wiki", "unwritten"}}
    return Markup(nh3.clean(html, url_schemes=_SCHEMES, allowed_classes=classes))


def linked_names(text: str) -> set[str]:
    return {fold(token.meta["name"]) for token in _inline_tokens(text) if token.type == "wiki_link"}


def plain_text(text: str) -> str:
    """The words that a reader sees, for excerpts."""
    return "".join(token.content or " " * token.type.endswith("break") for token in _inline_tokens(text))


def _inline_tokens(text: str) -> Iterator[Token]:
    for block in _PARSER.parse(text):
        if block.content:
            yield from block.children or [block]
            yield Token("softbreak", "br", 0)


def _read_link(state: StateInline, silent: bool) -> bool:
    match = _LINK.match(state.src, state.pos, state.posMax)
    if not match or not match[1].strip():
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.meta["name"] = match[1].strip()
        token.content = (match[2] or "").strip() or match[1].strip()
    state.pos = match.end()
    return True


def _show_link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    """Always in the writer's words. A secret target looks just like one that nobody has written."""
    name, label = tokens[index].meta["name"], tokens[index].content
    directory: Directory = env["directory"]
    if target := directory.find(name, env["meant"].get(fold(name), "")):
        html = Markup('<a class="wiki" href="{}">{}</a>').format(target.url, label)
    elif url := directory.new_page_url(name):
        html = Markup('<a class="unwritten" href="{}">{}</a>').format(url, label)
    else:
        html = Markup.escape(label)
    return str(html)  # Markup would escape the HTML that it is joined to.


def _lower_headings(state: StateCore) -> None:
    """The page's title is its only h1."""
    for token in state.tokens:
        if token.tag == "h1":
            token.tag = "h2"


_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True})
_PARSER.enable(["table", "strikethrough"]).disable("image")
_PARSER.inline.ruler.before("link", "wiki_link", _read_link)
_PARSER.core.ruler.push("lower_headings", _lower_headings)
_PARSER.add_render_rule("wiki_link", _show_link)
