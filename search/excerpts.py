"""The stretch of a text where the words were found.

PostgreSQL's own `ts_headline` drops what looks like a tag and knows one language at a time.
"""

import unicodedata
from collections.abc import Iterable

from markupsafe import Markup

from search.query import WORD, Query

_BEFORE = 50
_LENGTH = 180
_AROUND = 600


class Highlighter:
    def __init__(self, query: Query, texts: Iterable[str]) -> None:
        words = list({word for text in texts for word in WORD.findall(_tidy(text).lower())})
        self._found = {words[place] for place in query.among(words, any_word=True)} if words else set()

    def finds(self, text: str) -> bool:
        return not self._found.isdisjoint(WORD.findall(_tidy(text).lower()))

    def surroundings(self, text: str) -> str:
        """Enough for an excerpt, for a text that is slow to read whole. Cut between lines, if it has them."""
        text = unicodedata.normalize("NFC", text)
        found = next((word.start() for word in WORD.finditer(text) if word[0].lower() in self._found), 0)
        start = max(0, found - _AROUND)
        return text[start and (text.find("\n", start, found - _LENGTH) + 1 or start) : found + _AROUND]

    def excerpt(self, text: str) -> Markup:
        """Escaped, with <mark> around the words."""
        text = _tidy(text)
        spans = [word.span() for word in WORD.finditer(text) if word[0].lower() in self._found]
        start, end = _window(text, spans[0][0] if spans else 0)
        html, done = Markup("… " if start else ""), start
        for first, last in spans:
            if last <= end:
                html += text[done:first] + Markup("<mark>{}</mark>").format(text[first:last])
                done = last
        return html + text[done:end] + (" …" if end < len(text) else "")


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _window(text: str, first_found: int) -> tuple[int, int]:
    """Cut at spaces, where there are any."""
    start = max(0, min(first_found - _BEFORE, len(text) - _LENGTH))
    if start:
        start = text.find(" ", start, first_found) + 1 or start
    end = start + _LENGTH
    if end >= len(text):
        return start, len(text)
    return start, space if (space := text.rfind(" ", first_found, end)) > 0 else end
