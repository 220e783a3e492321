"""Stat blocks of 3.5 and Pathfinder in text, Markdown or HTML: one Block for each creature in them."""

import re

from rules.text import Text

from .cleaning import joined, title_case
from .labels import KIND_LINE, SIZES
from .limits import MAX_NAME_LENGTH, MAX_PROSE_LENGTH, check_monster_count
from .markup import Line
from .model import Block, PassedOver
from .prose import Prose, original_of, read_prose
from .scanning import SECTION, Found, find_stat_blocks, is_furniture

_NAME_GUESSED = Text(
    "No name stands right above the figures, so the nearest title is used.",
    "Det står inget namn direkt ovanför värdena, så närmaste rubrik används.",
)
_NAMES_RUN_TOGETHER = Text(
    "The creatures' names could not be told apart. This one is column {column}.",
    "Varelsernas namn gick inte att skilja åt. Den här är kolumn {column}.",
)
_UNEVEN_ROW = Text(
    "The row “{text}” does not have one value for each creature. Check that the right one was used.",
    "Raden ”{text}” har inte ett värde per varelse. Kontrollera att rätt värde kom med.",
)
_NAME_WRAPPED = Text(
    "The line above the name, “{text}”, may be its beginning.",
    "Raden ovanför namnet, ”{text}”, kan vara början på det.",
)
_PAGE_NUMBER = Text(
    "{used} and {other} each stand alone on a line. {used} is used, and {other} is taken for a page number.",
    "{used} och {other} står på var sin rad. {used} används, och {other} tolkas som ett sidnummer.",
)
_STRAY = Text(
    "The line “{text}” was not understood. It is kept in the original text.",
    "Raden ”{text}” gick inte att tolka. Den finns kvar i originaltexten.",
)
_PROSE_CUT = Text(
    "The text after the figures is cut at {limit} characters.",
    "Texten efter värdena är avkortad vid {limit} tecken.",
)
_NOT_A_NAME = re.compile(
    r"(?:combat|value|stat(?:istic)?s?|stat block|details?|description|contents|\W*)", re.I
)
_NAME_GOES_ON = re.compile(r"(?:[,-]|\b(?:of|the|and)|-Level|\([^()]*)$", re.I)
_MOST_IN_FAMILY = 12  # creatures that may each get a copy of the same text
_MOST_TABLE_LINES = 200
_MOST_STRAY_WARNINGS = 5
# Where the next creature's value begins, when a copy from a PDF has lost the gaps between columns.
_NEXT_COLUMN = {
    "kind": rf"(?i) (?=(?:{'|'.join(SIZES)}) )",
    "hit_dice": r"(?<=hp\)) ",
    "initiative": r" (?=[-+]\d)",
    "speed": r"(?<=[.)]) (?=\d+ ft|Fly|Swim)",
    "armour_class": r"(?<=\d) (?=\d+ \()",
    "combat_value": r" (?=[-+]\d+/)",
    "attack": r"(?<=\)) (?=[A-Z\d])",
    "full_attack": r"(?<=\)) (?=[A-Z\d])",
    "saves": r" (?=Fort\b)",
    "attributes": r" (?=Str\b)",
    "challenge_rating": r" (?=\d)",
}
_FIELD_OF_ROW = {
    "kind": "kind",
    "hit_dice": "life",
    "life": "life",
    "initiative": "initiative",
    "speed": "speed",
    "armour_class": "defence.normal",
    "combat_value": "combat_value",
    "attack": "attacks",
    "full_attack": "attacks",
    "special_attacks": "abilities",
    "special_qualities": "abilities",
    "saves": "saves.fortitude",
    "attributes": "attributes.strength",
    "feats": "feats",
    "challenge_rating": "challenge_rating",
    "treasure": "treasure",
}


def read_stat_blocks(lines: list[Line]) -> list[tuple[int, Block | PassedOver]]:
    """Each block comes with the number of its first line."""
    tables, floor, heading = [], 0, None
    for found in find_stat_blocks(lines):
        table = _Table(found, lines, floor, heading)
        tables.append(table)
        floor, heading = found.end, table.heading
    check_monster_count(sum(table.width for table in tables))

    blocks: list[tuple[int, Block | PassedOver]] = []
    ceiling, prose, sharing, heading_below = len(lines), Prose(), 0, None
    for table in reversed(tables):
        own = table.prose_lines(ceiling)
        # A family's tables follow each other under one heading, and the text comes after the last.
        if own or table.heading is None or table.heading is not heading_below:
            prose, sharing = read_prose(own), 0
        sharing += table.width
        shared = prose if sharing <= _MOST_IN_FAMILY else Prose()
        blocks += [(table.found.start, block) for block in reversed(table.blocks(shared, sharing > 1))]
        ceiling, heading_below = table.top, table.heading
    return blocks[::-1]


