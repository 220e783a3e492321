"""Plain text, Markdown and HTML, reduced to the same lines of cells.

HTML is read as a stream of tags and not as a tree: it often comes mixed with Markdown, whose line breaks
a tree builder drops, and building a tree takes quadratic time on deep nesting.
"""

import html
import re
from dataclasses import dataclass, field

from .cleaning import plain
from .limits import MAX_COLUMNS, check_line_count

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9:]*+)([^<>]*+)>|<[!?][^<>]*+>")
_UNSHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1>|\Z)", re.I | re.S)
_FOOTNOTE = re.compile(r"<sup\b[^<>]*+>[^<>]{0,4}</sup>", re.I)
_LONG_ENTITY = re.compile(r"&#\d{8,}")  # int() refuses thousands of digits
_COLSPAN = re.compile(r"colspan=[\"']?(\d{1,2})", re.I)
_HTML_TABLE_OR_BLOCK = re.compile(r"<(?:t[dh]|p|div|br|h[1-6])\b", re.I)
_HTML_PAGE = re.compile(r"<(?:html|body|p|div|h[1-6])\b", re.I)
_MARKDOWN_HEADING = re.compile(r"^ {0,3}(#{1,6}) ", re.M)
_BLOCK_TAGS = {"p", "div", "br", "hr", "li", "ul", "ol", "dl", "dt", "blockquote", "pre", "section"}
_HEADING_TAGS = {f"h{level}": "#" * level for level in range(1, 7)}
_WIDEST_SPAN = 16

_LINK = re.compile(r"!?\[([^\[\]]*+)\]\((?:[^()\s]|\([^()\s]*+\))*+(?: \"[^\"]{0,200}\")?\)")
_EMPHASIS = re.compile(r"\\([^\w\s])|\^\w\^|[*`]+")
_QUOTE_OR_BULLET = re.compile(r"^(?: *+>)*+(?: *+[-*•] (?=\D))?")
_RULE = re.compile(r"[\s|:+]*+[-=_*][-=_*\s|:+]{2,}")
_PIPE = re.compile(r"(?<!\\)\|")
_CELL_GAP = re.compile(r" {3,}")


@dataclass(slots=True)
class Line:
    cells: list[str]  # cleaned; ordinary text is one cell
    original: str
    heading: int = 0  # its level
    after_blank: bool = False
    filled: list[str] = field(init=False)
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.filled = [cell for cell in self.cells if cell]
        self.text = " ".join(self.filled)


def read_lines(text: str) -> list[Line]:
    if _HTML_TABLE_OR_BLOCK.search(text):
        is_page = bool(_HTML_PAGE.search(text)) and not _MARKDOWN_HEADING.search(text)
        text = _flattened(text, keep_line_breaks=not is_page)
    check_line_count(text.count("\n"))
    lines, after_blank = [], False
    for original in text.split("\n"):
        line = _line(original, after_blank) if original.strip() else None
        after_blank = line is None and "|" not in original  # the rule under a table's head is no gap
        if line:
            lines.append(line)
    return lines


def without_tags(fragment: str) -> str:
    """The text of a snippet of HTML, a line to each paragraph."""
    paragraphs = _flattened(fragment, keep_line_breaks=True).split("\n")
    return "\n".join(filter(None, map(plain, paragraphs)))


def _line(original: str, after_blank: bool) -> Line | None:
    if _RULE.fullmatch(original):
        return None
    text = _QUOTE_OR_BULLET.sub("", original)
    heading = _MARKDOWN_HEADING.match(text)
    if heading:
        cells = [text[heading.end() :].strip("# ")]
    elif "|" in text and ("\t" not in text or text.startswith("|")):
        cells = _PIPE.split(text.strip().removeprefix("|").removesuffix("|"), MAX_COLUMNS)
    elif "\t" in text:
        cells = text.split("\t", MAX_COLUMNS)
    else:
        cells = _CELL_GAP.split(text.strip(), MAX_COLUMNS)
    cells = [_cell(cell) for cell in cells]
    return Line(cells, original, len(heading[1]) if heading else 0, after_blank) if any(cells) else None


def _cell(text: str) -> str:
    if "<" in text or "&" in text:
        text = _unescaped(_TAG.sub("", _FOOTNOTE.sub("", text)))
    if "](" in text:
        text = _LINK.sub(lambda link: "" if link[0].startswith("!") else link[1], text)
    text = _EMPHASIS.sub(lambda mark: (mark[1] or "").strip("*"), text)
    return plain(re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", text).replace("_", "") if "_" in text else text)


def _unescaped(text: str) -> str:
    return html.unescape(_LONG_ENTITY.sub("", text))


def _flattened(source: str, keep_line_breaks: bool) -> str:
    """HTML as text: a table row becomes a line of tab-separated cells, and a heading a Markdown one."""
    source = _FOOTNOTE.sub("", _UNSHOWN.sub("", source))
    page = _Page(keep_line_breaks)
    position = 0
    for tag in _TAG.finditer(source):
        page.text(source[position : tag.start()])
        position = tag.end()
        if tag[2]:
            page.tag(tag[2].lower(), closing=bool(tag[1]), attributes=tag[3])
    page.text(source[position:])
    return page.finished()


class _Page:
    def __init__(self, keep_line_breaks: bool) -> None:
        self._keep_line_breaks = keep_line_breaks
        self._out: list[str] = []
        self._row: list[tuple[list[str], int]] = []  # each cell's pieces, and the columns that it spans
        self._in_table = False
        self._in_pipe_row = False

    def text(self, text: str) -> None:
        if not text:
            return
        text = _unescaped(text)
        if self._row:
            self._row[-1][0].append(text.replace("\n", " "))
        elif self._keep_line_breaks and not self._in_table:
            self._out.append(text)
            if "\n" in text or len(self._out) == 1:
                self._in_pipe_row = text.rpartition("\n")[2].lstrip().startswith("|")
        elif not (text.isspace() and self._out and self._out[-1].endswith("\n")):
            self._out.append(re.sub(r"\s+", " ", text))

    def tag(self, name: str, closing: bool, attributes: str) -> None:
        if name in ("table", "tr", "caption"):
            self._end_row()
            self._in_table = not (closing and name == "table")
            if name != "tr":
                self._out.append("\n")
        elif name in ("td", "th") and not closing:
            span = _COLSPAN.search(attributes)
            self._row.append(([], min(int(span[1]), _WIDEST_SPAN) or 1 if span else 1))
        elif name in _HEADING_TAGS and not self._row:
            self._out.append("\n" if closing else f"\n{_HEADING_TAGS[name]} ")
        elif name in _BLOCK_TAGS or name in _HEADING_TAGS:
            self._keep_line_breaks |= name == "pre"
            if self._row:
                self._row[-1][0].append("\n")
            else:
                self._out.append(" " if self._in_pipe_row else "\n")

    def finished(self) -> str:
        self._end_row()
        return "".join(self._out)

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
