"""5th edition as text, Markdown or HTML, in the layouts of 2014 and 2024.

A stat block is a name, a line with size and type, labelled figures with the scores among them, and then
sections of named entries.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ..cleaning import joined, title_case
from ..limits import MAX_FIELD_LENGTH, MAX_NAME_LENGTH, MAX_PROSE_LENGTH, check_monster_count
from ..markup import Line
from ..model import Block
from ..prose import original_of
from ..scanning import is_furniture
from .actions import entries_in, name_at_start
from .scores import Scores
from .statistics import Statistics, block_of, saves_in

_SIZE = "(?:tiny|small|medium|large|huge|gargantuan|titanic)"
KIND_LINE = re.compile(
    rf"(?:legendary |elite )?(?P<size>{_SIZE})(?: or {_SIZE})?(?:-size)?,? "
    r"(?P<kind>[a-z][\w -]{2,60}?(?: ?\([^()]{1,100}\))?)"
    r"(?:(?P<alignment> ?[,;] ?[^.]{0,100})| [\d,]+ XP)?\.?$",
    re.I,
)
_TYPES = re.compile(
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead",
    re.I,
)
_LABELS = {
    "armour": "Armou?r Class|AC",
    "life": "Hit Points|HP",
    "hit_dice": "Hit Dice",
    "speed": "Speed",
    "initiative": "Initiative",
    "saves": "Saving Throws|Saves",
    "Skills": "Skills",
    "damage vulnerabilities": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "damage resistances": "(?:Damage )?Resistances?",
    "condition immunities": "Condition Immunit(?:ies|y)",
    "damage immunities": "(?:Damage )?Immunit(?:ies|y)",
    "senses": "Senses",
    "Languages": "Languages?",
    "gear": "Gear",
    "rating": "Challenge(?: Rating)?|CR",
    "proficiency": "Proficiency(?: Bonus)?(?: \\(PB\\))?|PB",
}
_ANY_LABEL = "|".join(f"({each})" for each in _LABELS.values())
_LABEL = re.compile(rf"(?:{_ANY_LABEL})(?: ?[:.][ :]*+| |$|(?=[-+\d]))", re.I)
_RUN_IN = re.compile(
    r" (?=(?:Armou?r Class|AC|Hit Points|HP|Speed|Challenge|CR|Initiative|Proficiency Bonus):? [-+]?\d"
    r"|STR (?:DEX|\d)|(?:Saving Throws|Skills|Senses|Languages|(?:Damage|Condition) [IRV][a-z]+|Gear):? \S)"
)
_RUN_IN_SECTION = re.compile(r"(?<=[.)]) ((?:Bonus |Legendary )?Actions|Reactions|ACTIONS) (?=[A-Z])")
_ARMOUR_CLASS = re.compile(r"(?:Armou?r Class|AC)[ :.]*+(?:\d|$)", re.I)
_OTHER_EDITIONS = re.compile(
    r"(?:Fort(?:itude)?\b:? ?[-+]\d|Base Att?a?c?k|BAB\b|Saves?:? Fort|THAC0)|\bflat-?footed \d", re.I
)
_TOP_OF_ANOTHER = re.compile(r"Size/Type:|Hit Dice: ?[\d/ ]+d\d|XP [\d,]+$|Init [-+]\d+;")
_OF_THE_FIFTH = re.compile(
    r"STR\b.{0,20}(?:DEX|\d ?\(?[-+])|STR$|Challenge:? \d|.{0,60}Attack(?: Roll)?: [-+]\d", re.I
)
_SECTIONS = {
    "traits": "trait",
    "special traits": "trait",
    "actions": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
    "mythic actions": "legendary",
    "villain actions": "legendary",
    "lair actions": "lair",
    "regional effects": "lair",
    "description": "description",
}
_MARKUP = re.compile(r"(?:\{\{.{0,60}|\}\}|\\(?:page|column)\w*|[:\s-]+|\^\w+|Legendary Action Uses.*)")
_TITLE_MARKS = re.compile(r"^(?:\[![\w-]+\][-+]? ?|title: |Name: )")
_RATED_NAME = re.compile(r"(.+?)[ ,(-]+(?:CR|Challenge):? (\d[\d/]*)\)?", re.I)
_MOST_FIGURE_LINES = 80
_NEARBY = 25


def read_fifth_edition(lines: list[Line]) -> Iterator[tuple[range, Block]]:
    """Each block comes with the numbers of its lines."""
    anchors = [index for index, line in enumerate(lines) if _ARMOUR_CLASS.match(line.text)]
    check_monster_count(len(anchors) // 2)
    tops = [_top(lines, anchor, floor + 1) for anchor, floor in zip(anchors, [-1, *anchors], strict=False)]
    for anchor, top, ceiling in zip(anchors, tops, [*tops[1:], len(lines)], strict=False):
        if _is_fifth_edition(lines, top, anchor, ceiling):
            end = _end(lines, anchor, _before_another_edition(lines, anchor, ceiling))
            yield range(top, end), block_of(_statistics(lines[top:end], anchor - top))


def _before_another_edition(lines: list[Line], anchor: int, ceiling: int) -> int:
    """There the name and several figures stand above the armour class."""
    below = range(anchor + 4, min(len(lines), ceiling + 2))
    first = next((index for index in below if _TOP_OF_ANOTHER.match(lines[index].text)), None)
    if first is None or not any(
        _OTHER_EDITIONS.search(each.text[:300]) for each in lines[first : first + _NEARBY]
    ):
        return ceiling
    return min(ceiling, _top(lines, first, anchor + 1))


def with_run_ins_apart(lines: list[Line]) -> list[Line]:
    """A stat block that has lost its line breaks."""
    apart = []
    for line in lines:
        text = line.text
        if (
            len(text) < MAX_PROSE_LENGTH
            and "Hit Points" in text
            and re.search(r".Armou?r Class:? \d.*STR (?:DEX|\d)", text)
        ):
            head, rating, rest = re.split(r"(Challenge:? \d[\d/]*(?: \([^()]*\))?)|$", text, maxsplit=1)
            title, *figures = _RUN_IN.split(head.strip())
            parts = [
                *re.split(rf"(?i) (?={_SIZE} \w+(?: \(|,| of ))", title, maxsplit=1),
                *figures,
                rating or "",
            ]
            parts += _RUN_IN_SECTION.split(f".{rest}")
            apart += [Line([each], each) for part in parts if (each := part.lstrip(". "))]
        else:
            apart.append(line)
    return apart


def _is_filler(line: Line) -> bool:
    return is_furniture(line) or bool(_MARKUP.fullmatch(line.text))


def _kind_of(line: Line) -> re.Match[str] | None:
    """As against a name such as "Huge Giant Crab"."""
    found = KIND_LINE.match(line.text[:300])
    return (
        found
        if found and (found["alignment"] or _TYPES.match(found["kind"]) or "swarm of" in line.text.lower())
        else None
    )


def _top(lines: list[Line], anchor: int, floor: int) -> int:
    """Its name stands above its size and type, which may be wrapped or have a few figures below them."""
    above = [
        index for index in range(anchor - 1, max(floor, anchor - 12) - 1, -1) if not _is_filler(lines[index])
    ]
    kind = next((place for place, index in enumerate(above[:4]) if _kind_of(lines[index])), -1)
    for index in above[kind + 1 : kind + 2]:
        text = lines[index].text
        if len(text) <= MAX_NAME_LENGTH and not text.endswith((".", ":")):
            return index
    return above[kind] if kind >= 0 else anchor


def _is_fifth_edition(lines: list[Line], top: int, anchor: int, ceiling: int) -> bool:
    near = [each.text[:300] for each in lines[top : min(ceiling, anchor + _NEARBY)]]
    if any(_OTHER_EDITIONS.search(each) for each in near[: anchor - top + 12]):
        return False
    has_alignment = any((kind := _kind_of(each)) and kind["alignment"] for each in lines[top:anchor])
    return has_alignment or any(map(_OF_THE_FIFTH.match, near[anchor - top :]))


def _section_of(line: Line) -> str:
    return _SECTIONS.get(line.text.lower().rstrip(":."), "")


def _end(lines: list[Line], anchor: int, ceiling: int) -> int:
    for index in range(anchor + 1, ceiling):
        line = lines[index]
        is_its_own = _section_of(line) or _LABEL.match(line.text) or Scores().take(line.text)
        if (line.heading and not is_its_own) or (
            line.text == "}}" and index > anchor + 3 and _closes(lines, anchor, index)
        ):
            return index
    return ceiling


def _closes(lines: list[Line], anchor: int, index: int) -> bool:
    """Homebrewery's frame, and not a box within it."""
    return not any(each.text.startswith("{{") for each in lines[max(anchor, index - 12) : index])