class _Table:
    """A stat block with what stands above it: its names and its heading."""

    def __init__(self, found: Found, lines: list[Line], floor: int, heading: Line | None) -> None:
        self.found, self._lines, self.heading = found, lines, heading
        self.width = max(1, *map(found.count_right, ("hit_dice", "life", "armour_class", "attributes")))
        self._has_columns = self.width > 1
        if not self._has_columns:
            self._find_lost_columns()
        self.top = found.start
        self._introduction: list[Line] = []
        self._names = found.rows.get("name", [])
        self._name_is_guessed = False
        self._line_above = ""  # It may be the beginning of the name.
        self._look_above(floor)
        self._join_wrapped_name(floor)

    def _find_lost_columns(self) -> None:
        texts = {key: " ".join(filter(None, row)) for key, row in self.found.rows.items()}
        creatures = len(re.split(_NEXT_COLUMN["hit_dice"] + r"(?=[\d/ ]{1,6}d\d)", texts.get("hit_dice", "")))
        self.width = min(creatures, _MOST_IN_FAMILY)
        for key, text in texts.items():
            can_split = creatures > 1 and key in _NEXT_COLUMN
            self.found.rows[key] = re.split(_NEXT_COLUMN[key], text) if can_split else [text]

    def _look_above(self, floor: int) -> None:
        lines, start = self._lines, self.found.start
        if lines[start].heading:
            self.heading = lines[start]
        if self._names:
            return
        above = [index for index in range(start - 1, floor - 1, -1) if not is_furniture(lines[index])]
        titles = [index for index in above if _is_title(lines[index])]
        heading = next((index for index in titles if lines[index].heading), None)
        if "kind" not in self.found.rows and titles[1:] and titles[:2] == above[:2]:
            nearest = lines[titles[0]]
            if not nearest.heading and nearest.text.lower().startswith(tuple(f"{size} " for size in SIZES)):
                # A type that the SRD does not have, or several types run together.
                self.found.rows["kind"] = re.split(_NEXT_COLUMN["kind"], nearest.text, maxsplit=self.width)
                del titles[0], above[0]
        if titles and titles[0] == above[0]:
            self.top = titles[0]
            self._names = lines[self.top].filled[-self.width :]
        if heading is not None:
            self.heading = lines[heading]
            self._introduction = lines[heading + 1 : self.top]
            self.top = heading
        if not self._names and (self.heading or titles):
            self._names = [(self.heading or lines[titles[0]]).text]
            self._name_is_guessed = heading is None

    def _join_wrapped_name(self, floor: int) -> None:
        """Only punctuation or a small word tells the first line of a name from a heading above it."""
        if len(self._names) != 1 or self.width != 1 or self._name_is_guessed or self.top <= floor:
            return
        above, own, name = self._lines[self.top - 1], self._lines[self.top], self._names[0]
        if own.after_blank or own.heading or above.heading or len(above.cells) > 1 or is_furniture(above):
            return
        whole = joined(above.text, name)
        if not (own.text.startswith(name) and _reads_as_name(above.text) and len(whole) <= MAX_NAME_LENGTH):
            return
        if _NAME_GOES_ON.search(above.text) or not name[0].isalnum() or name[0].islower() or name == "Form":
            self._names, self.top = [whole], self.top - 1
        elif above.text.isupper() == name.isupper() and above.text.lower() not in name.lower():
            self._line_above = above.text

    def prose_lines(self, ceiling: int) -> list[Line]:
        following = []
        for line in self._lines[self.found.end : ceiling]:
            is_peer = self.heading and 0 < line.heading <= self.heading.heading
            if is_peer and not re.fullmatch("combat|special abilities|description", line.text, re.I):
                break
            following.append(line)
        introduction = [line for line in self._introduction if len(line.cells) == 1 and not _is_title(line)]
        return introduction + following

    def blocks(self, prose: Prose, is_shared: bool) -> list[Block | PassedOver]:
        if self.found.figures < 2:
            return [PassedOver(title_case(self._names[0]) if self._names else "?")]
        return [self._block(column, prose, is_shared) for column in range(self.width)]

    def _block(self, column: int, prose: Prose, is_shared: bool) -> Block:
        block = Block({}, "")
        for key, row in self.found.rows.items():
            filled = [value for value in row if value]
            cells = filled if len(filled) == self.width else row
            if len(cells) < self.width or len(filled) > self.width:
                if key in _FIELD_OF_ROW and filled:
                    block.warnings.add(_FIELD_OF_ROW[key], _UNEVEN_ROW, text=" | ".join(filled[:9]))
                cells = filled * self.width if len(filled) == 1 and len(filled[0]) < 300 else cells
            block.values[key] = cells[column] if column < len(cells) else ""
        block.values |= {"name": self._name(column, block), "description": prose.description}
        block.original = f"{self._original(column, block)}\n{prose.original}".rstrip()

        listed = f"{block.values.get('special_attacks')} {block.values.get('special_qualities')}".lower()
        block.abilities = [each for each in prose.abilities if not is_shared or _is_listed(each.name, listed)]
        for key, (used, other) in self.found.doubts.items():
            if key in _FIELD_OF_ROW:
                block.warnings.add(_FIELD_OF_ROW[key], _PAGE_NUMBER, used=used, other=other)
        if prose.is_cut:
            block.warnings.add("description", _PROSE_CUT, limit=MAX_PROSE_LENGTH)
        strays = (
            line
            for line in self.found.strays[:_MOST_TABLE_LINES]
            if len(line.filled) > 1 or ":" in line.text[:30]
        )
        for _, line in zip(range(_MOST_STRAY_WARNINGS), strays, strict=False):
            block.warnings.add("original", _STRAY, text=line.text)
        return block

    def _name(self, column: int, block: Block) -> str:
        if not self._names:
            return ""
        if len(self._names) != self.width:
            block.warnings.add("name", _NAMES_RUN_TOGETHER, column=column + 1)
            return f"{title_case(self._names[0])} ({column + 1})"
        if self._name_is_guessed:
            block.warnings.add("name", _NAME_GUESSED)
        if self._line_above:
            block.warnings.add("name", _NAME_WRAPPED, text=self._line_above)
        name = title_case(self._names[column].removeprefix("Name: "))
        return f"{self.heading.text}, {name}" if self.heading and name.lower() in SIZES else name

    def _original(self, column: int, block: Block) -> str:
        """The stat block's own lines, without the columns of the other creatures."""
        start, end = self.found.start, self.found.end
        lines = self._lines[start : min(end, start + _MOST_TABLE_LINES) if self._has_columns else end]
        title = [] if "name" in self.found.rows else [block.values["name"]]
        if not self._has_columns:
            return "\n".join([*title, original_of(lines).lstrip("\n")]).strip("\n")
        return "\n".join([*title, *(_column_of(line, column, self.width) for line in lines)]).strip("\n")


