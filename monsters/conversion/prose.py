"""The running text around a stat block: its description and the special abilities explained in it."""

import re
from dataclasses import dataclass, field, replace

from .cleaning import joined
from .limits import MAX_PROSE_LENGTH
from .markup import Line
from .model import Ability
from .scanning import is_furniture

_ABILITY = re.compile(
    r"([A-Z][^.:(]{0,60}?) ?\((?:Ex|Su|Sp|Ps)\b[^()]{0,12}\):? ?"
    r"|((?:Other )?Spell-Like Abilities|Spells|Psionics|Skills|Typical [^:]{1,40} Spells[^:]{0,100}): ?"
)
_RULES_HEADING = re.compile(r"combat|special abilities|description", re.I)
_SENTENCE_END = (".", "!", "?", ":", "”", '"', ".)")
_LONGEST_WRAPPED_LINE = 130


@dataclass
class Prose:
    description: str = ""
    abilities: list[Ability] = field(default_factory=list)
    original: str = ""
    is_cut: bool = False


def paragraphs(lines: list[Line]) -> list[Line]:
    """Wrapped lines joined again. A paragraph keeps the marks of its first line."""
    found: list[Line] = []
    previous = ""
    for line in lines:
        if is_furniture(line):
            continue
        text = " | ".join(line.filled)
        if previous and len(line.cells) == 1 and _is_wrapped(previous, line):
            found[-1] = replace(found[-1], cells=[joined(found[-1].text, text)])
        else:
            found.append(Line([text], line.original, line.heading, line.after_blank))
        is_title = line.heading or len(line.cells) > 1 or _RULES_HEADING.fullmatch(text)
        previous = "" if is_title else text
    return found


def read_prose(lines: list[Line]) -> Prose:
    kept, length = [], 0
    for line in lines:
        length += len(line.original) + 1
        if length > MAX_PROSE_LENGTH:
            break
        kept.append(line)
    description: list[str] = []
    abilities: list[tuple[str, list[str]]] = []
    target, under_combat = description, False
    for paragraph in paragraphs(kept):
        text = paragraph.text
        if paragraph.heading or _RULES_HEADING.fullmatch(text):
            target, under_combat = description, text.lower() == "combat"
            if not _RULES_HEADING.fullmatch(text):
                description.append(text)
        elif ability := _ABILITY.match(text):
            target = [text[ability.end() :]]
            abilities.append((ability[1] or ability[2], target))
        else:
            # Pathfinder's description follows its last ability with no heading between them.
            if paragraph.after_blank and not under_combat and any(target):
                target = description
            target.append(text)
    return Prose(
        "\n\n".join(description),
        [Ability(name, "\n\n".join(filter(None, texts))) for name, texts in abilities],
        original_of(kept),
        is_cut=len(kept) < len(lines),
    )


def original_of(lines: list[Line]) -> str:
    return "\n".join(("\n" if line.after_blank else "") + line.original for line in lines)


def _is_wrapped(previous: str, line: Line) -> bool:
    text = line.text
    if line.heading or _RULES_HEADING.fullmatch(text) or _ABILITY.match(text):
        return False
    if len(previous) > _LONGEST_WRAPPED_LINE or line.after_blank:
        return text[0].islower()
    return not previous.endswith(_SENTENCE_END) or text[0].islower()
