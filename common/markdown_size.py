"""What a Markdown text may grow into. Short rows are filled with cells, and an address can be reused."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from rules.text import Refused, Text

MAX_CELLS = 5_000
MAX_ADDRESS_CHARACTERS = 100_000

_TOO_MANY_CELLS = Text(
    "The tables have more than {limit} cells, counting the empty ones. Move some to another page.",
    "Tabellerna har fler än {limit} rutor, de tomma inräknade. Flytta några till en annan sida.",
).format(limit=MAX_CELLS)
_TOO_LONG_LINKS = Text(
    "The links' addresses come to more than {limit} characters. Use fewer or shorter ones.",
    "Länkarnas adresser blir mer än {limit} tecken. Använd färre eller kortare.",
).format(limit=MAX_ADDRESS_CHARACTERS)


def bounded_parser() -> MarkdownIt:
    """It raises `Refused` as soon as a text has grown past a limit."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable("image")
    parser.core.ruler.before("block", "count_cells", _count_cells)
    parser.core.ruler.after("inline", "measure_links", _measure_links)
    return parser


def check_growth(text: str, stored: str = "") -> None:
    """What is stored already is never refused."""
    if text.strip() != stored.strip():
        _PARSER.parse(text)


class _CountedTokens(list[Token]):
    _cells = 0

    def append(self, token: Token) -> None:
        self._cells += token.type in ("th_open", "td_open")
        if self._cells > MAX_CELLS:
            raise Refused(_TOO_MANY_CELLS)
        super().append(token)


def _count_cells(state: StateCore) -> None:
    state.tokens = _CountedTokens()


def _measure_links(state: StateCore) -> None:
    links = (each for block in state.tokens for each in block.children or () if each.type == "link_open")
    if sum(len(str(value)) for link in links for value in link.attrs.values()) > MAX_ADDRESS_CHARACTERS:
        raise Refused(_TOO_LONG_LINKS)


_PARSER = bounded_parser()
