"""Plain text, Markdown and HTML, reduced to the same lines of cells."""

import html
import re
from dataclasses import dataclass, field

from .cleaning import plain, without_links
from .html_text import flattened
from .limits import MAX_COLUMNS, check_line_count

_ANY_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>|<[!?][^<>]*+>")
_LONG_ENTITY = re.compile(r"&#\d{8,}")  # int() refuses thousands of digits
_HTML_PAGE = re.compile(r"<(?:html|body|p|div|h[1-6])\b", re.I)
_MARKDOWN_HEADING = re.compile(r"^ {0,3}(#{1,6}) ", re.M)

_EMPHASIS = re.compile(r"\\([^\w\s])|\^\w\^|[*`]+")
_QUOTE_OR_BULLET = re.compile(r"^(?>(?:[ >]*>)?)(?: *+[-*•] (?=\D))?")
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
    if _ANY_TAG.search(text):
        is_page = bool(_HTML_PAGE.search(text)) and not _MARKDOWN_HEADING.search(text)
        text = flattened(text, keep_line_breaks=not is_page)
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
    text = flattened(fragment, keep_line_breaks=True) if "<" in fragment else _unescaped(fragment)
    return "\n".join(filter(None, map(plain, text.split("\n"))))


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
    if "&" in text:
        text = _unescaped(text)
    text = without_links(text)
    text = _EMPHASIS.sub(lambda mark: (mark[1] or "").strip("*"), text)
    return plain(re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", text).replace("_", "") if "_" in text else text)


def _unescaped(text: str) -> str:
    return html.unescape(_LONG_ENTITY.sub("", text))
