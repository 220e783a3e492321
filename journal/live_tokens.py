"""Where in a parsed text its checklists, cues and lists to roll on stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from journal.controls import BOX, BoxNames, Controls, digest_of, plain_box

_LISTS = ("bullet_list_open", "ordered_list_open", "table_open")


class Listing(NamedTuple):
    """A list or a table, of which each cell is one or more inline tokens."""

    heading: str
    """Of a table's first column."""
    rows: list[list[list[Token]]]
    end: int
    """The place of its last token."""

    @property
    def digest(self) -> str:
        return digest_of(self.heading, *(each.content for row in self.rows for cell in row for each in cell))

    def holds_more_than_words(self, controls: Controls) -> bool:
        """With links or tests it is more likely a room's ways on, or what people hide, than a table."""
        text = " ".join(each.content for row in self.rows for cell in row for each in cell)
        return "[[" in text or any(cue[0] == "test" and words in text for words, cue in controls.cues.items())


def listings_in(tokens: Sequence[Token]) -> Iterator[Listing]:
    """Those that can be rolled on: not a checklist, and with a choice to make."""
    rows: list[list[list[Token]]] | None = None
    level = 0
    for place, token in enumerate(tokens):
        if rows is None:
            rows, level = ([], token.level) if token.type in _LISTS else (None, 0)
        elif token.level == level:
            head = rows.pop(0)[0][0].content if token.type == "table_close" else ""
            if rows[1:] and not any(BOX.match(cell[0].content) for row in rows for cell in row[:1] if cell):
                yield Listing(head, rows, place)
            rows = None
        elif token.type == "tr_open" or (token.type == "list_item_open" and token.level == level + 1):
            rows.append([] if token.type == "tr_open" else [[]])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append([])
        elif token.type == "inline":
            rows[-1][-1].append(token)


def plain_words(inline: Token) -> Iterator[Token]:
    """Its text outside links and code."""
    depth = 0
    for each in inline.children or ():
        depth += (each.type == "link_open") - (each.type == "link_close")
        if each.type == "text" and not depth:
            yield each


def _markup(html: str, kind: str = "html_inline") -> Token:
    return Token(kind, "", 0, content=str(html))


def with_controls(tokens: list[Token], controls: Controls | None, *, in_gm_text: bool) -> list[Token]:
    names = BoxNames()
    listings = {each.end: each for each in listings_in(tokens)} if controls and controls.may_tap else {}
    result = []
    for place, token in enumerate(tokens):
        is_an_item = token.type == "inline" and place > 1 and tokens[place - 2].type == "list_item_open"
        if is_an_item and token.children and (box := BOX.match(token.content)):
            first, is_ticked, words = token.children[0], box[1] != " ", token.content[box.end() :]
            first.content, html = first.content.partition("]")[2].lstrip(), plain_box(is_ticked)
            if controls:
                label = "".join(each.content for each in token.children)
                html = controls.box(names.next(words), label, is_ticked=is_ticked, in_gm_text=in_gm_text)
            token.children.insert(0, _markup(html))
        if controls and controls.cues and token.type == "inline" and tokens[place - 1].type != "heading_open":
            for each in plain_words(token):
                each.type, each.content = "html_inline", "".join(map(str, controls.with_cues(each.content)))
        result.append(token)
        if controls and place in listings:
            is_secret = in_gm_text and listings[place].holds_more_than_words(controls)
            result.append(
                _markup(controls.roll_buttons(listings[place].digest, is_secret=is_secret), "html_block")
            )
    return result
