"""Forms that are known but not read. Taken for a d20 stat block, they would give wrong or empty monsters."""

import re
from collections.abc import Iterator

from rules.text import Text

from .cleaning import title_case
from .limits import MAX_NAME_LENGTH
from .markup import Line
from .model import PassedOver
from .records import Record, record_of

_SECOND_PATHFINDER = Text("a stat block for Pathfinder 2e", "ett värdeblock för Pathfinder 2e")
_OLD_SCHOOL = Text("an old school stat block", "ett värdeblock av gamla skolan (old school)")
_FOURTH_EDITION = Text("a stat block for D&D 4th edition", "ett värdeblock för D&D:s fjärde utgåva")
_SIGNS = {
    _SECOND_PATHFINDER: re.compile(
        r"(?:(?P<name>.{1,100}) )?(?i:Creature) -?\d{1,2}$|AC \d+(?: \([^()]*\))?; Fort [-+]\d"
    ),
    _OLD_SCHOOL: re.compile(
        r".{0,200}?\b(?i:THAC[0O]|Save As:|(?:No\.?|Number) (?:of Attacks|Appearing):? ?\d"
        r"|#AT\b|(?:AC|Armou?r Class):? -?\d+ ?\[\d+\])"
    ),
    _FOURTH_EDITION: re.compile(r"AC \d+[;,] Fortitude \d+[;,] Reflex \d|HP \d+; Bloodied \d"),
}
_LABELLED = re.compile(r"[:\d]|^(?:tiny|small|medium|large|huge|gargantuan)\b", re.I)
_MOST_ABOVE, _MOST_BELOW = 14, 14
_TRAITS = 5  # lines without figures, below the name


def program_of(record: Record) -> Text | None:
    """The program or game whose JSON or YAML this is."""
    inner = record_of(record.get("system") or record.get("data"))
    if "attributes" in inner and ("abilities" in inner or "details" in inner):
        return Text("a file from Foundry VTT", "en fil från Foundry VTT")
    if "value" in record_of(record.get("hp")) and "value" in record_of(record.get("ac")):
        return Text("a file from Improved Initiative", "en fil från Improved Initiative")
    if isinstance(record.get("hp"), dict) and isinstance(record.get("ac"), list):
        return Text("a file from 5etools", "en fil från 5etools")
    if "ability_scores" in record_of(record.get("stats")):
        return Text("a file from CritterDB", "en fil från CritterDB")
    if "ability_mods" in record:
        return _SECOND_PATHFINDER
    if "str_points" in record:
        return Text("a file from Tetra-cube's generator", "en fil från Tetra-cubes generator")
    return None


def other_games_in(lines: list[Line]) -> Iterator[tuple[range, PassedOver]]:
    """Each with the numbers of its lines: from its name to the last of its figures."""
    done = 0
    for index, line in enumerate(lines):
        if index < done:
            continue
        for game, sign in _SIGNS.items():
            if found := sign.match(line.text[:400]):
                top = _top(lines, index, done, found)
                if game == _SECOND_PATHFINDER and not _has_modifiers(lines[top : index + _MOST_BELOW]):
                    continue
                done = _end(lines, index)
                name = (
                    found.groupdict().get("name")
                    or re.split(r"[:(]| AC\b| Creature -?\d", lines[top].text)[0]
                )
                yield range(top, done), PassedOver(title_case(name.strip()[:MAX_NAME_LENGTH]), game)
                break


def _has_modifiers(lines: list[Line]) -> bool:
    return any(re.match(r"Str [-+]\d|Perception [-+]\d", each.text) for each in lines)


def _top(lines: list[Line], index: int, floor: int, found: re.Match[str]) -> int:
    if found.groupdict().get("name") or re.match(
        r"[^:\d]{2,60}[:(].*\bAC\b.*\bHD\b", lines[index].text[:400]
    ):
        return index
    above = range(index - 1, max(floor, index - _MOST_ABOVE) - 1, -1)
    titles = (
        each
        for each in above
        if not _LABELLED.search(lines[each].text) and not lines[each].text.endswith(".")
    )
    return next(titles, above[-1] if above else index)


def _end(lines: list[Line], index: int) -> int:
    below = range(index + 1, min(len(lines), index + _MOST_BELOW))
    for each in below:
        line = lines[each]
        is_next = line.heading or (line.after_blank and not _LABELLED.search(line.text))
        if (
            is_next
            or re.search(r"(?i)\bCreature -?\d+$|\bAC\b.*\bHD\b", line.text[:400])
            or (each > index + _TRAITS and not _LABELLED.search(line.text))
        ):
            return each
    return max(below.stop, index + 1)
