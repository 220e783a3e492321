"""A pasted 3.5 feat, as a house feat."""

import re
from dataclasses import dataclass

from rules.monsters import d20
from rules.terms import ATTRIBUTES
from rules.text import Refused, Text

from .cleaning import is_dash, split_outside_parentheses
from .entries import SEVERAL, name_from, read_entry
from .markup import Line
from .prose import paragraphs
from .warnings import FieldWarning, Warnings

_NOT_A_FEAT = Text(
    "No feat was found. It needs its name and a paragraph that begins with “Benefit:”.",
    "Inget knep hittades. Det behöver sitt namn och ett stycke som börjar med ”Benefit:”.",
)
_ONLY_TEXT = Text(
    "Kept as text, for the GM to check: {text}.", "Sparas som text, för SL att kontrollera: {text}."
)
_LABEL = re.compile(r"(Prerequisite|Benefit|Normal|Special)(?:s|\(s\))? ?(?:: ?|\t|$)", re.I)
_SCORE = re.compile(r"([a-z]{3,12}) (\d{1,2})\+?", re.I)
_BASE_ATTACK = re.compile(r"(?:base attack(?: bonus)?|BAB)(?: of)? \+?(\d{1,2})\+?(?: or higher)?", re.I)
_ATTRIBUTE_NAMES = {name: key for key in ATTRIBUTES for name in (key, key[:3])}


@dataclass(frozen=True)
class ConvertedFeat:
    name: str
    description: str
    prerequisites: str  # all of them, as the source words them
    attribute_minimums: dict[str, int]
    combat_value: int | None  # the lowest that may take the feat
    other_prerequisites: list[str]  # those that are neither of the two above
    original: str
    warnings: list[FieldWarning]


def convert_feat(text: str) -> ConvertedFeat:
    entry, warnings = read_entry(text), Warnings()
    sections: list[tuple[str, list[Line]]] = [("", [])]
    for line in entry.lines:
        if label := _LABEL.match("\t".join(line.filled)):
            value = line.text[label.end() :].strip()
            sections.append((label[1].capitalize(), [Line([value], value)] if value else []))
        else:
            sections[-1][1].append(line)
    labels = [label for label, _ in sections]
    if "Benefit" not in labels and "Prerequisite" not in labels:
        raise Refused(_NOT_A_FEAT)
    if labels.count("Benefit") > 1:
        raise Refused(SEVERAL)
    if "Benefit" not in labels:
        warnings.missing("description")
    head = sections[0][1]
    name = name_from(head.pop(0).text if head else "", warnings)

    description, prerequisites = [], ""
    for heading, lines in sections:
        body = "\n\n".join(paragraph.text for paragraph in paragraphs(lines))
        if heading == "Prerequisite":
            prerequisites = " ".join(body.split()).rstrip(".")
        elif body:
            description.append(f"{heading}: {body}" if heading in ("Normal", "Special") else body)

    minimums, combat_value, others = {}, None, []
    for item in split_outside_parentheses(prerequisites):
        if (score := _SCORE.fullmatch(item)) and score[1].lower() in _ATTRIBUTE_NAMES:
            minimums[_ATTRIBUTE_NAMES[score[1].lower()]] = d20.attribute_from_score(int(score[2]))
        elif bonus := _BASE_ATTACK.fullmatch(item.removeprefix("and ")):
            combat_value = int(bonus[1])
        elif not is_dash(item):
            others.append(item)
    if others:
        warnings.add("prerequisites", _ONLY_TEXT, text=", ".join(others))
    return ConvertedFeat(
        name=name,
        description="\n\n".join(description),
        prerequisites=prerequisites,
        attribute_minimums=minimums,
        combat_value=combat_value,
        other_prerequisites=others,
        original=entry.original,
        warnings=warnings.as_list(),
    )