def _column_of(line: Line, column: int, width: int) -> str:
    cells = line.original.split("\t") if "\t" in line.original else line.cells
    if len(cells) < width:
        return line.original[:300]
    label, values = (cells[0], cells[1:]) if len(cells) > width else ("", cells)
    return f"{label.strip()}\t{values[column].strip()}".strip()


def _is_title(line: Line) -> bool:
    last = line.filled[-1]
    if (
        len(last) > MAX_NAME_LENGTH
        or last.endswith((".", ",", ":", "!"))
        or (last[0].islower() and " " in last)
    ):
        return False
    if _NOT_A_NAME.fullmatch(last) or SECTION.fullmatch(last):
        return False
    return bool(line.heading) or len(line.cells) > 1 or not KIND_LINE.fullmatch(last) or last.istitle()


def _reads_as_name(text: str) -> bool:
    """As against the end of a paragraph, or the title of a section."""
    is_sentence = text.endswith((".", ":", "!", "?", ".)", "”", '"')) or not text[0].isupper()
    is_column_title = text.lower() in ("creature", "monster", "name")
    return not (is_sentence or is_column_title or _NOT_A_NAME.fullmatch(text) or SECTION.fullmatch(text))


def _is_listed(name: str, listed: str) -> bool:
    """Whether an ability in a family's text belongs to the member that lists these."""
    name = name.lower()
    return name in listed or name == "skills" or (name.startswith("typical") and "spells" in listed)
