"""From bytes to text, and from typeset text to plain characters."""

import re
import unicodedata

from rules.reading.decoding import decoded, storable

_LINE_BREAK = re.compile("\r\n?|[\f\v\x85\u2028\u2029]")
# With a terminal's colour codes.
_CONTROL_CHARACTER = re.compile("\x1b\\[[0-9;]{0,12}m|[\x01-\x08\x0e-\x1f\x7f\ufeff]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060²³¹ᴮ†‡]")
_DASH = re.compile("[\u2010-\u2013\u2212]")
_FRACTION_AFTER_DIGIT = re.compile(r"(?<=\d)(?=[¼½¾])")
# Unicode's other compatibility forms are left alone: "´" would become a space and a mark.
_TYPESET_FORMS = re.compile("[\ufb00-\ufb06\xa0\u2000-\u200a\u202f¼-¾⅐-⅞\uff01-\uff5e]")
# Sorting a run of combining marks takes quadratic time, so Unicode's stream-safe format allows 30 in a row.
_MANY_MARKS = re.compile(r"[^\w\x00-\x7f]{30}(?=[^\w\x00-\x7f])")
_EMPHASIS = re.compile(r"[*`]|\b_+|_+\b")
_DICE_BUTTON = re.compile(
    r"`dice: ?(?P<dice>[^`|]{1,60}+)(?:[^`]{0,80}?\|text\((?P<shown>[^`]{1,60})\)|[^`]{0,80}+)`"
)
_LINK = re.compile(r"!?\[([^\[\]]*+)\]\((?>(?:[^()\s]++|\([^()\s]*+\)){0,99})(?: \"[^\"]{0,200}\")?\)")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]\n]{1,300}+)\]\]")
_PARENTHESIS = re.compile(r"[()]")


def as_text(data: bytes | str) -> str:
    return printable(_LINE_BREAK.sub("\n", decoded(data) if isinstance(data, bytes) else data))


def printable(text: str) -> str:
    return _CONTROL_CHARACTER.sub("", storable(text))


def plain(text: str) -> str:
    """Undo typesetting: ligatures, footnote marks, the many dashes and spaces."""
    if not text.isascii():
        text = _FRACTION_AFTER_DIGIT.sub(" ", _INVISIBLE.sub("", text))
        text = _TYPESET_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
        text = unicodedata.normalize("NFC", _MANY_MARKS.sub(r"\g<0> ", text))
        text = _DASH.sub("-", text).replace("⁄", "/")
    return " ".join(text.split())


def masked(text: str) -> str:
    """The text at the same length with the inside of parentheses blanked, for searching outside them."""
    pieces, depth, start = [], 0, 0
    for mark in _PARENTHESIS.finditer(text):
        if mark[0] == "(":
            if depth == 0:
                pieces.append(text[start : mark.end()])
                start = mark.end()
            depth += 1
        elif depth:
            depth -= 1
            if depth == 0:
                pieces.append("_" * (mark.start() - start))
                start = mark.start()
    pieces.append("_" * (len(text) - start) if depth else text[start:])
    return "".join(pieces)


def split_outside_parentheses(text: str, separator: str = r"[,;]") -> list[str]:
    pieces, start = [], 0
    for mark in re.finditer(separator, masked(text)):
        pieces.append(text[start : mark.start()])
        start = mark.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def is_dash(text: str) -> bool:
    """Whether the source says outright that there is none."""
    return bool(text) and text.strip(" .*/-—").lower() in ("", "none", "n/a", "ø", "ingen", "inga", "inget")


def joined(first: str, second: str) -> str:
    """Two wrapped lines as one, with a word that was hyphenated between them made whole."""
    if first.endswith("-") and first[-2:-1].isalpha() and second[:1].isalpha():
        return (first[:-1] if second[0].islower() else first) + second
    return f"{first} {second}".strip()


def title_case(name: str) -> str:
    """Books set names in capitals."""
    return " ".join(word.capitalize() for word in name.split()) if name.isupper() and len(name) > 2 else name


def without_markdown(text: str) -> str:
    return _EMPHASIS.sub("", without_links(without_obsidians_marks(text)))


def without_links(text: str) -> str:
    return _LINK.sub(lambda link: "" if link[0].startswith("!") else link[1], text) if "](" in text else text


def without_obsidians_marks(text: str) -> str:
    """Its links and dice buttons, whose bars would be taken for a table's."""
    text = _DICE_BUTTON.sub(lambda button: button["shown"] or button["dice"], text)
    return _WIKI_LINK.sub(lambda link: "" if link[0].startswith("!") else link[1].rpartition("|")[2], text)
