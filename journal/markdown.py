"""Markdown with [[links]], as HTML that is safe to show. HTML in the text stays text."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import nh3
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from campaign.hidden import LINK, PICTURE, Link, comments, without_comments
from campaign.models import Member
from common.markdown_size import bounded_parser
from journal.addresses import anchor_of, readings_of
from journal.controls import Controls
from journal.links import Directory
from journal.live_tokens import with_controls
from journal.sight import LinkVisibility
from rules.text import Refused

_SCHEMES = {"http", "https", "mailto"}
_ATTRIBUTES = (
    nh3.ALLOWED_ATTRIBUTES
    | {f"h{level}": {"id"} for level in range(2, 7)}
    | {
        "button": {"name", "value", "formaction", "role", "aria-checked", "aria-label"},
        "img": {"src", "alt", "width", "height", "loading"},
    }
)
_CLASSES = {
    "a": {"wiki", "unwritten"},
    "button": {"cue", "box"},
    "p": {"rolling"},
}
_CALLOUT = re.compile(r"\[![\w-]+(?:\|[^\]\n]*)?\][+-]?[ \t]*(.*)\n?")
_HIGHLIGHT = re.compile(r"==(?! )([^=\n]+)(?<! )==")
_BAR_IN_LINK = "\ufdd0"  # Unicode keeps it for a program's own use.


def safe_markdown(text: str, viewer: Member | Directory, limit: int | None = None) -> Markup:
    """For a stored text, in a template: `{{ text|markdown(member) }}`. A `limit` gives its beginning."""
    sight = LinkVisibility(viewer)
    text = sight.text(text)
    return html_of(_beginning(without_comments(text), limit) if limit else text, sight)


def html_of(text: str, sight: LinkVisibility, controls: Controls | None = None) -> Markup:
    """For what `LinkVisibility.text` gave. The comments that it left in are set apart, below the rest."""
    if sight.in_gm_text:
        return _rendered(text, sight, controls)
    html = _rendered(without_comments(text), sight, controls)
    if hidden := "\n\n".join(filter(None, (each.contents[0] for each in comments(text)))):
        label = _("Hidden from the players") if sight.viewer.is_gm else _("Hidden from the other players")
        box = Markup('<div class="notice hidden-parts"><small>{}</small><p class="prose">{}</p></div>')
        html += box.format(label, hidden)
    return html


def html_without_links(text: str) -> Markup:
    """For what `text_for` gave. A [[link]] is only its words, so this is the same for every viewer."""
    return _rendered(text, None)


def _rendered(text: str, sight: LinkVisibility | None, controls: Controls | None = None) -> Markup:
    in_gm_text = bool(sight and sight.in_gm_text)
    env = {
        "sight": sight,
        "controls": controls,
        "anchors": sight and sight.page is not None and not in_gm_text,
    }
    tokens = with_controls(parsed(text, env), controls, in_gm_text=in_gm_text)
    html = _PARSER.renderer.render(tokens, _PARSER.options, env)
    tags = nh3.ALLOWED_TAGS | {"button"}
    return Markup(
        nh3.clean(html, tags, attributes=_ATTRIBUTES, url_schemes=_SCHEMES, allowed_classes=_CLASSES)
    )


def parsed(text: str, env: dict[str, Any]) -> list[Token]:
    """One that grows too much may have come with an archive. Its tables and references are shown as typed."""
    try:
        return _PARSER.parse(text, dict(env))
    except Refused:
        return _PLAIN_PARSER.parse(text, dict(env))


def _beginning(text: str, limit: int) -> str:
    """Cut between words, and never in a link."""
    if len(text) <= limit:
        return text
    end = max(text.rfind(" ", 0, limit), text.rfind("\n", 0, limit))
    end = end if end > 0 else limit
    end = next((link.start() for link in LINK.finditer(text) if link.start() < end < link.end()), end)
    return f"{text[:end].rstrip()} …"


def linked_addresses(text: str) -> set[str]:
    return {token.meta["address"] for token in _inline_tokens(text) if token.type == "wiki_link"}


def plain_text(text: str) -> str:
    """The words that a reader sees, for excerpts."""
    tokens = (token for token in _inline_tokens(text) if token.type != "picture")
    return "".join(token.content or " " * token.type.endswith("break") for token in tokens)


def _inline_tokens(text: str) -> Iterator[Token]:
    for block in parsed(text, {}):
        if block.content:
            yield from block.children or [block]
            yield Token("softbreak", "br", 0)


def _hide_bars(state: StateCore) -> None:
    """A table would end its cell at the bar of a link."""
    state.src = LINK.sub(lambda link: re.sub(r"(?<!\\)\|", _BAR_IN_LINK, link[0]), state.src)


def _restore_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_BAR_IN_LINK, "|")


def _title_callouts(state: StateCore) -> None:
    """Obsidian's `> [!note] Title` is a quotation with a title."""
    for opening, token in zip(state.tokens, state.tokens[2:], strict=False):
        if opening.type == "blockquote_open" and (callout := _CALLOUT.match(token.content)):
            title, rest = callout[1].strip(), token.content[callout.end() :]
            token.content = f"**{title}**\\\n{rest}" if title and rest else f"**{title}**" if title else rest


