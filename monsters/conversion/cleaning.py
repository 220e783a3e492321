"""From bytes to text, and from typeset text to plain characters."""

import re
import unicodedata

import chardet

from rules.text import Refused, Text

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
_NOT_TEXT = Text(
    "This is not a text file. Save a spreadsheet as CSV; from a PDF or a document, "
    "copy the text and paste it.",
    "Det här är ingen textfil. Spara kalkylark som CSV; kopiera texten ur en PDF eller ett dokument "
    "och klistra in den.",
)
_DOCUMENT_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")
_LINE_BREAK = re.compile("\r\n?|[\f\v\x85\u2028\u2029]")
# PostgreSQL stores neither NUL nor half a surrogate pair.
_UNSTORABLE = re.compile("\x1b\\[[0-9;]{0,12}m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060²³¹ᴮ†‡]")
_DASH = re.compile("[\u2010-\u2013\u2212]")
_FRACTION_AFTER_DIGIT = re.compile(r"(?<=\d)(?=[¼½¾])")
# Unicode's other compatibility forms are left alone: one of them expands to 18 characters.
_COMPATIBILITY_FORMS = re.compile("[\ufb00-\ufb06\xa0\u2000-\u200a\u202f¼-¾⅐-⅞\uff01-\uff5e\u0300-\u036f]")
_PARENTHESIS = re.compile(r"[()]")


def as_text(data: bytes | str) -> str:
    if isinstance(data, bytes):
        encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
        if encoding is None or data.startswith(_DOCUMENT_SIGNATURES):
            raise Refused(_NOT_TEXT)
        data = data.decode(encoding, errors="replace")
    return storable(_LINE_BREAK.sub("\n", data))


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def plain(text: str) -> str:
    """Undo typesetting: ligatures, footnote marks, the many dashes and spaces."""
    if not text.isascii():
        text = _FRACTION_AFTER_DIGIT.sub(" ", _INVISIBLE.sub("", text))
        text = _COMPATIBILITY_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
        text = _DASH.sub("-", text).replace("⁄", "/")
        for letter in "aAoOeE":
            for mark in "\u030a\u0308\u0301":
                text = text.replace(letter + mark, unicodedata.normalize("NFC", letter + mark))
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
