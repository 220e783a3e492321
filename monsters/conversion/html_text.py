"""HTML as text: a table's row becomes a line of tab-separated cells, and a heading a Markdown one.

It is read as a stream and not as a tree, since it often comes mixed with Markdown, whose line breaks count.
"""

import re
from collections.abc import Mapping

from lxml import etree

from .limits import check_html_depth

_NO_TAG = re.compile(r"<(?![^<>]*+>|!--)")  # as in "HD <d8", where a browser would swallow what follows
_BLOCK_TAGS = {"p", "div", "br", "hr", "li", "ul", "ol", "dl", "dt", "blockquote", "pre", "section"}
_EMPTY_TAGS = {"br", "hr"}
_HEADING_TAGS = {f"h{level}": "#" * level for level in range(1, 7)}
_UNSHOWN_TAGS = {"script", "style", "title"}
_LONGEST_FOOTNOTE_MARK = 4
_WIDEST_SPAN = 16
_SPANS = {str(span): min(span, _WIDEST_SPAN) for span in range(1, 100)}


def flattened(source: str, *, keep_line_breaks: bool) -> str:
    page = _Page(keep_line_breaks)
    parser = etree.HTMLParser(target=page, huge_tree=True)
    # With the body begun, no leading space is dropped and no paragraph implied.
    parser.feed("<body>" + _NO_TAG.sub("&lt;", source))
    return str(parser.close())


class _Page:
    """The parser calls `start`, `data`, `end` and `close`."""

    def __init__(self, keep_line_breaks: bool) -> None:
        self._keep_line_breaks = keep_line_breaks
        self._open: list[str] = []
        self._unread: list[str] = []  # the text since the last tag, which may come in pieces
        self._out: list[str] = []
        self._row: list[tuple[list[str], int]] = []  # each cell's pieces, and the columns that it spans
        self._in_table = False
        self._in_pipe_row = False

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        self._read_text()
        self._open.append(name)
        check_html_depth(len(self._open) - 2)  # <html> and <body> are always there
        if name in ("td", "th"):
            self._row.append(([], _SPANS.get(attributes.get("colspan", "").strip(), 1)))
        else:
            self._tag(name, closing=False)

    def data(self, text: str) -> None:
        if not self._open or self._open[-1] not in _UNSHOWN_TAGS:
            self._unread.append(text)

    def end(self, name: str) -> None:
        if name == "sup" and sum(map(len, self._unread)) <= _LONGEST_FOOTNOTE_MARK:
            self._unread.clear()
        self._read_text()
        self._open.pop()
        if name not in _EMPTY_TAGS:
            self._tag(name, closing=True)

    def close(self) -> str:
        self._read_text()
        self._end_row()
        return "".join(self._out)

    def _read_text(self) -> None:
        text, self._unread = "".join(self._unread), []
        if not text:
            return
        if self._row:
            self._row[-1][0].append(text.replace("\n", " "))
        elif self._keep_line_breaks and not self._in_table:
            self._out.append(text)
            if "\n" in text or len(self._out) == 1:
                self._in_pipe_row = text.rpartition("\n")[2].lstrip().startswith("|")
        elif not (text.isspace() and self._out and self._out[-1].endswith("\n")):
            self._out.append(re.sub(r"\s+", " ", text))

    def _tag(self, name: str, closing: bool) -> None:
        if name in ("table", "tr", "caption"):
            self._end_row()
            self._in_table = not (closing and name == "table")
            if name != "tr":
                self._out.append("\n")
        elif name in _HEADING_TAGS and not self._row:
            self._out.append("\n" if closing else f"\n{_HEADING_TAGS[name]} ")
        elif name in _BLOCK_TAGS or name in _HEADING_TAGS:
            self._keep_line_breaks |= name == "pre"
            if self._row:
                self._row[-1][0].append("\n")
            else:
                self._out.append(" " if self._in_pipe_row else "\n")

    def _end_row(self) -> None:
        cells = [("".join(pieces), span) for pieces, span in self._row]
        self._row = []
        if any(text.count("\n") > 8 for text, _ in cells):  # a table that lays out the page
            self._out.extend(text + "\n" for text, _ in cells)
        elif cells:
            texts: list[str] = []
            for text, span in cells:
                is_value = bool(texts) and len(text) < 300  # a title or a label is said once
                texts += [" ".join(text.split())] * (span if is_value else 1)
            self._out.append("\t".join(texts) + "\n")