def _read_link(state: StateInline, silent: bool) -> bool:
    is_picture = state.src.startswith("![[", state.pos)
    match = LINK.match(state.src, state.pos + is_picture, state.posMax)
    if not match or not (link := Link.of(match)).address:
        return False
    if not silent:
        token = state.push("picture" if is_picture and PICTURE.search(link.address) else "wiki_link", "", 0)
        token.meta["address"] = link.address
        token.content = link.words or link.address
    state.pos = match.end()
    return True


def _read_highlight(state: StateInline, silent: bool) -> bool:
    if not (match := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        end, (state.pos, state.posMax) = state.posMax, match.span(1)
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = end
    state.pos = match.end()
    return True


def _show_link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    """Always in the writer's words. A secret target looks just like one that nobody has written."""
    address, label = tokens[index].meta["address"], tokens[index].content
    sight: LinkVisibility | None = env["sight"]
    if not sight:
        return str(Markup.escape(label))
    name, heading = readings_of(address)[-1]
    if found := sight.follow(address):
        html = Markup('<a class="wiki" href="{}">{}</a>').format(found.url, label)
        html = env["controls"].link(found.target, label, html) if env["controls"] else html
    elif not name:
        html = Markup('<a class="wiki" href="#{}">{}</a>').format(anchor_of(heading), label)
    elif url := sight.directory.new_page_url(name):
        html = Markup('<a class="unwritten" href="{}">{}</a>').format(url, label)
    else:
        html = Markup.escape(label)
    return str(html)  # Markup would escape the HTML that it is joined to.


def _show_picture(
    renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]
) -> str:
    """Nothing, for one that the reader may not see."""
    name = tokens[index].meta["address"].rpartition("/")[2]
    return str((env["controls"] and env["controls"].picture(name)) or "")


def _dress_headings(state: StateCore) -> None:
    """The page's title is its only h1. A link can lead to the first heading of each name."""
    anchors = set()
    for token, following in zip(state.tokens, [*state.tokens[1:], None], strict=False):
        if token.tag == "h1":
            token.tag = "h2"
        if token.type == "heading_open" and following and state.env.get("anchors"):
            anchor = anchor_of("".join(each.content for each in following.children or ()))
            if anchor not in anchors:
                anchors.add(anchor)
                token.attrSet("id", anchor)


def _parser() -> MarkdownIt:
    parser = bounded_parser()
    parser.inline.ruler.before("link", "wiki_link", _read_link)
    parser.inline.ruler.before("link", "highlight", _read_highlight)
    parser.core.ruler.before("block", "hide_bars", _hide_bars)
    parser.core.ruler.after("block", "restore_bars", _restore_bars)
    parser.core.ruler.after("restore_bars", "title_callouts", _title_callouts)
    parser.core.ruler.push("dress_headings", _dress_headings)
    parser.add_render_rule("wiki_link", _show_link)
    parser.add_render_rule("picture", _show_picture)
    return parser


_PARSER = _parser()
_PLAIN_PARSER = _parser().disable(["table", "reference", "measure_links"])