def _statistics(lines: list[Line], anchor: int) -> Statistics:
    stated = Statistics(original_of(lines).strip()[:MAX_PROSE_LENGTH])
    title = [each for each in lines[:anchor] if not _is_filler(each)]
    if title and not (_kind_of(title[0]) and not any(map(_kind_of, title[1:]))):
        stated.name = title_case(_TITLE_MARKS.sub("", title.pop(0).text))
        if rated := _RATED_NAME.fullmatch(stated.name):
            stated.name, stated.rating = title_case(rated[1]), rated[2]
    if kind := next(filter(None, map(_kind_of, title)), None):
        stated.size, stated.kind = kind["size"], kind["kind"]
    figures, scores, rest = _figures([*(each for each in title if _LABEL.match(each.text)), *lines[anchor:]])
    stated.scores, saves = scores.read(stated.warnings)
    stated.saves = saves | saves_in(figures.pop("saves", ""))
    stated.armour_classes = [figures.pop("armour", "")]
    stated.rating, _bracket, after = (figures.pop("rating", "") or stated.rating).partition("(")
    if bonus := re.search(r"(?:PB|Proficiency Bonus) ?(\+\d{1,2})", after):
        stated.proficiency = bonus[1]
    stated.rating = stated.rating.strip()
    for key in "life", "hit_dice", "speed", "initiative", "senses", "gear", "proficiency":
        setattr(stated, key, figures.pop(key, getattr(stated, key)))
    stated.lists = figures
    _add_sections(stated, [each for each in rest if not _is_filler(each)])
    return stated


