"""Finds the stat blocks among lines of text: where each begins and ends, and its fields."""

import re
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from .cleaning import joined
from .labels import Field, fields_of, looks_right, split_run_in
from .limits import MAX_COLUMNS, MAX_FIELD_LENGTH, check_monster_count
from .markup import Line

_OPENING = {
    "name",
    "kind",
    "hit_dice",
    "life",
    "initiative",
    "armour_class",
    "challenge_rating",
    "experience",
}
_FIGURES = ("hit_dice", "life", "armour_class", "combat_value", "saves", "attributes")
_ONCE_IN_A_BLOCK = {"name", "kind", "hit_dice", "life", "initiative", "armour_class"}
_REPEATABLE = {"melee", "ranged", "spells", "spell_like_abilities", "saves", "attributes"}
_LISTS = {
    "attack",
    "full_attack",
    "melee",
    "ranged",
    "special_attacks",
    "special_qualities",
    "feats",
    "skills",
}
_SPELL_LISTS = {"spells", "spell_like_abilities"}
SECTION = re.compile(r"(?:defen[sc]es?|offen[sc]e|statistics|ecology|tactics)", re.I)
_TACTICS = re.compile(r"TACTICS$|Tactics$|Base Statistics|(?:Before|During) Combat")
_END_OF_FIGURES = re.compile(r"(?:special abilities|combat|description)$|[^,(]{1,60} \((?:Ex|Su|Sp)\)", re.I)
_FURNITURE = re.compile(
    r"(?:(?i:page|sida|p\.) ?)?\d{1,4}(?: ?(?:of|av|/) ?\d{1,4})?|- ?\d{1,4} ?-"
    r"|(?:\d{1,4} )?(?i:chapter \d|monster manual|monsters \(|bestiary(?: \d)?$|system reference|https?://|www\.|©"
    r"|this material is open game|copyright\b|illus\.).*"
)
_UNFINISHED = re.compile(
    r"(?:[,;(/+]|[a-z]-|\b(?:and|or|plus|touch|footed|Fort|Ref|Will|Str|Dex|Con|Int|Wis|Cha|SR|resistance))$"
)
_CLOSES_PARENTHESIS = re.compile(r"[^(]*\)")
_BEGINS_WITH_VALUE = re.compile(r"[-+—]? ?\d|[-—](?:,|$)")


@dataclass
class Found:
    """The lines from `start` up to `end` are a stat block, of one creature or of several side by side."""

    start: int
    end: int
    rows: dict[str, list[str]] = field(default_factory=dict)
    strays: list[Line] = field(default_factory=list)  # lines inside it that belong to no field
    doubts: dict[str, list[int]] = field(
        default_factory=dict
    )  # by row: a value and a page number, or the reverse

    def count_right(self, key: str) -> int:
        return sum(looks_right(key, value) for value in self.rows.get(key, ()))

    @property
    def figures(self) -> int:
        return sum(self.count_right(key) > 0 for key in _FIGURES)


def is_furniture(line: Line) -> bool:
    """Page numbers and running heads, which a copy from a PDF carries along."""
    return len(line.filled) <= 2 and bool(_FURNITURE.fullmatch(line.text))


def find_stat_blocks(lines: list[Line]) -> list[Found]:
    scanner = _Scanner()
    fields = chain(map(fields_of, lines), [[]])
    for index, (line, (own, following)) in enumerate(zip(lines, pairwise(fields), strict=True)):
        scanner.read(index, line, own, following)
    scanner.close()
    return scanner.found


