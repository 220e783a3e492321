"""Who is in an encounter, as a GM writes it: "4 vättar och en illvätte"."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache

from rules.monsters.bestiary import bestiary
from rules.reading.plurals import singulars
from rules.text import Refused, Text

_WORDS = (
    "a an one en ett",
    "two två",
    "three tre",
    "four fyra",
    "five fem",
    "six sex",
    "seven sju",
    "eight åtta",
    "nine nio",
    "ten tio",
    "eleven elva",
    "twelve tolv",
)
_COUNTS = {word: count for count, words in enumerate(_WORDS, 1) for word in words.split()}
_BETWEEN = re.compile(r"[,;+\n]| (?:och|and|&) ")
_COUNTED = (
    re.compile(
        rf"(?P<count>[0-9]{{1,4}}|(?:{'|'.join(_COUNTS)})(?= )) ?(?:(?:[×x]|st\.?) |× ?)?(?P<name>.+)"
    ),
    re.compile(r"(?P<name>.+?) ?\(?[x×] ?(?P<count>[0-9]{1,4})\)?"),
)
_SHORTEST_END = 5
_UNKNOWN = Text(
    "There is no monster “{name}” in the bestiary.", "Det finns inget monster ”{name}” i bestiariet."
)
_PERHAPS = Text("Did you mean {name}?", "Menade du {name}?")


@cache
def _included() -> dict[str, str]:
    return {
        word.casefold(): key
        for key, entry in bestiary().items()
        for name in (entry.alone, entry.several, entry.block.name)
        for word in (name.en, name.sv)
    }


def read_band(text: str, own: Mapping[str, str]) -> list[tuple[str, int]]:
    """Each sort's ref, with its number. `own` are the campaign's monsters, by name in lower case."""
    refs, found = _included() | dict(own), dict[str, int]()
    whole = " ".join(text.casefold().split()).rstrip(".")
    for part in [whole] if _sort(whole, refs) else _BETWEEN.split(text.casefold()):
        if part := " ".join(part.split()).rstrip("."):
            if not (sort := _sort(part, refs)):
                raise Refused(_unknown(part, refs))
            found[sort[0]] = found.get(sort[0], 0) + sort[1]
    return [(ref, count) for ref, count in found.items() if count]


def _readings(words: str) -> Iterable[tuple[str, int]]:
    yield words, 1
    for found in filter(None, (pattern.fullmatch(words) for pattern in _COUNTED)):
        yield found["name"], _COUNTS.get(found["count"]) or int(found["count"])


def _sort(words: str, refs: Mapping[str, str]) -> tuple[str, int] | None:
    """A monster of the campaign's own has no plural on record, so the usual endings are tried."""
    for name, count in _readings(words):
        stems = singulars(name)
        if ref := next(filter(None, map(refs.get, stems)), None):
            return ref, count
        # "Björn" is the slagbjörn, as long as there is no other bear.
        ends = tuple(each for each in stems if len(each) >= _SHORTEST_END)
        if len(alike := {ref for known, ref in refs.items() if known.endswith(ends)}) == 1:
            return alike.pop(), count
    return None


def _unknown(words: str, refs: Mapping[str, str]) -> Text:
    if re.match(r"\d*[td]\d", words):
        return Text("Write how many they are, and not dice.", "Skriv hur många de är, inte tärningar.")
    name = [*_readings(words)][-1][0][:60]
    close = [_PERHAPS.format(name=_called(each, refs)) for each in get_close_matches(name, refs, 1, 0.7)]
    return Text.join([_UNKNOWN.format(name=name), *close], " ")


def _called(name: str, refs: Mapping[str, str]) -> Text | str:
    """In the reader's language."""
    entry = bestiary().get(refs[name])
    return entry.block.name if entry else name