def _figures(lines: list[Line]) -> tuple[dict[str, str], Scores, list[Line]]:
    """The labelled values, the scores, and the lines that follow them."""
    figures: dict[str, str] = {}
    scores, key = Scores(), ""
    for index, line in enumerate(lines[:_MOST_FIGURE_LINES]):
        if _section_of(line):
            return figures, scores, lines[index:]
        for text in _RUN_IN.split(line.text[:MAX_FIELD_LENGTH]) if _LABEL.match(line.text) else [line.text]:
            label = _LABEL.match(text)
            own = [*_LABELS][(label.lastindex or 1) - 1] if label else ""
            is_entry = name_at_start(text, line.original) and re.match(r"[^.]{1,80}(?<!\bft)\. ", text)
            if label and own not in figures and not (is_entry and "rating" in figures):
                key = own
                figures[key] = text[label.end() :]
            elif key and not figures[key] and not re.match("STR", text, re.I):
                figures[key] = text
            elif not (key and scores.has_begun) and scores.take(text):
                key = ""
            elif _is_filler(line):
                continue
            elif key and not is_entry and _goes_on(key, figures[key], line):
                figures[key] = joined(figures[key], text)
            elif is_entry or "rating" in figures:
                return figures, scores, lines[index:]
    return figures, scores, lines[_MOST_FIGURE_LINES:]


def _goes_on(key: str, value: str, line: Line) -> bool:
    if value.count("(") > value.count(")") or value.endswith((",", ";")):
        return True
    return key not in ("rating", "proficiency") and not line.after_blank


def _add_sections(stated: Statistics, lines: list[Line]) -> None:
    section, placed = "", []
    for line in lines:
        if own := _section_of(line):
            section = own
        else:
            placed.append((section, line))
    for section, group in groupby(placed, key=lambda each: each[0]):
        own_lines = [line for _section, line in group]
        if section == "description":
            stated.description = "\n\n".join(each.text for each in own_lines)
        else:
            stated.entries += entries_in(
                ((each.text, each.original, each.after_blank) for each in own_lines), section
            )
    # A heading tells the traits from the actions.
    if any(each.section == "action" for each in stated.entries):
        stated.entries = [replace(each, section=each.section or "trait") for each in stated.entries]
    stated.tells_of_actions = any(each.section not in ("", "trait") for each in stated.entries)
