"""Text in both of the product's languages, for what the engine says and the log stores."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass

reader_language: ContextVar[str] = ContextVar("reader_language", default="en")
"""The language that `str` gives. The web layer sets it for the length of a request."""


@dataclass(frozen=True, slots=True)
class Text:
    en: str
    sv: str

    @classmethod
    def same(cls, text: str) -> "Text":
        """A user's own words, which read the same in both languages."""
        return cls(text, text)

    @classmethod
    def join(cls, texts: Iterable["Text"], separator: str = ", ") -> "Text":
        parts = list(texts)
        return cls(separator.join(part.en for part in parts), separator.join(part.sv for part in parts))

    @classmethod
    def listed(cls, texts: Iterable["Text"]) -> "Text":
        """As in "A, B and C"."""
        *first, last = [*texts] or [cls.same("")]
        both = cls("{first} and {last}", "{first} och {last}")
        return both.format(first=cls.join(first), last=last) if first else last

    def in_language(self, language: str) -> str:
        return self.sv if language.startswith("sv") else self.en

    def format(self, **values: object) -> "Text":
        def filled(language: str) -> str:
            local = {k: v.in_language(language) if isinstance(v, Text) else v for k, v in values.items()}
            return self.in_language(language).format(**local)

        return Text(filled("en"), filled("sv"))

    def __str__(self) -> str:
        return self.in_language(reader_language.get())

    def __bool__(self) -> bool:
        return bool(self.en or self.sv)


NO_TEXT = Text("", "")


class Refused(Exception):
    """The rules, or a stated limit, do not allow what was asked."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def unsigned(number: int) -> str:
    return str(number).replace("-", "−")
