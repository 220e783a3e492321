"""From bytes to text that PostgreSQL can store."""

import re

import chardet

from rules.text import Refused, Text

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")  # NUL, and half of a surrogate pair.

NOT_TEXT = Text(
    "This is not a text file. From a PDF or a document, copy the text and paste it.",
    "Det här är ingen textfil. Kopiera texten ur en PDF eller ett dokument och klistra in den.",
)
NOT_STORABLE = Text(
    "holds a null or broken character.", "innehåller ett nolltecken eller ett trasigt tecken."
)
_DAMAGED = Text(
    "The file has a broken character at byte {place}. Open it and save it again as UTF-8.",
    "Filen har ett trasigt tecken vid byte {place}. Öppna den och spara om den som UTF-8.",
)


def decoded(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise Refused(NOT_TEXT)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Refused(_DAMAGED.format(place=error.start + 1)) from error


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)