class _Scanner:
    def __init__(self) -> None:
        self.found: list[Found] = []
        self._block: Found | None = None
        self._key = ""  # the field that a wrapped line would continue
        self._waiting: list[Line] = []  # unlabelled lines: inside the block only if another label follows
        self._in_tactics = False
        self._lone: tuple[int, list[str]] | None = (
            None  # a number just taken as a value, and the row before it
        )

    def read(self, index: int, line: Line, fields: list[Field], following: list[Field]) -> None:
        block = self._block
        if block and SECTION.fullmatch(line.text):
            self._in_tactics, self._key = bool(_TACTICS.match(line.text)), ""
            return
        if block and fields and self._is_wrapped(block, fields[0], line):
            fields = []
        if fields:
            self._take(index, fields, line)
        elif block and following and self._is_next_name(block, line, following[0]):
            self.close()
        elif block:
            self._take_unlabelled(block, index, line)

    def close(self) -> None:
        if self._block and self._block.figures == 1 and "kind" in self._block.rows:
            self.found.append(self._block)
        elif self._block and self._block.figures >= 2:
            _split_rejoined(self._block.rows)
            self.found.append(self._block)
            check_monster_count(len(self.found))
        self._block, self._key, self._waiting, self._in_tactics = None, "", [], False
        self._lone = None

    def _is_next_name(self, block: Found, line: Line, following: Field) -> bool:
        is_top = following.key in ("kind", "hit_dice") and self._begins_another(block, following)
        return is_top and line.text[0].isupper() and not _UNFINISHED.search(self._last_value(block)[-20:])

    def _is_wrapped(self, block: Found, first: Field, line: Line) -> bool:
        """Whether a line only happens to begin like a label."""
        if self._in_tactics:
            return first.key not in ("name", "kind", "attributes") or ";" in line.text
        if first.is_certain:
            return False
        if not line.cells[0] and len(line.cells) > 2 and first.key != "kind":
            return True
        if _has_open_parenthesis(self._last_value(block)) and _CLOSES_PARENTHESIS.match(line.text):
            return True
        if first.key in ("saves", "attributes"):
            return False
        if not any(first.values):
            return first.key in block.rows or (self._key == "feats" and first.key == "attack")
        return not first.looks_right

    def _take(self, index: int, fields: list[Field], line: Line) -> None:
        if self._block and self._begins_another(self._block, fields[0]):
            self.close()
        if self._block is None:
            first = fields[0]
            is_bare = not any(first.values) and first.key in ("kind", "hit_dice")
            if first.key not in _OPENING or not (first.looks_right or is_bare):
                return
            self._block = Found(index, index)
        block = self._block
        for each in fields:
            if (
                each.key == self._key == "attack" and each.is_certain
            ):  # a Full Attack that lost its first word
                each = replace(each, key="full_attack")
            if each.key not in block.rows or not any(block.rows[each.key]):
                block.rows[each.key] = list(each.values)
            elif each.key in _REPEATABLE and not (each.is_certain and self._waiting):
                separator = " or " if each.key in ("melee", "ranged") else " "
                _extend(block.rows[each.key], each.values, separator)
            elif each is fields[0]:
                self._take_unlabelled(block, index, line)
                return
            self._key = each.key
        block.strays += self._waiting
        block.end, self._waiting, self._in_tactics, self._lone = index + 1, [], False, None

    def _begins_another(self, block: Found, first: Field) -> bool:
        if first.key == "name":
            return True
        is_taken = any(block.rows.get(first.key, ()))
        if first.key == "kind" and not is_taken:
            return first.looks_right and block.figures > 1
        if first.key in ("challenge_rating", "experience") and not first.is_certain:
            return is_taken and first.looks_right
        return first.key in _ONCE_IN_A_BLOCK and is_taken and first.looks_right

    def _take_unlabelled(self, block: Found, index: int, line: Line) -> None:
        is_complete = "attributes" in block.rows and "saves" in block.rows
        if line.heading or (is_complete and _END_OF_FIGURES.match(line.text)):
            self.close()
        elif _TACTICS.match(line.text):
            self._in_tactics, self._key = True, ""
        elif self._corrects_page_number(block, line):
            block.end = index + 1
        elif self._key and not self._waiting and self._continues(block, line):
            self._lone = (int(line.text), list(block.rows[self._key])) if self._may_be_value(line) else None
            _continue_row(block.rows[self._key], line)
            block.end = index + 1
        elif not is_furniture(line):
            self._waiting.append(line)
            patience = 6 if is_complete or not block.figures else 80
            if len(self._waiting) > patience or "level_adjustment" in block.rows:
                self.close()

    def _corrects_page_number(self, block: Found, line: Line) -> bool:
        """If a value follows the lone number that was taken for one, either of them was a page's."""
        only_running_heads = all(each.text.isupper() for each in self._waiting)
        if not (self._lone and self._key and only_running_heads and _BEGINS_WITH_VALUE.match(line.text)):
            return False
        number, row = self._lone
        if self._may_be_value(line):
            block.doubts[self._key] = sorted([number, int(line.text)])
            if number <= int(line.text):
                return True
        elif is_furniture(line):
            return False
        _continue_row(row, line)
        block.rows[self._key], self._lone, self._waiting = row, None, []
        return True

    def _continues(self, block: Found, line: Line) -> bool:
        previous, text = self._last_value(block), line.text
        if self._key == "name" or line.cells[0].endswith(":"):
            return False
        is_unfinished = not previous or bool(_UNFINISHED.search(previous[-20:]))
        if is_furniture(line):  # a lone number is a page's, unless the line before it was left needing one
            return self._may_be_value(line) and is_unfinished and not previous.endswith((",", ";"))
        if not previous or (not line.cells[0] and self._key != "level_adjustment"):
            return True
        if text.isupper() and not any(map(str.isdigit, text)) and len(text) > 5:
            return False
        if is_unfinished or _has_open_parenthesis(previous) or self._key in _SPELL_LISTS:
            return True
        if self._key in ("challenge_rating", "experience", "level_adjustment"):
            return False
        return not text[0].isupper() or (self._key in _LISTS and not line.after_blank)

    def _may_be_value(self, line: Line) -> bool:
        """A number alone on its line, and short enough for the field in hand."""
        return line.text.isdecimal() and len(line.text) <= (4 if self._key in ("life", "experience") else 2)

    def _last_value(self, block: Found) -> str:
        return next((value for value in reversed(block.rows.get(self._key, [])) if value), "")


def _split_rejoined(rows: dict[str, list[str]]) -> None:
    """A field that began in the middle of a wrapped line has so far been part of the one before it."""
    for row in list(rows.values()):
        if len(row) == 1 and "; " in row[0]:
            before, fields = split_run_in(row[0])
            if before and all(each.key not in rows and each.looks_right for each in fields):
                row[0] = before
                rows |= {each.key: each.values for each in fields}


def _has_open_parenthesis(text: str) -> bool:
    tail = text[-300:]
    return tail.rfind("(") > tail.rfind(")")


def _extend(row: list[str], more: list[str], separator: str) -> None:
    for column, value in enumerate(more):
        if column >= len(row):
            row.append(value)
        elif value and len(row[column]) <= MAX_FIELD_LENGTH:
            row[column] = joined(row[column], value) if separator == " " else row[column] + separator + value


def _continue_row(row: list[str], line: Line) -> None:
    first, *rest = line.cells
    gaps = [column for column, value in enumerate(row) if not value]
    if not first and any(row) and len(gaps) == len(line.filled):  # cells that have slid down a row
        for column, value in zip(gaps, line.filled, strict=True):
            row[column] = value
        return
    if not first:
        _extend(row, rest, " ")
        return
    # A line break inside a copied cell: the line ends that cell and goes on with the next ones.
    if len(row[-1]) <= MAX_FIELD_LENGTH:
        row[-1] = joined(row[-1], first)
    row += filter(None, rest)
    del row[MAX_COLUMNS:]
